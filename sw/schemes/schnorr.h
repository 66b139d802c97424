/* Schnorr's proof of knowledge of x, in any group and bound to any fields:
 *
 *     r a nonce;  R = r G;  h = H(R, fields);  z = r - x h, or r + x h
 *
 * It is sent as (h, z) or as (R, z). The fields must name the prover's key. */
#ifndef SEALCORE_SCHNORR_H
#define SEALCORE_SCHNORR_H

#include "definition.h"

typedef struct {
    const char *nonce, *challenge; /* the uses of H */
    bool adds;                     /* z = r + x h */
} sc_schnorr;

/* Those of the two kinds of signature below. */
extern const sc_schnorr sc_schnorr_short, sc_schnorr_long;

/* `r` is secret. `R` is encoded. */
typedef struct {
    sc_scalar r, h, z;
    sc_element R;
} sc_schnorr_proof;

sc_status sc_schnorr_prove(sc_schnorr_proof *out, const sc_schnorr *kind, const sc_scheme *scheme,
                           const sc_scalar *x, const sc_span fields[], size_t count);
/* The same with the nonce that `out` already holds. */
sc_status sc_schnorr_respond(sc_schnorr_proof *out, const sc_schnorr *kind, const sc_scheme *scheme,
                             const sc_scalar *x, const sc_span fields[], size_t count);

/* Each takes encodings as they came, and gives SC_NOT_CANONICAL or SC_REJECTED if they fail. */
sc_status sc_schnorr_check(const sc_schnorr *kind, const sc_scheme *scheme, const sc_element *Y,
                           const uint8_t *h, const uint8_t *z, const sc_span fields[],
                           size_t count);
sc_status sc_schnorr_check_long(const sc_schnorr *kind, const sc_scheme *scheme,
                                const sc_element *Y, const uint8_t *R, const uint8_t *z,
                                const sc_span fields[], size_t count);

/* A scheme's `sign` and `verify`, on the key's name and the message: as (h, z), which subtracts,
 * and as (R, z), which adds. */
sc_status sc_schnorr_sign(sc_buffer *signature, const sc_secret_key *key, sc_span message);
sc_status sc_schnorr_verify(const sc_public_key *key, sc_span message, sc_span signature);
sc_status sc_schnorr_sign_long(sc_buffer *signature, const sc_secret_key *key, sc_span message);
sc_status sc_schnorr_verify_long(const sc_public_key *key, sc_span message, sc_span signature);

#endif
