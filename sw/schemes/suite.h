/* The suites: what a scheme's X, its nonces and its cipher are made of. A scheme's H is an
 * `sc_wide` from X, reduced by the scheme's group. */
#ifndef SEALCORE_SUITE_H
#define SEALCORE_SUITE_H

#include "format.h"

#define SC_MAX_FIELDS 12

/* A 256-bit scalar before its reduction, with 128 bits more to make the bias negligible. */
typedef SC_ENCODED(48) sc_wide;

static inline bool sc_is_suite(sc_suite suite) {
    return suite == SC_SHA256_AES || suite == SC_SHA1_3DES;
}

/* One use of X by one scheme, spelt out for each suite. Up to 21 letters hash fastest. */
typedef struct {
    sc_span sha256_aes, sha1_3des;
} sc_label;

#define SC_TEXT(literal) {literal, sizeof(literal) - 1}
#define SC_LABEL(scheme, use)                                                                      \
    {SC_TEXT(scheme "/sha256-aes/" use), SC_TEXT(scheme "/sha1-3des/" use)}

/* SC_FIELDS(SC_FIELD(a), {b, b_size}) stands for the arguments `fields, count`. */
#define SC_FIELD(object) {&(object), sizeof(object)}
#define SC_FIELDS(...)                                                                             \
    (const sc_span[]){__VA_ARGS__}, sizeof((const sc_span[]){__VA_ARGS__}) / sizeof(sc_span)

/* X(label, fields): RFC 9380's expand_message_xmd of the fields, each after its length.
 * `out` must be aligned to a word. */
sc_status sc_suite_x(void *out, size_t size, sc_suite suite, const sc_label *label,
                     const sc_span fields[], size_t count);

/* X(label, 32 fresh random bytes, fields). Given the secret key and every input as fields, the
 * output is safe to use for nonces even if the random generator repeats itself. */
sc_status sc_suite_nonces(void *out, size_t size, sc_suite suite, const sc_label *label,
                          const sc_span fields[], size_t count);

/* The size of a message once encrypted, and whether any message has that size once encrypted. */
size_t sc_suite_body_size(sc_suite suite, size_t message_size);
bool sc_suite_is_body_size(sc_suite suite, size_t size);

/* The cipher under the key X(label, secret), which must serve one message only. It does not
 * authenticate: decrypt only what has been verified. `out` may overlap the input. */
sc_status sc_suite_encrypt(uint8_t *out, sc_suite suite, const sc_label *label, sc_span secret,
                           sc_span message);
sc_status sc_suite_decrypt(uint8_t *out, size_t *out_size, sc_suite suite, const sc_label *label,
                           sc_span secret, sc_span body);

#endif
