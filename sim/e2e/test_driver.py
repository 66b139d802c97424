"""The hash, cipher and random calls that `sealcore batch` does not reach, as C programs."""

import hashlib
import hmac
from random import Random

from golden.drbg import CtrDrbg
from sim.e2e import c_program
from sim.e2e.c_program import initialiser
from sim.symmetric import reference

DATA = Random(0).randbytes(400)


def shown(body):
    declarations = f"""
        #include "random.h"
        static const uint8_t data[] __attribute__((aligned(4))) = {initialiser(DATA)};"""
    return c_program.shown(body, declarations)


def sha1(message):
    return hashlib.sha1(message).digest()


def sha256(message):
    return hashlib.sha256(message).digest()


def test_info_lists_the_cores(batch):
    assert batch.ask(op="info")["cores"] == ["engine", "sha", "keccak", "aes", "tdes", "gcm"]


def test_gather_past_the_queue_to_any_alignment():
    results = shown("""
        sc_span pieces[70];
        for (size_t i = 0; i < 70; i++) pieces[i] = (sc_span){data + 3 * i, 37 * i % 101};
        for (size_t count = 0; count <= 70; count++) {
            memset(out, 0xa5, 40);
            OK((count % 3 ? sc_sha256_gather : sc_sha1_gather)(out + count % 4, pieces, count));
            show(out, 40);
        }""")
    pieces = [DATA[3 * i :][: 37 * i % 101] for i in range(70)]
    assert results == [
        (b"\xa5" * (n % 4) + (sha256 if n % 3 else sha1)(b"".join(pieces[:n]))).ljust(40, b"\xa5")
        for n in range(71)
    ]


def test_incremental_hashes_interleave_at_every_split():
    results = shown("""
        for (size_t split = 0; split <= 130; split++) {
            sc_hash one, two;
            sc_sha1_init(&one);
            sc_sha256_init(&two);
            const size_t cuts[] = {0, split, split + split % 7, 130 + split};
            for (size_t i = 0; i < 3; i++) {
                OK(sc_hash_update(&one, data + cuts[i], cuts[i + 1] - cuts[i]));
                OK(sc_hash_update(&two, data + cuts[i], cuts[i + 1] - cuts[i]));
            }
            sc_hash fork = two;
            OK(sc_hash_update(&fork, "!", 1));
            OK(sc_hash_final(out, &one));
            OK(sc_hash_final(out + 20, &two));
            OK(sc_hash_final(out + 52, &fork));
            CHECK(two.state[0] == 0 && sc_hash_final(out, &two) == SC_REFUSED);
            show(out, 84);
        }""")
    messages = [DATA[: 130 + split] for split in range(131)]
    assert results == [sha1(m) + sha256(m) + sha256(m + b"!") for m in messages]


def test_outputs_overlap_inputs():
    shifts = [-33, -16, -1, 0, 1, 16, 33, 287]
    results = shown(f"""
        static const int shifts[] = {initialiser(shifts)};
        for (size_t i = 0; i < {len(shifts)}; i++) {{
            uint8_t *in = out + 40, *to = in + shifts[i];
            memcpy(out, data, sizeof data);
            OK(sc_aes_ctr(to, in + 290, 32, in + 50, in, 288));
            show(to, 288);
            memcpy(out, data, sizeof data);
            OK(sc_tdes_cbc_decrypt(to, in + 290, in + 50, in, 288));
            show(to, 288);
        }}
        memcpy(out, data, sizeof data);
        OK(sc_hmac_sha256(out, out, 70, out, 99));
        show(out, 32);""")
    text = DATA[40:328]
    ctr = reference("aes", "ctr", DATA[330:362], DATA[90:106], text)
    cbc = reference("tdes", "cbc_decrypt", DATA[330:354], DATA[90:98], text)
    assert results == [ctr, cbc] * len(shifts) + [hmac.digest(DATA[:70], DATA[:99], "sha256")]


