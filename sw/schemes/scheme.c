/* The checks that come before, and the wiping that comes after, a call of any scheme. */
#include "enrolment.h"
#include "support.h"

static sc_status settle_value(void *value, size_t size, sc_status status) {
    if (status != SC_OK) {
        sc_wipe(value, size);
    }
    return status;
}

/* A value whose import failed has no scheme. */
#define HAS(scheme, call) REQUIRE((scheme) && (scheme)->call, SC_WRONG_KIND)

static const sc_scheme *scheme_of(const sc_authority *authority) {
    return authority ? authority->scheme : NULL;
}

static sc_status check_same(const sc_scheme *scheme, const sc_scheme *other) {
    if (other == scheme) {
        return SC_OK;
    }
    return other && other->number == scheme->number ? SC_WRONG_CURVE : SC_WRONG_KIND;
}

static sc_status check_authority(const sc_scheme *scheme, const sc_authority *authority) {
    if (scheme->keys->setup) {
        return check_same(scheme, scheme_of(authority));
    }
    return authority ? SC_WRONG_KIND : SC_OK;
}

/* ---- Keys ---- */

sc_status sc_load(const sc_scheme *scheme) {
    return scheme->group->load();
}

sc_status sc_keygen(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    sc_empty(sk), sc_empty(pk);
    HAS(scheme, keys->keygen);
    return sc_settle(sk, sc_settle(pk, scheme->keys->keygen(sk, pk, scheme)));
}

sc_status sc_import_public(sc_public_key *out, const sc_scheme *scheme,
                           const sc_authority *authority, sc_span pk) {
    out->scheme = scheme;
    out->id_size = 0;
    const sc_status fits = check_authority(scheme, authority);
    return settle_value(out, sizeof *out,
                        fits == SC_OK ? scheme->keys->import_public(out, authority, pk) : fits);
}

sc_status sc_import_secret(sc_secret_key *out, const sc_scheme *scheme,
                           const sc_authority *authority, sc_span sk) {
    out->public_key.scheme = scheme;
    out->public_key.id_size = 0;
    const sc_status fits = check_authority(scheme, authority);
    return settle_value(out, sizeof *out,
                        fits == SC_OK ? scheme->keys->import_secret(out, authority, sk) : fits);
}

/* ---- Keys from an authority ---- */

sc_status sc_setup(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    sc_empty(sk), sc_empty(pk);
    HAS(scheme, keys->setup);
    return sc_settle(sk, sc_settle(pk, scheme->keys->setup(sk, pk, scheme)));
}

sc_status sc_import_authority(sc_authority *out, const sc_scheme *scheme, sc_span pk) {
    out->scheme = scheme;
    out->bytes = pk;
    sc_status status = scheme->keys->setup ? scheme->keys->import_authority(out) : SC_WRONG_KIND;
    if (status == SC_OK) {
        status = sc_sha256(out->digest.bytes, pk.data, pk.size);
    }
    return settle_value(out, sizeof *out, status);
}

sc_status sc_import_master(sc_master *out, const sc_authority *authority, sc_span sk) {
    const sc_scheme *scheme = scheme_of(authority);
    out->authority = authority;
    out->bytes = sk;
    return settle_value(out, sizeof *out,
                        scheme ? scheme->keys->import_master(out) : SC_WRONG_KIND);
}

sc_status sc_extract_key(sc_buffer *sk, sc_buffer *pk, const sc_master *master, sc_span id) {
    const sc_scheme *scheme = scheme_of(master->authority);
    sc_empty(sk), sc_empty(pk);
    HAS(scheme, keys->extract);
    REQUIRE(id.size <= SC_MAX_ID, SC_TOO_LARGE);
    return sc_settle(sk, sc_settle(pk, scheme->keys->extract(sk, pk, master, id)));
}

sc_status sc_request_key(sc_buffer *state, sc_buffer *request, const sc_authority *authority,
                         sc_span id) {
    sc_empty(state), sc_empty(request);
    HAS(scheme_of(authority), keys->issue);
    REQUIRE(id.size <= SC_MAX_ID, SC_TOO_LARGE);
    return sc_settle(state, sc_settle(request, sc_write_request(state, request, authority, id)));
}

