"""With secrets in every core, the bus shows none but the hash's state."""

from sim.bench import REG
from sim.e2e.c_program import shown

LOAD_AND_READ = r"""
    #include "engine.h"
    #include "modular.h"
    #include "queue.h"
    enum { WORDS = 1 << 16 };

    static int load_and_read(uint32_t words[WORDS], uint8_t seed) {
        uint8_t secret[64] __attribute__((aligned(4)));
        for (size_t i = 0; i < sizeof secret; i++) secret[i] = (seed * (i + 1)) | 1;
        sc_modular m = sc_modular_begin(SC_FIELD(secret));
        sc_modular_enter(&m, (sc_span){secret, 32});
        OK(m.status);
        sc_engine_push(secret, sizeof secret);

        sc_queue_bytes(SC_REG_OP_TDES_KEY, secret, 24);
        sc_queue_bytes(SC_REG_OP_AES_KEY, secret, 32);
        sc_queue_bytes(SC_REG_OP_IV, secret, 16);
        sc_queue_word(SC_REG_OP_GHASH_KEY, 0, 16);
        sc_queue_bytes(SC_REG_OP_GHASH, secret, 64);
        sc_queue_word(SC_REG_OP_KECCAK, 136 | 0x1f << 8, 4);
        sc_queue_bytes(SC_REG_OP_KECCAK_ABSORB, secret, 64);
        sc_queue(SC_REG_OP_SHA256);
        sc_queue_bytes(SC_REG_OP_ABSORB | SC_SIGNAL, secret, 64);
        OK(sc_queue_wait(64));

        for (uint32_t i = 0; i < WORDS; i++) words[i] = *sc_register(4 * i);
        return sc_zeroize();
    }
"""
COMPARE = """
    static uint32_t first[WORDS], second[WORDS];
    OK(load_and_read(first, 0x35));
    OK(load_and_read(second, 0xc6));
    for (uint32_t i = 0; i < WORDS; i++)
        if (first[i] != second[i]) show((uint8_t *)&i, sizeof i);
"""


def test_only_the_digest_and_the_counters_show_a_change():
    changed = {4 * int.from_bytes(word, "little") for word in shown(COMPARE, LOAD_AND_READ)}
    counters = {
        getattr(REG, f"COUNT_{name}") for name in ("PRODUCTS", "ENGINE", "SYMMETRIC", "BUS")
    }
    assert changed - counters == set(range(REG.DIGEST, REG.DIGEST + 32, 4))
