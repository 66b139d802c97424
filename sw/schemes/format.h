/* The header that starts every key, signature, ciphertext and so on. The numbers in this file
 * are stored in people's files: add to them, and never change one. */
#ifndef SEALCORE_FORMAT_H
#define SEALCORE_FORMAT_H

#include "sealcore.h"

#define SC_FORMAT_VERSION 1

enum {
    SC_SCHEME_GROUPSC = 1,
    SC_SCHEME_BLMQ = 2,
    SC_SCHEME_SCHNORR_GT = 3,
    SC_SCHEME_ZHENG_GT = 4,
    SC_SCHEME_CLSC = 5,
    SC_SCHEME_SCHNORR_E521 = 6,
    SC_SCHEME_QDSA = 7,
    SC_SCHEME_SEG = 8,
    SC_SCHEME_KUMMER_SEG = 9,
    SC_SCHEME_JOINT_SEG = 10,
    SC_SCHEME_ZHENG_DL = 11,
    SC_SCHEME_ZHENG_EC = 12,
    SC_SCHEME_RSA = 13,
    SC_SCHEME_ELGAMAL_DSA = 14,
    SC_SCHEME_ELGAMAL_SCHNORR = 15,
    SC_SCHEME_ELGAMAL_ECDSA = 16,
    SC_SCHEME_ELGAMAL_ECSCHNORR = 17,
    SC_SCHEME_CERTFREE = 18,
};

enum {
    SC_NO_CURVE = 0,
    SC_CURVE_BN254 = 1, /* mcl's, not Ethereum's alt_bn128 */
    SC_CURVE_P256 = 2,
    SC_CURVE_DL = 3, /* the 2048/256 group of a prime field */
    SC_CURVE_E521 = 4,
    SC_CURVE_FOURQ = 5,
    SC_CURVE_BLS12_381 = 6,
};

typedef enum {
    SC_KIND_AUTHORITY_PUBLIC = 1,
    SC_KIND_AUTHORITY_SECRET = 2,
    SC_KIND_PUBLIC = 3,
    SC_KIND_SECRET = 4,
    SC_KIND_MEMBER = 5,
    SC_KIND_CIPHERTEXT = 6,
    SC_KIND_EVIDENCE = 7,
    SC_KIND_SIGNATURE = 8,
    SC_KIND_REQUEST = 9,
    SC_KIND_STATE = 10,
    SC_KIND_ISSUED = 11,
    SC_KIND_SHARE = 12,
    SC_KIND_OFFER = 13,
    SC_KIND_ANSWER = 14,
    SC_KIND_CONFIRMATION = 15,
    SC_KIND_OFFER_STATE = 16,
    SC_KIND_ANSWER_STATE = 17,
} sc_kind;

typedef enum {
    SC_NO_SUITE = 0, /* a key serves every suite */
    SC_SHA256_AES = 1,
    SC_SHA1_3DES = 2, /* weak: only for comparison with published smart-card figures */
    SC_KMAC = 3,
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

/* BLS12-381 if the header at `in` names it, and otherwise BN254, on which an import says what is
 * wrong with any other header. A program that calls this links the microcode of both. */
const sc_pairing_curve *sc_curve_of(const uint8_t *in, size_t size);

#endif
