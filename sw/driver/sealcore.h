/* The Sealcore driver: its one public header.
 *
 * Outputs come first and may alias inputs. Nothing is allocated. A call that fails leaves no
 * secret behind, and the next call works. */
#ifndef SEALCORE_H
#define SEALCORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Status ---- */

typedef enum {
    SC_OK = 0,
    SC_BAD_LENGTH,      /* a length is wrong or past its limit */
    SC_NOT_CANONICAL,   /* a coordinate is not below p, or a scalar not below the order */
    SC_NOT_ON_CURVE,    /* a point is not on its curve */
    SC_NOT_IN_GROUP,    /* a value is not in the group of prime order */
    SC_TIMEOUT,         /* the co-processor did not finish in time */
    SC_WRONG_HARDWARE,  /* no co-processor answers, or it has another register map */
    SC_BUS_ERROR,       /* the co-processor could not reach a buffer */
    SC_REFUSED,         /* the co-processor refused a command */
    SC_NOT_SEEDED,      /* the random generator needs a seed, or a fresh one */
    SC_TOO_LARGE,       /* longer than the scheme's limit */
    SC_BAD_FORMAT,      /* not a Sealcore key, ciphertext or evidence */
    SC_UNKNOWN_VERSION, /* written in a format version that this release does not know */
    SC_WRONG_KIND,      /* another kind of object, or one of another scheme */
    SC_WRONG_SUITE,     /* not made with the suite that was named */
    SC_IDENTITY,        /* a point is the identity */
    SC_DAMAGED_KEY,     /* the secret key does not match the public key stored with it */
    SC_WRONG_GROUP,     /* does not belong to this authority's group */
    SC_RECEIVER_COUNT,  /* no receivers, or more than the scheme's limit */
    SC_DUPLICATE,       /* a receiver is listed twice */
    SC_REVOKED,         /* carries the credential of a revoked member */
    SC_UNKNOWN_SENDER,  /* the sender is not in the list */
    SC_REJECTED,        /* altered, forged, or not meant for this key */
    SC_BAD_TAG,         /* the tag does not match the key, IV, associated data and ciphertext */
    SC_NOISE_FAILED,    /* no random numbers: the noise source is stuck, biased or silent */
    SC_EVEN_MODULUS,    /* the modulus is even or zero */
    SC_LARGE_MODULUS,   /* the modulus has more than 4096 bits */
    SC_NO_PRIME,        /* the random generator gave no prime, so it must be broken */
    SC_WRONG_CURVE,     /* on another curve than the other keys, or than the one that was named */
    SC_BAD_FLAGS,       /* the flag bits of a compressed point are wrong */
    SC_ZERO_KEY,        /* the secret key is zero */
    SC_LARGE_INPUT,     /* a public input is not below the order of the group */
    SC_WRONG_COUNT,     /* there are not as many messages or public inputs as the keys take */
    SC_CANCELLING_KEYS, /* the public keys add up to infinity */
    SC_NO_ENGINE,       /* this co-processor was built without the field engine */
    SC_NO_SHA,          /* this co-processor was built without the SHA-1 and SHA-256 core */
    SC_NO_KECCAK,       /* this co-processor was built without the Keccak core */
    SC_NO_AES,          /* this co-processor was built without the AES core */
    SC_NO_TDES,         /* this co-processor was built without the triple DES core */
    SC_NO_GCM,          /* this co-processor was built without the GCM core */
} sc_status;

/* ---- The device ---- */

/* Call this first. With a null `sleep` the driver polls. Otherwise it calls `sleep` while it waits,
 * which must return when the interrupt line is high, and after a bounded time if it stays low. */
sc_status sc_init(void (*sleep)(void));

/* A co-processor may be built without some of these. A call that needs one then fails with the
 * SC_NO_ status of the same name. */
#define SC_CORE_ENGINE 0x01u
#define SC_CORE_SHA 0x02u
#define SC_CORE_KECCAK 0x04u
#define SC_CORE_AES 0x08u
#define SC_CORE_TDES 0x10u
#define SC_CORE_GCM 0x20u

/* The sum of the cores that the hardware has. */
uint32_t sc_cores(void);

/* Wipes the cores, the engine and the random generator, which then needs a new seed. */
sc_status sc_zeroize(void);

