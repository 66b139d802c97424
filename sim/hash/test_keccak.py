"""SHA-3, SHAKE, cSHAKE and KMAC through the bus."""

import hashlib

from Crypto.Hash import KMAC128, KMAC256, cSHAKE128, cSHAKE256, keccak

from sim.bench import REG
from sim.symmetric import known_answers, reference, run, symmetric_test

STATE_SIZE = 200
SHA3, SHAKE, CSHAKE = 0x06, 0x1F, 0x04
SPONGES = {f"sha3_{bits}": (STATE_SIZE - bits // 4, SHA3) for bits in (224, 256, 384, 512)} | {
    f"shake_{bits}": (STATE_SIZE - bits // 4, SHAKE) for bits in (128, 256)
}


def test_keccak(bus):
    run(__file__, bus)


async def start(bench, rate, domain, position=0, squeezing=False):
    settings = int.from_bytes([rate, domain, position, squeezing], "little")
    await bench.command("keccak", settings, 4, REG.COMMAND_IMMEDIATE)


async def sponge(bench, settings, pieces, size, alignment=None):
    await start(bench, *settings)
    for piece in pieces:
        await bench.send("keccak_absorb", piece, alignment)
    return await bench.output("keccak_squeeze", size)


def digest(name, message, size):
    hashed = hashlib.new(name, message)
    return hashed.digest(size) if "shake" in name else hashed.digest()[:size]


async def check(bench, name, *pieces, size=8, alignment=None):
    output = await sponge(bench, SPONGES[name], pieces, size, alignment)
    assert output == digest(name, b"".join(pieces), size), (name, list(map(len, pieces)), size)


def encoded(number):
    return number.to_bytes(max(1, (number.bit_length() + 7) // 8))


def left_encoded(number):
    return bytes([len(encoded(number))]) + encoded(number)


async def absorb_padded(bench, rate, *strings):
    """SP 800-185's bytepad of encoded strings."""
    data = left_encoded(rate) + b"".join(left_encoded(8 * len(text)) + text for text in strings)
    await bench.send("keccak_absorb", data)
    await bench.zeros("keccak_absorb", -len(data) % rate)


@symmetric_test
async def nist(bench):
    for name, settings in SPONGES.items():
        shake = "shake" in name
        stem = "SHAKE/" + name.replace("shake_", "SHAKE") if shake else "SHA3/" + name.upper()
        cases = known_answers(f"hashes/{stem}ShortMsg.rsp")[::8]
        cases += known_answers(f"hashes/{stem}LongMsg.rsp")[:3]
        cases += known_answers(f"hashes/{stem}VariableOut.rsp")[::50] if shake else []
        for case in cases:
            message = b"" if case.get("LEN") == "0" else bytes.fromhex(case["MSG"])
            expected = bytes.fromhex(case["OUTPUT" if shake else "MD"])
            assert await sponge(bench, settings, [message], len(expected)) == expected


@symmetric_test
async def every_length_and_alignment(bench):
    """All at the longest rate, and the edges of the others."""
    for size in range(2 * 168 + 1):
        for alignment in range(4):
            await check(bench, "shake_128", bench.random.randbytes(size), alignment=alignment)
    for name, (rate, _) in SPONGES.items():
        for size in (blocks * rate + extra for blocks in (1, 2) for extra in range(-2, 2)):
            await check(bench, name, bench.random.randbytes(size), size=28)


@symmetric_test
async def every_split(bench):
    for split in range(2 * 168 + 1):
        await check(bench, "shake_128", *map(bench.random.randbytes, (split, 2 * 168 - split)))


@symmetric_test
async def every_split_of_the_output(bench):
    """One message's output goes on through pieces of every size, each added to a text."""
    text = bench.random.randbytes(sum(range(138)) + 2 * 136 + 1)
    await start(bench, *SPONGES["shake_256"])
    added, offset = b"", 0
    for size in (*range(138), 2 * 136 + 1):
        output = await bench.reserve(size)
        await bench.send("keccak_squeeze", text[offset : offset + size])
        added += await output()
        offset += size
    assert bytes(a ^ b for a, b in zip(added, text, strict=True)) == digest(
        "shake_256", b"", offset
    )


@symmetric_test
async def many_pieces_with_delays(bench):
    random = bench.random
    for _ in range(20):
        bench.memory.stall, bench.max_delay = random.choice([0, 0.3, 0.8]), random.choice([0, 30])
        sizes = random.choices([0, 1, 1, 2, 3, 4, 5, 7, 32, 150], k=random.randrange(28))
        name = random.choice(["shake_128", "shake_256"])
        await check(bench, name, *map(random.randbytes, sizes), size=random.randrange(500))


@symmetric_test
async def cshake_and_kmac(bench):
    random = bench.random
    for rate, cshake, kmac in ((168, cSHAKE128, KMAC128), (136, cSHAKE256, KMAC256)):
        for sizes in ((32, 1, 0), (32, 21, 200), (rate - 5, rate - 7, rate - 1), (300, 200, 9)):
            key, custom, message = map(random.randbytes, sizes)
            size = random.randrange(8, 200)
            await start(bench, rate, CSHAKE)
            await absorb_padded(bench, rate, b"", custom)
            await bench.send("keccak_absorb", message)
            assert await bench.output("keccak_squeeze", size) == cshake.new(message, custom).read(
                size
            )

            await start(bench, rate, CSHAKE)
            await absorb_padded(bench, rate, b"KMAC", custom)
            await absorb_padded(bench, rate, key)
            length = encoded(8 * size)
            await bench.send("keccak_absorb", message + length + bytes([len(length)]))
            expected = kmac.new(key=key, data=message, mac_len=size, custom=custom).digest()
            assert await bench.output("keccak_squeeze", size) == expected


@symmetric_test
async def the_original_padding(bench):
    for size in (0, 135):
        expected = keccak.new(data=bytes(size), digest_bits=256).digest()
        assert await sponge(bench, (136, 0x01), [bytes(size)], 32) == expected


@symmetric_test
async def save_and_resume(bench):
    rate, domain = SPONGES["shake_128"]

    async def suspend(count, squeezing):
        state = await bench.output("keccak_save", STATE_SIZE)
        await check(bench, "sha3_256", b"another message")
        await start(bench, rate, domain, count % rate, squeezing)
        await bench.send("keccak_resume", state)

    for count in (0, 1, 7, rate - 1, rate, rate + 1):
        head, tail = bench.random.randbytes(count), bench.random.randbytes(9)
        await start(bench, rate, domain)
        await bench.send("keccak_absorb", head)
        await suspend(count, squeezing=False)
        await bench.send("keccak_absorb", tail)
        output = await bench.output("keccak_squeeze", count)
        await suspend(count, squeezing=True)
        output += await bench.output("keccak_squeeze", 9)
        assert output == digest("shake_128", head + tail, count + 9)


@symmetric_test
async def saving_changes_nothing(bench):
    output = await bench.reserve(STATE_SIZE + 32)
    await start(bench, *SPONGES["sha3_256"])
    await bench.send("keccak_absorb", b"x")
    await bench.zeros("keccak_save", STATE_SIZE)
    await bench.zeros("keccak_squeeze", 32)
    assert await output() == b"x".ljust(STATE_SIZE, b"\0") + digest("sha3_256", b"x", 32)


@symmetric_test
async def a_start_abandons_the_message_before_it(bench):
    for size in (1, 71, 72, 73):
        await start(bench, *SPONGES["sha3_512"])
        await bench.send("keccak_absorb", bench.random.randbytes(size))
        await check(bench, "sha3_256", b"abc")


@symmetric_test
async def output_keeps_its_order_with_the_ciphers(bench):
    _, _, key, iv, text = case = bench.random_case("tdes", "cbc_encrypt", 16)
    output = await bench.reserve(3 + 16 + 5)
    await start(bench, *SPONGES["shake_128"])
    await bench.set_key("tdes", key, iv)
    await bench.zeros("keccak_squeeze", 3)
    await bench.send("cbc_encrypt", text)
    await bench.zeros("keccak_squeeze", 5)
    stream = digest("shake_128", b"", 8)
    assert await output() == stream[:3] + reference(*case) + stream[3:]


@symmetric_test
async def malformed_sequences_are_refused(bench):
    for name in ("absorb", "squeeze", "save", "resume"):
        await bench.check_refused((f"keccak_{name}", STATE_SIZE))
    for commands in (
        [("keccak_squeeze", 0), ("keccak_absorb", 1)],
        [("keccak_absorb", 1), ("keccak_resume", STATE_SIZE)],
        *([(f"keccak_{name}", n)] for name in ("save", "resume") for n in (0, 199, 201, 456)),
    ):
        await start(bench, *SPONGES["sha3_256"])
        await bench.check_refused(*commands)
    for settings, size in (
        *((word, 4) for word in (0x0600, 0x06C8, 0x0088, 0x8088, 0x88_0688)),
        *((0x0688, size) for size in (0, 3, 8)),
    ):
        await bench.command("keccak", settings, size, REG.COMMAND_IMMEDIATE)
        assert await bench.status() == REG.STATUS_DONE | REG.STATUS_REFUSED, (settings, size)
        await bench.wipe()
    await check(bench, "sha3_256", b"abc")


@symmetric_test
async def wipe_or_reset_while_busy(bench):
    async def begin():
        await bench.reserve(40)
        await start(bench, *SPONGES["sha3_512"])
        await bench.send("keccak_absorb", bench.random.randbytes(80))
        await bench.zeros("keccak_squeeze", 40, REG.COMMAND_SIGNAL)

    await bench.check_interruptions(
        begin, lambda: check(bench, "sha3_224", b"abc"), range(1, 830, 11)
    )


@symmetric_test
async def wiping_leaves_no_trace(bench):
    for delay in (110, 400):  # within a permutation, and after it

        async def work(secret, delay=delay):
            await check(bench, "shake_256", secret, size=7)
            await start(bench, *SPONGES["sha3_512"])
            await bench.send("keccak_absorb", secret[:75])
            await bench.idle(delay)

        await bench.check_no_trace(work, "keccak.state.memories")
    await check(bench, "sha3_256", b"abc")
    await bench.check_registers_are_blank()


@symmetric_test
async def cycles_a_block(bench):
    for absorbed, squeezed, cycles in ((20, 0, 136 + 302), (0, 20, 136 * 3 // 2 + 302)):
        begun = bench.cycles
        await check(bench, "shake_256", bytes(136 * absorbed), size=136 * squeezed + 1)
        bench.check_pace(begun, 20 * cycles + 400)
