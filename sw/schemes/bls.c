/* A signature is sk H(m). It is good if e(pk, H(m)) e(-G, signature) = 1. */
#include "bls.h"

#include <string.h>

#include "support.h"

#define TEXT(literal) {literal, sizeof(literal) - 1}

static const sc_span signature_tag = TEXT("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");
static const sc_span proof_tag = TEXT("BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");

/* ---- Keys ---- */

sc_status sc_bls_public_key(uint8_t out[SC_BLS_PUBLIC_SIZE],
                            const uint8_t secret[SC_BLS_SECRET_SIZE]) {
    sc_g1 point;
    WIPE_ON_RETURN(point);
    TRY(sc_bls_check_secret(secret));
    TRY(sc_bls_mul_generator(&point, secret));
    sc_bls_g1_compress(out, &point);
    return SC_OK;
}

/* 48 bytes of HKDF on the seed and a zero, modulo the order. */
static sc_status derive_secret(sc_pairing_scalar *out, const void *seed, size_t size) {
    static const sc_span salt_text = TEXT("BLS-SIG-KEYGEN-SALT-");
    static const uint8_t first_info[] = {0, 48, 1}, second_info[] = {0, 48, 2}; /* size, block */
    struct {
        uint8_t seed[SC_BLS_MAX_SEED_SIZE + 1], key[32], blocks[64];
    } hkdf = {0};
    WIPE_ON_RETURN(hkdf);
    uint8_t salt[32], *const second = hkdf.blocks + 32;

    memcpy(hkdf.seed, seed, size);
    TRY(sc_sha256(salt, salt_text.data, salt_text.size));
    TRY(sc_hmac_sha256(hkdf.key, salt, sizeof salt, hkdf.seed, size + 1));
    TRY(sc_hmac_sha256(hkdf.blocks, hkdf.key, sizeof hkdf.key, first_info, sizeof first_info));
    memcpy(second, second_info, sizeof second_info);
    TRY(sc_hmac_sha256(second, hkdf.key, sizeof hkdf.key, hkdf.blocks, 32 + sizeof second_info));
    return sc_bls_reduce_secret(out, hkdf.blocks);
}

sc_status sc_bls_derive_key(uint8_t secret[SC_BLS_SECRET_SIZE],
                            uint8_t public_key[SC_BLS_PUBLIC_SIZE], const void *seed, size_t size) {
    sc_pairing_scalar k;
    WIPE_ON_RETURN(k);
    REQUIRE(size >= SC_BLS_MIN_SEED_SIZE && size <= SC_BLS_MAX_SEED_SIZE, SC_BAD_LENGTH);
    TRY(derive_secret(&k, seed, size));
    TRY(sc_bls_public_key(public_key, k.bytes));
    memcpy(secret, &k, sizeof k);
    return SC_OK;
}

sc_status sc_bls_keygen(uint8_t secret[SC_BLS_SECRET_SIZE],
                        uint8_t public_key[SC_BLS_PUBLIC_SIZE]) {
    SC_ENCODED(SC_BLS_MIN_SEED_SIZE) seed;
    WIPE_ON_RETURN(seed);
    TRY(sc_random(&seed, sizeof seed));
    return sc_bls_derive_key(secret, public_key, &seed, sizeof seed);
}

sc_status sc_bls_import_key(sc_bls_key *out, const uint8_t in[SC_BLS_PUBLIC_SIZE]) {
    const sc_status status = sc_bls_g1_decompress(out, in);
    if (status != SC_OK) {
        memset(out, 0, sizeof *out);
        return status;
    }
    return SC_IS_ZERO(*out) ? SC_IDENTITY : SC_OK;
}

/* ---- Signatures ---- */

static sc_status sign(uint8_t *out, const uint8_t *secret, sc_span tag, sc_span message) {
    sc_g2 point;
    WIPE_ON_RETURN(point);
    TRY(sc_bls_check_secret(secret));
    TRY(sc_bls_hash_and_mul(&point, tag, message, secret));
    sc_bls_g2_compress(out, &point);
    return SC_OK;
}