/* Free-running counts, which wrap. Each of the CPU's cycles counts for the first of `engine`,
 * `symmetric` and `bus` that is busy in it. `products` are the engine's cycles, and count the terms
 * that its multiplier has taken. */
typedef struct {
    uint32_t products, engine, symmetric, bus;
} sc_counters;

sc_counters sc_read_counters(void);

/* Writes zeros that the compiler will not remove. */
void sc_wipe(void *secret, size_t size);
/* Compares in a time that does not depend on the bytes. */
bool sc_equal(const void *a, const void *b, size_t size);

/* ---- Hashes ----
 *
 * The hash and cipher cores reach buffers by DMA, at any alignment, and are wiped after each call.
 */

#define SC_MAX_SIZE 0x1ffffffu /* what one call hashes or ciphers must be under 32 MiB */

sc_status sc_sha1(uint8_t out[20], const void *message, size_t size);
sc_status sc_sha256(uint8_t out[32], const void *message, size_t size);
sc_status sc_hmac_sha256(uint8_t out[32], const void *key, size_t key_size, const void *message,
                         size_t size);

typedef struct {
    const void *data;
    size_t size;
} sc_span;

/* The hash of `count` pieces end to end. Nothing is copied: the fastest way to hash many fields. */
sc_status sc_sha1_gather(uint8_t out[20], const sc_span pieces[], size_t count);
sc_status sc_sha256_gather(uint8_t out[32], const sc_span pieces[], size_t count);

#define SC_MAX_FIELDS 12

/* RFC 9380's expand_message_xmd. Its message is the fields, each after its length in four
 * big-endian bytes, and its DST the label's two parts end to end. `out` must be aligned to a word,
 * and must not overlap the label. */
sc_status sc_sha1_expand(void *out, size_t size, const sc_span label[2], const sc_span fields[],
                         size_t count);
sc_status sc_sha256_expand(void *out, size_t size, const sc_span label[2], const sc_span fields[],
                           size_t count);
/* The same on a plain message, with no length before it. */
sc_status sc_sha256_xmd(void *out, size_t size, sc_span label, sc_span message);

/* A hash in progress, of up to 256 GiB. Any number may be open, and a copy forks one. */
typedef struct {
    uint32_t state[8];
    uint8_t tail[64];
    uint64_t size;
    uint32_t algorithm;
    sc_status status;
} sc_hash;

void sc_sha1_init(sc_hash *hash);
void sc_sha256_init(sc_hash *hash);
/* After a failure, later updates and `sc_hash_final` fail in the same way. */
sc_status sc_hash_update(sc_hash *hash, const void *message, size_t size);
/* Writes 20 or 32 bytes and wipes `hash`: until the next init, it gives SC_REFUSED. */
sc_status sc_hash_final(uint8_t *out, sc_hash *hash);

/* ---- SHA-3, SHAKE, cSHAKE and KMAC ---- */

sc_status sc_sha3_256(uint8_t out[32], const void *message, size_t size);
sc_status sc_shake256(void *out, size_t out_size, const void *message, size_t size);

typedef enum {
    SC_SHA3_224,
    SC_SHA3_256,
    SC_SHA3_384,
    SC_SHA3_512,
    SC_SHAKE128, /* with a customisation string, these two are cSHAKE */
    SC_SHAKE256,
    SC_KMAC128,
    SC_KMAC256,
    SC_KMACXOF128,
    SC_KMACXOF256,
} sc_keccak_kind;

/* 28 to 64 for SHA-3, and 0 for the others, whose output has any size. */
size_t sc_keccak_digest_size(sc_keccak_kind kind);

/* Any function of the family. Only KMAC takes a key, and SHA-3 takes no customisation string. */
typedef struct {
    sc_keccak_kind kind;
    sc_span key, custom;
} sc_keccak;

/* `size` bytes of the function of `count` pieces end to end, XORed onto `in` unless that is null.
 * For SHA-3, `size` must be that of its digest. */
sc_status sc_keccak_gather(void *out, const void *in, size_t size, const sc_keccak *function,
                           const sc_span pieces[], size_t count);

/* A function in progress, on a message of any length. Any number may be open, and a copy forks one.
 * After a failure it is wiped, and later calls fail in the same way. */
typedef struct {
    uint32_t state[50], settings;
    uint8_t position;
    bool squeezing;
    sc_keccak_kind kind;
    sc_status status;
} sc_sponge;

