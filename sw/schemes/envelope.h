/* What the sign-then-encrypt schemes share. A ciphertext is a head, from which the receiver gets a
 * key, and then the message and its signature, sealed by AES-256-GCM under that key. */
#ifndef SEALCORE_ENVELOPE_H
#define SEALCORE_ENVELOPE_H

#include "object.h"

/* What the sender signs. It names the receiver, who so cannot pass the message on as new. */
sc_status sc_envelope_digest(sc_digest *out, const sc_public_key *from, const sc_public_key *to,
                             sc_span message);

/* `key` must seal nothing else. */
sc_status sc_envelope_seal(sc_buffer *ciphertext, const sc_scheme *scheme, sc_span head,
                           const sc_digest *key, sc_span message, sc_span signature);

/* The caller sets the first two fields. */
typedef struct {
    size_t signature_size;
    sc_span head, sealed;
} sc_envelope;

/* Finds the parts of a ciphertext, and checks that `message` has room to open it. */
sc_status sc_envelope_unwrap(sc_envelope *envelope, const sc_buffer *message,
                             const sc_scheme *scheme, sc_span ciphertext);

/* It may overwrite the ciphertext. The signature is still to be verified. */
sc_status sc_envelope_open(sc_buffer *message, uint8_t *signature, const sc_envelope *envelope,
                           const sc_digest *key);

#endif
