/* Group signcryption on the curve SUBJECT. */
#include "groupsc.h"

#include "footprint.h"

#ifndef SUBJECT
#define SUBJECT sc_bn254
#endif

#define SIZE(kind) sc_groupsc_key_size(&SUBJECT, SC_KIND_##kind)

bool exercise(void) {
    static uint8_t sk[SC_GROUPSC_MAX_KEY], pk[SC_GROUPSC_MAX_KEY], id[SC_GROUPSC_ID_SIZE];
    static uint8_t sent[1024], opened[1024], seen[SC_GROUPSC_EVIDENCE_SIZE];
    static sc_groupsc_group group;
    static sc_groupsc_manager manager;
    static sc_groupsc_member member;
    static sc_groupsc_receiver receiver;
    static sc_groupsc_address to;
    static sc_groupsc_evidence evidence;
    static sc_groupsc_id sender, revoked = {.bytes[31] = 1};
    static size_t size, opened_size;
    const sc_suite suite = SC_SHA256_AES;

    return !(sc_groupsc_setup_on(sk, pk, &SUBJECT) ||
             sc_groupsc_import_group_on(&group, &SUBJECT, pk, SIZE(AUTHORITY_PUBLIC)) ||
             sc_groupsc_import_manager(&manager, &group, sk, SIZE(AUTHORITY_SECRET)) ||
             sc_groupsc_join(sk, id, &manager) ||
             sc_groupsc_import_member(&member, &group, sk, SIZE(MEMBER)) ||
             sc_groupsc_import_id_on(&sender, &SUBJECT, id, sizeof id) ||
             sc_groupsc_keygen_on(sk, pk, &SUBJECT) ||
             sc_groupsc_import_address_on(&to, &SUBJECT, pk, SIZE(PUBLIC)) ||
             sc_groupsc_import_receiver_on(&receiver, &SUBJECT, sk, SIZE(SECRET)) ||
             sc_groupsc_ciphertext_size_on(&size, &SUBJECT, suite, 1, sizeof MESSAGE) ||
             sc_groupsc_signcrypt(sent, suite, &member, &to, 1, MESSAGE, sizeof MESSAGE) ||
             sc_groupsc_unsigncrypt(opened, &opened_size, seen, suite, &group, &receiver, &revoked,
                                    1, sent, size) ||
             sc_groupsc_import_evidence_on(&evidence, &SUBJECT, seen, sizeof seen) ||
             sc_groupsc_trace(&sender, &group, &evidence, &sender, 1, sent, size));
}
