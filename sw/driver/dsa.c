/* Sign:    r = f(k G);  s = (e + r x) / k
 * Verify:  r = f((e / s) G + (r / s) Y) */
#include "dsa.h"

#include <string.h>

#include "engine.h"
#include "support.h"

enum { SIZE = 32 };

typedef SC_ENCODED(SIZE) number;

/* The digest's first 256 bits, or all of a shorter one. It may be above the order. */
static void leftmost(number *e, sc_span digest) {
    const size_t size = digest.size < SIZE ? digest.size : SIZE;
    *e = (number){{0}};
    memcpy(e->bytes + SIZE - size, digest.data, size);
}

sc_status sc_dsa_sign_with(uint8_t signature[64], const sc_dsa *dsa, const void *key,
                           sc_span digest, const void *k) {
    struct {
        number r, s, inverse;
    } v;
    WIPE_ON_RETURN(v);
    leftmost(&v.s, digest);
    TRY(dsa->commit(&v.r, dsa, k, NULL, NULL));
    TRY(sc_scalar_invert(&v.inverse, dsa->order, k));
    TRY(sc_scalar_mul_add(&v.s, dsa->order, &v.r, key, &v.s));
    TRY(sc_scalar_mul_add(&v.s, dsa->order, &v.s, &v.inverse, NULL));
    REQUIRE(!SC_IS_ZERO(v.r) && !SC_IS_ZERO(v.s), SC_REJECTED);
    memcpy(signature, &v, SC_DSA_SIGNATURE_SIZE);
    return SC_OK;
}

sc_status sc_dsa_sign(uint8_t signature[64], const sc_dsa *dsa, const void *key, sc_span digest) {
    struct {
        number fresh, x, e;
        number wide[2];
    } v;
    WIPE_ON_RETURN(v);
    TRY(sc_scalar_decode(&v.x, dsa->order, key));
    REQUIRE(!SC_IS_ZERO(v.x), SC_IDENTITY);
    leftmost(&v.e, digest);
    TRY(sc_random(&v.fresh, SIZE));
    for (uint8_t half = 0; half < 2; half++) {
        TRY(sc_sha256_gather(v.wide[half].bytes,
                             SC_FIELDS({&v, (size_t)3 * SIZE}, SC_FIELD(half))));
    }
    TRY(sc_scalar_from_hash(v.wide, dsa->order, v.wide->bytes));
    return sc_dsa_sign_with(signature, dsa, &v.x, digest, v.wide);
}

sc_status sc_dsa_verify(const sc_dsa *dsa, const void *Y, sc_span digest,
                        const uint8_t signature[64]) {
    number v[2];
    WIPE_ON_RETURN(v); /* a signature inside a ciphertext is secret */
    leftmost(v, digest);
    TRY(sc_engine_call_two(dsa->factors, v, v, SIZE, signature));
    TRY(dsa->commit(v, dsa, &v[0], &v[1], Y));
    return sc_equal(v, signature, SIZE) ? SC_OK : SC_REJECTED;
}
