/* What BLS signatures need of BLS12-381: hashing to G2, compression, sums and a pairing.
 *
 * These calls share microcode of their own, apart from that of `sc_bls12_381`. Bytes may have any
 * alignment. */
#ifndef SEALCORE_BLS_POINTS_H
#define SEALCORE_BLS_POINTS_H

#include "sealcore.h"

enum { SC_BLS_G1_SIZE = 48, SC_BLS_G2_SIZE = 96 }; /* compressed */

/* Loads the microcode now; otherwise the first call that needs it does. */
sc_status sc_bls_load(void);

/* RFC 9380's BLS12381G2_XMD:SHA-256_SSWU_RO_, with a `tag` of 1 to 255 bytes. */
sc_status sc_bls_hash_to_g2(sc_g2 *out, sc_span tag, sc_span message);
/* k times that point, in constant time. */
sc_status sc_bls_hash_and_mul(sc_g2 *out, sc_span tag, sc_span message, const uint8_t k[32]);

/* Zcash's form: x, imaginary half first, under three flags. They say "compressed", "infinity" and
 * "the larger y". */
void sc_bls_g1_compress(uint8_t out[SC_BLS_G1_SIZE], const sc_g1 *point);
void sc_bls_g2_compress(uint8_t out[SC_BLS_G2_SIZE], const sc_g2 *point);
/* Each accepts infinity, and refuses anything else outside the group of prime order. */
sc_status sc_bls_g1_decompress(sc_g1 *out, const uint8_t in[SC_BLS_G1_SIZE]);
sc_status sc_bls_g2_decompress(sc_g2 *out, const uint8_t in[SC_BLS_G2_SIZE]);

/* A hash and a decompression, in about the time of the hash. The order of `point` is not checked:
 * use it only in a pairing, which does that. */
sc_status sc_bls_hash_and_decompress(sc_g2 *hash, sc_g2 *point, sc_span tag, sc_span message,
                                     const uint8_t in[SC_BLS_G2_SIZE]);

/* Each takes one inversion, however many points there are. */
sc_status sc_bls_g1_sum(sc_g1 *out, const sc_g1 points[], size_t count);
sc_status sc_bls_g2_sum(sc_g2 *out, const sc_g2 points[], size_t count);

typedef struct {
    sc_g1 p;
    sc_g2 q;
} sc_bls_pair;

extern const sc_g1 sc_bls_minus_generator;

/* Tells whether a product of pairings is 1. It checks each q, but not the order of p. */
sc_status sc_bls_pairing_is_one(bool *out, const sc_bls_pair pairs[], size_t count);

/* These three take constant time. The first refuses a number outside [1, q - 1], and the second
 * reduces one modulo q. */
sc_status sc_bls_check_secret(const uint8_t k[32]);
sc_status sc_bls_reduce_secret(sc_pairing_scalar *out, const uint8_t in[48]);
sc_status sc_bls_mul_generator(sc_g1 *out, const uint8_t k[32]);

#endif
