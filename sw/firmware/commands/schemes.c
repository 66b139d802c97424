/* The commands that schemes have in common. A request's `subject` is the scheme. */
#include "schemes.h"

#include "commands.h"

/* ---- Choosing the curve ---- */

const sc_pairing_curve *chosen_curve(uint32_t choice, sc_span key) {
    static const sc_pairing_curve *const options[] = {NULL, &sc_bn254, &sc_bls12_381};
    return options[choice] ? options[choice] : sc_curve_of(key.data, key.size);
}

const sc_scheme *on_curve(const sc_scheme *scheme, uint32_t choice, sc_span key) {
    static const sc_scheme *const twins[] = {&sc_blmq_bls12_381, &sc_schnorr_gt_bls12_381,
                                             &sc_zheng_gt_bls12_381, &sc_clsc_bls12_381};
    const sc_pairing_curve *curve = chosen_curve(choice, key);
    for (size_t i = 0; i < COUNT(twins); i++) {
        if (twins[i]->number == scheme->number && twins[i]->pairing == curve) {
            return twins[i];
        }
    }
    return scheme;
}

/* `import_owner` on the curve of the request's authority, or of `key` in a scheme without one. */
#define IMPORT_OWNER(out, request, key)                                                            \
    import_owner(out,                                                                              \
                 on_curve((request)->subject, (request)->curve,                                    \
                          (request)->authority.data ? (request)->authority : (key)),               \
                 (request)->authority)

/* ---- Importing ---- */

sc_status import_owner(key_owner *out, const sc_scheme *scheme, sc_span authority) {
    *out = (key_owner){.scheme = scheme};
    TRY(IMPORTED(sc_load(scheme)));
    if (authority.data) {
        sc_authority *imported = scratch(sizeof *imported);
        TRY(blame(authority, IMPORTED(sc_import_authority(imported, scheme, authority))));
        out->authority = imported;
        out->digest = imported->digest;
    }
    return SC_OK;
}

static sc_status secret_key(void *out, const key_owner *owner, sc_span sk) {
    return sc_import_secret(out, owner->scheme, owner->authority, sk);
}

static sc_status public_key(void *out, const key_owner *owner, sc_span pk) {
    return sc_import_public(out, owner->scheme, owner->authority, pk);
}

sc_status import_secret(const sc_secret_key **out, const key_owner *owner, sc_span sk) {
    sc_secret_key *key = scratch(sizeof *key);
    *out = key;
    return import_key(key, sizeof *key, secret_key, owner, sk);
}

sc_status import_publics(const sc_public_key **out, const key_owner *owner, span_list pks) {
    sc_public_key *keys = scratch(pks.count * sizeof *keys);
    *out = keys;
    for (size_t i = 0; i < pks.count; i++) {
        TRY(import_key(&keys[i], sizeof *keys, public_key, owner, pks.items[i]));
    }
    return SC_OK;
}

sc_status import_public(const sc_public_key **out, const key_owner *owner, sc_span pk) {
    return import_publics(out, owner, (span_list){&pk, 1});
}

static sc_status import_master(const sc_master **out, const key_owner *owner, sc_span sk) {
    sc_master *master = scratch(sizeof *master);
    *out = master;
    return blame(sk, IMPORTED(sc_import_master(master, owner->authority, sk)));
}

/* ---- Keys ---- */

sc_status serve_keygen(keygen_reply *reply, const keygen_request *request) {
    const sc_scheme *scheme = on_curve(request->subject, request->curve, NO_KEY);
    sc_buffer sk = buffer(SC_MAX_KEY), pk = buffer(SC_MAX_KEY);
    TRY(IMPORTED(sc_load(scheme)));
    TRY(TIMED(sc_keygen(&sk, &pk, scheme)));
    *reply = (keygen_reply){.sk = sc_written(&sk), .pk = sc_written(&pk)};
    return SC_OK;
}

sc_status serve_setup(setup_reply *reply, const setup_request *request) {
    const sc_scheme *scheme = on_curve(request->subject, request->curve, NO_KEY);
    sc_buffer sk = buffer(SC_MAX_AUTHORITY_KEY), pk = buffer(SC_MAX_AUTHORITY_KEY);
    TRY(IMPORTED(sc_load(scheme)));
    TRY(TIMED(sc_setup(&sk, &pk, scheme)));
    *reply = (setup_reply){.sk = sc_written(&sk), .pk = sc_written(&pk)};
    return SC_OK;
}

sc_status serve_extract(extract_reply *reply, const extract_request *request) {
    key_owner owner;
    const sc_master *master;
    TRY(IMPORT_OWNER(&owner, request, NO_KEY));
    TRY(import_master(&master, &owner, request->sk));
    sc_buffer sk = buffer(SC_MAX_KEY), pk = buffer(SC_MAX_KEY);
    TRY(TIMED(sc_extract_key(&sk, &pk, master, request->id)));
    *reply = (extract_reply){.sk = sc_written(&sk), .pk = sc_written(&pk)};
    return SC_OK;
}

