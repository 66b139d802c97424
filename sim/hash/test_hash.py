"""SHA-1 and SHA-256 through the bus."""

import hashlib

from sim.bench import REG
from sim.symmetric import known_answers, run, symmetric_test

ALGORITHMS = {"sha1": "SHA1/SHA1", "sha256": "SHA2/SHA256"}


def test_hash(bus):
    run(__file__, bus)


@symmetric_test
async def nist(bench):
    for algorithm, stem in ALGORITHMS.items():
        short, long = (known_answers(f"hashes/{stem}{kind}Msg.rsp") for kind in ("Short", "Long"))
        for case in short + long[::8]:
            message = bytes.fromhex(case["MSG"])[: int(case["LEN"]) // 8]
            assert await bench.hash(algorithm, message) == bytes.fromhex(case["MD"])


@symmetric_test
async def every_length_and_alignment(bench):
    for algorithm in ALGORITHMS:
        for size in range(130):
            for alignment in range(4):
                await bench.check_hash(algorithm, bench.random.randbytes(size), alignment=alignment)


@symmetric_test
async def every_split(bench):
    for algorithm in ALGORITHMS:
        for split in range(129):
            await bench.check_hash(algorithm, *map(bench.random.randbytes, (split, 128 - split)))
    for first in range(9):
        for second in range(9):
            await bench.check_hash("sha256", *map(bench.random.randbytes, (first, second)))


@symmetric_test
async def many_pieces_with_delays(bench):
    random = bench.random
    for _ in range(40):
        bench.memory.stall, bench.max_delay = random.choice([0, 0.3, 0.8]), random.choice([0, 30])
        sizes = random.choices([0, 1, 2, 3, 4, 5, 7, 32, 150], k=random.randrange(31))
        await bench.check_hash(random.choice([*ALGORITHMS]), *map(random.randbytes, sizes))


@symmetric_test
async def immediate_bytes(bench):
    for size in (0, 1, 3, 4, 6, 200):
        await bench.command("sha256")
        await bench.command("absorb", 0x61626367, size, REG.COMMAND_IMMEDIATE)
        assert await bench.digest("sha256") == hashlib.sha256((b"abcg" * 50)[:size]).digest()


@symmetric_test
async def resume(bench):
    for algorithm in ALGORITHMS:
        head, tail = bench.random.randbytes(192), bench.random.randbytes(70)
        await bench.command(algorithm)
        await bench.send("absorb", head)
        assert await bench.status() == REG.STATUS_DONE
        state = await bench.state()
        await bench.wipe()
        await bench.command(algorithm, 3, 4, REG.COMMAND_IMMEDIATE)
        await bench.send("resume", state)
        await bench.send("absorb", tail)
        assert await bench.digest(algorithm) == hashlib.new(algorithm, head + tail).digest()


@symmetric_test
async def length_beyond_32_bits(bench):
    """A count of blocks changes only the padding, which can also be sent as a message."""
    for blocks in (2**23 - 1, 2**23, 2**26 - 1, 2**32 - 2):
        tail = bench.random.randbytes(67)
        await bench.command("sha256")
        bits = 8 * (64 * blocks + len(tail))
        await bench.send("absorb", (tail + b"\x80").ljust(120, b"\0") + bits.to_bytes(8, "big"))
        assert await bench.status() == REG.STATUS_DONE
        expected = await bench.state()
        await bench.command("sha256", blocks, 4, REG.COMMAND_IMMEDIATE)
        await bench.send("absorb", tail)
        assert await bench.digest("sha256") == expected != bytes(32)


@symmetric_test
async def a_start_abandons_the_message_before_it(bench):
    for size in (1, 4, 63, 64, 65, 130):
        await bench.command("sha1")
        await bench.send("absorb", bench.random.randbytes(size))
        await bench.check_hash("sha256", b"abc")


@symmetric_test
async def one_cycle_a_round(bench):
    for algorithm, rounds in (("sha1", 80), ("sha256", 64)):
        start = bench.cycles
        await bench.check_hash(algorithm, bench.random.randbytes(64 * 63))
        bench.check_pace(start, 64 * (rounds + 1) + 80)
