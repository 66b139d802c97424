/* PSS and OAEP. Every field has a fixed size, so a block is checked by laying it out again and
 * comparing the whole. No timing then tells which part of it was wrong. */
#include <string.h>

#include "rsa.h"

enum { HASH_SIZE = sizeof(sc_digest) };

/* out ^= MGF1(seed) */
static sc_status mask(void *out, size_t size, sc_span seed) {
    uint8_t counter[4] = {0};
    sc_digest stream;
    WIPE_ON_RETURN(stream);
    for (size_t i = 0; i < size; i++) {
        if (i % HASH_SIZE == 0) {
            store_be32(counter, i / HASH_SIZE);
            TRY(sc_sha256_gather(stream.bytes, SC_FIELDS(seed, SC_FIELD(counter))));
        }
        ((uint8_t *)out)[i] ^= stream.bytes[i % HASH_SIZE];
    }
    return SC_OK;
}

/* ---- PSS ---- */

typedef struct {
    struct {
        uint8_t zeros[SC_RSA_SIZE - 2 * HASH_SIZE - 2], one, salt[HASH_SIZE];
    } data;
    uint8_t hash[HASH_SIZE], trailer;
} __attribute__((aligned(4))) pss_block;

static sc_status lay_out_pss(pss_block *out, const sc_digest *digest, const uint8_t *salt) {
    static const uint8_t zeros[8];
    *out = (pss_block){.data.one = 1, .trailer = 0xbc};
    memcpy(out->data.salt, salt, HASH_SIZE);
    return sc_sha256_gather(out->hash,
                            SC_FIELDS(SC_FIELD(zeros), SC_FIELD(*digest), {salt, HASH_SIZE}));
}

/* It undoes itself. The top bit is left alone, which keeps a block below n. */
static sc_status mask_pss(pss_block *block) {
    uint8_t *first = block->data.zeros;
    const uint8_t top = *first & 0x80;
    TRY(mask(&block->data, sizeof block->data, SC_FIELD(block->hash)));
    *first = (uint8_t)(top | (*first & 0x7f));
    return SC_OK;
}

sc_status sc_pss_sign(uint8_t out[SC_RSA_SIZE], const sc_secret_key *key, const sc_digest *digest,
                      const sc_digest *salt) {
    pss_block block;
    WIPE_ON_RETURN(block);
    TRY(lay_out_pss(&block, digest, salt->bytes));
    TRY(mask_pss(&block));
    return sc_rsa_private(out, key, &block);
}

sc_status sc_pss_verify(const sc_public_key *key, const sc_digest *digest,
                        const uint8_t signature[SC_RSA_SIZE]) {
    pss_block block, expected;
    WIPE_ON_RETURN(block);
    WIPE_ON_RETURN(expected);
    REQUIRE(sc_rsa_is_below(signature, key), SC_REJECTED);
    TRY(sc_rsa_public(&block, key, signature));
    TRY(mask_pss(&block));
    TRY(lay_out_pss(&expected, digest, block.data.salt));
    return sc_equal(&block, &expected, sizeof block) ? SC_OK : SC_REJECTED;
}

/* ---- OAEP ---- */

typedef struct {
    uint8_t zero;
    uint8_t seed[HASH_SIZE];
    struct {
        uint8_t label_hash[HASH_SIZE], zeros[SC_RSA_SIZE - 3 * HASH_SIZE - 2], one;
        uint8_t message[HASH_SIZE];
    } data;
} __attribute__((aligned(4))) oaep_block;

static sc_status lay_out_oaep(oaep_block *out, const uint8_t *message, const uint8_t *seed) {
    *out = (oaep_block){.data.one = 1};
    memcpy(out->seed, seed, HASH_SIZE);
    memcpy(out->data.message, message, HASH_SIZE);
    return sc_sha256(out->data.label_hash, "", 0);
}

sc_status sc_oaep_encrypt(uint8_t out[SC_RSA_SIZE], const sc_public_key *key,
                          const sc_digest *message, const sc_digest *seed) {
    oaep_block block;
    WIPE_ON_RETURN(block);
    TRY(lay_out_oaep(&block, message->bytes, seed->bytes));
    TRY(mask(&block.data, sizeof block.data, SC_FIELD(block.seed)));
    TRY(mask(block.seed, sizeof block.seed, SC_FIELD(block.data)));
    return sc_rsa_public(out, key, &block);
}

sc_status sc_oaep_decrypt(sc_digest *message, const sc_secret_key *key,
                          const uint8_t in[SC_RSA_SIZE]) {
    oaep_block block, expected;
    WIPE_ON_RETURN(block);
    WIPE_ON_RETURN(expected);
    TRY(sc_rsa_private(&block, key, in));
    TRY(mask(block.seed, sizeof block.seed, SC_FIELD(block.data)));
    TRY(mask(&block.data, sizeof block.data, SC_FIELD(block.seed)));
    TRY(lay_out_oaep(&expected, block.data.message, block.seed));
    REQUIRE(sc_equal(&block, &expected, sizeof block), SC_REJECTED);
    memcpy(message, block.data.message, sizeof *message);
    return SC_OK;
}
