/* The key exchange. The other certfree.* commands are served in schemes.c. */
#include "certfree.h"
#include "commands.h"
#include "schemes.h"

typedef struct {
    const sc_secret_key *own;
    const sc_public_key *peer;
} users;

static sc_status import_users(users *out, sc_span authority, sc_span sk, sc_span peer) {
    key_owner owner;
    TRY(import_owner(&owner, &sc_certfree, authority));
    TRY(import_secret(&out->own, &owner, sk));
    return import_public(&out->peer, &owner, peer);
}

sc_status serve_certfree_offer(certfree_offer_reply *reply, const certfree_offer_request *request) {
    users keys;
    TRY(import_users(&keys, request->authority, request->sk, request->peer));
    sc_buffer state = buffer(SC_MAX_EXCHANGE), out = buffer(SC_MAX_EXCHANGE);
    TRY(TIMED(sc_offer(&state, &out, keys.own, keys.peer)));
    *reply = (certfree_offer_reply){.state = sc_written(&state), .out = sc_written(&out)};
    return SC_OK;
}

sc_status serve_certfree_answer(certfree_answer_reply *reply,
                                const certfree_answer_request *request) {
    users keys;
    TRY(import_users(&keys, request->authority, request->sk, request->peer));
    sc_buffer state = buffer(SC_MAX_EXCHANGE), out = buffer(SC_MAX_EXCHANGE);
    TRY(blame(request->msg, TIMED(sc_answer(&state, &out, keys.own, keys.peer, request->msg))));
    *reply = (certfree_answer_reply){.state = sc_written(&state), .out = sc_written(&out)};
    return SC_OK;
}

sc_status serve_certfree_finish(certfree_finish_reply *reply,
                                const certfree_finish_request *request) {
    users keys;
    sc_offer_state *state = scratch(sizeof *state);
    TRY(import_users(&keys, request->authority, request->sk, request->peer));
    TRY(blame(request->state, IMPORTED(sc_import_offer_state(state, request->state))));
    uint8_t *key = output(&reply->key, SC_SESSION_KEY_SIZE);
    sc_buffer out = buffer(SC_MAX_EXCHANGE);
    TRY(blame(request->msg, TIMED(sc_finish(key, &out, keys.own, keys.peer, state, request->msg))));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_certfree_confirm(certfree_confirm_reply *reply,
                                 const certfree_confirm_request *request) {
    key_owner owner;
    sc_answer_state *state = scratch(sizeof *state);
    TRY(import_owner(&owner, &sc_certfree, request->authority));
    TRY(blame(request->state, IMPORTED(sc_import_answer_state(state, request->state))));
    uint8_t *key = output(&reply->key, SC_SESSION_KEY_SIZE);
    return blame(request->msg, TIMED(sc_confirm(key, state, request->msg)));
}