sc_status sc_sponge_init(sc_sponge *sponge, const sc_keccak *function);
sc_status sc_sponge_absorb(sc_sponge *sponge, const void *message, size_t size);
/* For SHAKE and KMACXOF: ends the message, and gives the next bytes, XORed as above. */
sc_status sc_sponge_squeeze(void *out, const void *in, size_t size, sc_sponge *sponge);
/* Gives the output, or its last bytes, and wipes `sponge`: until the next init, it is refused. */
sc_status sc_sponge_final(void *out, size_t size, sc_sponge *sponge);

/* ---- Ciphers ----
 *
 * An AES key has 16, 24 or 32 bytes. CTR counts in all 128 bits of `iv`, big-endian.
 * CBC takes whole blocks and adds no padding. */

sc_status sc_aes_ctr(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[16],
                     const void *in, size_t size);
sc_status sc_aes_cbc_encrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[16],
                             const void *in, size_t size);
sc_status sc_aes_cbc_decrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[16],
                             const void *in, size_t size);
sc_status sc_tdes_cbc_encrypt(void *out, const uint8_t key[24], const uint8_t iv[8], const void *in,
                              size_t size);
sc_status sc_tdes_cbc_decrypt(void *out, const uint8_t key[24], const uint8_t iv[8], const void *in,
                              size_t size);

/* ---- AES-GCM ----
 *
 * Never encrypt twice with one key and `iv`. No call gives plaintext before its tag has passed. */

#define SC_GCM_TAG_SIZE 16

/* Writes `size` bytes of ciphertext, and the tag after them. */
sc_status sc_aes_gcm_encrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[12],
                             sc_span aad, const void *in, size_t size);
/* Takes both, `size` bytes in all. If the tag is wrong, it gives SC_BAD_TAG and writes nothing. */
sc_status sc_aes_gcm_decrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[12],
                             sc_span aad, const void *in, size_t size);

/* A message in progress: an init, the associated data, the text, and a final call, which wipes it.
 * Pieces may have any size. After a failure it is wiped, and later calls fail in the same way. */
typedef struct {
    uint8_t key[32], iv[12], hash[16], tail[16];
    uint64_t aad_size, size, hashed;
    size_t key_size, capacity;
    uint8_t *out;
    bool decrypting;
    sc_status status;
} sc_gcm;

sc_status sc_gcm_associate(sc_gcm *gcm, const void *aad, size_t size);

/* Each piece's ciphertext comes at once, up to 64 GiB less 32 bytes in all. */
sc_status sc_gcm_encrypt_init(sc_gcm *gcm, const uint8_t *key, size_t key_size,
                              const uint8_t iv[12]);
sc_status sc_gcm_encrypt_update(void *out, sc_gcm *gcm, const void *in, size_t size);
sc_status sc_gcm_encrypt_final(uint8_t tag[16], sc_gcm *gcm);

/* Updates only collect the ciphertext in `out`, which has room for `capacity` bytes, and must be
 * under 32 MiB. The final call checks the tag, and then decrypts it in place. */
sc_status sc_gcm_decrypt_init(sc_gcm *gcm, void *out, size_t capacity, const uint8_t *key,
                              size_t key_size, const uint8_t iv[12]);
sc_status sc_gcm_decrypt_update(sc_gcm *gcm, const void *in, size_t size);
sc_status sc_gcm_decrypt_final(sc_gcm *gcm, const uint8_t tag[16]);

/* ---- Random bytes: SP 800-90A's CTR_DRBG on AES-256, without a derivation function ---- */

#define SC_SEED_SIZE 48

/* Instantiates the generator, or reseeds it if it has a seed. `seed` must have full entropy. */
sc_status sc_random_seed(const uint8_t seed[SC_SEED_SIZE]);
/* The same with a seed from the noise source, which takes about 0.1 s on a board. If that fails,
 * the generator is wiped, and `sc_random` gives the same status until it has a seed again. */
sc_status sc_random_seed_from_noise(void);
/* Each 64 KiB begun is one request, and a seed serves 2^32 - 1 requests. */
sc_status sc_random(void *out, size_t size);

/* Raw samples from the noise source, 32 to a word, for measuring it. They are not uniform. */
sc_status sc_noise_read(uint32_t out[], size_t count);

/* ---- Scalars and points of any group ---- */