sc_status serve_request(request_reply *reply, const request_request *request) {
    key_owner owner;
    TRY(IMPORT_OWNER(&owner, request, NO_KEY));
    sc_buffer state = buffer(SC_MAX_KEY), out = buffer(SC_MAX_KEY);
    TRY(TIMED(sc_request_key(&state, &out, owner.authority, request->id)));
    *reply = (request_reply){.state = sc_written(&state), .out = sc_written(&out)};
    return SC_OK;
}

sc_status serve_issue(issue_reply *reply, const issue_request *request) {
    key_owner owner;
    const sc_master *master;
    TRY(IMPORT_OWNER(&owner, request, NO_KEY));
    TRY(import_master(&master, &owner, request->sk));
    sc_buffer out = buffer(SC_MAX_KEY);
    TRY(blame(request->msg, TIMED(sc_issue_key(&out, master, request->msg))));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_accept(accept_reply *reply, const accept_request *request) {
    key_owner owner;
    sc_applicant *user = scratch(sizeof *user);
    TRY(IMPORT_OWNER(&owner, request, NO_KEY));
    TRY(blame(request->state, IMPORTED(sc_import_state(user, owner.authority, request->state))));
    sc_buffer sk = buffer(SC_MAX_KEY), pk = buffer(SC_MAX_KEY);
    TRY(blame(request->msg, TIMED(sc_accept_key(&sk, &pk, user, request->msg))));
    *reply = (accept_reply){.sk = sc_written(&sk), .pk = sc_written(&pk)};
    return SC_OK;
}

/* Here the import is the operation, so it goes past the cache. */
sc_status serve_validate(validate_reply *reply, const validate_request *request) {
    key_owner owner;
    sc_public_key key;
    TRY(IMPORT_OWNER(&owner, request, request->pk));
    TRY(blame(request->pk, TIMED(public_key(&key, &owner, request->pk))));
    const uint8_t *end = (const uint8_t *)request->pk.data + request->pk.size;
    reply->id = (sc_span){end - key.id_size, key.id_size};
    return SC_OK;
}

/* ---- Messages ---- */

sc_status serve_sign(sign_reply *reply, const sign_request *request) {
    key_owner owner;
    const sc_secret_key *key;
    TRY(IMPORT_OWNER(&owner, request, request->sk));
    TRY(import_secret(&key, &owner, request->sk));
    sc_buffer out = buffer(SC_MAX_SIGNATURE);
    TRY(TIMED(sc_sign(&out, key, request->msg)));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_verify(verify_reply *reply, const verify_request *request) {
    output(&reply->out, 0);
    key_owner owner;
    const sc_public_key *key;
    TRY(IMPORT_OWNER(&owner, request, request->pk));
    TRY(import_public(&key, &owner, request->pk));
    return blame(request->sig, TIMED(sc_verify(key, request->msg, request->sig)));
}

sc_status serve_encrypt(encrypt_reply *reply, const encrypt_request *request) {
    key_owner owner;
    const sc_public_key *to;
    TRY(import_owner(&owner, request->subject, request->authority));
    TRY(import_publics(&to, &owner, request->to));
    sc_buffer out = buffer(SC_MAX_CIPHERTEXT(request->msg.size, 1));
    TRY(TIMED(sc_encrypt(&out, to, request->msg)));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_decrypt(decrypt_reply *reply, const decrypt_request *request) {
    key_owner owner;
    const sc_secret_key *key;
    TRY(import_owner(&owner, request->subject, request->authority));
    TRY(import_secret(&key, &owner, request->sk));
    sc_buffer out = buffer(request->msg.size);
    TRY(blame(request->msg, TIMED(sc_decrypt(&out, key, request->msg))));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_signcrypt(signcrypt_reply *reply, const signcrypt_request *request) {
    key_owner owner;
    const sc_secret_key *sender;
    const sc_public_key *to;
    TRY(IMPORT_OWNER(&owner, request, request->sk));
    TRY(import_secret(&sender, &owner, request->sk));
    TRY(import_publics(&to, &owner, request->to));
    sc_buffer out = buffer(SC_MAX_CIPHERTEXT(request->msg.size, request->to.count));
    TRY(TIMED(sc_signcrypt(&out, sender, to, request->to.count, request->msg)));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_unsigncrypt(unsigncrypt_reply *reply, const unsigncrypt_request *request) {
    key_owner owner;
    const sc_secret_key *receiver;
    const sc_public_key *from;
    TRY(IMPORT_OWNER(&owner, request, request->sk));
    TRY(import_secret(&receiver, &owner, request->sk));
    TRY(import_public(&from, &owner, request->from));
    sc_buffer out = buffer(request->msg.size);
    TRY(blame(request->msg, TIMED(sc_unsigncrypt(&out, NULL, receiver, from, request->msg))));
    reply->out = sc_written(&out);
    return SC_OK;
}