sc_status sc_issue_key(sc_buffer *issued, const sc_master *master, sc_span request) {
    const sc_scheme *scheme = scheme_of(master->authority);
    sc_empty(issued);
    HAS(scheme, keys->issue);
    return sc_settle(issued, scheme->keys->issue(issued, master, request));
}

sc_status sc_import_state(sc_applicant *out, const sc_authority *authority, sc_span state) {
    out->authority = authority;
    return settle_value(out, sizeof *out,
                        scheme_of(authority) ? sc_read_state(out, state) : SC_WRONG_KIND);
}

sc_status sc_accept_key(sc_buffer *sk, sc_buffer *pk, const sc_applicant *applicant,
                        sc_span issued) {
    const sc_scheme *scheme = scheme_of(applicant->authority);
    sc_empty(sk), sc_empty(pk);
    HAS(scheme, keys->accept);
    return sc_settle(sk, sc_settle(pk, scheme->keys->accept(sk, pk, applicant, issued)));
}

/* ---- Messages ---- */

sc_status sc_sign(sc_buffer *signature, const sc_secret_key *key, sc_span message) {
    const sc_scheme *scheme = key->public_key.scheme;
    sc_empty(signature);
    HAS(scheme, sign);
    REQUIRE(message.size <= SC_MAX_MESSAGE, SC_TOO_LARGE);
    return sc_settle(signature, scheme->sign(signature, key, message));
}

sc_status sc_verify(const sc_public_key *key, sc_span message, sc_span signature) {
    HAS(key->scheme, verify);
    REQUIRE(message.size <= SC_MAX_MESSAGE, SC_TOO_LARGE);
    return key->scheme->verify(key, message, signature);
}

sc_status sc_encrypt(sc_buffer *ciphertext, const sc_public_key *to, sc_span message) {
    sc_empty(ciphertext);
    HAS(to->scheme, encrypt);
    REQUIRE(message.size <= SC_MAX_MESSAGE, SC_TOO_LARGE);
    return sc_settle(ciphertext, to->scheme->encrypt(ciphertext, to, message));
}

sc_status sc_decrypt(sc_buffer *message, const sc_secret_key *key, sc_span ciphertext) {
    const sc_scheme *scheme = key->public_key.scheme;
    sc_empty(message);
    HAS(scheme, decrypt);
    REQUIRE(ciphertext.size <= SC_MAX_CIPHERTEXT(SC_MAX_MESSAGE, 1), SC_TOO_LARGE);
    return sc_settle(message, scheme->decrypt(message, key, ciphertext));
}

sc_status sc_signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender, const sc_public_key to[],
                       size_t receivers, sc_span message) {
    const sc_scheme *scheme = sender->public_key.scheme;
    sc_empty(ciphertext);
    HAS(scheme, signcrypt);
    REQUIRE(receivers >= 1 && receivers <= scheme->max_receivers, SC_RECEIVER_COUNT);
    for (size_t i = 0; i < receivers; i++) {
        TRY(check_same(scheme, to[i].scheme));
    }
    REQUIRE(message.size <= SC_MAX_MESSAGE, SC_TOO_LARGE);
    return sc_settle(ciphertext, scheme->signcrypt(ciphertext, sender, to, receivers, message));
}

sc_status sc_unsigncrypt(sc_buffer *message, sc_buffer *signature, const sc_secret_key *receiver,
                         const sc_public_key *from, sc_span ciphertext) {
    const sc_scheme *scheme = receiver->public_key.scheme;
    sc_empty(message), sc_empty(signature);
    HAS(scheme, unsigncrypt);
    TRY(check_same(scheme, from->scheme));
    REQUIRE(ciphertext.size <= SC_MAX_CIPHERTEXT(SC_MAX_MESSAGE, scheme->max_receivers),
            SC_TOO_LARGE);
    const sc_status status = scheme->unsigncrypt(message, signature, receiver, from, ciphertext);
    return sc_settle(message, sc_settle(signature, status));
}