#define SC_ENCODED(size)                                                                           \
    union {                                                                                        \
        uint8_t bytes[size];                                                                       \
        uint32_t words[(size) / 4];                                                                \
    }

/* Whether a scalar is 0 or a point is infinity. It takes the same time for any value. */
#define SC_IS_ZERO(value) sc_words_are_zero((value).words, sizeof(value))

static inline bool sc_words_are_zero(const uint32_t words[], size_t size) {
    uint32_t any = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < size / sizeof *words; i++) {
        any |= words[i];
    }
    return any == 0;
}

/* A scalar is held as its encoding, with zeros after it to fill a word. */
#define SC_HELD_SIZE(size) (((size) + 3) / 4 * 4)
/* 128 more bits in a hash than in a scalar make the scalar's bias negligible. */
#define SC_HASH_SIZE(size) (SC_HELD_SIZE(size) + 16)
#define SC_MAX_SCALAR_SIZE 68

/* The prime order q of a group. Each group's section below declares its own. */
typedef struct {
    uint8_t size, held_size, hash_size; /* in bytes */
    bool little_endian;                 /* scalars and hashes alike */
    const struct sc_kernel *check, *from_hash, *multiply_add, *invert; /* for the driver */
} sc_order;

/* Loads the group's microcode now; otherwise the first call that needs it does. */
sc_status sc_order_load(const sc_order *order);

/* Arithmetic modulo q. `out`, `a`, `b` and `c` have the group's scalar type. Operands may be any
 * value of the encoding's width, or on E-521 below 2^521. Results are below q. */
sc_status sc_scalar_decode(void *out, const sc_order *order, const uint8_t *in); /* refuses >= q */
/* out = (in mod (q - 1)) + 1, which lies in [1, q - 1]: turns `hash_size` bytes into a scalar. */
sc_status sc_scalar_from_hash(void *out, const sc_order *order, const uint8_t *in);
/* out = c + a * b and out = c - a * b. A null `c` stands for 0 and a null `b` for 1. */
sc_status sc_scalar_mul_add(void *out, const sc_order *order, const void *a, const void *b,
                            const void *c);
sc_status sc_scalar_mul_sub(void *out, const sc_order *order, const void *a, const void *b,
                            const void *c);
/* The inverse of 0 is 0. */
sc_status sc_scalar_invert(void *out, const sc_order *order, const void *a);

/* ---- Pairing curves ----
 *
 * A value is its encoding, aligned to a word: big-endian numbers of 32 bytes, or on BLS12-381 a
 * coordinate of 48. G1 is x, y. G2 is x0, x1, y0, y1, real parts first. Infinity is all zeros. GT
 * is its 12 coordinates in mcl's order. Points come from a `decode` call, which checks them, or
 * from another call's output. A call touches only as many bytes as its curve's values have. */

typedef struct {
    const sc_order *order;
    uint16_t g1_size, g2_size, gt_size; /* in bytes */
    uint8_t number;                     /* in a key's header, or 0 if no scheme runs on it */
    const void *g1_generator, *g2_generator;
    const struct sc_pairing_kernels *kernels; /* for the driver */
} sc_pairing_curve;

/* `sc_bn254` is mcl's curve of that name (Fp254BNb). Ethereum's BN254 is `sc_alt_bn128`. */
extern const sc_pairing_curve sc_bn254, sc_alt_bn128, sc_bls12_381;
extern const sc_order sc_bn254_order, sc_alt_bn128_order, sc_bls12_381_order;

/* Room for a value of any of the three. */
typedef SC_ENCODED(32) sc_pairing_scalar;
typedef SC_ENCODED(96) sc_g1;
typedef SC_ENCODED(192) sc_g2;
typedef SC_ENCODED(576) sc_gt;

/* Loads the microcode and tables now; otherwise the first call that needs them does. */
sc_status sc_pairing_load(const sc_pairing_curve *curve);

/* Each accepts the identity, and refuses anything else outside the group of prime order q.
 * `in` may have any alignment. */
sc_status sc_g1_decode(void *out, const sc_pairing_curve *curve, const uint8_t *in);
sc_status sc_g2_decode(void *out, const sc_pairing_curve *curve, const uint8_t *in);
sc_status sc_gt_decode(void *out, const sc_pairing_curve *curve, const uint8_t *in);

