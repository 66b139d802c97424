/* Renes and Smith's qDSA on E-521's Kummer line: Schnorr's signature, up to sign. */
#ifndef SEALCORE_QDSA_H
#define SEALCORE_QDSA_H

#include "schnorr.h"

/* Completes a signature whose nonce `r` is set. */
sc_status sc_qdsa_respond(sc_schnorr_proof *proof, const sc_secret_key *key, sc_span message);
/* Takes encodings as they came. */
sc_status sc_qdsa_check(const sc_public_key *key, sc_span message, const uint8_t *R,
                        const uint8_t *z);

sc_status sc_qdsa_sign(sc_buffer *signature, const sc_secret_key *key, sc_span message);
sc_status sc_qdsa_verify(const sc_public_key *key, sc_span message, sc_span signature);

#endif
