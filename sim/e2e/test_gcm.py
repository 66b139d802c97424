"""AES-GCM, through `sealcore batch` and as C programs."""

from random import Random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from hypothesis import given

from sealcore.schema import MAX_MESSAGE, MIB
from sim.e2e.c_program import initialiser
from sim.e2e.test_driver import DATA, shown
from sim.e2e.test_symmetric import quick, sized
from sim.symmetric import known_answers

KEY_AND_IV = "data + 330, 32, data + 91"


def sealed(text, aad):
    return AESGCM(DATA[330:362]).encrypt(DATA[91:103], text, aad)


def check(batch, key, iv, aad, message):
    expected = AESGCM(key).encrypt(iv, message, aad)
    assert batch.out(op="aes_gcm_encrypt", key=key, iv=iv, aad=aad, msg=message) == expected
    assert batch.out(op="aes_gcm_decrypt", key=key, iv=iv, aad=aad, msg=expected) == message


@pytest.mark.parametrize("bits", [128, 192, 256])
@pytest.mark.parametrize("kind", ["EncryptExtIV", "Decrypt"])
def test_nist(batch, bits, kind):
    cases = known_answers(f"ciphers/AES/GCM/gcm{kind}{bits}.rsp")
    cases = [case for case in cases if (len(case["IV"]), len(case["TAG"])) == (24, 32)]
    assert len(cases) == 375
    for case in cases[::7]:
        fields = {name.lower(): case[name] for name in ("KEY", "IV", "AAD")}
        both = (case["CT"] + case["TAG"]).lower()
        opened = batch.ask(op="aes_gcm_decrypt", msg=both, **fields)
        if "FAIL" in case:
            assert (opened["error"], opened.get("out")) == ("bad_tag", None)
        else:
            assert opened["out"] == case["PT"].lower()
            assert batch.out(op="aes_gcm_encrypt", msg=case["PT"], **fields).hex() == both


@quick
@given(key=sized(16, 24, 32), iv=sized(12), aad=sized(*range(50)), message=sized(*range(100)))
def test_round_trip(batch, key, iv, aad, message):
    check(batch, key, iv, aad, message)