/* A scalar may be any 256-bit value. A null `point` is the generator, on the fixed-base path. */
sc_status sc_g1_mul(void *out, const sc_pairing_curve *curve, const void *k, const void *point);
sc_status sc_g2_mul(void *out, const sc_pairing_curve *curve, const void *k, const void *point);
sc_status sc_gt_pow(void *out, const sc_pairing_curve *curve, const void *k, const void *point);
/* g^a y^b, for GT's generator g. */
sc_status sc_gt_pow_double(void *out, const sc_pairing_curve *curve, const void *a, const void *b,
                           const void *y);

sc_status sc_g1_add(void *out, const sc_pairing_curve *curve, const void *a, const void *b);
sc_status sc_g1_negate(void *out, const sc_pairing_curve *curve, const void *a);
sc_status sc_g2_add(void *out, const sc_pairing_curve *curve, const void *a, const void *b);
sc_status sc_gt_mul(void *out, const sc_pairing_curve *curve, const void *x, const void *y);

/* One of several independent multiplications: *out = k * point. It may stand for a typed job. */
typedef struct __attribute__((may_alias)) {
    void *out;
    const void *k;
    const void *point; /* null for the generator */
} sc_g1_job;

/* Jobs in a row with the same `out` are added up. A job's output must not be another job's input.
 * On the two BN curves they share the pipeline: four together are quicker than two apart, and up to
 * two fixed-base jobs just before them share their last step too. */
sc_status sc_g1_mul_many(const sc_pairing_curve *curve, const sc_g1_job jobs[], size_t count);

/* The product of `count` pairings, equal to mcl's. A pair is a point of G1 and then one of G2.
 * They need no decoding: the pairing checks both as it goes. */
sc_status sc_pairing_product(void *out, const sc_pairing_curve *curve, const void *pairs,
                             size_t count);
/* Tells whether that product is 1. */
sc_status sc_pairing_is_one(bool *out, const sc_pairing_curve *curve, const void *pairs,
                            size_t count);
/* The pairing of two points that lie apart. */
sc_status sc_pairing_pair(void *out, const sc_pairing_curve *curve, const void *p, const void *q);
/* Only the checks. If it refuses, `bad` is the index of the first bad pair. */
sc_status sc_pairing_check(size_t *bad, const sc_pairing_curve *curve, const void *pairs,
                           size_t count);

/* Pairs that are made as they are needed. `get` is called up to twice for each, and must not use
 * the engine. Its pair must last until its next call. If it is null, `source` holds the pairs. */
typedef struct {
    const void *source;
    size_t count;
    const void *(*get)(const void *source, size_t index);
} sc_pairs;

/* `sc_pairing_is_one` on those. */
sc_status sc_pairs_give_one(bool *out, const sc_pairing_curve *curve, const sc_pairs *pairs);

/* ---- The same calls on `sc_bn254` (not Ethereum's curve), with their types checked ---- */

typedef SC_ENCODED(32) sc_bn254_scalar;
typedef SC_ENCODED(64) sc_bn254_g1;
typedef SC_ENCODED(128) sc_bn254_g2;
typedef SC_ENCODED(384) sc_bn254_gt;

extern const sc_bn254_g1 sc_bn254_g1_generator;
extern const sc_bn254_g2 sc_bn254_g2_generator;

sc_status sc_bn254_load(void);

sc_status sc_bn254_g1_decode(sc_bn254_g1 *out, const uint8_t in[64]);
sc_status sc_bn254_g2_decode(sc_bn254_g2 *out, const uint8_t in[128]);
sc_status sc_bn254_gt_decode(sc_bn254_gt *out, const uint8_t in[384]);

sc_status sc_bn254_scalar_decode(sc_bn254_scalar *out, const uint8_t in[32]);
sc_status sc_bn254_scalar_from_hash(sc_bn254_scalar *out, const uint8_t in[48]);
sc_status sc_bn254_scalar_mul_add(sc_bn254_scalar *out, const sc_bn254_scalar *a,
                                  const sc_bn254_scalar *b, const sc_bn254_scalar *c);
sc_status sc_bn254_scalar_mul_sub(sc_bn254_scalar *out, const sc_bn254_scalar *a,
                                  const sc_bn254_scalar *b, const sc_bn254_scalar *c);
sc_status sc_bn254_scalar_invert(sc_bn254_scalar *out, const sc_bn254_scalar *a);

