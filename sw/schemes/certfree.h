/* The key exchange between any two users of `sc_certfree`, whose other calls are in scheme.h.
 *
 * A offers, B answers, A finishes and B confirms. Each then has the same key, and knows that its
 * peer has it too. A `state` is secret: import it for its user's next step, and then wipe it in
 * both forms. Outputs must not overlap inputs, and a `key` is written only if its call succeeds. */
#ifndef SEALCORE_CERTFREE_H
#define SEALCORE_CERTFREE_H

#include "scheme.h"

enum { SC_SESSION_KEY_SIZE = 32, SC_MAX_EXCHANGE = 72 /* enough for any state or message */ };

typedef struct {
    sc_scalar z;
    sc_digest M;
} sc_offer_state;

typedef struct {
    sc_digest key, tag;
} sc_answer_state;

sc_status sc_offer(sc_buffer *state, sc_buffer *offer, const sc_secret_key *own,
                   const sc_public_key *peer);
sc_status sc_answer(sc_buffer *state, sc_buffer *answer, const sc_secret_key *own,
                    const sc_public_key *peer, sc_span offer);

sc_status sc_import_offer_state(sc_offer_state *out, sc_span state);
sc_status sc_finish(uint8_t key[SC_SESSION_KEY_SIZE], sc_buffer *confirmation,
                    const sc_secret_key *own, const sc_public_key *peer,
                    const sc_offer_state *state, sc_span answer);

sc_status sc_import_answer_state(sc_answer_state *out, sc_span state);
sc_status sc_confirm(uint8_t key[SC_SESSION_KEY_SIZE], const sc_answer_state *state,
                     sc_span confirmation);

#endif
