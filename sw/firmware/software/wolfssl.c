/* Curves and hashes, by wolfSSL's wolfCrypt. Numbers are big-endian, apart from X25519's. */
#include <stdio.h>
#include <wolfssl/version.h>
#include <wolfssl/wolfcrypt/curve25519.h>
#include <wolfssl/wolfcrypt/sha.h>
#include <wolfssl/wolfcrypt/sha256.h>
#include <wolfssl/wolfcrypt/sp.h>

#include "library.h"

enum { WIDTH = 32 };

static bool read_number(mp_int *number, const uint8_t **in) {
    *in += WIDTH;
    return !mp_init(number) && !mp_read_unsigned_bin(number, *in - WIDTH, WIDTH);
}

static bool read_point(ecc_point *point, const uint8_t **in) {
    return read_number(point->x, in) && read_number(point->y, in) && !mp_init(point->z) &&
           !mp_set(point->z, 1) && !sp_ecc_is_point_256(point->x, point->y);
}

/* A clamped scalar, then a point. */
bool x25519(uint8_t *out, const uint8_t *in) {
    return !wc_curve25519_generic(WIDTH, out, WIDTH, in, WIDTH, in + WIDTH);
}

bool p256_mul(uint8_t *out, const uint8_t *in) {
    static mp_int k;
    static ecc_point point;
    return read_number(&k, &in) && read_point(&point, &in) &&
           !sp_ecc_mulmod_256(&k, &point, &point, true, NULL) &&
           !mp_to_unsigned_bin_len(point.x, out, WIDTH) &&
           !mp_to_unsigned_bin_len(point.y, out + WIDTH, WIDTH);
}

/* A key, a signature, then a digest. */
bool p256_ecdsa_verify(uint8_t *out, const uint8_t *in) {
    static ecc_point key;
    static mp_int r, s;
    int is_valid = false;
    const bool succeeded =
        read_point(&key, &in) && read_number(&r, &in) && read_number(&s, &in) &&
        !sp_ecc_verify_256(in, WIDTH, key.x, key.y, key.z, &r, &s, &is_valid, NULL);
    *out = is_valid;
    return succeeded;
}

bool sha1_16k(uint8_t *out, const uint8_t *in) {
    wc_Sha hash;
    return !wc_InitSha(&hash) && !wc_ShaUpdate(&hash, in, MESSAGE_SIZE) && !wc_ShaFinal(&hash, out);
}

bool sha256_16k(uint8_t *out, const uint8_t *in) {
    wc_Sha256 hash;
    return !wc_InitSha256(&hash) && !wc_Sha256Update(&hash, in, MESSAGE_SIZE) &&
           !wc_Sha256Final(&hash, out);
}

bool start_library(void) {
    return true;
}

void print_library(void) {
    printf("wolfSSL %s", LIBWOLFSSL_VERSION_STRING);
}
