/* The header that starts every key, ciphertext and piece of evidence. The numbers in this file
 * are stored in people's files: add to them, and never change one. */
#ifndef SEALCORE_FORMAT_H
#define SEALCORE_FORMAT_H

#include "sealcore.h"

#define SC_FORMAT_VERSION 1

enum { SC_SCHEME_GROUPSC = 1 };
enum { SC_CURVE_BN254 = 1 };

typedef enum {
    SC_KIND_AUTHORITY_PUBLIC = 1,
    SC_KIND_AUTHORITY_SECRET = 2,
    SC_KIND_PUBLIC = 3,
    SC_KIND_SECRET = 4,
    SC_KIND_MEMBER = 5,
    SC_KIND_CIPHERTEXT = 6,
    SC_KIND_EVIDENCE = 7,
} sc_kind;

typedef enum {
    SC_NO_SUITE = 0, /* a key serves every suite */
    SC_SHA256_AES = 1,
    SC_SHA1_3DES = 2, /* weak: only for comparison with published smart-card figures */
} sc_suite;

typedef struct {
    uint8_t magic[3], version, scheme, curve, kind, suite;
} sc_header;

static inline sc_header sc_make_header(uint8_t scheme, uint8_t curve, sc_kind kind,
                                       sc_suite suite) {
    return (sc_header){{0x89, 'S', 'C'}, SC_FORMAT_VERSION, scheme, curve,
                       (uint8_t)kind,    (uint8_t)suite};
}

/* Names the first way in which the start of `in` differs from `expected`. */
sc_status sc_check_header(sc_header expected, const uint8_t *in, size_t size);

#endif
