/* RSA's keys and its two permutations. */
#include <string.h>

#include "keys.h"
#include "rsa.h"

enum {
    ROUNDS = 5,          /* FIPS 186-5's table B.1: an error below 2^-112 */
    DISTINCT_BYTES = 12, /* primes that began alike would fall to Fermat's factoring */
    MAX_DISCARDS = 8,    /* each has a chance of 2^-16, unless the generator is broken */
};

static const uint8_t e[] = {SC_RSA_E >> 16, SC_RSA_E >> 8 & 0xff, SC_RSA_E & 0xff};

/* ---- The permutations ---- */

bool sc_rsa_is_below(const uint8_t number[SC_RSA_SIZE], const sc_public_key *key) {
    uint32_t borrow = 0;
    for (size_t i = SC_RSA_SIZE; i--;) {
        borrow = ((uint32_t)number[i] - key->Y.bytes[i] - borrow) >> 31;
    }
    return borrow;
}

sc_status sc_rsa_public(void *out, const sc_public_key *key, const void *in) {
    return sc_modexp(out, (sc_span){in, SC_RSA_SIZE}, SC_FIELD(e), sc_rsa_modulus(key));
}

sc_status sc_rsa_private(void *out, const sc_secret_key *key, const void *in) {
    const sc_crt_key crt = {
        .n = sc_rsa_modulus(&key->public_key),
        .e = SC_FIELD(e),
        .p = SC_FIELD(key->rsa.p),
        .q = SC_FIELD(key->rsa.q),
        .dp = SC_FIELD(key->rsa.dp),
        .dq = SC_FIELD(key->rsa.dq),
        .q_inverse = SC_FIELD(key->rsa.q_inverse),
    };
    return sc_modexp_crt(out, (sc_span){in, SC_RSA_SIZE}, &crt);
}

/* ---- Key generation ---- */

/* d = 1 / e mod (p - 1) is (1 + k (p - 1)) / e, for the k below e that makes that exact. If e
 * divides p - 1, there is none. */
static sc_status invert_e(bool *exists, sc_rsa_half *d, const sc_rsa_half *p) {
    static const uint8_t e_less_two[] = {(SC_RSA_E - 2) >> 8, (SC_RSA_E - 2) & 0xff};
    uint8_t inverse[4] = {0};
    WIPE_ON_RETURN(inverse);
    *d = *p;
    d->bytes[sizeof *d - 1]--;
    TRY(sc_modexp(inverse + 1, SC_FIELD(*d), SC_FIELD(e_less_two), SC_FIELD(e)));
    const int32_t k = SC_RSA_E - (int32_t)load_be32(inverse);
    *exists = k != SC_RSA_E;

    /* e is 1 modulo 256, so the quotient's lowest byte is always that of what is left. */
    int32_t left = 1;
    for (size_t i = sizeof *d; i--;) {
        left += k * d->bytes[i];
        d->bytes[i] = (uint8_t)left;
        left = (left - SC_RSA_E * d->bytes[i]) / 256;
    }
    return SC_OK;
}

static sc_status draw_prime(sc_rsa_half *prime, sc_rsa_half *d, const sc_rsa_half *other) {
    for (size_t discards = 0; discards < MAX_DISCARDS; discards++) {
        bool suits_e = false;
        TRY(sc_random_prime(prime->bytes, sizeof *prime, ROUNDS));
        TRY(invert_e(&suits_e, d, prime));
        if (suits_e && !(other && sc_equal(prime, other, DISTINCT_BYTES))) {
            return SC_OK;
        }
    }
    return SC_NO_PRIME;
}

/* The product of the primes is below 2^2048 - 1, so reducing it modulo that changes nothing. */
static sc_status multiply(uint8_t n[SC_RSA_SIZE], const sc_rsa_secret *key) {
    const sc_span one = {"\1", 1};
    const sc_power primes[] = {{SC_FIELD(key->p), one}, {SC_FIELD(key->q), one}};
    return sc_modexp_double(n, primes, (sc_span){memset(n, 0xff, SC_RSA_SIZE), SC_RSA_SIZE});
}

static sc_status keygen(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    uint8_t n[SC_RSA_SIZE];
    sc_rsa_secret key;
    WIPE_ON_RETURN(key);
    TRY(draw_prime(&key.p, &key.dp, NULL));
    TRY(draw_prime(&key.q, &key.dq, &key.p));

    sc_rsa_half *power = &key.q_inverse; /* q^(p - 2). No borrow arises, as p is 3 modulo 4. */
    *power = key.p;
    power->bytes[sizeof *power - 1] -= 2;
    TRY(sc_modexp(power->bytes, SC_FIELD(key.q), SC_FIELD(*power), SC_FIELD(key.p)));

    TRY(multiply(n, &key));
    TRY(SC_WRAP(pk, scheme, SC_KIND_PUBLIC, SC_FIELD(n)));
    return SC_WRAP(sk, scheme, SC_KIND_SECRET, SC_FIELD(key), SC_FIELD(n));
}

/* ---- Import ---- */

static sc_status set_modulus(sc_public_key *key, sc_span n) {
    const uint8_t *bytes = memcpy(&key->Y, n.data, n.size);
    REQUIRE(bytes[0] >> 7 && bytes[SC_RSA_SIZE - 1] % 2, SC_NOT_CANONICAL);
    return sc_name_plain_key(key, n);
}

static sc_status import_public(sc_public_key *out, const sc_authority *authority, sc_span pk) {
    (void)authority;
    sc_span n = sc_rsa_modulus(out);
    TRY(SC_UNWRAP(pk, out->scheme, SC_KIND_PUBLIC, &n));
    return set_modulus(out, n);
}

static sc_status import_secret(sc_secret_key *out, const sc_authority *authority, sc_span sk) {
    (void)authority;
    sc_span secret = SC_FIELD(out->rsa), n = sc_rsa_modulus(&out->public_key);
    TRY(SC_UNWRAP(sk, out->public_key.scheme, SC_KIND_SECRET, &secret, &n));
    TRY(set_modulus(&out->public_key, n));
    memcpy(&out->rsa, secret.data, secret.size);

    /* The parts match if they give a root, and the driver checks every root. */
    uint8_t trial[SC_RSA_SIZE] = {[SC_RSA_SIZE - 1] = 2};
    WIPE_ON_RETURN(trial);
    const sc_status status = sc_rsa_private(trial, out, trial);
    return status == SC_EVEN_MODULUS ? SC_DAMAGED_KEY : status;
}

const sc_key_calls sc_rsa_keys = {
    .keygen = keygen,
    .import_public = import_public,
    .import_secret = import_secret,
};
