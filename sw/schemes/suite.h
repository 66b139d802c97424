/* The suites: what a scheme's X, its H, its nonces and its cipher are made of. Each call hashes a
 * label, which is the scheme's prefix and then `use`, and the fields, each after its length. */
#ifndef SEALCORE_SUITE_H
#define SEALCORE_SUITE_H

#include "definition.h"
#include "support.h"

/* `all` becomes `first` and then the fields. */
static inline sc_status sc_prepend(sc_span all[SC_MAX_FIELDS], sc_span first,
                                   const sc_span fields[], size_t count) {
    REQUIRE(count < SC_MAX_FIELDS, SC_TOO_LARGE);
    all[0] = first;
    for (size_t i = 0; i < count; i++) {
        all[i + 1] = fields[i];
    }
    return SC_OK;
}

/* X: RFC 9380's expand_message_xmd, or KMACXOF256. `out` must be aligned to a word. */
sc_status sc_suite_x(void *out, size_t size, const sc_scheme *scheme, const char *use,
                     const sc_span fields[], size_t count);
/* H: X, reduced to a scalar of the scheme's group that is not 0. */
sc_status sc_suite_h(sc_scalar *out, const sc_scheme *scheme, const char *use,
                     const sc_span fields[], size_t count);

/* X and H with 32 fresh random bytes as the first field. Given the secret key and every input as
 * fields, the output is safe to use for nonces even if the random generator repeats itself. */
sc_status sc_suite_nonces(void *out, size_t size, const sc_scheme *scheme, const char *use,
                          const sc_span fields[], size_t count);
sc_status sc_suite_nonce(sc_scalar *out, const sc_scheme *scheme, const char *use,
                         const sc_span fields[], size_t count);

/* The size of a message once encrypted, and whether any message has that size once encrypted. */
size_t sc_suite_body_size(sc_suite suite, size_t message_size);
bool sc_suite_is_body_size(sc_suite suite, size_t size);

/* The cipher under a key from X, which must serve one message only. It does not authenticate.
 * `out` may overlap the input. In every suite but `sha1-3des` it is a stream, so that encrypting
 * also decrypts. */
sc_status sc_suite_encrypt(uint8_t *out, sc_span message, const sc_scheme *scheme, const char *use,
                           const sc_span fields[], size_t count);
sc_status sc_suite_decrypt(uint8_t *out, size_t *out_size, sc_span body, const sc_scheme *scheme,
                           const char *use, const sc_span fields[], size_t count);

/* The same with the fields spelt out. SC_X fills all of `*out`. */
#define SC_X(out, scheme, use, ...)                                                                \
    sc_suite_x(out, sizeof *(out), scheme, use, SC_FIELDS(__VA_ARGS__))
#define SC_H(out, scheme, use, ...) sc_suite_h(out, scheme, use, SC_FIELDS(__VA_ARGS__))
#define SC_NONCE(out, scheme, use, ...) sc_suite_nonce(out, scheme, use, SC_FIELDS(__VA_ARGS__))
#define SC_ENCRYPT(out, message, scheme, use, ...)                                                 \
    sc_suite_encrypt(out, message, scheme, use, SC_FIELDS(__VA_ARGS__))

#endif
