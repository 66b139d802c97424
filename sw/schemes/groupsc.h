/* Group signcryption: a member sends in the group's name, only the receivers can read, and only
 * the group's manager can tell who sent. docs/groupsc.md is the specification.
 *
 * Keys are made, stored and exchanged as bytes. An `import` call checks them once and gives the
 * value that operations take. Wipe secret keys in either form, and ids, with `sc_wipe`.
 *
 * `curve` is `&sc_bls12_381` or `&sc_bn254`, and `sc_curve_of` reads it from a stored key. A call
 * without one takes it from its keys, and gives SC_WRONG_CURVE unless they agree. */
#ifndef SEALCORE_GROUPSC_H
#define SEALCORE_GROUPSC_H

#include "format.h"

enum {
    SC_GROUPSC_MAX_KEY = 200,      /* room for any key, on either curve */
    SC_GROUPSC_ID_SIZE = 32,       /* secret */
    SC_GROUPSC_EVIDENCE_SIZE = 40, /* opens one message */

    SC_GROUPSC_MAX_MESSAGE = 8 << 20,
    SC_GROUPSC_MAX_RECEIVERS = 1024,
    SC_GROUPSC_MAX_IDS = 65536, /* in a list of revoked members, or of members to trace among */
};

typedef SC_ENCODED(32) sc_groupsc_digest;
typedef SC_ENCODED(32) sc_groupsc_message_key;
typedef sc_pairing_scalar sc_groupsc_id;

typedef struct {
    const sc_pairing_curve *curve;
    sc_groupsc_digest digest;
    sc_g2 W;
} sc_groupsc_group;

typedef struct {
    const sc_pairing_curve *curve;
    sc_pairing_scalar x;
} sc_groupsc_manager;

/* A receiver's public key as it is stored, with zeros after it. A list is hashed where it lies. */
typedef struct {
    sc_header header;
    sc_g1 D;
} sc_groupsc_address;

typedef struct {
    const sc_pairing_curve *curve;
    sc_pairing_scalar d;
    sc_g1 D;
} sc_groupsc_receiver;

typedef struct {
    const sc_pairing_curve *curve;
    sc_groupsc_id id;
    sc_groupsc_digest group;
    sc_g1 A, C; /* C = -id A */
} sc_groupsc_member;

typedef struct {
    const sc_pairing_curve *curve;
    sc_suite suite;
    sc_groupsc_message_key K;
} sc_groupsc_evidence;

/* ---- Making keys. Each takes as many bytes as `sc_groupsc_key_size` says. ---- */

static inline size_t sc_groupsc_key_size(const sc_pairing_curve *curve, sc_kind kind) {
    switch (kind) {
    case SC_KIND_AUTHORITY_PUBLIC: /* the group's */
        return sizeof(sc_header) + curve->g2_size;
    case SC_KIND_AUTHORITY_SECRET: /* the manager's */
        return sizeof(sc_header) + sizeof(sc_pairing_scalar);
    case SC_KIND_PUBLIC: /* a receiver's address */
        return sizeof(sc_header) + curve->g1_size;
    default: /* a receiver's secret key, or a member's */
        return sizeof(sc_header) + sizeof(sc_pairing_scalar) + curve->g1_size;
    }
}

sc_status sc_groupsc_setup_on(uint8_t *manager, uint8_t *group, const sc_pairing_curve *curve);
sc_status sc_groupsc_keygen_on(uint8_t *receiver, uint8_t *address, const sc_pairing_curve *curve);
/* The manager keeps `id`, to trace and revoke, and sends `member` privately. */
sc_status sc_groupsc_join(uint8_t *member, uint8_t id[SC_GROUPSC_ID_SIZE],
                          const sc_groupsc_manager *manager);

/* ---- Importing them ---- */

sc_status sc_groupsc_import_group_on(sc_groupsc_group *out, const sc_pairing_curve *curve,
                                     const uint8_t *in, size_t size);
sc_status sc_groupsc_import_address_on(sc_groupsc_address *out, const sc_pairing_curve *curve,
                                       const uint8_t *in, size_t size);
sc_status sc_groupsc_import_receiver_on(sc_groupsc_receiver *out, const sc_pairing_curve *curve,
                                        const uint8_t *in, size_t size);
sc_status sc_groupsc_import_id_on(sc_groupsc_id *out, const sc_pairing_curve *curve,
                                  const uint8_t *in, size_t size);
sc_status sc_groupsc_import_evidence_on(sc_groupsc_evidence *out, const sc_pairing_curve *curve,
                                        const uint8_t *in, size_t size);
/* These two also check that the key belongs to `group`. */
sc_status sc_groupsc_import_manager(sc_groupsc_manager *out, const sc_groupsc_group *group,
                                    const uint8_t *in, size_t size);
sc_status sc_groupsc_import_member(sc_groupsc_member *out, const sc_groupsc_group *group,
                                   const uint8_t *in, size_t size);

/* ---- Messages ----
 *
 * `out` may overlap the message or the ciphertext, but no key or list. */

/* Gives the size of a ciphertext, or names the limit that it would pass. */
sc_status sc_groupsc_ciphertext_size_on(size_t *out, const sc_pairing_curve *curve, sc_suite suite,
                                        size_t receivers, size_t message_size);

/* Writes as many bytes as that says for the sender's curve: zeros, if it fails on the way. */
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

/* ---- Short forms for a program on the paper's curve alone, `sc_bn254` ---- */

enum {
    SC_GROUPSC_GROUP_SIZE = 136,
    SC_GROUPSC_MANAGER_SIZE = 40,
    SC_GROUPSC_ADDRESS_SIZE = 72,
    SC_GROUPSC_RECEIVER_SIZE = 104,
    SC_GROUPSC_MEMBER_SIZE = 104,
};

#define sc_groupsc_setup(manager, group) sc_groupsc_setup_on(manager, group, &sc_bn254)
#define sc_groupsc_keygen(receiver, address) sc_groupsc_keygen_on(receiver, address, &sc_bn254)
#define sc_groupsc_import_group(out, ...) sc_groupsc_import_group_on(out, &sc_bn254, __VA_ARGS__)
#define sc_groupsc_import_address(out, ...)                                                        \
    sc_groupsc_import_address_on(out, &sc_bn254, __VA_ARGS__)
#define sc_groupsc_import_receiver(out, ...)                                                       \
    sc_groupsc_import_receiver_on(out, &sc_bn254, __VA_ARGS__)
#define sc_groupsc_import_id(out, ...) sc_groupsc_import_id_on(out, &sc_bn254, __VA_ARGS__)
#define sc_groupsc_import_evidence(out, ...)                                                       \
    sc_groupsc_import_evidence_on(out, &sc_bn254, __VA_ARGS__)
#define sc_groupsc_ciphertext_size(out, ...)                                                       \
    sc_groupsc_ciphertext_size_on(out, &sc_bn254, __VA_ARGS__)

#endif
