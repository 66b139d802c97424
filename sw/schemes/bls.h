/* BLS signatures on BLS12-381 as Ethereum uses them: the ciphersuite
 * BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_, with keys in G1 and signatures in G2.
 *
 * Keys and signatures are Ethereum's own bytes, at any alignment. An `import` call checks a public
 * key once and gives the value that operations take. Wipe secret keys with `sc_wipe`. */
#ifndef SEALCORE_BLS_H
#define SEALCORE_BLS_H

#include "bls_points.h"

enum {
    SC_BLS_SECRET_SIZE = 32,
    SC_BLS_PUBLIC_SIZE = SC_BLS_G1_SIZE,
    SC_BLS_SIGNATURE_SIZE = SC_BLS_G2_SIZE,
    SC_BLS_MIN_SEED_SIZE = 32,
    SC_BLS_MAX_SEED_SIZE = 256,
};

typedef sc_g1 sc_bls_key;
typedef sc_g2 sc_bls_signature;

/* ---- Keys ---- */

sc_status sc_bls_keygen(uint8_t secret[SC_BLS_SECRET_SIZE], uint8_t public_key[SC_BLS_PUBLIC_SIZE]);
/* The standard's KeyGen, which also gives EIP-2333's master key. `seed` must be unguessable. */
sc_status sc_bls_derive_key(uint8_t secret[SC_BLS_SECRET_SIZE],
                            uint8_t public_key[SC_BLS_PUBLIC_SIZE], const void *seed, size_t size);
sc_status sc_bls_public_key(uint8_t out[SC_BLS_PUBLIC_SIZE],
                            const uint8_t secret[SC_BLS_SECRET_SIZE]);
/* The standard's KeyValidate. Infinity gives SC_IDENTITY, as does any use of a refused key. */
sc_status sc_bls_import_key(sc_bls_key *out, const uint8_t in[SC_BLS_PUBLIC_SIZE]);

/* ---- Signatures: a `verify` call gives SC_OK only for a good one ---- */

sc_status sc_bls_sign(uint8_t out[SC_BLS_SIGNATURE_SIZE], const uint8_t secret[SC_BLS_SECRET_SIZE],
                      const void *message, size_t size);
sc_status sc_bls_verify(const sc_bls_key *key, const void *message, size_t size,
                        const uint8_t signature[SC_BLS_SIGNATURE_SIZE]);

/* Proofs of possession. */
sc_status sc_bls_pop_prove(uint8_t out[SC_BLS_SIGNATURE_SIZE],
                           const uint8_t secret[SC_BLS_SECRET_SIZE]);
sc_status sc_bls_pop_verify(const sc_bls_key *key, const uint8_t proof[SC_BLS_SIGNATURE_SIZE]);

/* ---- Aggregates ----
 *
 * Use only keys whose proofs of possession have passed. The owner of any other key can make an
 * aggregate in everyone's name. A `count` of 0 gives SC_BAD_LENGTH. */

/* Adds signatures from `sc_bls_g2_decompress`. */
sc_status sc_bls_aggregate(uint8_t out[SC_BLS_SIGNATURE_SIZE], const sc_bls_signature signatures[],
                           size_t count);
/* Keys that cancel give SC_CANCELLING_KEYS. `sc_bls_g1_compress` gives the bytes of `out`. */
sc_status sc_bls_aggregate_keys(sc_bls_key *out, const sc_bls_key keys[], size_t count);

/* Every key signed the same message. */
sc_status sc_bls_fast_aggregate_verify(const sc_bls_key keys[], size_t count, const void *message,
                                       size_t size, const uint8_t signature[SC_BLS_SIGNATURE_SIZE]);

/* Each key signed its own message. `work` has room for `count` + 1 pairs. */
sc_status sc_bls_aggregate_verify(sc_bls_pair work[], const sc_bls_key keys[],
                                  const sc_span messages[], size_t count,
                                  const uint8_t signature[SC_BLS_SIGNATURE_SIZE]);

#endif
