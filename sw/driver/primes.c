/* Testing for primes, and drawing them. */
#include <string.h>

#include "modular.h"

enum {
    EXTRA_BYTES = 8, /* in a random base, so that its residue is as good as uniform */
    MAX_CANDIDATES = 1 << 15,
};

static bool equals(sc_span number, uint8_t small) {
    const uint8_t *bytes = number.data;
    uint8_t difference = number.size ? bytes[number.size - 1] ^ small : small;
    for (size_t i = 0; i + 1 < number.size; i++) {
        difference |= bytes[i];
    }
    return difference == 0;
}

/* ---- Miller and Rabin's test ---- */

typedef struct {
    size_t twos;          /* n - 1 = odd * 2^twos */
    volatile bool passed; /* so far. That is secret, and a callee would save a register */
    sc_span odd;
    sc_residue odd_buffer, minus_one, power;
    uint8_t base[SC_MAX_MODULUS_SIZE + EXTRA_BYTES];
} miller_rabin;

static void split(miller_rabin *test, sc_span n) {
    uint8_t *bytes = memcpy(&test->minus_one, n.data, n.size);
    bytes[n.size - 1]--;
    size_t twos = 1;
    while (!(bytes[n.size - 1 - twos / 8] >> twos % 8 & 1)) {
        twos++;
    }
    test->twos = twos;
    test->odd = (sc_span){&test->odd_buffer, n.size - twos / 8};
    for (size_t i = 0, above = 0; i < test->odd.size; above = bytes[i++]) {
        test->odd_buffer.bytes[i] = (uint8_t)((above << 8 | bytes[i]) >> twos % 8);
    }
}

static bool passes(sc_modular *m, miller_rabin *test, sc_span base) {
    sc_modular_enter(m, base);
    test->passed = sc_modular_is_zero(m); /* such a base proves nothing */
    sc_modular_raise(m, test->odd);
    for (size_t i = 0; i < test->twos; i++) {
        const sc_span power = sc_modular_result(m, &test->power);
        test->passed |= (i == 0) & equals(power, 1);
        test->passed |= sc_equal(power.data, &test->minus_one, power.size);
        sc_modular_square(m);
    }
    return test->passed && m->status == SC_OK;
}

static sc_status passes_all(bool *out, sc_modular *m, size_t rounds) {
    miller_rabin test;
    WIPE_ON_RETURN(test);
    const sc_span random_base = {test.base, m->modulus.size + EXTRA_BYTES};
    split(&test, m->modulus);
    bool passed = passes(m, &test, (sc_span){"\2", 1});
    for (; passed && rounds; rounds--) {
        TRY(sc_random(test.base, random_base.size));
        passed = passes(m, &test, random_base);
    }
    *out = passed;
    return SC_OK;
}

sc_status sc_is_prime(bool *out, sc_span n, size_t rounds) {
    *out = equals(n, 2);
    if (sc_modulus_check(n) == SC_EVEN_MODULUS || equals(n, 1)) {
        return SC_OK;
    }
    sc_modular m = sc_modular_begin(n);
    TRY(m.status);
    const sc_status status = passes_all(out, &m, rounds);
    TRY(sc_modular_end(&m));
    return status;
}

/* ---- Drawing ---- */

static sc_status search(uint8_t *out, size_t size, size_t rounds) {
    const sc_span candidate = {out, size};
    for (size_t tries = 0; tries < MAX_CANDIDATES; tries++) {
        bool is_prime = false;
        TRY(sc_random(out, size));
        out[0] |= 0xc0;
        out[size - 1] |= 3;
        TRY(sc_sieve(&is_prime, candidate));
        if (is_prime) {
            TRY(sc_is_prime(&is_prime, candidate, rounds));
        }
        if (is_prime) {
            return SC_OK;
        }
    }
    return SC_NO_PRIME;
}

sc_status sc_random_prime(uint8_t *out, size_t size, size_t rounds) {
    REQUIRE(size >= SC_MIN_PRIME_SIZE && size <= SC_MAX_MODULUS_SIZE, SC_BAD_LENGTH);
    const sc_status status = search(out, size, rounds);
    if (status != SC_OK) {
        sc_wipe(out, size);
    }
    return status;
}
