"""The BN254 kernels on the RTL, in lockstep with the model and against mcl."""

import struct

from golden.pairings import BN254, encode_scalar
from sim.engine.bench import engine_test, run
from ucode.compiler import loader
from ucode.images.bn254 import microcode
from ucode.run import to_words


def test_kernels(bus):
    run(__file__, bus)


@engine_test
async def bn254(bench):
    await check_bn254(bench)


async def check_bn254(bench):
    compiled = microcode().image

    async def call(name, *inputs):
        kernel = compiled.kernels[name]
        outbox = await bench.run(kernel.entry, to_words(b"".join(inputs)))
        assert not any(outbox[: len(kernel.checks)])
        return struct.pack(f">{kernel.outputs}I", *outbox[len(kernel.checks) :])

    await bench.load(compiled.program)
    for name, words in loader.runs(compiled.constants):
        await bench.run(compiled.kernels[name].entry, words)

    a, b, k = (bench.random.randrange(BN254.order) for _ in range(3))
    p, q = a * BN254.G1.generator(), b * BN254.G2.generator()
    assert await call("g1_multiply", p.encode(), encode_scalar(k)) == (k * p).encode()
    await call("pairing_one", p.encode(), q.encode())
    assert await call("pairing_end") == BN254.pairing((p, q)).encode()
