/* The body of a SEG ciphertext, which the joint scheme shares:
 *
 *     the number of receivers;  R;  a slot for each;  the masked sender;  the encrypted message */
#ifndef SEALCORE_SEG_BODY_H
#define SEALCORE_SEG_BODY_H

#include "schnorr.h"
#include "seg.h"

typedef struct {
    size_t receivers;
    const uint8_t *R, *slots, *sender;
    sc_span c;
} sc_seg_body;

/* Adds a key to the name of a list, which starts empty. */
sc_status sc_seg_list(sc_name *list, const sc_public_key *key);

/* Signs, and writes the body to `out` after `offset` bytes. The nonce is left in `signature`. */
sc_status sc_seg_seal(sc_buffer *out, size_t offset, sc_schnorr_proof *signature,
                      const sc_secret_key *sender, const sc_name *list, const sc_public_key to[],
                      size_t receivers, sc_span message);

sc_status sc_seg_parse(sc_seg_body *out, sc_span body);

/* Opens the body with the encoding of W = 4 r V. `signature`, `sender` and `from` may be null.
 * Once the message is known to fit, the only failure is SC_REJECTED. */
sc_status sc_seg_open(sc_buffer *message, sc_buffer *signature, sc_buffer *sender,
                      const sc_public_key *receiver, const sc_public_key *from, const void *W,
                      const sc_seg_body *body);

#endif
