/* The groupsc.* commands. Keys are imported into scratch memory, which is wiped after the reply. */
#include "groupsc.h"
#include "commands.h"

static const sc_suite SUITES[] = {SC_SHA256_AES, SC_SHA1_3DES}; /* in the order of the table */

static sc_status import_group(sc_groupsc_group *out, sc_span key) {
    TRY(IMPORTED(sc_bn254_load()));
    return blame(key, IMPORTED(sc_groupsc_import_group(out, key.data, key.size)));
}

static sc_status import_ids(sc_groupsc_id out[], span_list ids) {
    for (size_t i = 0; i < ids.count; i++) {
        const sc_span id = ids.items[i];
        TRY(blame(id, IMPORTED(sc_groupsc_import_id(&out[i], id.data, id.size))));
    }
    return SC_OK;
}

sc_status serve_groupsc_setup(groupsc_setup_reply *reply, const groupsc_setup_request *request) {
    (void)request;
    uint8_t *sk = output(&reply->sk, SC_GROUPSC_MANAGER_SIZE);
    uint8_t *pk = output(&reply->pk, SC_GROUPSC_GROUP_SIZE);
    TRY(IMPORTED(sc_bn254_load()));
    return TIMED(sc_groupsc_setup(sk, pk));
}

sc_status serve_groupsc_keygen(groupsc_keygen_reply *reply, const groupsc_keygen_request *request) {
    sc_groupsc_group group;
    TRY(import_group(&group, request->authority));
    uint8_t *sk = output(&reply->sk, SC_GROUPSC_RECEIVER_SIZE);
    uint8_t *pk = output(&reply->pk, SC_GROUPSC_ADDRESS_SIZE);
    return TIMED(sc_groupsc_keygen(sk, pk));
}

sc_status serve_groupsc_join(groupsc_join_reply *reply, const groupsc_join_request *request) {
    const sc_span key = request->sk;
    sc_groupsc_group group;
    sc_groupsc_manager *manager = scratch(sizeof *manager);
    TRY(import_group(&group, request->authority));
    TRY(blame(key, IMPORTED(sc_groupsc_import_manager(manager, &group, key.data, key.size))));
    uint8_t *sk = output(&reply->sk, SC_GROUPSC_MEMBER_SIZE);
    uint8_t *id = output(&reply->id, SC_GROUPSC_ID_SIZE);
    return TIMED(sc_groupsc_join(sk, id, manager));
}

sc_status serve_groupsc_signcrypt(groupsc_signcrypt_reply *reply,
                                  const groupsc_signcrypt_request *request) {
    const sc_suite suite = SUITES[request->suite];
    const sc_span key = request->sk, message = request->msg;
    const size_t receivers = request->to.count;
    sc_groupsc_group group;
    sc_groupsc_member *sender = scratch(sizeof *sender);
    sc_groupsc_address *to = scratch(receivers * sizeof *to);
    TRY(import_group(&group, request->authority));
    TRY(blame(key, IMPORTED(sc_groupsc_import_member(sender, &group, key.data, key.size))));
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
    const sc_span key = request->sk, sent = request->msg;
    sc_groupsc_group group;
    sc_groupsc_receiver *receiver = scratch(sizeof *receiver);
    sc_groupsc_id *revoked = scratch(request->revoked.count * sizeof *revoked);
    TRY(import_group(&group, request->authority));
    TRY(blame(key, IMPORTED(sc_groupsc_import_receiver(receiver, key.data, key.size))));
    TRY(import_ids(revoked, request->revoked));

    uint8_t *out = output(&reply->out, sent.size);
    uint8_t *evidence = output(&reply->evidence, SC_GROUPSC_EVIDENCE_SIZE);
    return blame(sent, TIMED(sc_groupsc_unsigncrypt(
                           out, &reply->out.size, evidence, SUITES[request->suite], &group,
                           receiver, revoked, request->revoked.count, sent.data, sent.size)));
}

sc_status serve_groupsc_trace(groupsc_trace_reply *reply, const groupsc_trace_request *request) {
    const sc_span key = request->evidence, sent = request->msg;
    sc_groupsc_group group;
    sc_groupsc_evidence *evidence = scratch(sizeof *evidence);
    sc_groupsc_id *members = scratch(request->members.count * sizeof *members);
    TRY(import_group(&group, request->authority));
    TRY(blame(key, IMPORTED(sc_groupsc_import_evidence(evidence, key.data, key.size))));
    TRY(import_ids(members, request->members));

    sc_groupsc_id *id = scratch(sizeof *id);
    reply->id = (sc_span){id, sizeof *id};
    const sc_status status = TIMED(sc_groupsc_trace(id, &group, evidence, members,
                                                    request->members.count, sent.data, sent.size));
    return status == SC_UNKNOWN_SENDER ? status : blame(sent, status);
}
