/* Products of pairings on any curve. The engine holds two pairs at a time. */
#include "pairing.h"

#include <string.h>

#include "support.h"

static size_t pair_size(const sc_pairing_curve *curve) {
    return (size_t)curve->g1_size + curve->g2_size;
}

static const uint8_t *pair_at(const sc_pairing_curve *curve, const sc_pairs *pairs, size_t index) {
    return pairs->get ? pairs->get(pairs->source, index)
                      : (const uint8_t *)pairs->source + index * pair_size(curve);
}

static bool is_trivial(const sc_pairing_curve *curve, const uint8_t *pair) {
    return sc_is_infinity(pair, curve->g1_size) ||
           sc_is_infinity(pair + curve->g1_size, curve->g2_size);
}

static sc_status check_pair(const sc_pairing_curve *curve, const uint8_t *pair) {
    const uint8_t *q = pair + curve->g1_size;
    TRY(sc_g1_decode((void *)pair, curve, pair)); /* in place, which writes nothing */
    return sc_g2_decode((void *)q, curve, q);
}

sc_status sc_pairing_check(size_t *bad, const sc_pairing_curve *curve, const void *pairs,
                           size_t count) {
    for (*bad = 0; *bad < count; ++*bad) {
        TRY(check_pair(curve, (const uint8_t *)pairs + *bad * pair_size(curve)));
    }
    return SC_OK;
}

/* Leaves Miller's product in the engine, unless it is `empty` or a pair is refused. */
static sc_status miller_product(bool *empty, const sc_pairing_curve *curve, const sc_pairs *pairs) {
    TRY(sc_pairing_load(curve));

    /* A pair with infinity in it stays out of the product, but its other point must be good. */
    size_t left = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const uint8_t *pair = pair_at(curve, pairs, i);
        if (is_trivial(curve, pair)) {
            TRY(check_pair(curve, pair));
        } else {
            left++;
        }
    }
    *empty = left == 0;

    /* Two pairs at a time share their squarings, so an odd one goes first. */
    const bool has_trivial = left < pairs->count;
    const sc_kernel *kernel = left % 2 ? curve->kernels->pairing_one : curve->kernels->pairing_two;
    for (size_t i = 0; left; i++) {
        const uint8_t *pair = pair_at(curve, pairs, i);
        if (has_trivial && is_trivial(curve, pair)) {
            continue;
        }
        sc_engine_push(pair, pair_size(curve));
        if (--left % 2 == 0) {
            TRY(sc_engine_run(kernel, NULL));
            kernel = curve->kernels->pairing_two_more;
        }
    }
    return SC_OK;
}

sc_status sc_pairing_product(void *out, const sc_pairing_curve *curve, const void *pairs,
                             size_t count) {
    bool empty = false;
    TRY(miller_product(&empty, curve, &(sc_pairs){pairs, count, NULL}));
    if (!empty) {
        return sc_engine_run(curve->kernels->pairing_end, out);
    }
    memset(out, 0, curve->gt_size);
    ((uint8_t *)out)[curve->g1_size / 2 - 1] = 1; /* the first coordinate's last byte */
    return SC_OK;
}

sc_status sc_pairing_pair(void *out, const sc_pairing_curve *curve, const void *p, const void *q) {
    SC_ENCODED(sizeof(sc_g1) + sizeof(sc_g2)) pair;
    memcpy(pair.bytes, p, curve->g1_size);
    memcpy(pair.bytes + curve->g1_size, q, curve->g2_size);
    const sc_status status = sc_pairing_product(out, curve, &pair, 1);
    sc_wipe(&pair, pair_size(curve));
    return status;
}

sc_status sc_pairs_give_one(bool *out, const sc_pairing_curve *curve, const sc_pairs *pairs) {
    bool empty = false;
    const sc_status checked = miller_product(&empty, curve, pairs);
    const sc_status compared = checked != SC_OK || empty
                                   ? checked
                                   : sc_engine_run(curve->kernels->pairing_end_at_one, NULL);
    *out = compared == SC_OK;
    /* That kernel's one check fails if the product is not 1, which is an answer and no error. */
    return compared == SC_TIMEOUT ? SC_TIMEOUT : checked;
}

sc_status sc_pairing_is_one(bool *out, const sc_pairing_curve *curve, const void *pairs,
                            size_t count) {
    return sc_pairs_give_one(out, curve, &(sc_pairs){pairs, count, NULL});
}
