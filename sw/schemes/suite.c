#include "suite.h"

#include <string.h>

enum { SHA1_SIZE = 20, SHA256_SIZE = 32, HASH_BLOCK = 64, AES_BLOCK = 16, DES_BLOCK = 8 };

typedef uint32_t __attribute__((may_alias)) word;

static const word ZEROS[HASH_BLOCK / 4];

/* ---- X ---- */

/* What X hashes: the fields, each after its length, and a label. */
typedef struct {
    SC_ENCODED(sizeof(sc_prefix) + SC_MAX_USE) text;
    sc_span label;
    uint32_t lengths[SC_MAX_FIELDS];
    sc_span pieces[2 * SC_MAX_FIELDS + 3]; /* from the second on: XMD adds its own at both ends */
    size_t count;
} input;

static sc_status frame(input *in, const sc_scheme *scheme, const char *use, const sc_span fields[],
                       size_t count) {
    REQUIRE(count <= SC_MAX_FIELDS, SC_TOO_LARGE);
    for (size_t i = 0; i < COUNT(scheme->prefix.text.words); i++) {
        in->text.words[i] = scheme->prefix.text.words[i];
    }
    size_t size = scheme->prefix.size;
    for (; *use; use++) {
        REQUIRE(size < sizeof in->text - 1, SC_TOO_LARGE);
        in->text.bytes[size++] = (uint8_t)*use;
    }
    in->text.bytes[size] = (uint8_t)size; /* as expand_message_xmd wants it */
    in->label = (sc_span){&in->text, size};

    for (size_t i = 0; i < count; i++) {
        in->lengths[i] = __builtin_bswap32((uint32_t)fields[i].size);
        in->pieces[2 * i + 1] = SC_FIELD(in->lengths[i]);
        in->pieces[2 * i + 2] = fields[i];
    }
    in->count = 2 * count;
    return SC_OK;
}

static sc_status expand_message_xmd(uint8_t *out, size_t size, bool weak, input *in) {
    sc_status (*const hash)(uint8_t *, const sc_span[], size_t) =
        weak ? sc_sha1_gather : sc_sha256_gather;
    const size_t step = weak ? SHA1_SIZE : SHA256_SIZE;
    REQUIRE(size <= UINT8_MAX * step, SC_TOO_LARGE);
    struct {
        SC_ENCODED(SHA256_SIZE) first;    /* the RFC's b_0 */
        SC_ENCODED(SHA256_SIZE + 4) link; /* b_0 xor the previous block, then the next index */
    } chain;
    WIPE_ON_RETURN(chain);

    const uint8_t size_and_index[] = {(uint8_t)(size >> 8), (uint8_t)size, 0};
    const sc_span dst = {in->label.data, in->label.size + 1};
    in->pieces[0] = SC_FIELD(ZEROS);
    in->pieces[in->count + 1] = SC_FIELD(size_and_index);
    in->pieces[in->count + 2] = dst;
    TRY(hash(chain.first.bytes, in->pieces, in->count + 3));

    const sc_span next[] = {{&chain.link, step + 1}, dst};
    const word *previous = ZEROS;
    for (size_t at = 0, index = 1; at < size; at += step, index++) {
        for (size_t i = 0; i < step / sizeof(word); i++) {
            chain.link.words[i] = chain.first.words[i] ^ previous[i];
        }
        chain.link.bytes[step] = (uint8_t)index;
        const bool fits = size - at >= step;
        TRY(hash(fits ? out + at : chain.link.bytes, next, COUNT(next)));
        if (!fits) {
            memcpy(out + at, &chain.link, size - at);
        }
        previous = (const word *)(out + at);
    }
    return SC_OK;
}

/* X, and in the `kmac` suite X xor `text` if that is not null. */
static sc_status stream(void *out, const void *text, size_t size, const sc_scheme *scheme,
                        const char *use, const sc_span fields[], size_t count) {
    input in;
    TRY(frame(&in, scheme, use, fields, count));
    if (scheme->suite == SC_KMAC) {
        const sc_keccak kmac = {.kind = SC_KMACXOF256, .custom = in.label};
        return sc_keccak_gather(out, text, size, &kmac, in.pieces + 1, in.count);
    }
    return expand_message_xmd(out, size, scheme->suite == SC_SHA1_3DES, &in);
}

sc_status sc_suite_x(void *out, size_t size, const sc_scheme *scheme, const char *use,
                     const sc_span fields[], size_t count) {
    return stream(out, NULL, size, scheme, use, fields, count);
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
    TRY(sc_tdes_cbc_decrypt(out, key, secrets->keys.des.iv, in, whole));
    *out_size = body.size - secrets->padded[DES_BLOCK - 1];
    memcpy(out + whole, secrets->padded, *out_size - whole);
    return SC_OK;
}

sc_status sc_suite_encrypt(uint8_t *out, sc_span message, const sc_scheme *scheme, const char *use,
                           const sc_span fields[], size_t count) {
    if (scheme->suite == SC_KMAC) {
        return stream(out, message.data, message.size, scheme, use, fields, count);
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