sc_status sc_bn254_g1_mul(sc_bn254_g1 *out, const sc_bn254_scalar *k, const sc_bn254_g1 *point);
sc_status sc_bn254_g2_mul(sc_bn254_g2 *out, const sc_bn254_scalar *k, const sc_bn254_g2 *point);
sc_status sc_bn254_gt_pow(sc_bn254_gt *out, const sc_bn254_scalar *k, const sc_bn254_gt *point);
sc_status sc_bn254_gt_pow_double(sc_bn254_gt *out, const sc_bn254_scalar *a,
                                 const sc_bn254_scalar *b, const sc_bn254_gt *y);

sc_status sc_bn254_g1_add(sc_bn254_g1 *out, const sc_bn254_g1 *a, const sc_bn254_g1 *b);
sc_status sc_bn254_g1_negate(sc_bn254_g1 *out, const sc_bn254_g1 *a);
sc_status sc_bn254_g2_add(sc_bn254_g2 *out, const sc_bn254_g2 *a, const sc_bn254_g2 *b);
sc_status sc_bn254_gt_mul(sc_bn254_gt *out, const sc_bn254_gt *x, const sc_bn254_gt *y);

typedef struct {
    sc_bn254_g1 *out;
    const sc_bn254_scalar *k;
    const sc_bn254_g1 *point;
} sc_bn254_g1_job;

sc_status sc_bn254_g1_mul_many(const sc_bn254_g1_job jobs[], size_t count);

typedef struct {
    sc_bn254_g1 p;
    sc_bn254_g2 q;
} sc_bn254_pair;

sc_status sc_bn254_pairing(sc_bn254_gt *out, const sc_bn254_pair pairs[], size_t count);
sc_status sc_bn254_pairing_is_one(bool *out, const sc_bn254_pair pairs[], size_t count);

/* ---- P-256 ----
 *
 * Numbers are 32 bytes, big-endian. A point is x, y, and infinity is all zeros.
 * Points come from `decode` or `decompress`, which check them, or from another call's output. */

typedef SC_ENCODED(32) sc_p256_scalar;
typedef SC_ENCODED(64) sc_p256_point;

extern const sc_order sc_p256_order;

/* Loads the microcode and tables now; otherwise the first call that needs them does. */
sc_status sc_p256_load(void);

/* Accepts infinity. */
sc_status sc_p256_decode(sc_p256_point *out, const uint8_t in[64]);

/* SEC 1's short form: 2 if y is even or 3 if it is odd, and x. Infinity has none. */
sc_status sc_p256_compress(uint8_t out[33], const sc_p256_point *point);
sc_status sc_p256_decompress(sc_p256_point *out, const uint8_t in[33]);

sc_status sc_p256_add(sc_p256_point *out, const sc_p256_point *a, const sc_p256_point *b);

/* k * p, and a * p + b * q. A scalar may be any 256-bit value. A null `p` is the generator, on the
 * fixed-base path. */
sc_status sc_p256_mul(sc_p256_point *out, const sc_p256_scalar *k, const sc_p256_point *p);
sc_status sc_p256_mul_double(sc_p256_point *out, const sc_p256_scalar *a, const sc_p256_point *p,
                             const sc_p256_scalar *b, const sc_p256_point *q);

/* FIPS 186-5's ECDSA. A signature is r, s. Of a digest longer than 32 bytes, the first 32 count.
 * A secret key lies in [1, q - 1], and its public key is that multiple of the generator.
 * Signing needs the random generator, but stays safe if that repeats itself. */
sc_status sc_p256_ecdsa_sign(uint8_t signature[64], const sc_p256_scalar *key, const void *digest,
                             size_t digest_size);
/* Gives SC_OK only for a good signature. */
sc_status sc_p256_ecdsa_verify(const sc_p256_point *key, const void *digest, size_t digest_size,
                               const uint8_t signature[64]);

/* ---- X25519, as in RFC 7748 ---- */

extern const sc_order sc_x25519_order;

sc_status sc_x25519_load(void);
/* Accepts any scalar and any point, and refuses only a result of all zeros, with SC_IDENTITY.
 * A null `point` is the generator, on the fixed-base path. */
sc_status sc_x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]);

