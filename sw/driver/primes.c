/* Testing for primes, and drawing them. */
#include <string.h>

#include "modexp_microcode.h"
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
    size_t twos; /* n - 1 = odd * 2^twos */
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
    bool passed = sc_modular_is_zero(m); /* such a base proves nothing */
    sc_modular_raise(m, test->odd);
    for (size_t i = 0; i < test->twos; i++) {
        const sc_span power = sc_modular_result(m, &test->power);
        passed |= (i == 0) & equals(power, 1);
        passed |= sc_equal(power.data, &test->minus_one, power.size);
        sc_modular_square(m);
    }
    return passed && m->status == SC_OK;
}

sc_status sc_is_prime(bool *out, sc_span n, size_t rounds) {
    sc_modular m = sc_modular_begin(n);
    if (m.status == SC_EVEN_MODULUS) {
        *out = equals(n, 2);
        return SC_OK;
    }
    miller_rabin test;
    bool is_prime = m.status == SC_OK && !equals(n, 1);
    if (is_prime) {
        split(&test, m.modulus);
        is_prime = passes(&m, &test, (sc_span){"\2", 1});
    }
    sc_status drawn = SC_OK;
    for (const sc_span base = {test.base, m.modulus.size + EXTRA_BYTES}; is_prime && rounds;
         rounds--) {
        drawn = sc_random(test.base, base.size);
        is_prime = drawn == SC_OK && passes(&m, &test, base);
    }
    sc_wipe(&test, sizeof test);
    const sc_status status = sc_modular_end(&m);
    *out = is_prime && status == SC_OK;
    return status == SC_OK ? drawn : status;
}

/* ---- Drawing ---- */

/* The sieve's modulus is a product of small primes, and every unit's order divides its exponent. */
static sc_status survives_sieve(bool *out, sc_span candidate) {
    static const _Alignas(4) uint8_t modulus[] = SC_MODEXP_SIEVE_MODULUS;
    static const _Alignas(4) uint8_t exponent[] = SC_MODEXP_SIEVE_EXPONENT;
    const sc_power power = {candidate, {exponent, sizeof exponent}};
    return sc_power_is_one(out, &power, (sc_span){modulus, sizeof modulus});
}

static sc_status try_candidate(bool *found, uint8_t *out, size_t size, size_t rounds) {
    sc_status status = sc_random(out, size);
    out[0] |= 0xc0;
    out[size - 1] |= 3;
    if (status == SC_OK) {
        status = survives_sieve(found, (sc_span){out, size});
    }
    return status == SC_OK && *found ? sc_is_prime(found, (sc_span){out, size}, rounds) : status;
}

sc_status sc_random_prime(uint8_t *out, size_t size, size_t rounds) {
    if (size < SC_MIN_PRIME_SIZE || size > SC_MAX_MODULUS_SIZE) {
        return SC_BAD_LENGTH;
    }
    sc_status status = SC_OK;
    bool found = false;
    for (size_t tries = 0; status == SC_OK && !found; tries++) {
        status = tries < MAX_CANDIDATES ? try_candidate(&found, out, size, rounds) : SC_NO_PRIME;
    }
    if (status != SC_OK) {
        sc_wipe(out, size);
    }
    return status;
}
