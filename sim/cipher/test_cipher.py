"""AES and triple DES through the bus."""

from sim.bench import REG
from sim.symmetric import MODES, known_answers, reference, run, symmetric_test


def test_cipher(bus):
    run(__file__, bus)


async def check_file(bench, cipher, path, key_of):
    for case in known_answers(path):
        key, iv, plain, secret = map(
            bytes.fromhex, (key_of(case), case["IV"], case["PLAINTEXT"], case["CIPHERTEXT"])
        )
        modes = ("ctr", "ctr") if "CTR" in path else ("cbc_encrypt", "cbc_decrypt")
        assert await bench.crypt(cipher, modes[0], key, iv, plain) == secret
        assert await bench.crypt(cipher, modes[1], key, iv, secret) == plain


@symmetric_test
async def nist_aes(bench):
    for bits in (128, 192, 256):
        kinds = ("GFSbox", "KeySbox", "MMT", "VarKey", "VarTxt")
        for name in [f"CBC/CBC{kind}{bits}.rsp" for kind in kinds] + [f"CTR/aes-{bits}-ctr.txt"]:
            await check_file(bench, "aes", f"ciphers/AES/{name}", lambda case: case["KEY"])


@symmetric_test
async def nist_tdes(bench):
    def key_of(case):
        return 3 * case["KEYS"] if "KEYS" in case else case["KEY1"] + case["KEY2"] + case["KEY3"]

    for kind in ("subtab", "permop", "invperm", "varkey", "vartext", "MMT2", "MMT3"):
        await check_file(bench, "tdes", f"ciphers/3DES/CBC/TCBC{kind}.rsp", key_of)


@symmetric_test
async def every_length_and_alignment(bench):
    for size in range(1, 34):
        for alignments in range(16):
            *settings, text = bench.random_case("aes", "ctr", size)
            source = bench.memory.place(text, alignments % 4)
            target = bench.memory.place(b"\xa5" * size, alignments // 4)
            await bench.check_crypt(*settings, text, source=source, target=target)


@symmetric_test
async def counter_carries_through_every_bit(bench):
    for bits in range(1, 129):
        *settings, iv, text = bench.random_case("aes", "ctr", 32)
        counter = (int.from_bytes(iv) & ~(1 << bits)) | ((1 << bits) - 1)
        await bench.check_crypt(*settings, counter.to_bytes(16), text)


@symmetric_test
async def random_cases_with_delays(bench):
    random = bench.random
    for cipher, mode in MODES * 10:
        bench.memory.stall, bench.max_delay = random.choice([0, 0.3, 0.9]), random.choice([0, 30])
        await bench.check_crypt(*bench.random_case(cipher, mode, random.randint(1, 500)))


@symmetric_test
async def output_on_or_before_the_input(bench):
    for cipher, mode in MODES:
        for lead in (0, 1, 4, 17):
            *settings, text = bench.random_case(cipher, mode, 300)
            target = bench.memory.place(bytes(lead) + text, bench.random.randrange(4))
            await bench.check_crypt(*settings, text, source=target + lead, target=target)


@symmetric_test
async def commands_continue_one_another(bench):
    """Output goes on from the last byte, and the mode from the next block."""
    for cipher, mode in MODES:
        sizes = (5, 16, 18, 1, 32) if mode == "ctr" else (16, 48, 16)
        *settings, text = bench.random_case(cipher, mode, 48 * len(sizes))
        whole, expected = reference(*settings, text), b""
        target = bench.memory.place(bytes(sum(sizes)), 1)
        await bench.set_key(cipher, *settings[2:])
        await bench.target(target, sum(sizes))
        start = 0
        for size in sizes:
            await bench.send(mode, text[start : start + size])
            expected += whole[start : start + size]
            start += size + -size % 16
        assert await bench.status() == REG.STATUS_DONE
        assert bench.memory.get(target, sum(sizes)) == expected


@symmetric_test
async def one_cycle_a_round(bench):
    start = bench.cycles
    await bench.check_crypt("aes", "ctr", *map(bench.random.randbytes, (32, 16, 16 * 256)))
    bench.check_pace(start, 256 * 14 + 160)
