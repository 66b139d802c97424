#include "suite.h"

#include <string.h>

#include "support.h"

enum { SHA1_SIZE = 20, SHA256_SIZE = 32, HASH_BLOCK = 64, AES_BLOCK = 16, DES_BLOCK = 8 };

typedef uint32_t __attribute__((may_alias)) word;

static const word ZEROS[HASH_BLOCK / 4];

/* ---- X ---- */

typedef struct {
    SC_ENCODED(SHA256_SIZE) first;    /* the RFC's b_0 */
    SC_ENCODED(SHA256_SIZE + 4) link; /* b_0 xor the previous block, then the next index */
} xmd_chain;

static sc_status expand(uint8_t *out, size_t size, sc_suite suite, const sc_label *label,
                        const sc_span fields[], size_t count, xmd_chain *chain) {
    const bool weak = suite == SC_SHA1_3DES;
    sc_status (*const hash)(uint8_t *, const sc_span[], size_t) =
        weak ? sc_sha1_gather : sc_sha256_gather;
    const size_t step = weak ? SHA1_SIZE : SHA256_SIZE;
    const sc_span dst = weak ? label->sha1_3des : label->sha256_aes;
    const uint8_t dst_size = (uint8_t)dst.size;
    REQUIRE(count <= SC_MAX_FIELDS && size <= UINT8_MAX * step, SC_TOO_LARGE);

    const uint8_t size_and_index[] = {(uint8_t)(size >> 8), (uint8_t)size, 0};
    uint8_t lengths[SC_MAX_FIELDS][4];
    sc_span pieces[2 * SC_MAX_FIELDS + 4], *piece = pieces;
    *piece++ = (sc_span)SC_FIELD(ZEROS);
    for (size_t i = 0; i < count; i++) {
        store_be32(lengths[i], (uint32_t)fields[i].size);
        *piece++ = (sc_span)SC_FIELD(lengths[i]);
        *piece++ = fields[i];
    }
    *piece++ = (sc_span)SC_FIELD(size_and_index);
    *piece++ = dst;
    *piece++ = (sc_span)SC_FIELD(dst_size);
    TRY(hash(chain->first.bytes, pieces, (size_t)(piece - pieces)));

    const sc_span next[] = {{&chain->link, step + 1}, dst, SC_FIELD(dst_size)};
    const word *previous = ZEROS;
    for (size_t at = 0, index = 1; at < size; at += step, index++) {
        for (size_t i = 0; i < step / sizeof(word); i++) {
            chain->link.words[i] = chain->first.words[i] ^ previous[i];
        }
        chain->link.bytes[step] = (uint8_t)index;
        const bool fits = size - at >= step;
        TRY(hash(fits ? out + at : chain->link.bytes, next, COUNT(next)));
        if (!fits) {
            memcpy(out + at, &chain->link, size - at);
        }
        previous = (const word *)(out + at);
    }
    return SC_OK;
}

sc_status sc_suite_x(void *out, size_t size, sc_suite suite, const sc_label *label,
                     const sc_span fields[], size_t count) {
    xmd_chain chain;
    const sc_status status = expand(out, size, suite, label, fields, count, &chain);
    sc_wipe(&chain, sizeof chain);
    return status;
}

sc_status sc_suite_nonces(void *out, size_t size, sc_suite suite, const sc_label *label,
                          const sc_span fields[], size_t count) {
    REQUIRE(count < SC_MAX_FIELDS, SC_TOO_LARGE);
    SC_ENCODED(32) fresh;
    sc_span all[SC_MAX_FIELDS];
    all[0] = (sc_span)SC_FIELD(fresh);
    memcpy(all + 1, fields, count * sizeof *fields);
    sc_status status = sc_random(&fresh, sizeof fresh);
    if (status == SC_OK) {
        status = sc_suite_x(out, size, suite, label, all, count + 1);
    }
    sc_wipe(&fresh, sizeof fresh);
    return status;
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
    return sc_aes_ctr(out, secrets->keys.aes.bytes, sizeof secrets->keys.aes,
                      (const uint8_t *)ZEROS, in.data, in.size);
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
    *out_size = body.size - secrets->padded[DES_BLOCK - 1];
    TRY(sc_tdes_cbc_decrypt(out, key, secrets->keys.des.iv, in, whole));
    memcpy(out + whole, secrets->padded, *out_size - whole);
    return SC_OK;
}

sc_status sc_suite_encrypt(uint8_t *out, sc_suite suite, const sc_label *label, sc_span secret,
                           sc_span message) {
    cipher_secrets secrets;
    sc_status status = sc_suite_x(&secrets.keys, sizeof secrets.keys, suite, label, &secret, 1);
    if (status == SC_OK) {
        status = suite == SC_SHA1_3DES ? pad_and_encrypt(out, message, &secrets)
                                       : aes_ctr(out, message, &secrets);
    }
    sc_wipe(&secrets, sizeof secrets);
    return status;
}

sc_status sc_suite_decrypt(uint8_t *out, size_t *out_size, sc_suite suite, const sc_label *label,
                           sc_span secret, sc_span body) {
    REQUIRE(sc_suite_is_body_size(suite, body.size), SC_BAD_LENGTH);
    cipher_secrets secrets;
    size_t size = suite == SC_SHA1_3DES ? 0 : body.size;
    sc_status status = sc_suite_x(&secrets.keys, sizeof secrets.keys, suite, label, &secret, 1);
    if (status == SC_OK) {
        status = suite == SC_SHA1_3DES ? decrypt_and_unpad(out, &size, body, &secrets)
                                       : aes_ctr(out, body, &secrets);
    }
    sc_wipe(&secrets, sizeof secrets);
    if (status != SC_OK) {
        sc_wipe(out, size); /* a core may have failed half way */
    }
    *out_size = status == SC_OK ? size : 0;
    return status;
}
