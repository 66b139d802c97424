/* The groupsc.* commands. Keys are imported into scratch memory, which is wiped after the reply. */
#include "groupsc.h"

#include <string.h>

#include "commands.h"
#include "key_cache.h"

static const sc_suite SUITES[] = {SC_SHA256_AES, SC_SHA1_3DES}; /* in the order of the table */

/* ---- Importing. Addresses and ids are checked as quickly as they could be looked up. ---- */

static sc_status group_key(void *out, const key_owner *owner, sc_span key) {
    (void)owner;
    return sc_groupsc_import_group(out, key.data, key.size);
}

static sc_status manager_key(void *out, const key_owner *group, sc_span key) {
    return sc_groupsc_import_manager(out, group->authority, key.data, key.size);
}

static sc_status member_key(void *out, const key_owner *group, sc_span key) {
    return sc_groupsc_import_member(out, group->authority, key.data, key.size);
}

static sc_status receiver_key(void *out, const key_owner *group, sc_span key) {
    (void)group;
    return sc_groupsc_import_receiver(out, key.data, key.size);
}

static sc_status import_group(key_owner *out, sc_span key) {
    sc_groupsc_group *group = scratch(sizeof *group);
    *out = (key_owner){0};
    TRY(IMPORTED(sc_bn254_load()));
    TRY(import_key(group, sizeof *group, group_key, out, key));
    out->authority = group;
    memcpy(&out->digest, &group->digest, sizeof out->digest);
    return SC_OK;
}

static sc_status import_ids(sc_groupsc_id out[], span_list ids) {
    for (size_t i = 0; i < ids.count; i++) {
        const sc_span id = ids.items[i];
        TRY(blame(id, IMPORTED(sc_groupsc_import_id(&out[i], id.data, id.size))));
    }
    return SC_OK;
}

/* ---- Commands ---- */

sc_status serve_groupsc_setup(groupsc_setup_reply *reply, const groupsc_setup_request *request) {
    (void)request;
    uint8_t *sk = output(&reply->sk, SC_GROUPSC_MANAGER_SIZE);
    uint8_t *pk = output(&reply->pk, SC_GROUPSC_GROUP_SIZE);
    TRY(IMPORTED(sc_bn254_load()));
    return TIMED(sc_groupsc_setup(sk, pk));
}

sc_status serve_groupsc_keygen(groupsc_keygen_reply *reply, const groupsc_keygen_request *request) {
    key_owner group;
    TRY(import_group(&group, request->authority));
    uint8_t *sk = output(&reply->sk, SC_GROUPSC_RECEIVER_SIZE);
    uint8_t *pk = output(&reply->pk, SC_GROUPSC_ADDRESS_SIZE);
    return TIMED(sc_groupsc_keygen(sk, pk));
}

sc_status serve_groupsc_join(groupsc_join_reply *reply, const groupsc_join_request *request) {
    key_owner group;
    sc_groupsc_manager *manager = scratch(sizeof *manager);
    TRY(import_group(&group, request->authority));
    TRY(import_key(manager, sizeof *manager, manager_key, &group, request->sk));
    uint8_t *sk = output(&reply->sk, SC_GROUPSC_MEMBER_SIZE);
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
    TRY(import_group(&group, request->authority));
    TRY(import_key(sender, sizeof *sender, member_key, &group, request->sk));
    for (size_t i = 0; i < receivers; i++) {
        const sc_span pk = request->to.items[i];
        TRY(blame(pk, IMPORTED(sc_groupsc_import_address(&to[i], pk.data, pk.size))));
    }

    size_t size;
    TRY(sc_groupsc_ciphertext_size(&size, suite, receivers, message.size));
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
    TRY(import_group(&group, request->authority));
    TRY(import_key(receiver, sizeof *receiver, receiver_key, &group, request->sk));
    TRY(import_ids(revoked, request->revoked));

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
    TRY(import_group(&group, request->authority));
    TRY(blame(key, IMPORTED(sc_groupsc_import_evidence(evidence, key.data, key.size))));
    TRY(import_ids(members, request->members));

    sc_groupsc_id *id = scratch(sizeof *id);
    reply->id = (sc_span){id, sizeof *id};
    const sc_status status = TIMED(sc_groupsc_trace(id, group.authority, evidence, members,
                                                    request->members.count, sent.data, sent.size));
    return status == SC_UNKNOWN_SENDER ? status : blame(sent, status);
}
