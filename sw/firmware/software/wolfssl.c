/* Curves, powers and hashes, by wolfSSL's wolfCrypt. Numbers are big-endian, apart from X25519's.
 */
#include <stdio.h>
#include <wolfssl/version.h>
#include <wolfssl/wolfcrypt/curve25519.h>
#include <wolfssl/wolfcrypt/sha.h>
#include <wolfssl/wolfcrypt/sha256.h>
#include <wolfssl/wolfcrypt/sp.h>

#include "operation.h"

enum { WIDTH = 32, MODULUS_SIZE = 256 };

static bool read_number(mp_int *number, const uint8_t **in, word32 size) {
    *in += size;
    return !mp_init(number) && !mp_read_unsigned_bin(number, *in - size, size);
}

static bool read_point(ecc_point *point, const uint8_t **in) {
    return read_number(point->x, in, WIDTH) && read_number(point->y, in, WIDTH) &&
           !mp_init(point->z) && !mp_set(point->z, 1) && !sp_ecc_is_point_256(point->x, point->y);
}

/* A clamped scalar, then a point. */
static bool x25519(uint8_t *out, const uint8_t *in) {
    return !wc_curve25519_generic(WIDTH, out, WIDTH, in, WIDTH, in + WIDTH);
}

static bool p256_mul(uint8_t *out, const uint8_t *in) {
    static mp_int k;
    static ecc_point point;
    return read_number(&k, &in, WIDTH) && read_point(&point, &in) &&
           !sp_ecc_mulmod_256(&k, &point, &point, true, NULL) &&
           !mp_to_unsigned_bin_len(point.x, out, WIDTH) &&
           !mp_to_unsigned_bin_len(point.y, out + WIDTH, WIDTH);
}

/* A key, a signature, then a digest. */
static bool p256_ecdsa_verify(uint8_t *out, const uint8_t *in) {
    static ecc_point key;
    static mp_int r, s;
    int is_valid = false;
    const bool succeeded =
        read_point(&key, &in) && read_number(&r, &in, WIDTH) && read_number(&s, &in, WIDTH) &&
        !sp_ecc_verify_256(in, WIDTH, key.x, key.y, key.z, &r, &s, &is_valid, NULL);
    *out = is_valid;
    return succeeded;
}

/* A base, a modulus, then an exponent. */
static bool modexp_2048_e256(uint8_t *out, const uint8_t *in) {
    static mp_int base, modulus;
    word32 size = MODULUS_SIZE;
    return read_number(&base, &in, MODULUS_SIZE) && read_number(&modulus, &in, MODULUS_SIZE) &&
           !sp_DhExp_2048(&base, in, WIDTH, &modulus, out, &size);
}

static bool sha1(uint8_t *out, const uint8_t *in) {
    wc_Sha hash;
    return !wc_InitSha(&hash) && !wc_ShaUpdate(&hash, in, MESSAGE_SIZE) && !wc_ShaFinal(&hash, out);
}

static bool sha256(uint8_t *out, const uint8_t *in) {
    wc_Sha256 hash;
    return !wc_InitSha256(&hash) && !wc_Sha256Update(&hash, in, MESSAGE_SIZE) &&
           !wc_Sha256Final(&hash, out);
}

const operation operations[] = {
    {"x25519", x25519},
    {"p256.mul", p256_mul},
    {"p256.ecdsa_verify", p256_ecdsa_verify},
    {"modexp_2048_e256", modexp_2048_e256},
    {"sha1_16k", sha1},
    {"sha256_16k", sha256},
    {0},
};

bool start_library(void) {
    return true;
}

void print_library(void) {
    printf("wolfSSL %s", LIBWOLFSSL_VERSION_STRING);
}
