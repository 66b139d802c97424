/* Plain keys, x and Y = x G, and the steps that other kinds of key share with them. */
#ifndef SEALCORE_KEYS_H
#define SEALCORE_KEYS_H

#include "object.h"

/* The public key is Y, and the secret key x and Y. */
extern const sc_key_calls sc_plain_keys;

/* Draws x, and encodes Y. */
sc_status sc_draw_pair(sc_scalar *x, sc_element *Y, const sc_group *group);

/* Decodes x, and gives SC_DAMAGED_KEY unless `Y_in` encodes x G. `Y` is then that element. */
sc_status sc_decode_pair(sc_scalar *x, sc_element *Y, const sc_group *group, sc_span x_in,
                         sc_span Y_in);

/* Names a key by the digest of its encoding, header and all. */
sc_status sc_name_by_digest(sc_public_key *key, sc_span pk);
/* Names a plain key, whose scheme is set, from the encoding of its Y. */
sc_status sc_name_plain_key(sc_public_key *key, sc_span Y);

#endif
