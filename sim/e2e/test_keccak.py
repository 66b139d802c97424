"""SHA-3, SHAKE, cSHAKE and KMAC, through `sealcore batch` and as C programs."""

import hashlib
from random import Random

import pytest
from Crypto.Hash import KMAC128, KMAC256, cSHAKE128, cSHAKE256
from hypothesis import given
from hypothesis import strategies as st

from golden.suites import xor
from sealcore.schema import MAX_MESSAGE, MIB
from sim.e2e.c_program import initialiser
from sim.e2e.test_driver import DATA, shown
from sim.e2e.test_symmetric import quick, sized
from sim.symmetric import known_answers

RATES = {128: 168, 256: 136}
KEY, CUSTOM = DATA[300:333], DATA[340:361]
KMACXOF256 = "&(sc_keccak){SC_KMACXOF256, {data + 300, 33}, {data + 340, 21}}"


def encoded(number):
    return number.to_bytes(max(1, (number.bit_length() + 7) // 8))


def kmac(bits, key, message, custom, size, extendable=True):
    """pycryptodome has no KMACXOF, so this frames the message for its cSHAKE."""
    key_bits, size_bits = encoded(8 * len(key)), encoded(0 if extendable else 8 * size)
    framed = bytes([1, RATES[bits], len(key_bits)]) + key_bits + key
    framed += bytes(-len(framed) % RATES[bits]) + message + size_bits + bytes([len(size_bits)])
    return {128: cSHAKE128, 256: cSHAKE256}[bits]._new(framed, custom, b"KMAC").read(size)


def stream(message, size):
    return kmac(256, KEY, message, CUSTOM, size)


@pytest.mark.parametrize("bits", [224, 256, 384, 512])
def test_sha3_matches_nist(batch, bits):
    stem = f"hashes/SHA3/SHA3_{bits}"
    for case in known_answers(f"{stem}ShortMsg.rsp")[::3] + known_answers(f"{stem}LongMsg.rsp")[:2]:
        message = bytes.fromhex(case["MSG"])[: int(case["LEN"]) // 8]
        assert batch.out(op=f"sha3_{bits}", msg=message) == bytes.fromhex(case["MD"])


@pytest.mark.parametrize("bits", RATES)
def test_shake_matches_nist(batch, bits):
    for case in known_answers(f"hashes/SHAKE/SHAKE{bits}VariableOut.rsp")[::40]:
        expected = bytes.fromhex(case["OUTPUT"])
        assert batch.out(op=f"shake{bits}", msg=case["MSG"], len=len(expected)) == expected


def test_kmacxof_matches_nist(batch):
    """The start of sample 4 in NIST's examples of KMACXOF."""
    fields = {"key": bytes(range(0x40, 0x60)), "custom": b"My Tagged Application"}
    output = batch.out(op="kmacxof256", msg=bytes(range(4)), len=64, **fields)
    assert output.hex().startswith(
        "1755133f1534752aad0748f2c706fb5c784512cab835cd15676b16c0c6647fa9"
    )


def test_every_length_to_two_blocks(batch):
    for size in range(2 * 136 + 2):
        message = Random(size).randbytes(size)
        expected = hashlib.shake_256(message).digest(size)
        assert batch.out(op="shake256", msg=message, len=size) == expected, size


# Where a length's encoding grows, and where a string fills its block.
EDGES = sized(0, 1, 31, 32, *range(124, 134), *range(156, 166), 300)


@pytest.mark.parametrize("bits", RATES)
@quick
@given(key=EDGES, custom=EDGES, message=EDGES, size=st.sampled_from([0, 8, 31, 32, 169, 8192]))
def test_cshake_and_kmac(batch, bits, key, custom, message, size):
    cshake, mac = {128: (cSHAKE128, KMAC128), 256: (cSHAKE256, KMAC256)}[bits]
    fields = {"msg": message, "custom": custom, "len": size}
    assert batch.out(op=f"cshake{bits}", **fields) == cshake.new(message, custom).read(size)
    assert batch.out(op=f"kmacxof{bits}", key=key, **fields) == kmac(
        bits, key, message, custom, size
    )
    expected = kmac(bits, key, message, custom, size, extendable=False)
    assert batch.out(op=f"kmac{bits}", key=key, **fields) == expected
    if len(key) >= 32 and size:
        assert expected == mac.new(key=key, data=message, mac_len=size, custom=custom).digest()


def test_keys_and_strings_at_every_edge(batch):
    for size in (*range(124, 134), 8191, 8192):
        text = Random(size).randbytes(size)
        output = batch.out(op="kmacxof256", key=text, msg=b"m", custom=text, len=16)
        assert output == kmac(256, text, b"m", text, 16), size


@pytest.mark.parametrize("size", [MIB // 16, pytest.param(2 * MIB, marks=pytest.mark.full)])
def test_long_message_key_and_output(batch, size):
    text = Random(size).randbytes(size)
    output = batch.out(op="kmacxof256", key=text, msg=text, len=size)
    assert output == kmac(256, text, text, b"", size)


@pytest.mark.parametrize("length", [-1, 1.5, MAX_MESSAGE + 1, 10**400, "32", True, None, [1]])
def test_bad_output_length(batch, length):
    answer = batch.ask(op="shake256", msg=b"", len=length)
    assert answer["message"].startswith("len: must be a whole number, at most 8,388,608")


def test_gather_past_the_queue_to_any_alignment():
    results = shown(f"""
        sc_span pieces[50];
        for (size_t i = 0; i < 50; i++) pieces[i] = (sc_span){{data + 3 * i, 37 * i % 41}};
        for (size_t count = 0; count <= 50; count++) {{
            memset(out, 0xa5, 16);
            OK(sc_keccak_gather(out + count % 4, NULL, 9, {KMACXOF256}, pieces, count));
            show(out, 16);
        }}
        OK(sc_sha3_256(out + 1, data, 137));
        OK(sc_shake256(out + 33, 5, data + 1, 3));
        show(out + 1, 37);""")
    pieces = [DATA[3 * i :][: 37 * i % 41] for i in range(50)]
    assert results == [
        *(
            (b"\xa5" * (n % 4) + stream(b"".join(pieces[:n]), 9)).ljust(16, b"\xa5")
            for n in range(51)
        ),
        hashlib.sha3_256(DATA[:137]).digest() + hashlib.shake_256(DATA[1:4]).digest(5),
    ]


def test_key_stream_overlaps_its_inputs():
    shifts = [-33, -1, 0, 1, 33, 287]
    results = shown(f"""
        static const int shifts[] = {initialiser(shifts)};
        for (size_t i = 0; i < {2 * len(shifts)}; i++) {{
            uint8_t *in = out + 40, *to = in + shifts[i / 2];
            const sc_keccak function = {{SC_KMACXOF256, {{out + 300, 33}}, {{out + 340, 21}}}};
            sc_sponge sponge;
            memcpy(out, data, sizeof data);
            if (i % 2) {{
                OK(sc_keccak_gather(to, in, 288, &function, &(sc_span){{out, 400}}, 1));
            }} else {{
                OK(sc_sponge_init(&sponge, &function));
                OK(sc_sponge_absorb(&sponge, out, 400));
                OK(sc_sponge_squeeze(to, in, 288, &sponge));
            }}
            show(to, 288);
        }}""")
    assert results == [xor(DATA[40:328], stream(DATA, 288))] * 2 * len(shifts)


def test_sponges_interleave_at_every_split():
    results = shown(f"""
        sc_sponge keyed;
        OK(sc_sponge_init(&keyed, {KMACXOF256}));
        for (size_t split = 0; split <= 138; split++) {{
            sc_sponge hash, xof = keyed;
            OK(sc_sponge_init(&hash, &(sc_keccak){{.kind = SC_SHA3_512}}));
            const size_t cuts[] = {{0, split, 138 + split % 5}};
            for (size_t i = 0; i < 2; i++) {{
                OK(sc_sponge_absorb(&hash, data + cuts[i], cuts[i + 1] - cuts[i]));
                OK(sc_sponge_absorb(&xof, data + cuts[i], cuts[i + 1] - cuts[i]));
            }}
            OK(sc_sponge_squeeze(out + 64, NULL, split, &xof));
            OK(sc_sponge_final(out, 64, &hash));
            OK(sc_sponge_final(out + 64 + split, 140 - split, &xof));
            CHECK(xof.state[0] == 0 && sc_sponge_final(out, 1, &xof) == SC_REFUSED);
            OK(sc_sha1(out, out, 204));
            show(out, 20);
        }}
        OK(sc_sponge_init(&keyed, &(sc_keccak){{SC_KMAC128, {{data, 16}}, {{data, 2}}}}));
        OK(sc_sponge_absorb(&keyed, data, 200));
        OK(sc_sponge_final(out, 40, &keyed));
        show(out, 40);""")
    messages = [DATA[: 138 + split % 5] for split in range(139)]
    assert results == [
        *(hashlib.sha1(hashlib.sha3_512(m).digest() + stream(m, 140)).digest() for m in messages),
        KMAC128.new(key=DATA[:16], data=DATA[:200], mac_len=40, custom=DATA[:2]).digest(),
    ]


def test_failures_leave_the_next_call_working():
    results = shown(f"""
        const sc_keccak sha3 = {{.kind = SC_SHA3_256}}, *xof = {KMACXOF256};
        const sc_keccak unfit[] = {{
            {{SC_SHA3_256, .key = {{data, 1}}}}, {{SC_SHA3_256, .custom = {{data, 1}}}},
            {{SC_SHAKE256, .key = {{data, 1}}}}, {{SC_KMAC256, .key = {{data, SIZE_MAX}}}},
        }};
        sc_sponge sponge;
        for (size_t i = 0; i < 4; i++) {{
            CHECK(sc_keccak_gather(out, NULL, 32, unfit + i, NULL, 0) == SC_BAD_LENGTH);
            CHECK(sc_sponge_init(&sponge, unfit + i) == SC_BAD_LENGTH);
            CHECK(sc_sponge_absorb(&sponge, data, 1) == SC_BAD_LENGTH);
        }}
        CHECK(sc_keccak_gather(out, NULL, 32, &(sc_keccak){{.kind = 10}}, NULL, 0) == SC_REFUSED);
        CHECK(sc_keccak_gather(out, NULL, 31, &sha3, NULL, 0) == SC_BAD_LENGTH);
        CHECK(sc_shake256(out, SIZE_MAX, data, 1) == SC_BAD_LENGTH);
        CHECK(sc_shake256(out, 1, data, SC_MAX_SIZE) == SC_BAD_LENGTH);

        OK(sc_sponge_init(&sponge, &sha3));
        CHECK(sc_sponge_squeeze(out, NULL, 32, &sponge) == SC_REFUSED);
        OK(sc_sponge_init(&sponge, &sha3));
        CHECK(sc_sponge_final(out, 33, &sponge) == SC_BAD_LENGTH);
        OK(sc_sponge_init(&sponge, xof));
        CHECK(sc_sponge_absorb(&sponge, data, SC_MAX_SIZE + 1) == SC_BAD_LENGTH);
        OK(sc_sponge_init(&sponge, xof));
        OK(sc_sponge_squeeze(out, NULL, 0, &sponge));
        CHECK(sc_sponge_absorb(&sponge, data, 1) == SC_REFUSED && sponge.state[0] == 0);
        CHECK(sc_sponge_squeeze(out, NULL, 1, &sponge) == SC_REFUSED);

        OK(sc_sha3_256(out, data, 3));
        show(out, 32);""")
    assert results == [hashlib.sha3_256(DATA[:3]).digest()]
