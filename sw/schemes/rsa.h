/* RSA-2048 with e = 65537: its keys, and RFC 8017's PSS and OAEP on SHA-256. */
#ifndef SEALCORE_RSA_H
#define SEALCORE_RSA_H

#include "object.h"

enum { SC_RSA_SIZE = 256, SC_RSA_E = 65537 };

/* A public key holds n in place of its element. */
extern const sc_key_calls sc_rsa_keys;

static inline sc_span sc_rsa_modulus(const sc_public_key *key) {
    return (sc_span){&key->Y, SC_RSA_SIZE};
}

/* Whether `number` < n. It takes the same time for any number. */
bool sc_rsa_is_below(const uint8_t number[SC_RSA_SIZE], const sc_public_key *key);

/* in^e and its inverse, modulo n. */
sc_status sc_rsa_public(void *out, const sc_public_key *key, const void *in);
sc_status sc_rsa_private(void *out, const sc_secret_key *key, const void *in);

sc_status sc_pss_sign(uint8_t out[SC_RSA_SIZE], const sc_secret_key *key, const sc_digest *digest,
                      const sc_digest *salt);
sc_status sc_pss_verify(const sc_public_key *key, const sc_digest *digest,
                        const uint8_t signature[SC_RSA_SIZE]);

/* The message is always a key of 32 bytes, and the label is empty. `in` must be below n. */
sc_status sc_oaep_encrypt(uint8_t out[SC_RSA_SIZE], const sc_public_key *key,
                          const sc_digest *message, const sc_digest *seed);
sc_status sc_oaep_decrypt(sc_digest *message, const sc_secret_key *key,
                          const uint8_t in[SC_RSA_SIZE]);

#endif