@pytest.mark.parametrize("size", [MIB // 16 + 1, pytest.param(MAX_MESSAGE, marks=pytest.mark.full)])
def test_long_message(batch, size):
    check(batch, *map(Random(size).randbytes, (32, 12, size // 8, size)))


def test_any_change_is_refused(batch):
    fields = {
        "key": DATA[330:362],
        "iv": DATA[91:103],
        "aad": b"aad",
        "msg": sealed(b"text", b"aad"),
    }
    changes = [{"msg": fields["msg"][:-1]}, {"msg": fields["msg"] + b"\0"}, {"aad": b"aad\0"}]
    changes += (
        {name: value[:i] + bytes([value[i] ^ 1 << i % 8]) + value[i + 1 :]}
        for name, value in fields.items()
        for i in range(len(value))
    )
    for change in changes:
        assert batch.ask(op="aes_gcm_decrypt", **fields | change)["error"] == "bad_tag", change
    assert batch.ask(op="aes_gcm_decrypt", **fields | {"msg": bytes(15)})["error"] == "bad_length"
    assert batch.out(op="aes_gcm_decrypt", **fields) == b"text"


def test_outputs_overlap_inputs():
    shifts = [-33, -16, -1, 0, 1, 16, 33, 287]
    results = shown(f"""
        static const int shifts[] = {initialiser(shifts)};
        for (size_t i = 0; i < {len(shifts)}; i++) {{
            uint8_t *in = out + 40, *to = in + shifts[i];
            memcpy(out, data, sizeof data);
            OK(sc_aes_gcm_encrypt(to, out + 330, 32, out + 91, (sc_span){{out, 400}}, in, 289));
            show(to, 305);
            OK(sc_aes_gcm_decrypt(in, {KEY_AND_IV}, (sc_span){{data, 400}}, to, 305));
            CHECK(sc_equal(in, data + 40, 289));

            sc_gcm gcm;
            OK(sc_gcm_encrypt_init(&gcm, {KEY_AND_IV}));
            OK(sc_gcm_associate(&gcm, data, 400));
            OK(sc_gcm_encrypt_update(out + 1000, &gcm, in, 5));
            OK(sc_gcm_encrypt_update(to + 5, &gcm, in + 5, 284));
            OK(sc_gcm_encrypt_final(to + 289, &gcm));
            memcpy(to, out + 1000, 5);
            show(to, 305);
        }}""")
    assert results == [sealed(DATA[40:329], DATA)] * 2 * len(shifts)


def test_incremental_at_every_split():
    results = shown(f"""
        for (size_t split = 0; split < 70; split++) {{
            const size_t aad[] = {{0, split % 18, split % 35}}, size = split % 34 + split / 2;
            const size_t cuts[] = {{0, split % 34 / 2, split % 34, size}};
            uint8_t *text = out + split % 4, *plain = out + 200 + split % 3;
            sc_gcm sealing, opening;
            OK(sc_gcm_encrypt_init(&sealing, {KEY_AND_IV}));
            OK(sc_gcm_decrypt_init(&opening, plain, size, {KEY_AND_IV}));
            for (size_t i = 0; i < 2; i++) {{
                OK(sc_gcm_associate(&sealing, data + aad[i], aad[i + 1]));
                OK(sc_gcm_associate(&opening, data + aad[i], aad[i + 1]));
            }}
            for (size_t i = 0; i < 3; i++) {{
                const size_t at = cuts[i], part = cuts[i + 1] - at;
                OK(sc_gcm_encrypt_update(text + at, &sealing, data + 100 + at, part));
                OK(sc_gcm_decrypt_update(&opening, text + at, part));
            }}
            OK(sc_gcm_encrypt_final(text + size, &sealing));
            CHECK(sc_equal(plain, text, size));
            OK(sc_gcm_decrypt_final(&opening, text + size));
            CHECK(sc_equal(plain, data + 100, size) && !sealing.key[0] && !opening.key[0]);
            CHECK(sc_gcm_encrypt_final(out, &sealing) == SC_REFUSED);
            show(text, size + 16);
        }}""")
    assert results == [
        sealed(DATA[100:][: split % 34 + split // 2], DATA[: split % 18 + split % 35])
        for split in range(70)
    ]


def test_failures_give_no_plaintext_and_leave_the_next_call_working():
    results = shown(f"""
        const sc_span none = {{NULL, 0}};
        uint8_t *plain = out + 100;
        sc_gcm gcm;
        CHECK(sc_aes_gcm_encrypt(out, data, 20, data, none, data, 1) == SC_BAD_LENGTH);
        CHECK(sc_aes_gcm_decrypt(out, data, 16, data, none, data, 15) == SC_BAD_LENGTH);
        CHECK(sc_aes_gcm_encrypt(out, data, 16, data, (sc_span){{data, 1}}, data, SC_MAX_SIZE)
              == SC_BAD_LENGTH);

        OK(sc_aes_gcm_encrypt(out, {KEY_AND_IV}, none, data, 40));
        out[55] ^= 1;
        memset(plain, 0xa5, 40);
        CHECK(sc_aes_gcm_decrypt(plain, {KEY_AND_IV}, none, out, 56) == SC_BAD_TAG);
        show(plain, 40);
        OK(sc_gcm_decrypt_init(&gcm, plain, 40, {KEY_AND_IV}));
        OK(sc_gcm_decrypt_update(&gcm, out, 40));
        CHECK(sc_gcm_decrypt_final(&gcm, out + 40) == SC_BAD_TAG && !gcm.key[0]);
        out[55] ^= 1;
        CHECK(sc_gcm_decrypt_final(&gcm, out + 40) == SC_BAD_TAG);
        show(plain, 40);

        /* Decryption cannot be steered into giving its key stream, or the right tag. */
        OK(sc_gcm_decrypt_init(&gcm, plain, 40, {KEY_AND_IV}));
        CHECK(sc_gcm_encrypt_update(plain, &gcm, out, 40) == SC_REFUSED);
        OK(sc_gcm_decrypt_init(&gcm, plain, 40, {KEY_AND_IV}));
        CHECK(sc_gcm_encrypt_final(plain, &gcm) == SC_REFUSED);
        OK(sc_gcm_decrypt_init(&gcm, plain, 39, {KEY_AND_IV}));
        CHECK(sc_gcm_decrypt_update(&gcm, out, 40) == SC_BAD_LENGTH);

        CHECK(sc_gcm_encrypt_init(&gcm, data, 33, data) == SC_BAD_LENGTH);
        CHECK(sc_gcm_associate(&gcm, data, 1) == SC_BAD_LENGTH);
        OK(sc_gcm_encrypt_init(&gcm, {KEY_AND_IV}));
        CHECK(sc_gcm_decrypt_update(&gcm, out, 0) == SC_REFUSED);
        OK(sc_gcm_encrypt_init(&gcm, {KEY_AND_IV}));
        OK(sc_gcm_encrypt_update(plain, &gcm, data, 1));
        CHECK(sc_gcm_associate(&gcm, data, 1) == SC_REFUSED);
        OK(sc_gcm_encrypt_init(&gcm, {KEY_AND_IV}));
        gcm.size = (1ull << 36) - 33;
        OK(sc_gcm_encrypt_update(plain, &gcm, data, 1));
        CHECK(sc_gcm_encrypt_update(plain, &gcm, data, 1) == SC_BAD_LENGTH);

        OK(sc_aes_gcm_decrypt(plain, {KEY_AND_IV}, none, out, 56));
        show(plain, 40);""")
    assert results == [b"\xa5" * 40, sealed(DATA[:40], b"")[:40], DATA[:40]]
