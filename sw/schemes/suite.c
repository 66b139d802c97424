#include "suite.h"

#include <string.h>

enum { AES_BLOCK = 16, DES_BLOCK = 8, MAX_LABEL = 64 };

/* ---- X ---- */

/* KMACXOF256 with no key, xored onto `text` unless that is null. */
static __attribute__((noinline)) sc_status kmac(void *out, const void *text, size_t size,
                                                const sc_scheme *scheme, const char *use,
                                                const sc_span fields[], size_t count) {
    const size_t prefix_size = scheme->prefix.size, use_size = strlen(use);
    REQUIRE(count <= SC_MAX_FIELDS && prefix_size + use_size <= MAX_LABEL, SC_BAD_LENGTH);
    SC_ENCODED(MAX_LABEL) label;
    memcpy(&label, scheme->prefix.data, prefix_size);
    memcpy(label.bytes + prefix_size, use, use_size);

    uint32_t lengths[SC_MAX_FIELDS];
    sc_span pieces[2 * SC_MAX_FIELDS];
    for (size_t i = 0; i < count; i++) {
        lengths[i] = __builtin_bswap32((uint32_t)fields[i].size);
        pieces[2 * i] = SC_FIELD(lengths[i]);
        pieces[2 * i + 1] = fields[i];
    }
    const sc_keccak function = {.kind = SC_KMACXOF256, .custom = {&label, prefix_size + use_size}};
    return sc_keccak_gather(out, text, size, &function, pieces, 2 * count);
}

sc_status sc_suite_x(void *out, size_t size, const sc_scheme *scheme, const char *use,
                     const sc_span fields[], size_t count) {
    if (scheme->suite == SC_KMAC) {
        return kmac(out, NULL, size, scheme, use, fields, count);
    }
    const sc_span label[] = {scheme->prefix, {use, strlen(use)}};
    return scheme->suite == SC_SHA1_3DES ? sc_sha1_expand(out, size, label, fields, count)
                                         : sc_sha256_expand(out, size, label, fields, count);
}

sc_status sc_suite_nonces(void *out, size_t size, const sc_scheme *scheme, const char *use,
                          const sc_span fields[], size_t count) {
    SC_ENCODED(32) fresh;
    WIPE_ON_RETURN(fresh);
    sc_span all[SC_MAX_FIELDS];
    TRY(sc_prepend(all, SC_FIELD(fresh), fields, count));
    TRY(sc_random(&fresh, sizeof fresh));
    return sc_suite_x(out, size, scheme, use, all, count + 1);
}

static sc_status to_scalar(sc_scalar *out, __typeof__(&sc_suite_x) x, const sc_scheme *scheme,
                           const char *use, const sc_span fields[], size_t count) {
    const sc_order *order = scheme->group->order;
    sc_wide wide;
    WIPE_ON_RETURN(wide);
    TRY(x(&wide, order->hash_size, scheme, use, fields, count));
    return sc_scalar_from_hash(out, order, wide.bytes);
}

sc_status sc_suite_h(sc_scalar *out, const sc_scheme *scheme, const char *use,
                     const sc_span fields[], size_t count) {
    return to_scalar(out, sc_suite_x, scheme, use, fields, count);
}

sc_status sc_suite_nonce(sc_scalar *out, const sc_scheme *scheme, const char *use,
                         const sc_span fields[], size_t count) {
    return to_scalar(out, sc_suite_nonces, scheme, use, fields, count);
}

/* ---- The cipher ---- */

typedef struct {
    union {
        SC_ENCODED(32) aes;
        struct {
            uint8_t key[24], iv[DES_BLOCK];
        } des;
    } keys;
    uint8_t padded[DES_BLOCK]; /* the last block of a message, in clear */
} cipher_secrets;

size_t sc_suite_body_size(sc_suite suite, size_t message_size) {
    return suite == SC_SHA1_3DES ? (message_size / DES_BLOCK + 1) * DES_BLOCK : message_size;
}

bool sc_suite_is_body_size(sc_suite suite, size_t size) {
    return suite != SC_SHA1_3DES || (size > 0 && size % DES_BLOCK == 0);
}