static sc_status verify(sc_bls_pair pairs[], const sc_bls_key keys[], sc_span tag,
                        const sc_span messages[], size_t count, const uint8_t *signature) {
    REQUIRE(count > 0, SC_BAD_LENGTH);
    pairs[count].p = sc_bls_minus_generator;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(!SC_IS_ZERO(keys[i]), SC_IDENTITY);
        pairs[i].p = keys[i];
        TRY(i ? sc_bls_hash_to_g2(&pairs[i].q, tag, messages[i])
              : sc_bls_hash_and_decompress(&pairs->q, &pairs[count].q, tag, *messages, signature));
    }
    bool is_good = false;
    TRY(sc_bls_pairing_is_one(&is_good, pairs, count + 1));
    return is_good ? SC_OK : SC_REJECTED;
}

static sc_status verify_one(const sc_bls_key *key, sc_span tag, sc_span message,
                            const uint8_t *signature) {
    sc_bls_pair pairs[2];
    return verify(pairs, key, tag, &message, 1, signature);
}

sc_status sc_bls_sign(uint8_t out[SC_BLS_SIGNATURE_SIZE], const uint8_t secret[SC_BLS_SECRET_SIZE],
                      const void *message, size_t size) {
    return sign(out, secret, signature_tag, (sc_span){message, size});
}

sc_status sc_bls_verify(const sc_bls_key *key, const void *message, size_t size,
                        const uint8_t signature[SC_BLS_SIGNATURE_SIZE]) {
    return verify_one(key, signature_tag, (sc_span){message, size}, signature);
}

sc_status sc_bls_pop_prove(uint8_t out[SC_BLS_SIGNATURE_SIZE],
                           const uint8_t secret[SC_BLS_SECRET_SIZE]) {
    uint8_t public_key[SC_BLS_PUBLIC_SIZE];
    TRY(sc_bls_public_key(public_key, secret));
    return sign(out, secret, proof_tag, SC_FIELD(public_key));
}

sc_status sc_bls_pop_verify(const sc_bls_key *key, const uint8_t proof[SC_BLS_SIGNATURE_SIZE]) {
    uint8_t public_key[SC_BLS_PUBLIC_SIZE];
    sc_bls_g1_compress(public_key, key);
    return verify_one(key, proof_tag, SC_FIELD(public_key), proof);
}

/* ---- Aggregates ---- */

sc_status sc_bls_aggregate(uint8_t out[SC_BLS_SIGNATURE_SIZE], const sc_bls_signature signatures[],
                           size_t count) {
    sc_g2 sum;
    REQUIRE(count > 0, SC_BAD_LENGTH);
    TRY(sc_bls_g2_sum(&sum, signatures, count));
    sc_bls_g2_compress(out, &sum);
    return SC_OK;
}

sc_status sc_bls_aggregate_keys(sc_bls_key *out, const sc_bls_key keys[], size_t count) {
    REQUIRE(count > 0, SC_BAD_LENGTH);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(!SC_IS_ZERO(keys[i]), SC_IDENTITY);
    }
    TRY(sc_bls_g1_sum(out, keys, count));
    return SC_IS_ZERO(*out) ? SC_CANCELLING_KEYS : SC_OK;
}

sc_status sc_bls_fast_aggregate_verify(const sc_bls_key keys[], size_t count, const void *message,
                                       size_t size,
                                       const uint8_t signature[SC_BLS_SIGNATURE_SIZE]) {
    sc_bls_key sum;
    TRY(sc_bls_aggregate_keys(&sum, keys, count));
    return sc_bls_verify(&sum, message, size, signature);
}

sc_status sc_bls_aggregate_verify(sc_bls_pair work[], const sc_bls_key keys[],
                                  const sc_span messages[], size_t count,
                                  const uint8_t signature[SC_BLS_SIGNATURE_SIZE]) {
    return verify(work, keys, signature_tag, messages, count, signature);
}
