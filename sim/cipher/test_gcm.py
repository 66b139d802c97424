"""AES-GCM through the bus."""

from Crypto.Cipher import AES
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from sim.bench import REG
from sim.symmetric import known_answers, reference, run, symmetric_test


def test_gcm(bus):
    run(__file__, bus)


def step(counter, blocks):
    return counter[:12] + ((int.from_bytes(counter[12:]) + blocks) % 2**32).to_bytes(4)


def lengths(header, text):
    return (8 * len(header)).to_bytes(8) + (8 * len(text)).to_bytes(8)


async def start(bench, key):
    await bench.send("aes_key", key)
    await bench.zeros("iv", 16)
    await bench.zeros("ghash_key", 16)


async def first_counter(bench, key, nonce):
    """The standard's J0."""
    if len(nonce) == 12:
        return nonce + (1).to_bytes(4)
    await start(bench, key)
    await bench.send("ghash", nonce)
    await bench.send("ghash", lengths(b"", nonce))
    await bench.zeros("iv", 16)
    masked = await bench.output("gcm_tag", 16)
    output = await bench.reserve(16)
    await bench.zeros("iv", 16)
    await bench.send("ctr", masked)
    return await output()


async def queue_tag(bench, counter, header, text, size=16):
    await bench.send("ghash", lengths(header, text))
    await bench.send("iv", counter)
    await bench.zeros("gcm_tag", size)


async def encrypt(bench, key, nonce, headers, texts, alignment=None):
    """The ciphertext and tag of a header and a text, both in pieces."""
    counter, text = await first_counter(bench, key, nonce), b"".join(texts)
    output = await bench.reserve(len(text) + 16)
    await start(bench, key)
    await bench.send("iv", step(counter, 1))
    for piece in headers:
        await bench.send("ghash", piece, alignment)
    for piece in filter(None, texts):
        await bench.send("gcm_encrypt", piece, alignment)
    await queue_tag(bench, counter, b"".join(headers), text)
    return await output()


async def decrypt(bench, key, nonce, header, text, tag):
    """The plaintext, or None if the tag is wrong."""
    counter = await first_counter(bench, key, nonce)
    output = await bench.reserve(len(tag))
    await start(bench, key)
    await bench.send("ghash", header)
    await bench.send("ghash", text)
    await queue_tag(bench, counter, header, text, len(tag))
    if await output() != tag:
        return None
    output = await bench.reserve(len(text))
    if text:
        await bench.send("gcm_decrypt", text)
    return await output()


async def check(bench, headers, texts, key=None, nonce=None, alignment=None):
    key = key or bench.random.randbytes(bench.random.choice([16, 24, 32]))
    nonce = nonce or bench.random.randbytes(12)
    expected = AESGCM(key).encrypt(nonce, b"".join(texts), b"".join(headers))
    assert await encrypt(bench, key, nonce, headers, texts, alignment) == expected, (headers, texts)
    return expected


