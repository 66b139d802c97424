/* The engine hashes, takes roots and checks subgroups. Flags and the choice of y are the CPU's. */
#include "bls_points.h"

#include <string.h>

#include "bls_microcode.h"
#include "pairing.h"
#include "support.h"

#define KERNEL(name) (&sc_bls_##name##_kernel)

enum { WIDTH = SC_BLS_G1_SIZE, UNIFORM_SIZE = 256 };
enum { COMPRESSED = 0x80, AT_INFINITY = 0x40, LARGER_Y = 0x20, FLAGS = 0xE0 };

sc_status sc_bls_load(void) {
    return sc_engine_load(&sc_bls_microcode);
}

sc_status sc_bls_pairing_is_one(bool *out, const sc_bls_pair pairs[], size_t count) {
    /* As much of a curve as that call needs. */
    static const sc_pairing_kernels kernels = {
        SC_KERNEL(bls, pairing_one),      SC_KERNEL(bls, pairing_two),
        SC_KERNEL(bls, pairing_two_more), SC_KERNEL(bls, pairing_end_at_one),
        SC_KERNEL(bls, g1_check),         SC_KERNEL(bls, g2_check),
    };
    static const sc_pairing_curve curve = {
        .g1_size = sizeof(sc_g1), .g2_size = sizeof(sc_g2), .kernels = &kernels};
    return sc_pairing_is_one(out, &curve, pairs, count);
}

sc_status sc_bls_reduce_secret(sc_pairing_scalar *out, const uint8_t in[48]) {
    return sc_engine_call(KERNEL(reduce_secret), out, in);
}

sc_status sc_bls_mul_generator(sc_g1 *out, const uint8_t k[32]) {
    return sc_engine_call(KERNEL(g1_multiply_base), out, k);
}

/* ---- Big-endian numbers, in constant time ---- */

static uint32_t is_above(const uint8_t *a, const uint8_t *b, size_t size) {
    uint32_t borrow = 0;
    while (size--) {
        borrow = ((uint32_t)b[size] - a[size] - borrow) >> 31;
    }
    return borrow;
}

static const uint8_t zero[WIDTH];

sc_status sc_bls_check_secret(const uint8_t k[32]) {
    static const uint8_t order[] = SC_BLS_ORDER;
    REQUIRE(is_above(order, k, sizeof order), SC_NOT_CANONICAL);
    return is_above(k, zero, sizeof order) ? SC_OK : SC_ZERO_KEY;
}

/* Whether y, of `size` bytes, comes after -y. Its last half that is not zero decides. */
static uint32_t is_larger(const uint8_t *y, size_t size) {
    static const uint8_t half[] = SC_BLS_HALF_MODULUS;
    uint32_t larger = 0;
    for (const uint8_t *part = y; part != y + size; part += WIDTH) {
        larger = is_above(part, half, WIDTH) | (larger & ~mask_if(is_above(part, zero, WIDTH)));
    }
    return larger;
}

/* ---- Compression: `size` is that of x ---- */

static void reverse_halves(uint8_t *out, const uint8_t *in, size_t size) {
    for (size_t at = 0; at < size; at += WIDTH) {
        memcpy(out + at, in + size - WIDTH - at, WIDTH);
    }
}

static void compress(uint8_t *out, const void *point, size_t size) {
    const uint8_t *x = point;
    const uint32_t flags = COMPRESSED |
                           (AT_INFINITY & mask_if(sc_words_are_zero(point, 2 * size))) |
                           (LARGER_Y & mask_if(is_larger(x + size, size)));
    uint8_t reversed[SC_BLS_G2_SIZE];
    WIPE_ON_RETURN(reversed);
    reverse_halves(reversed, x, size);
    reversed[0] |= (uint8_t)flags;
    memcpy(out, reversed, size);
}

void sc_bls_g1_compress(uint8_t out[SC_BLS_G1_SIZE], const sc_g1 *point) {
    compress(out, point, SC_BLS_G1_SIZE);
}

void sc_bls_g2_compress(uint8_t out[SC_BLS_G2_SIZE], const sc_g2 *point) {
    compress(out, point, SC_BLS_G2_SIZE);
}

typedef struct {
    SC_ENCODED(SC_BLS_G2_SIZE) x;
    size_t size;
    uint8_t flags;
} unpacked;