def test_random_bytes():
    results = shown("""
        CHECK(sc_random(out, 1) == SC_NOT_SEEDED);
        OK(sc_random_seed(data + 1));
        for (size_t size = 0; size < 50; size++) {
            memset(out, 0xa5, 60);
            OK(sc_random(out + 4 - size % 4, size));
            show(out + 3 - size % 4, size + 2);
        }
        OK(sc_random(out, 65536 + 5));
        OK(sc_sha256(out, out, 65536 + 5));
        show(out, 32);

        sc_drbg.requests_left = 1;
        OK(sc_random(out, 8));
        CHECK(sc_random(out, 8) == SC_NOT_SEEDED);
        OK(sc_random_seed(data + 100));
        OK(sc_random(out, 32));
        show(out, 32);

        OK(sc_zeroize());
        CHECK(sc_random(out, 8) == SC_NOT_SEEDED);
        OK(sc_random_seed(data));
        OK(sc_random(out, 32));
        show(out, 32);""")
    model = CtrDrbg(DATA[1:49])
    expected = [b"\xa5" + model.generate(size) + b"\xa5" for size in range(50)]
    expected.append(sha256(model.generate(65536) + model.generate(5)))
    model.generate(8)
    model.reseed(DATA[100:148])
    assert results == [*expected, model.generate(32), CtrDrbg(DATA[:48]).generate(32)]


def test_random_bytes_match_nist():
    """The first case for AES-256 without a derivation function or reseeding in CAVP's CTR_DRBG."""
    seed = bytes.fromhex(
        "df5d73faa468649edda33b5cca79b0b05600419ccb7a879d"
        "dfec9db32ee494e5531b51de16a30f769262474c73bec010"
    )
    [result] = shown(f"""
        OK(sc_random_seed((const uint8_t[]){initialiser(seed)}));
        OK(sc_random(out, 64));
        OK(sc_random(out, 64));
        show(out, 64);""")
    assert result.hex() == (
        "d1c07cd95af8a7f11012c84ce48bb8cb87189e99d40fccb1771c619bdf82ab22"
        "80b1dc2f2581f39164f7ac0c510494b3a43c41b7db17514c87b107ae793e01c5"
    )


def test_failures_leave_the_next_call_working():
    results = shown("""
        const sc_span too_long[] = {{data, 100}, {data, SC_MAX_SIZE - 99}};
        CHECK(sc_sha256_gather(out, too_long, 2) == SC_BAD_LENGTH);
        CHECK(sc_sha1(out, data, SIZE_MAX) == SC_BAD_LENGTH);
        CHECK(sc_hmac_sha256(out, data, SC_MAX_SIZE + 1, data, 0) == SC_BAD_LENGTH);
        CHECK(sc_aes_ctr(out, data, 20, data, data, 16) == SC_BAD_LENGTH);
        CHECK(sc_aes_ctr(out, data, 16, data, data, SC_MAX_SIZE + 1) == SC_BAD_LENGTH);
        CHECK(sc_aes_cbc_decrypt(out, data, 16, data, data, 24) == SC_BAD_LENGTH);
        CHECK(sc_tdes_cbc_encrypt(out, data, data, data, 12) == SC_BAD_LENGTH);
        sc_hash hash;
        sc_sha256_init(&hash);
        CHECK(sc_hash_update(&hash, data, SC_MAX_SIZE + 1) == SC_BAD_LENGTH);
        CHECK(sc_hash_update(&hash, data, 1) == SC_BAD_LENGTH);
        CHECK(sc_hash_final(out, &hash) == SC_BAD_LENGTH);

        /* Nothing answers at this address, not even with an error. */
        const void *nowhere = (const void *)0x30000000;
        memset(out, 0xa5, 16);
        CHECK(sc_aes_ctr(out, data, 16, data, nowhere, 16) == SC_BUS_ERROR && out[15] == 0);

        CHECK(sc_sha256(out, nowhere, 16) == SC_BUS_ERROR);

        /* A stray command spoils one call. */
        *sc_register(SC_REG_COMMAND) = SC_REG_OP_FINISH;
        CHECK(sc_sha256(out, data, 3) == SC_REFUSED);

        OK(sc_sha256(out, data, 3));
        CHECK(*sc_register(SC_REG_ID) && *sc_register(SC_REG_DIGEST) == 0);
        show(out, 32);""")
    assert results == [sha256(DATA[:3])]


def test_wipe_and_equal():
    results = shown("""
        for (size_t at = 4; at < 8; at++) {
            for (size_t size = 0; size < 38; size++) {
                memcpy(out + at, data, size + 1);
                out[at + size] ^= 1;
                CHECK(sc_equal(out + at, data, size));
                for (size_t i = 0; i < size; i++) {
                    out[at + i] ^= 1 << i % 8;
                    CHECK(!sc_equal(out + at, data, size));
                    out[at + i] = data[i];
                }
                memset(out, 0xa5, 48);
                sc_wipe(out + at, size);
                show(out, 48);
            }
        }""")
    assert results == [
        (b"\xa5" * at + bytes(size)).ljust(48, b"\xa5") for at in range(4, 8) for size in range(38)
    ]