@symmetric_test
async def nist(bench):
    """A sample of every file, which has all its sizes of nonce, header, text and tag."""
    for bits in (128, 192, 256):
        for kind in ("EncryptExtIV", "Decrypt"):
            for case in known_answers(f"ciphers/AES/GCM/gcm{kind}{bits}.rsp")[bits // 8 :: 163]:
                key, nonce, header, secret, tag = (
                    bytes.fromhex(case[name]) for name in ("KEY", "IV", "AAD", "CT", "TAG")
                )
                plain = None if "FAIL" in case else bytes.fromhex(case["PT"])
                if kind == "Decrypt":
                    assert await decrypt(bench, key, nonce, header, secret, tag) == plain
                else:
                    output = await encrypt(bench, key, nonce, [header], [plain])
                    assert output.startswith(secret + tag)


@symmetric_test
async def every_length_and_alignment(bench):
    for size in range(34):
        for alignment in range(4):
            header, text = map(bench.random.randbytes, (size, (size + 5 * alignment) % 34))
            await check(bench, [header], [text], alignment=alignment)


@symmetric_test
async def every_split_with_delays(bench):
    """Only the last piece of the header or of the text may end inside a block."""
    random = bench.random
    for last in range(33):
        bench.memory.stall, bench.max_delay = random.choice([0, 0.3, 0.8]), random.choice([0, 30])
        headers, texts = (
            [*map(random.randbytes, [*random.choices([0, 16, 32, 160], k=last % 3), size])]
            for size in (last, 32 - last)
        )
        await check(bench, headers, texts)


@symmetric_test
async def the_counter_wraps_in_32_bits(bench):
    key, text = bench.random.randbytes(16), bench.random.randbytes(40)
    for counter in (b"\xff" * 16, bytes(12) + b"\xff\xff\xff\xfe", bytes(12) + b"\x7f\xff\xff\xff"):
        blocks = b"".join(step(counter, i) for i in range(3))
        stream = AES.new(key, AES.MODE_ECB).encrypt(blocks)
        for name in ("gcm_encrypt", "gcm_decrypt"):
            output = await bench.reserve(len(text))
            await start(bench, key)
            await bench.send("iv", counter)
            await bench.send(name, text)
            assert await output() == bytes(a ^ b for a, b in zip(text, stream, strict=False))


@symmetric_test
async def save_and_resume(bench):
    for blocks in (1, 2, 5):
        key, nonce, header, text = map(bench.random.randbytes, (32, 12, 5, 16 * blocks + 21))
        counter, split = await first_counter(bench, key, nonce), 16 * blocks
        output = await bench.reserve(split + 16)
        await start(bench, key)
        await bench.send("ghash", header)
        await bench.send("iv", step(counter, 1))
        await bench.send("gcm_encrypt", text[:split])
        await bench.send("iv", counter)
        await bench.zeros("gcm_tag", 16)
        head = await output()
        await bench.wipe()

        output = await bench.reserve(21 + 16)
        await start(bench, key)
        await bench.send("iv", counter)
        await bench.send("ghash_resume", head[split:])
        await bench.send("iv", step(counter, 1 + blocks))
        await bench.send("gcm_encrypt", text[split:])
        await queue_tag(bench, counter, header, text)
        assert head[:split] + await output() == AESGCM(key).encrypt(nonce, text, header)


@symmetric_test
async def other_modes_leave_the_hash_alone(bench):
    _, _, key, iv, text = case = bench.random_case("aes", "ctr", 40)
    output = await bench.reserve(40 + 16)
    await start(bench, key)
    await bench.send("ghash", text)
    await bench.send("iv", iv)
    await bench.send("ctr", text)
    await queue_tag(bench, await first_counter(bench, key, iv[:12]), text, b"")
    assert await output() == reference(*case) + AESGCM(key).encrypt(iv[:12], b"", text)


@symmetric_test
async def the_hash_key_stays_inside(bench):
    await bench.reserve(0)  # the memory fails any write
    await start(bench, bench.random.randbytes(16))
    await bench.zeros("ghash_resume", 16)
    await bench.send("ghash", b"secret")
    assert await bench.status() == REG.STATUS_DONE
    await bench.check_registers_are_blank()


@symmetric_test
async def malformed_sequences_are_refused(bench):
    aes = [("aes_key", 16), ("iv", 16)]
    gcm = [*aes, ("ghash_key", 16)]
    users = ("ghash", "ghash_resume", "gcm_encrypt", "gcm_decrypt", "gcm_tag")
    for commands in (
        [("ghash_key", 16)],
        [("aes_key", 16), ("ghash_key", 16)],
        [("tdes_key", 24), ("iv", 8), ("ghash_key", 8)],
        *([*aes, (name, 16)] for name in users),
        [*gcm, *aes, ("ghash", 16)],
        *([*gcm, (name, size)] for name in ("ghash_key", "ghash_resume") for size in (0, 15, 32)),
        *([*gcm, (name, 0)] for name in users[2:]),
        [*gcm, ("gcm_tag", 17)],
    ):
        await bench.check_refused(*commands)
    await check(bench, [b"header"], [b"text"])


@symmetric_test
async def wipe_or_reset_while_busy(bench):
    async def begin():
        await bench.reserve(50 + 16)
        await start(bench, bench.random.randbytes(16))
        await bench.send("gcm_encrypt", bench.random.randbytes(50))
        await bench.zeros("gcm_tag", 16, REG.COMMAND_SIGNAL)

    await bench.check_interruptions(begin, lambda: check(bench, [b"a"], [b"b"]), range(1, 240, 5))


@symmetric_test
async def wiping_leaves_no_trace(bench):
    async def work(secret):
        await check(bench, [secret[:21]], [secret[21:]], key=secret[:32], nonce=secret[-12:])
        await bench.send("ghash", secret)
        await bench.idle(40)

    await bench.check_no_trace(work, "ghash_1.key")


@symmetric_test
async def cycles_a_block(bench):
    for headers, texts in (([bytes(16 * 200)], []), ([], [bytes(16 * 200)])):
        begun = bench.cycles
        await check(bench, headers, texts, key=bytes(32))
        bench.check_pace(begun, 200 * 17 + 300)
