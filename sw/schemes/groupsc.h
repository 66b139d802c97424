/* Group signcryption on BN254: a member sends in the group's name, only the receivers can read,
 * and only the group's manager can tell who sent. docs/groupsc.md is the specification.
 *
 * Keys are made, stored and exchanged as bytes. An `import` call checks them once and gives the
 * value that operations take. Wipe secret keys in either form, and ids, with `sc_wipe`. */
#ifndef SEALCORE_GROUPSC_H
#define SEALCORE_GROUPSC_H

#include "format.h"

enum {
    SC_GROUPSC_GROUP_SIZE = 136,    /* public */
    SC_GROUPSC_MANAGER_SIZE = 40,   /* secret */
    SC_GROUPSC_ADDRESS_SIZE = 72,   /* a receiver's public key */
    SC_GROUPSC_RECEIVER_SIZE = 104, /* secret */
    SC_GROUPSC_MEMBER_SIZE = 104,   /* secret */
    SC_GROUPSC_ID_SIZE = 32,        /* secret */
    SC_GROUPSC_EVIDENCE_SIZE = 40,  /* opens one message */

    SC_GROUPSC_MAX_MESSAGE = 8 << 20,
    SC_GROUPSC_MAX_RECEIVERS = 1024,
    SC_GROUPSC_MAX_IDS = 65536, /* in a list of revoked members, or of members to trace among */
};

typedef SC_ENCODED(32) sc_groupsc_digest;
typedef SC_ENCODED(32) sc_groupsc_message_key;
typedef sc_bn254_scalar sc_groupsc_id;

typedef struct {
    sc_bn254_g2 W;
    sc_groupsc_digest digest;
} sc_groupsc_group;

typedef struct {
    sc_bn254_scalar x;
} sc_groupsc_manager;

typedef struct {
    sc_bn254_g1 D;
} sc_groupsc_address;

typedef struct {
    sc_bn254_scalar d;
    sc_bn254_g1 D;
} sc_groupsc_receiver;

typedef struct {
    sc_groupsc_id id;
    sc_bn254_g1 A;
    sc_groupsc_digest group;
} sc_groupsc_member;

typedef struct {
    sc_suite suite;
    sc_groupsc_message_key K;
} sc_groupsc_evidence;

/* ---- Making keys ---- */

sc_status sc_groupsc_setup(uint8_t manager[SC_GROUPSC_MANAGER_SIZE],
                           uint8_t group[SC_GROUPSC_GROUP_SIZE]);
sc_status sc_groupsc_keygen(uint8_t receiver[SC_GROUPSC_RECEIVER_SIZE],
                            uint8_t address[SC_GROUPSC_ADDRESS_SIZE]);
/* The manager keeps `id`, to trace and revoke, and sends `member` privately. */
sc_status sc_groupsc_join(uint8_t member[SC_GROUPSC_MEMBER_SIZE], uint8_t id[SC_GROUPSC_ID_SIZE],
                          const sc_groupsc_manager *manager);

/* ---- Importing them ---- */

sc_status sc_groupsc_import_group(sc_groupsc_group *out, const uint8_t *in, size_t size);
sc_status sc_groupsc_import_address(sc_groupsc_address *out, const uint8_t *in, size_t size);
sc_status sc_groupsc_import_receiver(sc_groupsc_receiver *out, const uint8_t *in, size_t size);
sc_status sc_groupsc_import_id(sc_groupsc_id *out, const uint8_t *in, size_t size);
sc_status sc_groupsc_import_evidence(sc_groupsc_evidence *out, const uint8_t *in, size_t size);
/* These two also check that the key belongs to `group`. */
sc_status sc_groupsc_import_manager(sc_groupsc_manager *out, const sc_groupsc_group *group,
                                    const uint8_t *in, size_t size);
sc_status sc_groupsc_import_member(sc_groupsc_member *out, const sc_groupsc_group *group,
                                   const uint8_t *in, size_t size);

/* ---- Messages ----
 *
 * `out` may overlap the message or the ciphertext, but no key or list. */

/* Gives the size of a ciphertext, or names the limit that it would pass. */
sc_status sc_groupsc_ciphertext_size(size_t *out, sc_suite suite, size_t receivers,
                                     size_t message_size);

/* Writes as many bytes as `sc_groupsc_ciphertext_size` says: zeros, if it fails on the way. */
sc_status sc_groupsc_signcrypt(uint8_t *out, sc_suite suite, const sc_groupsc_member *sender,
                               const sc_groupsc_address to[], size_t receivers, const void *message,
                               size_t size);

/* The message is shorter than the ciphertext, so `size` bytes at `out` are always enough.
 * Checks that need no secret key come first and name their cause, SC_REVOKED among them.
 * After those the only failure is SC_REJECTED, and no plaintext is written. */
sc_status sc_groupsc_unsigncrypt(void *out, size_t *out_size,
                                 uint8_t evidence[SC_GROUPSC_EVIDENCE_SIZE], sc_suite suite,
                                 const sc_groupsc_group *group, const sc_groupsc_receiver *receiver,
                                 const sc_groupsc_id revoked[], size_t revoked_count,
                                 const uint8_t *ciphertext, size_t size);

/* Verifies the ciphertext with a receiver's evidence, then finds its sender among `members`. */
sc_status sc_groupsc_trace(sc_groupsc_id *out, const sc_groupsc_group *group,
                           const sc_groupsc_evidence *evidence, const sc_groupsc_id members[],
                           size_t member_count, const uint8_t *ciphertext, size_t size);

#endif
