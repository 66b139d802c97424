/* SHA-1, SHA-256 and HMAC. */
#include <string.h>

#include "queue.h"

enum { BLOCK_SIZE = 64, SHA1_SIZE = 20, SHA256_SIZE = 32 };

static size_t digest_size(uint32_t algorithm) {
    return algorithm == SC_REG_OP_SHA1 ? SHA1_SIZE : SHA256_SIZE;
}

/* Copies the core's state out if all went well, and wipes the core. Registers are quicker to read
 * than memory that the DMA has written behind the cache. */
static sc_status collect(void *out, size_t size, sc_status status) {
    if (status == SC_OK) {
        const volatile uint32_t *digest = sc_register(SC_REG_DIGEST);
        if (sc_is_aligned(out)) {
            /* Loads and stores are each quicker in a run of their own. */
            sc_word *words = out;
            const uint32_t a = digest[0], b = digest[1], c = digest[2], d = digest[3],
                           e = digest[4];
            words[0] = a, words[1] = b, words[2] = c, words[3] = d, words[4] = e;
            if (size == SHA256_SIZE) {
                const uint32_t f = digest[5], g = digest[6], h = digest[7];
                words[5] = f, words[6] = g, words[7] = h;
            }
        } else {
            for (size_t i = 0; i < size; i++) {
                ((uint8_t *)out)[i] = (uint8_t)(digest[i / 4] >> 8 * (i % 4));
            }
        }
    }
    return sc_queue_end(status);
}

static sc_status gather(uint8_t *out, uint32_t algorithm, const sc_span pieces[], size_t count) {
    enum { BATCH = SC_REG_QUEUE_DEPTH - 2 }; /* beside a command before them, and one after */
    size_t total = 0;
    sc_queue(algorithm);
    sc_status status = sc_queue_pieces(SC_REG_OP_ABSORB, pieces, count, BATCH, &total);
    if (status == SC_OK) {
        sc_queue(SC_REG_OP_FINISH | SC_SIGNAL);
        status = sc_queue_wait(total);
    }
    return collect(out, digest_size(algorithm), status);
}

sc_status sc_sha1_gather(uint8_t out[20], const sc_span pieces[], size_t count) {
    return gather(out, SC_REG_OP_SHA1, pieces, count);
}

sc_status sc_sha256_gather(uint8_t out[32], const sc_span pieces[], size_t count) {
    return gather(out, SC_REG_OP_SHA256, pieces, count);
}

sc_status sc_sha1(uint8_t out[20], const void *message, size_t size) {
    return sc_sha1_gather(out, &(sc_span){message, size}, 1);
}

sc_status sc_sha256(uint8_t out[32], const void *message, size_t size) {
    return sc_sha256_gather(out, &(sc_span){message, size}, 1);
}

/* SHA-256 of the key block, after `pad` is xored into each of its bytes, and the message. */
static sc_status keyed(uint8_t *out, uint32_t key[BLOCK_SIZE / 4], uint8_t pad, sc_span message) {
    for (size_t i = 0; i < BLOCK_SIZE / 4; i++) {
        key[i] ^= 0x01010101u * pad;
    }
    return sc_sha256_gather(out, (sc_span[]){{key, BLOCK_SIZE}, message}, 2);
}

sc_status sc_hmac_sha256(uint8_t out[32], const void *key, size_t key_size, const void *message,
                         size_t size) {
    enum { INNER_PAD = 0x36, OUTER_PAD = 0x5c };
    struct {
        uint32_t key[BLOCK_SIZE / 4];
        uint8_t inner[SHA256_SIZE];
    } secret = {0};
    sc_status status = SC_OK;
    if (key_size > BLOCK_SIZE) {
        status = sc_sha256((uint8_t *)secret.key, key, key_size);
    } else if (key_size) {
        memcpy(secret.key, key, key_size);
    }
    if (status == SC_OK) {
        status = keyed(secret.inner, secret.key, INNER_PAD, (sc_span){message, size});
    }
    if (status == SC_OK) {
        status =
            keyed(out, secret.key, INNER_PAD ^ OUTER_PAD, (sc_span){secret.inner, SHA256_SIZE});
    }
    sc_wipe(&secret, sizeof secret);
    return status;
}

/* ---- Incremental hashing: the context holds everything between calls ---- */

#define MAX_TOTAL_SIZE (((uint64_t)BLOCK_SIZE << 32) - 1)

void sc_sha1_init(sc_hash *hash) {
    *hash = (sc_hash){.algorithm = SC_REG_OP_SHA1};
}

void sc_sha256_init(sc_hash *hash) {
    *hash = (sc_hash){.algorithm = SC_REG_OP_SHA256};
}

static void resume(const sc_hash *hash) {
    const uint32_t blocks = (uint32_t)(hash->size / BLOCK_SIZE);
    sc_queue_word(hash->algorithm, blocks, sizeof blocks);
    if (blocks) {
        sc_queue_bytes(SC_REG_OP_RESUME, hash->state, sizeof hash->state);
    }
    sc_queue_bytes(SC_REG_OP_ABSORB, hash->tail, hash->size % BLOCK_SIZE);
}

static sc_status update(sc_hash *hash, const uint8_t *message, size_t size) {
    if (size > SC_MAX_SIZE || hash->size + size > MAX_TOTAL_SIZE) {
        return SC_BAD_LENGTH;
    }
    const size_t held = hash->size % BLOCK_SIZE;
    const size_t tail_size = (held + size) % BLOCK_SIZE;
    sc_status status = SC_OK;
    if (held + size >= BLOCK_SIZE) {
        resume(hash);
        sc_queue_bytes(SC_REG_OP_ABSORB | SC_SIGNAL, message, size - tail_size);
        status = collect(hash->state, sizeof hash->state, sc_queue_wait(size));
        memcpy(hash->tail, message + size - tail_size, tail_size);
    } else if (size) {
        memcpy(hash->tail + held, message, size);
    }
    hash->size += size;
    return status;
}

sc_status sc_hash_update(sc_hash *hash, const void *message, size_t size) {
    const sc_status status = hash->status == SC_OK ? update(hash, message, size) : hash->status;
    if (status != SC_OK) {
        sc_wipe(hash, sizeof *hash);
        hash->status = status;
    }
    return status;
}

sc_status sc_hash_final(uint8_t *out, sc_hash *hash) {
    if (hash->status != SC_OK) {
        return hash->status;
    }
    const size_t size = digest_size(hash->algorithm);
    resume(hash);
    sc_queue(SC_REG_OP_FINISH | SC_SIGNAL);
    const sc_status status = sc_queue_wait(BLOCK_SIZE);
    sc_wipe(hash, sizeof *hash);
    hash->status = SC_REFUSED; /* a finished context must not pass for a fresh one */
    return collect(out, size, status);
}