/* ---- E-521: x^2 + y^2 = 1 - 376014 x^2 y^2 modulo 2^521 - 1, with cofactor 4 ----
 *
 * A number is encoded in 66 little-endian bytes, and held with two zeros after them. A scalar may
 * be any number below 2^521. A point's encoding is x, with the parity of y in its last bit. */

#define SC_E521_SIZE 66

typedef SC_ENCODED(SC_HELD_SIZE(SC_E521_SIZE)) sc_e521_number;
typedef sc_e521_number sc_e521_scalar;
typedef struct {
    sc_e521_number x, y;
} sc_e521_point;

extern const sc_order sc_e521_order;

sc_status sc_e521_load(void);

/* Accepts the identity, and refuses anything else outside the group of prime order. */
sc_status sc_e521_decode(sc_e521_point *out, const uint8_t in[SC_E521_SIZE]);
/* Leaves out the check of the order. Use its point only in `sc_e521_mul_cofactor`. */
sc_status sc_e521_decode_on_curve(sc_e521_point *out, const uint8_t in[SC_E521_SIZE]);
void sc_e521_encode(uint8_t out[SC_E521_SIZE], const sc_e521_point *point);
bool sc_e521_is_identity(const sc_e521_point *point);

sc_status sc_e521_add(sc_e521_point *out, const sc_e521_point *a, const sc_e521_point *b);
/* A null `point` is the generator G, on the fixed-base path. */
sc_status sc_e521_mul(sc_e521_point *out, const sc_e521_scalar *k, const sc_e521_point *point);
/* out = 4 k point, for any point of the curve. */
sc_status sc_e521_mul_cofactor(sc_e521_point *out, const sc_e521_scalar *k,
                               const sc_e521_point *point);
/* out = a G + b point. */
sc_status sc_e521_mul_double(sc_e521_point *out, const sc_e521_scalar *a, const sc_e521_scalar *b,
                             const sc_e521_point *point);

/* On the Kummer line a point and its negative are one number, the Montgomery form's
 * u = (1 + y) / (1 - y). A result at the identity is 0, which no call accepts as a point. */
sc_status sc_e521_ladder_decode(sc_e521_number *out, const uint8_t in[SC_E521_SIZE]);
/* A null `u` is the generator, on the fixed-base path. */
sc_status sc_e521_ladder(sc_e521_number *out, const sc_e521_scalar *k, const sc_e521_number *u);
/* out = 4 k in, for any number below p. Points of the twist are multiplied on the twist. */
sc_status sc_e521_ladder_cofactor(sc_e521_number *out, const sc_e521_scalar *k,
                                  const uint8_t in[SC_E521_SIZE]);
/* qDSA's relation: SC_REJECTED unless `sum` is a G + b u or a G - b u. */
sc_status sc_e521_ladder_verify(const uint8_t sum[SC_E521_SIZE], const sc_e521_scalar *a,
                                const sc_e521_scalar *b, const sc_e521_number *u);

/* ---- Any odd modulus of up to 4096 bits ----
 *
 * Numbers are big-endian, at any alignment. They may have any length and leading zeros, and an
 * empty one is 0. A result is as long as its modulus. Time depends on the lengths alone. */

#define SC_MAX_MODULUS_SIZE 512

/* Loads the microcode now; otherwise the first call that needs it does. */
sc_status sc_modexp_load(void);

/* Refuses a modulus that is even or too large, as every call below does. */
sc_status sc_modulus_check(sc_span modulus);

/* base^exponent mod modulus, where 0^0 is 1. */
sc_status sc_modexp(uint8_t *out, sc_span base, sc_span exponent, sc_span modulus);

typedef struct {
    sc_span base, exponent;
} sc_power;

/* The product of two powers, which share their squarings. */
sc_status sc_modexp_double(uint8_t *out, const sc_power powers[2], sc_span modulus);

/* An RSA private key, as in RFC 8017: n = p q, and `q_inverse` is 1 / q mod p. */
typedef struct {
    sc_span n, e, p, q, dp, dq, q_inverse;
} sc_crt_key;

/* The e-th root of `base` modulo n. It is released only if its e-th power is `base` again. If not,
 * after a fault or with a wrong key, the call gives SC_DAMAGED_KEY. */
sc_status sc_modexp_crt(uint8_t *out, sc_span base, const sc_crt_key *key);