static sc_status aes_ctr(uint8_t *out, sc_span in, const cipher_secrets *secrets) {
    static const SC_ENCODED(AES_BLOCK) counter;
    return sc_aes_ctr(out, secrets->keys.aes.bytes, sizeof secrets->keys.aes, counter.bytes,
                      in.data, in.size);
}

/* What CBC chains into the block that follows `size` bytes of `body`. */
static const uint8_t *chained(const uint8_t *body, size_t size, const cipher_secrets *secrets) {
    return size ? body + size - DES_BLOCK : secrets->keys.des.iv;
}

static sc_status pad_and_encrypt(uint8_t *out, sc_span message, cipher_secrets *secrets) {
    const size_t rest = message.size % DES_BLOCK, whole = message.size - rest;
    const uint8_t *key = secrets->keys.des.key, *in = message.data;
    for (size_t i = 0; i < DES_BLOCK; i++) {
        secrets->padded[i] = i < rest ? in[whole + i] : (uint8_t)(DES_BLOCK - rest);
    }
    TRY(sc_tdes_cbc_encrypt(out, key, secrets->keys.des.iv, in, whole));
    return sc_tdes_cbc_encrypt(out + whole, key, chained(out, whole, secrets), secrets->padded,
                               DES_BLOCK);
}

static bool is_padded(const uint8_t block[DES_BLOCK]) {
    const uint32_t padding = block[DES_BLOCK - 1];
    uint32_t faults = (padding - 1) / DES_BLOCK;
    for (uint32_t i = 0; i < DES_BLOCK; i++) {
        faults |= (block[i] ^ padding) & mask_if(i + padding >= DES_BLOCK);
    }
    return faults == 0;
}

/* The last block goes first, so that nothing is written unless its padding is right. */
static sc_status decrypt_and_unpad(uint8_t *out, size_t *out_size, sc_span body,
                                   cipher_secrets *secrets) {
    const size_t whole = body.size - DES_BLOCK;
    const uint8_t *key = secrets->keys.des.key, *in = body.data;
    TRY(sc_tdes_cbc_decrypt(secrets->padded, key, chained(in, whole, secrets), in + whole,
                            DES_BLOCK));
    REQUIRE(is_padded(secrets->padded), SC_REJECTED);
    TRY(sc_tdes_cbc_decrypt(out, key, secrets->keys.des.iv, in, whole));
    *out_size = body.size - secrets->padded[DES_BLOCK - 1];
    memcpy(out + whole, secrets->padded, *out_size - whole);
    return SC_OK;
}

sc_status sc_suite_encrypt(uint8_t *out, sc_span message, const sc_scheme *scheme, const char *use,
                           const sc_span fields[], size_t count) {
    if (scheme->suite == SC_KMAC) {
        return kmac(out, message.data, message.size, scheme, use, fields, count);
    }
    cipher_secrets secrets;
    WIPE_ON_RETURN(secrets);
    TRY(sc_suite_x(&secrets.keys, sizeof secrets.keys, scheme, use, fields, count));
    return scheme->suite == SC_SHA1_3DES ? pad_and_encrypt(out, message, &secrets)
                                         : aes_ctr(out, message, &secrets);
}

sc_status sc_suite_decrypt(uint8_t *out, size_t *out_size, sc_span body, const sc_scheme *scheme,
                           const char *use, const sc_span fields[], size_t count) {
    *out_size = 0;
    if (scheme->suite != SC_SHA1_3DES) {
        TRY(sc_suite_encrypt(out, body, scheme, use, fields, count));
        *out_size = body.size;
        return SC_OK;
    }
    REQUIRE(sc_suite_is_body_size(scheme->suite, body.size), SC_BAD_LENGTH);
    cipher_secrets secrets;
    WIPE_ON_RETURN(secrets);
    TRY(sc_suite_x(&secrets.keys, sizeof secrets.keys, scheme, use, fields, count));
    return decrypt_and_unpad(out, out_size, body, &secrets);
}
