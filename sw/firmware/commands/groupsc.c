/* The groupsc.* commands. Keys are imported into scratch memory, which is wiped after the reply. */
#include "groupsc.h"

#include <string.h>

#include "commands.h"
#include "schemes.h"

static const sc_suite SUITES[] = {SC_SHA256_AES, SC_SHA1_3DES}; /* in the order of the table */

/* ---- Importing. Addresses and ids are many, and would crowd keys out of the cache. ---- */

static const sc_pairing_curve *curve_of(const key_owner *group) {
    return ((const sc_groupsc_group *)group->authority)->curve;
}

static sc_status group_key(void *out, const key_owner *owner, sc_span key) {
    (void)owner;
    return sc_groupsc_import_group_on(out, sc_curve_of(key.data, key.size), key.data, key.size);
}

static sc_status manager_key(void *out, const key_owner *group, sc_span key) {
    return sc_groupsc_import_manager(out, group->authority, key.data, key.size);
}

static sc_status member_key(void *out, const key_owner *group, sc_span key) {
    return sc_groupsc_import_member(out, group->authority, key.data, key.size);
}

static sc_status receiver_key(void *out, const key_owner *group, sc_span key) {
    return sc_groupsc_import_receiver_on(out, curve_of(group), key.data, key.size);
}

static sc_status import_group(key_owner *out, uint32_t choice, sc_span key) {
    const sc_pairing_curve *curve = chosen_curve(choice, key);
    sc_groupsc_group *group = scratch(sizeof *group);
    *out = (key_owner){0};
    TRY(IMPORTED(sc_pairing_load(curve)));
    TRY(import_key(group, sizeof *group, group_key, out, key));
    TRY(blame(key, group->curve == curve ? SC_OK : SC_WRONG_CURVE));
    out->authority = group;
    memcpy(&out->digest, &group->digest, sizeof out->digest);
    return SC_OK;
}

static sc_status import_ids(sc_groupsc_id out[], const sc_pairing_curve *curve, span_list ids) {
    for (size_t i = 0; i < ids.count; i++) {
        const sc_span id = ids.items[i];
        TRY(blame(id, IMPORTED(sc_groupsc_import_id_on(&out[i], curve, id.data, id.size))));
    }
    return SC_OK;
}

/* ---- Commands ---- */

sc_status serve_groupsc_setup(groupsc_setup_reply *reply, const groupsc_setup_request *request) {
    const sc_pairing_curve *curve = chosen_curve(request->curve, NO_KEY);
    uint8_t *sk = output(&reply->sk, sc_groupsc_key_size(curve, SC_KIND_AUTHORITY_SECRET));
    uint8_t *pk = output(&reply->pk, sc_groupsc_key_size(curve, SC_KIND_AUTHORITY_PUBLIC));
    TRY(IMPORTED(sc_pairing_load(curve)));
    return TIMED(sc_groupsc_setup_on(sk, pk, curve));
}

sc_status serve_groupsc_keygen(groupsc_keygen_reply *reply, const groupsc_keygen_request *request) {
    key_owner group;
    TRY(import_group(&group, request->curve, request->authority));
    const sc_pairing_curve *curve = curve_of(&group);
    uint8_t *sk = output(&reply->sk, sc_groupsc_key_size(curve, SC_KIND_SECRET));
    uint8_t *pk = output(&reply->pk, sc_groupsc_key_size(curve, SC_KIND_PUBLIC));
    return TIMED(sc_groupsc_keygen_on(sk, pk, curve));
}

sc_status serve_groupsc_join(groupsc_join_reply *reply, const groupsc_join_request *request) {
    key_owner group;
    sc_groupsc_manager *manager = scratch(sizeof *manager);
    TRY(import_group(&group, request->curve, request->authority));
    TRY(import_key(manager, sizeof *manager, manager_key, &group, request->sk));
    uint8_t *sk = output(&reply->sk, sc_groupsc_key_size(manager->curve, SC_KIND_MEMBER));
    uint8_t *id = output(&reply->id, SC_GROUPSC_ID_SIZE);
    return TIMED(sc_groupsc_join(sk, id, manager));
}

sc_status serve_groupsc_signcrypt(groupsc_signcrypt_reply *reply,
                                  const groupsc_signcrypt_request *request) {
    const sc_suite suite = SUITES[request->suite];
    const sc_span message = request->msg;
    const size_t receivers = request->to.count;
    key_owner group;
    sc_groupsc_member *sender = scratch(sizeof *sender);
    sc_groupsc_address *to = scratch(receivers * sizeof *to);
    TRY(import_group(&group, request->curve, request->authority));
    TRY(import_key(sender, sizeof *sender, member_key, &group, request->sk));
    for (size_t i = 0; i < receivers; i++) {
        const sc_span pk = request->to.items[i];
        TRY(blame(pk,
                  IMPORTED(sc_groupsc_import_address_on(&to[i], sender->curve, pk.data, pk.size))));
    }

    size_t size;
    TRY(sc_groupsc_ciphertext_size_on(&size, sender->curve, suite, receivers, message.size));
    uint8_t *out = output(&reply->out, size);
    return TIMED(
        sc_groupsc_signcrypt(out, suite, sender, to, receivers, message.data, message.size));
}

sc_status serve_groupsc_unsigncrypt(groupsc_unsigncrypt_reply *reply,
                                    const groupsc_unsigncrypt_request *request) {
    const sc_span sent = request->msg;
    key_owner group;
    sc_groupsc_receiver *receiver = scratch(sizeof *receiver);
    sc_groupsc_id *revoked = scratch(request->revoked.count * sizeof *revoked);
    TRY(import_group(&group, request->curve, request->authority));
    TRY(import_key(receiver, sizeof *receiver, receiver_key, &group, request->sk));
    TRY(import_ids(revoked, receiver->curve, request->revoked));

    uint8_t *out = output(&reply->out, sent.size);
    uint8_t *evidence = output(&reply->evidence, SC_GROUPSC_EVIDENCE_SIZE);
    return blame(sent, TIMED(sc_groupsc_unsigncrypt(
                           out, &reply->out.size, evidence, SUITES[request->suite], group.authority,
                           receiver, revoked, request->revoked.count, sent.data, sent.size)));
}

sc_status serve_groupsc_trace(groupsc_trace_reply *reply, const groupsc_trace_request *request) {
    const sc_span key = request->evidence, sent = request->msg;
    key_owner group;
    sc_groupsc_evidence *evidence = scratch(sizeof *evidence);
    sc_groupsc_id *members = scratch(request->members.count * sizeof *members);
    TRY(import_group(&group, request->curve, request->authority));
    const sc_pairing_curve *curve = curve_of(&group);
    TRY(blame(key, IMPORTED(sc_groupsc_import_evidence_on(evidence, curve, key.data, key.size))));
    TRY(import_ids(members, curve, request->members));

    sc_groupsc_id *id = scratch(sizeof *id);
    reply->id = (sc_span){id, sizeof *id};
    const sc_status status = TIMED(sc_groupsc_trace(id, group.authority, evidence, members,
                                                    request->members.count, sent.data, sent.size));
    return status == SC_UNKNOWN_SENDER ? status : blame(sent, status);
}