static sc_status unpack(unpacked *out, const uint8_t *in, size_t size) {
    *out = (unpacked){.size = size, .flags = in[0] & FLAGS};
    reverse_halves(out->x.bytes, in, size);
    out->x.bytes[size - WIDTH] &= ~FLAGS;
    const bool is_finite = (out->flags & ~LARGER_Y) == COMPRESSED;
    const bool is_infinity = out->flags == (COMPRESSED | AT_INFINITY) && SC_IS_ZERO(out->x);
    return is_finite || is_infinity ? SC_OK : SC_BAD_FLAGS;
}

/* A kernel gives `both` points that have this x. */
static void choose(void *out, const unpacked *point, const void *both) {
    const size_t size = point->size;
    const uint8_t *first = both;
    const bool is_first = is_larger(first + size, size) == ((point->flags & LARGER_Y) != 0);
    memcpy(out, is_first ? first : first + 2 * size, 2 * size);
}

static sc_status decompress(void *out, const sc_kernel *kernel, const uint8_t *in, size_t size) {
    unpacked point;
    sc_g2 both[2] = {{{0}}};
    TRY(unpack(&point, in, size));
    if (!(point.flags & AT_INFINITY)) {
        TRY(sc_engine_call(kernel, both, &point.x));
    }
    choose(out, &point, both);
    return SC_OK;
}

sc_status sc_bls_g1_decompress(sc_g1 *out, const uint8_t in[SC_BLS_G1_SIZE]) {
    return decompress(out, KERNEL(g1_decompress), in, SC_BLS_G1_SIZE);
}

sc_status sc_bls_g2_decompress(sc_g2 *out, const uint8_t in[SC_BLS_G2_SIZE]) {
    return decompress(out, KERNEL(g2_decompress), in, SC_BLS_G2_SIZE);
}

/* ---- Hashing ---- */

/* Runs a kernel on the message's uniform bytes, and on `rest` if it reads more. */
static sc_status hash_with(const sc_kernel *kernel, void *out, sc_span tag, sc_span message,
                           const void *rest) {
    SC_ENCODED(UNIFORM_SIZE) uniform;
    WIPE_ON_RETURN(uniform);
    REQUIRE(tag.size > 0, SC_BAD_LENGTH);
    TRY(sc_sha256_xmd(&uniform, sizeof uniform, tag, message));
    return sc_engine_call_two(kernel, out, &uniform, sizeof uniform, rest);
}

sc_status sc_bls_hash_to_g2(sc_g2 *out, sc_span tag, sc_span message) {
    return hash_with(KERNEL(hash), out, tag, message, zero);
}

sc_status sc_bls_hash_and_mul(sc_g2 *out, sc_span tag, sc_span message, const uint8_t k[32]) {
    return hash_with(KERNEL(hash_and_multiply), out, tag, message, k);
}

sc_status sc_bls_hash_and_decompress(sc_g2 *hash, sc_g2 *point, sc_span tag, sc_span message,
                                     const uint8_t in[SC_BLS_G2_SIZE]) {
    unpacked given;
    struct {
        sc_g2 hash, both[2];
    } found = {0};
    TRY(unpack(&given, in, SC_BLS_G2_SIZE));
    const sc_kernel *kernel =
        given.flags & AT_INFINITY ? KERNEL(hash) : KERNEL(hash_and_decompress);
    TRY(hash_with(kernel, &found, tag, message, &given.x));
    *hash = found.hash;
    choose(point, &given, found.both);
    return SC_OK;
}

/* ---- Sums ---- */

static sc_status sum(void *out, const sc_kernel *begin, const sc_kernel *add, const sc_kernel *end,
                     const uint8_t *points, size_t count) {
    TRY(sc_bls_load());
    TRY(sc_engine_run(begin, NULL));
    for (size_t i = 0; i < count; i++) {
        TRY(sc_engine_call(add, NULL, points + i * add->input_size));
    }
    return sc_engine_run(end, out);
}

sc_status sc_bls_g1_sum(sc_g1 *out, const sc_g1 points[], size_t count) {
    return sum(out, KERNEL(g1_sum_begin), KERNEL(g1_sum_add), KERNEL(g1_sum_end),
               (const uint8_t *)points, count);
}

sc_status sc_bls_g2_sum(sc_g2 *out, const sc_g2 points[], size_t count) {
    return sum(out, KERNEL(g2_sum_begin), KERNEL(g2_sum_add), KERNEL(g2_sum_end),
               (const uint8_t *)points, count);
}
