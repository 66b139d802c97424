/* Behnia et al.'s key exchange, corrected. A offers M_A = z_A G, and B answers M_B = z_B G. The key
 * and a tag for each side come from the transcript and three shared points:
 *
 *     x_A z_B G,  z_A x_B G  and  z_A z_B G,  each times the cofactor */
#include <string.h>

#include "certfree.h"
#include "certfree_internal.h"
#include "suite.h"

typedef struct {
    sc_span A, M_A, B, M_B;
    sc_fourq_point M, Z[3]; /* the peer's M, and the shared points */
    struct {
        sc_digest key, tag_A, tag_B;
    } derived;
} session;

static bool are_users(const sc_secret_key *own, const sc_public_key *peer) {
    return own->public_key.scheme == &sc_certfree && peer->scheme == &sc_certfree;
}

static sc_status dh(sc_fourq_point *Z, const sc_scalar *k, const void *P) {
    TRY(sc_fourq_clear_cofactor(Z, P));
    REQUIRE(!sc_fourq_is_identity(Z), SC_IDENTITY);
    return mul_encoded(Z, k, Z);
}

static sc_status derive(session *s, bool is_A, const sc_scalar *x, const sc_scalar *z,
                        const sc_public_key *peer) {
    TRY(dh(&s->Z[is_A ? 0 : 1], x, &s->M));
    TRY(dh(&s->Z[is_A ? 1 : 0], z, &peer->Y));
    TRY(dh(&s->Z[2], z, &s->M));
    return SC_X(&s->derived, &sc_certfree, "ke", item(&s->Z[0]), item(&s->Z[1]), item(&s->Z[2]),
                s->A, s->M_A, s->B, s->M_B);
}

/* ---- A's side ---- */

static sc_status make_offer(sc_buffer *state, sc_buffer *offer, const sc_secret_key *own,
                            const sc_public_key *peer) {
    REQUIRE(are_users(own, peer), SC_WRONG_KIND);
    sc_scalar z;
    sc_fourq_point M_A;
    WIPE_ON_RETURN(z);
    WIPE_ON_RETURN(M_A);
    TRY(SC_NONCE(&z, &sc_certfree, "offer", item(&own->x), sc_name_of(&own->public_key),
                 sc_name_of(peer)));
    TRY(mul_encoded(&M_A, &z, NULL));
    TRY(SC_WRAP(state, &sc_certfree, SC_KIND_OFFER_STATE, item(&z), item(&M_A)));
    return SC_WRAP(offer, &sc_certfree, SC_KIND_OFFER, item(&M_A));
}

sc_status sc_offer(sc_buffer *state, sc_buffer *offer, const sc_secret_key *own,
                   const sc_public_key *peer) {
    sc_empty(state), sc_empty(offer);
    return sc_settle(state, sc_settle(offer, make_offer(state, offer, own, peer)));
}

sc_status sc_import_offer_state(sc_offer_state *out, sc_span state) {
    sc_span z = item(NULL), M = z;
    sc_wipe(out, sizeof *out);
    TRY(SC_UNWRAP(state, &sc_certfree, SC_KIND_OFFER_STATE, &z, &M));
    memcpy(&out->M, M.data, M.size);
    return sc_scalar_decode(&out->z, &sc_fourq_order, z.data);
}

sc_status sc_finish(uint8_t key[SC_SESSION_KEY_SIZE], sc_buffer *confirmation,
                    const sc_secret_key *own, const sc_public_key *peer,
                    const sc_offer_state *state, sc_span answer) {
    sc_empty(confirmation);
    REQUIRE(are_users(own, peer), SC_WRONG_KIND);
    session s = {.A = sc_name_of(&own->public_key),
                 .M_A = item(&state->M),
                 .B = sc_name_of(peer),
                 .M_B = item(NULL)};
    WIPE_ON_RETURN(s);
    sc_span tag_B = item(NULL);
    TRY(SC_UNWRAP(answer, &sc_certfree, SC_KIND_ANSWER, &s.M_B, &tag_B));
    TRY(sc_fourq_decode_on_curve(&s.M, s.M_B.data));
    REQUIRE(!sc_group_is_zero(&sc_fourq_group, &state->z), SC_REJECTED);
    TRY(derive(&s, true, &own->x, &state->z, peer));
    REQUIRE(sc_equal(&s.derived.tag_B, tag_B.data, tag_B.size), SC_REJECTED);
    TRY(SC_WRAP(confirmation, &sc_certfree, SC_KIND_CONFIRMATION, item(&s.derived.tag_A)));
    memcpy(key, &s.derived.key, SC_SESSION_KEY_SIZE);
    return SC_OK;
}

/* ---- B's side ---- */

static sc_status make_answer(sc_buffer *state, sc_buffer *answer, const sc_secret_key *own,
                             const sc_public_key *peer, sc_span offer) {
    REQUIRE(are_users(own, peer), SC_WRONG_KIND);
    sc_scalar z;
    sc_fourq_point M_B;
    session s = {.A = sc_name_of(peer), .M_A = item(NULL), .B = sc_name_of(&own->public_key)};
    WIPE_ON_RETURN(z);
    WIPE_ON_RETURN(M_B);
    WIPE_ON_RETURN(s);
    TRY(SC_UNWRAP(offer, &sc_certfree, SC_KIND_OFFER, &s.M_A));
    TRY(sc_fourq_decode_on_curve(&s.M, s.M_A.data));
    TRY(SC_NONCE(&z, &sc_certfree, "answer", item(&own->x), s.A, s.B, s.M_A));
    TRY(mul_encoded(&M_B, &z, NULL));
    s.M_B = item(&M_B);
    TRY(derive(&s, false, &own->x, &z, peer));
    TRY(SC_WRAP(state, &sc_certfree, SC_KIND_ANSWER_STATE, item(&s.derived.key),
                item(&s.derived.tag_A)));
    return SC_WRAP(answer, &sc_certfree, SC_KIND_ANSWER, s.M_B, item(&s.derived.tag_B));
}

sc_status sc_answer(sc_buffer *state, sc_buffer *answer, const sc_secret_key *own,
                    const sc_public_key *peer, sc_span offer) {
    sc_empty(state), sc_empty(answer);
    return sc_settle(state, sc_settle(answer, make_answer(state, answer, own, peer, offer)));
}

sc_status sc_import_answer_state(sc_answer_state *out, sc_span state) {
    sc_span fields = {NULL, sizeof *out};
    sc_wipe(out, sizeof *out);
    TRY(SC_UNWRAP(state, &sc_certfree, SC_KIND_ANSWER_STATE, &fields));
    memcpy(out, fields.data, fields.size);
    sc_wipe_registers();
    return SC_OK;
}

sc_status sc_confirm(uint8_t key[SC_SESSION_KEY_SIZE], const sc_answer_state *state,
                     sc_span confirmation) {
    sc_span tag_A = item(NULL);
    TRY(SC_UNWRAP(confirmation, &sc_certfree, SC_KIND_CONFIRMATION, &tag_A));
    /* A state that was wiped must not accept a tag of zeros. */
    const bool holds = !SC_IS_ZERO(state->tag) && sc_equal(&state->tag, tag_A.data, tag_A.size);
    if (holds) {
        memcpy(key, &state->key, SC_SESSION_KEY_SIZE);
    }
    sc_wipe_registers();
    return holds ? SC_OK : SC_REJECTED;
}
