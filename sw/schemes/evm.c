#include "evm.h"

#include <string.h>

#include "support.h"

typedef SC_ENCODED(32) number;

typedef struct {
    number x, y;
} point;

typedef struct {
    point p;
    number q[4];
} pair;

/* Call data reads as if zeros followed it for ever. */
static void take(void *operands, size_t wanted, const void *in, size_t size) {
    memset(operands, 0, wanted);
    if (size) {
        memcpy(operands, in, size < wanted ? size : wanted);
    }
}

sc_status sc_evm_ecadd(uint8_t out[64], const void *in, size_t size) {
    point terms[2];
    take(terms, sizeof terms, in, size);
    TRY(sc_g1_add(terms, &sc_alt_bn128, &terms[0], &terms[1]));
    memcpy(out, terms, sizeof *terms);
    return SC_OK;
}

/* The multiplication checks that its point is on the curve, all of which is G1. */
sc_status sc_evm_ecmul(uint8_t out[64], const void *in, size_t size) {
    struct {
        point p;
        number k;
    } term;
    WIPE_ON_RETURN(term);
    take(&term, sizeof term, in, size);
    TRY(sc_g1_mul(&term.p, &sc_alt_bn128, &term.k, &term.p));
    memcpy(out, &term.p, sizeof term.p);
    return SC_OK;
}

typedef struct {
    const uint8_t *in;
    pair *last;
} pair_reader;

/* The driver takes the real halves first. */
static const void *read_pair(const void *source, size_t index) {
    const pair_reader *reader = source;
    const uint8_t *p = reader->in + index * sizeof(pair), *q = p + sizeof(point);
    pair *out = reader->last;
    memcpy(&out->p, p, sizeof out->p);
    for (size_t i = 0; i < COUNT(out->q); i++) {
        memcpy(&out->q[i ^ 1], q + i * sizeof(number), sizeof(number));
    }
    return out;
}

sc_status sc_evm_ecpairing(uint8_t out[32], const void *in, size_t size) {
    REQUIRE(size % sizeof(pair) == 0, SC_BAD_LENGTH);
    pair last;
    const pair_reader reader = {in, &last};
    const sc_pairs pairs = {&reader, size / sizeof(pair), read_pair};
    bool is_one = false;
    TRY(sc_pairs_give_one(&is_one, &sc_alt_bn128, &pairs));
    memset(out, 0, sizeof(number));
    out[sizeof(number) - 1] = is_one;
    return SC_OK;
}