/* Miller and Rabin's test, to base 2 and then to `rounds` random bases. Any composite passes a
 * random base with a chance of at most a third, and a large one at most a quarter. Time tells only
 * the power of two in n - 1, and the round in which a composite failed. */
sc_status sc_is_prime(bool *out, sc_span n, size_t rounds);

#define SC_MIN_PRIME_SIZE 2

/* Draws numbers of `size` bytes, with the top two and the bottom two bits set, until one passes
 * `sc_is_prime`. Each is fresh, so time tells only about those that were discarded. */
sc_status sc_random_prime(uint8_t *out, size_t size, size_t rounds);

/* ---- The built-in group modulo a 2048-bit prime p, of 256-bit prime order q ----
 *
 * Its values are big-endian. It shares its microcode with the calls above. */

typedef SC_ENCODED(32) sc_dl_scalar;
typedef SC_ENCODED(256) sc_dl_element;

extern const sc_order sc_dl_order;
extern const sc_dl_element sc_dl_modulus, sc_dl_generator;

sc_status sc_dl_load(void);

/* Accepts 1, and refuses anything else that is not of order q. It costs an exponentiation. */
sc_status sc_dl_decode(sc_dl_element *out, const uint8_t in[256]);

/* y^k, and y^a z^b. A scalar may be any 256-bit value. A null `y` is the generator. */
sc_status sc_dl_pow(sc_dl_element *out, const sc_dl_scalar *k, const sc_dl_element *y);
sc_status sc_dl_pow_double(sc_dl_element *out, const sc_dl_scalar *a, const sc_dl_element *y,
                           const sc_dl_scalar *b, const sc_dl_element *z);

/* ---- FourQ ----
 *
 * A scalar is 32 bytes, little-endian. A point is encoded as in FourQlib, in 32 bytes, and held as
 * x0, x1, y0, y1 in 16 little-endian bytes each. Points come from `sc_fourq_decode`, which checks
 * them, or from another call's output. No call multiplies by the cofactor unasked. */

typedef SC_ENCODED(32) sc_fourq_scalar;
typedef SC_ENCODED(64) sc_fourq_point;

extern const sc_order sc_fourq_order;

/* Loads the microcode and tables now; otherwise the first call that needs them does. */
sc_status sc_fourq_load(void);

/* Accepts the identity, and refuses anything else outside the group of prime order. */
sc_status sc_fourq_decode(sc_fourq_point *out, const uint8_t in[32]);
/* Five times quicker, as it accepts any point of the curve. Multiples of a point outside the group
 * come out wrong and may reveal the scalar: clear its cofactor, or show its order in another way
 * before anything that depends on them leaves. */
sc_status sc_fourq_decode_on_curve(sc_fourq_point *out, const uint8_t in[32]);
/* 392 * point, which is in the group. */
sc_status sc_fourq_clear_cofactor(sc_fourq_point *out, const sc_fourq_point *point);

void sc_fourq_encode(uint8_t out[32], const sc_fourq_point *point);
bool sc_fourq_is_identity(const sc_fourq_point *point);

/* k * point, and a * p + b * q. A scalar may be any 256-bit value. A null `point` or `p` is the
 * generator, on the fixed-base path. */
sc_status sc_fourq_mul(sc_fourq_point *out, const sc_fourq_scalar *k, const sc_fourq_point *point);
sc_status sc_fourq_mul_double(sc_fourq_point *out, const sc_fourq_scalar *a,
                              const sc_fourq_point *p, const sc_fourq_scalar *b,
                              const sc_fourq_point *q);

/* `sc_fourq_decode_on_curve` and `sc_fourq_mul` in one call. The order is still to be shown. */
sc_status sc_fourq_decode_and_mul(sc_fourq_point *point, sc_fourq_point *product,
                                  const sc_fourq_scalar *k, const uint8_t in[32]);
/* SC_REJECTED unless `point`, which may be any point of the curve, is k times the generator.
 * It needs no inversion, and shows nothing else of that multiple. */
sc_status sc_fourq_check_log(const sc_fourq_scalar *k, const sc_fourq_point *point);

/* These are right for any points of the curve, equal or opposite ones too. */
sc_status sc_fourq_add(sc_fourq_point *out, const sc_fourq_point *p, const sc_fourq_point *q);
sc_status sc_fourq_sum(sc_fourq_point *out, const sc_fourq_point *const points[], size_t count);

#endif
