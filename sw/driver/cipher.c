/* AES and triple DES. */
#include "queue.h"

enum { AES_BLOCK_SIZE = 16, TDES_BLOCK_SIZE = 8, TDES_KEY_SIZE = 24 };

static sc_status aes(uint32_t mode, void *out, const uint8_t *key, size_t key_size,
                     const uint8_t *iv, const void *in, size_t size) {
    if (!sc_is_aes_key_size(key_size) || size > SC_MAX_SIZE ||
        (mode != SC_REG_OP_CTR && size % AES_BLOCK_SIZE)) {
        return SC_BAD_LENGTH;
    }
    if (size == 0) {
        return SC_OK;
    }
    sc_queue_bytes(SC_REG_OP_AES_KEY, key, key_size);
    sc_queue_bytes(SC_REG_OP_IV, iv, AES_BLOCK_SIZE);
    return sc_queue_crypt(mode, out, in, size);
}

static sc_status tdes(uint32_t mode, void *out, const uint8_t *key, const uint8_t *iv,
                      const void *in, size_t size) {
    if (size > SC_MAX_SIZE || size % TDES_BLOCK_SIZE) {
        return SC_BAD_LENGTH;
    }
    if (size == 0) {
        return SC_OK;
    }
    sc_queue_bytes(SC_REG_OP_TDES_KEY, key, TDES_KEY_SIZE);
    sc_queue_bytes(SC_REG_OP_IV, iv, TDES_BLOCK_SIZE);
    return sc_queue_crypt(mode, out, in, size);
}

sc_status sc_aes_ctr(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[16],
                     const void *in, size_t size) {
    return aes(SC_REG_OP_CTR, out, key, key_size, iv, in, size);
}

sc_status sc_aes_cbc_encrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[16],
                             const void *in, size_t size) {
    return aes(SC_REG_OP_CBC_ENCRYPT, out, key, key_size, iv, in, size);
}

sc_status sc_aes_cbc_decrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[16],
                             const void *in, size_t size) {
    return aes(SC_REG_OP_CBC_DECRYPT, out, key, key_size, iv, in, size);
}

sc_status sc_tdes_cbc_encrypt(void *out, const uint8_t key[24], const uint8_t iv[8], const void *in,
                              size_t size) {
    return tdes(SC_REG_OP_CBC_ENCRYPT, out, key, iv, in, size);
}

sc_status sc_tdes_cbc_decrypt(void *out, const uint8_t key[24], const uint8_t iv[8], const void *in,
                              size_t size) {
    return tdes(SC_REG_OP_CBC_DECRYPT, out, key, iv, in, size);
}
