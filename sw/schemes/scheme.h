/* One set of calls for every scheme but group signcryption. docs/scheme-calls.md has more.
 *
 * Keys are made, stored and exchanged as bytes. An `import` call checks them once and gives the
 * value that operations take, which knows its scheme. Wipe secrets in either form with `sc_wipe`.
 * A call that a scheme does not have gives SC_WRONG_KIND, as do keys of two schemes together.
 * Keys of one scheme on two curves give SC_WRONG_CURVE. */
#ifndef SEALCORE_SCHEME_H
#define SEALCORE_SCHEME_H

#include "group.h"

typedef struct sc_scheme sc_scheme;

/* On the papers' curve, mcl's BN254, and on BLS12-381. `sc_curve_of` says which a key is on. */
extern const sc_scheme sc_blmq, sc_schnorr_gt, sc_zheng_gt, sc_clsc;
extern const sc_scheme sc_blmq_bls12_381, sc_schnorr_gt_bls12_381, sc_zheng_gt_bls12_381,
    sc_clsc_bls12_381;

extern const sc_scheme sc_schnorr_e521, sc_qdsa, sc_seg, sc_kummer_seg, sc_joint_seg;
extern const sc_scheme sc_zheng_dl, sc_zheng_ec, sc_rsa, sc_elgamal_dsa, sc_elgamal_schnorr,
    sc_elgamal_ecdsa, sc_elgamal_ecschnorr;
extern const sc_scheme sc_certfree;

enum {
    SC_MAX_MESSAGE = 8 << 20,
    SC_MAX_ID = 1024,

    /* Capacities that are enough in any scheme. */
    SC_MAX_AUTHORITY_KEY = 33 << 10,
    SC_MAX_KEY = 2048, /* also a request, its state and its answer */
    SC_MAX_SIGNATURE = 256,
};

#define SC_MAX_CIPHERTEXT(message_size, receivers) ((message_size) + 640 + 80 * (size_t)(receivers))

/* Where a call writes. It sets `size`, or gives SC_BAD_LENGTH if `capacity` is too small.
 * If it fails, it wipes what it wrote and `size` is 0. */
typedef struct {
    uint8_t *data;
    size_t capacity, size;
} sc_buffer;

#define SC_BUFFER(array) ((sc_buffer){array, sizeof(array), 0})

static inline sc_span sc_written(const sc_buffer *buffer) {
    return (sc_span){buffer->data, buffer->size};
}

typedef SC_ENCODED(32) sc_digest;

/* How a key enters hashes: as its element's encoding if that is short, or else as a digest. */
typedef struct {
    size_t size;
    uint8_t bytes[68];
} sc_name;

typedef struct {
    const sc_scheme *scheme;
    sc_name name;
    sc_element Y;
    size_t id_size; /* under an authority, the encoded key ends with its user's identity */
} sc_public_key;

typedef SC_ENCODED(128) sc_rsa_half;

typedef struct {
    sc_rsa_half p, q, dp, dq, q_inverse;
} sc_rsa_secret;

typedef struct {
    sc_public_key public_key;
    __extension__ union {
        sc_scalar x;
        sc_g2 Q; /* in BLMQ */
        sc_rsa_secret rsa;
    };
} sc_secret_key;

/* An authority's public key, its secret key, and the state of a user who asked it for a key.
 * Each points to the bytes that it was imported from, and the last two to the first. */
typedef struct {
    const sc_scheme *scheme;
    sc_span bytes;
    sc_digest digest;
    sc_element P;
} sc_authority;

typedef struct {
    const sc_authority *authority;
    sc_span bytes;
    sc_scalar s;
} sc_master;

typedef struct {
    const sc_authority *authority;
    sc_span Y, id; /* from its request: Y = x G */
    sc_scalar x;
} sc_applicant;

/* ---- Keys ---- */

/* Loads the scheme's microcode now; otherwise the first call that needs it does. */
sc_status sc_load(const sc_scheme *scheme);

sc_status sc_keygen(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme);

/* `authority` is null in a scheme that has none. */
sc_status sc_import_public(sc_public_key *out, const sc_scheme *scheme,
                           const sc_authority *authority, sc_span pk);
sc_status sc_import_secret(sc_secret_key *out, const sc_scheme *scheme,
                           const sc_authority *authority, sc_span sk);

/* ---- Keys from an authority. An output must not overlap an input. ---- */

sc_status sc_setup(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme);
sc_status sc_import_authority(sc_authority *out, const sc_scheme *scheme, sc_span pk);
sc_status sc_import_master(sc_master *out, const sc_authority *authority, sc_span sk);

/* An identity-based key: the authority makes it, and so knows it. */
sc_status sc_extract_key(sc_buffer *sk, sc_buffer *pk, const sc_master *master, sc_span id);

/* The public key that BLMQ's `extract` gives, which anyone can make. */
sc_status sc_blmq_public_key(sc_buffer *pk, const sc_authority *authority, sc_span id);

/* A certificateless key: the user requests, the authority issues, and the user accepts.
 * `state` and `issued` are secret. */
sc_status sc_request_key(sc_buffer *state, sc_buffer *request, const sc_authority *authority,
                         sc_span id);
sc_status sc_issue_key(sc_buffer *issued, const sc_master *master, sc_span request);
sc_status sc_import_state(sc_applicant *out, const sc_authority *authority, sc_span state);
sc_status sc_accept_key(sc_buffer *sk, sc_buffer *pk, const sc_applicant *applicant,
                        sc_span issued);

/* ---- Messages. An output may overlap the message or the ciphertext, but no key. ---- */

sc_status sc_sign(sc_buffer *signature, const sc_secret_key *key, sc_span message);
sc_status sc_verify(const sc_public_key *key, sc_span message, sc_span signature);

/* Encryption alone says nothing of the sender. Decryption fails as `sc_unsigncrypt` does. */
sc_status sc_encrypt(sc_buffer *ciphertext, const sc_public_key *to, sc_span message);
sc_status sc_decrypt(sc_buffer *message, const sc_secret_key *key, sc_span ciphertext);

sc_status sc_signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender, const sc_public_key to[],
                       size_t receivers, sc_span message);

/* A capacity of the ciphertext's size is always enough for the message. The SEG schemes also give
 * the sender's `signature`, unless that is null. Checks that need no secret key come first and
 * name their cause; after those the only failure is SC_REJECTED. */
sc_status sc_unsigncrypt(sc_buffer *message, sc_buffer *signature, const sc_secret_key *receiver,
                         const sc_public_key *from, sc_span ciphertext);

#endif
