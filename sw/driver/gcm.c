/* AES-GCM (SP 800-38D) with a 12-byte IV and a 16-byte tag. */
#include <string.h>

#include "queue.h"

enum { BLOCK_SIZE = 16, IV_SIZE = 12 };

#define MAX_TEXT_SIZE (((uint64_t)1 << 36) - 32) /* or the counter would wrap */

typedef SC_ENCODED(BLOCK_SIZE) block;

/* Block 1 masks the tag, and the text starts at block 2. */
static block counter(const uint8_t iv[IV_SIZE], uint32_t number) {
    block result;
    memcpy(result.bytes, iv, IV_SIZE);
    result.words[3] = __builtin_bswap32(number);
    return result;
}

/* What the cores read to make a tag. It must stay in place until they are done. */
typedef struct {
    uint64_t lengths[2];
    block mask;
} ending;

static ending ending_of(const uint8_t iv[IV_SIZE], uint64_t aad_size, uint64_t size) {
    return (ending){{__builtin_bswap64(8 * aad_size), __builtin_bswap64(8 * size)}, counter(iv, 1)};
}

static void begin(const uint8_t *key, size_t key_size) {
    sc_queue_bytes(SC_REG_OP_AES_KEY, key, key_size);
    sc_queue_word(SC_REG_OP_IV, 0, BLOCK_SIZE);
    sc_queue_word(SC_REG_OP_GHASH_KEY, 0, BLOCK_SIZE);
}

/* Writes the hash so far, under a mask, to the target. */
static void emit_hash(const block *mask) {
    sc_queue_bytes(SC_REG_OP_IV, mask, sizeof *mask);
    sc_queue_word(SC_REG_OP_GCM_TAG | SC_SIGNAL, 0, SC_GCM_TAG_SIZE);
}

static void emit_tag(const ending *end) {
    sc_queue_bytes(SC_REG_OP_GHASH, end->lengths, sizeof end->lengths);
    emit_hash(&end->mask);
}

/* Hashes the ciphertext after the associated data, and decrypts it only if `tag` then matches. */
static sc_status open(void *out, const void *in, size_t size, const uint8_t *tag, const ending *end,
                      size_t total) {
    block expected;
    sc_queue_bytes(SC_REG_OP_GHASH, in, size);
    sc_queue_target(&expected);
    emit_tag(end);
    sc_status status = sc_queue_deliver(&expected, sizeof expected, sc_queue_wait(total));
    if (status == SC_OK && !sc_equal(&expected, tag, sizeof expected)) {
        status = SC_BAD_TAG;
    }
    sc_wipe(&expected, sizeof expected);
    if (status != SC_OK || size == 0) {
        return sc_queue_end(status);
    }
    return sc_queue_crypt(SC_REG_OP_GCM_DECRYPT, out, in, size);
}

sc_status sc_aes_gcm_encrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[12],
                             sc_span aad, const void *in, size_t size) {
    size_t total = 0;
    if (!sc_is_aes_key_size(key_size) || !sc_add_size(&total, aad.size) ||
        !sc_add_size(&total, size)) {
        return SC_BAD_LENGTH;
    }
    const ending end = ending_of(iv, aad.size, size);
    const block first = counter(end.mask.bytes, 2);
    begin(key, key_size);
    sc_queue_bytes(SC_REG_OP_GHASH, aad.data, aad.size);
    if (size) {
        sc_queue_bytes(SC_REG_OP_IV, &first, sizeof first);
        const sc_status status = sc_queue_text(SC_REG_OP_GCM_ENCRYPT, out, in, size, total);
        if (status != SC_OK) {
            return sc_queue_end(status);
        }
    } else {
        sc_queue_target(out);
    }
    emit_tag(&end);
    return sc_queue_finish(out, size + SC_GCM_TAG_SIZE, total);
}

sc_status sc_aes_gcm_decrypt(void *out, const uint8_t *key, size_t key_size, const uint8_t iv[12],
                             sc_span aad, const void *in, size_t size) {
    const size_t text_size = size - SC_GCM_TAG_SIZE; /* too large if there is no whole tag */
    size_t total = 0;
    if (!sc_is_aes_key_size(key_size) || !sc_add_size(&total, aad.size) ||
        !sc_add_size(&total, text_size)) {
        return SC_BAD_LENGTH;
    }
    const ending end = ending_of(iv, aad.size, text_size);
    begin(key, key_size);
    sc_queue_bytes(SC_REG_OP_GHASH, aad.data, aad.size);
    return open(out, in, text_size, (const uint8_t *)in + text_size, &end, total);
}

/* ---- Incremental use: the context holds everything between calls ---- */

/* A context that has failed or ended keeps nothing but the status that it will give. */
static sc_status close(sc_gcm *gcm, sc_status status) {
    sc_wipe(gcm, sizeof *gcm);
    gcm->status = status == SC_OK ? SC_REFUSED : status;
    return status;
}

static sc_status settle(sc_gcm *gcm, sc_status status) {
    return status == SC_OK ? SC_OK : close(gcm, status);
}

/* Puts the hash of the whole blocks so far back in the core. */
static void resume(const sc_gcm *gcm, const block *mask) {
    begin(gcm->key, gcm->key_size);
    if (gcm->hashed >= BLOCK_SIZE) {
        sc_queue_bytes(SC_REG_OP_IV, mask, sizeof *mask);
        sc_queue_bytes(SC_REG_OP_GHASH_RESUME, gcm->hash, sizeof gcm->hash);
    }
}

/* Hashes whole blocks, and keeps the rest in the context. */
static sc_status absorb(sc_gcm *gcm, const uint8_t *data, size_t size) {
    const size_t held = gcm->hashed % BLOCK_SIZE, room = BLOCK_SIZE - held;
    sc_status status = SC_OK;
    if (size >= room) {
        const block mask = counter(gcm->iv, 1);
        const size_t rest = (size - room) % BLOCK_SIZE;
        memcpy(gcm->tail + held, data, room);
        resume(gcm, &mask);
        sc_queue_bytes(SC_REG_OP_GHASH, gcm->tail, BLOCK_SIZE);
        sc_queue_bytes(SC_REG_OP_GHASH, data + room, size - room - rest);
        sc_queue_target(gcm->hash);
        emit_hash(&mask);
        status = sc_queue_finish(gcm->hash, sizeof gcm->hash, size);
        memcpy(gcm->tail, data + size - rest, rest);
    } else if (size) {
        memcpy(gcm->tail + held, data, size);
    }
    gcm->hashed += size;
    return status;
}

/* Queues all that comes before the rest of the text, or before the lengths. */
static void resume_to_end(const sc_gcm *gcm, const ending *end) {
    resume(gcm, &end->mask);
    sc_queue_bytes(SC_REG_OP_GHASH, gcm->tail, gcm->hashed % BLOCK_SIZE);
}

/* Out of line, or its copy of the key could stay in registers that a later call saves. */
__attribute__((noinline)) sc_status sc_gcm_encrypt_init(sc_gcm *gcm, const uint8_t *key,
                                                        size_t key_size, const uint8_t iv[12]) {
    if (!sc_is_aes_key_size(key_size)) {
        return close(gcm, SC_BAD_LENGTH);
    }
    *gcm = (sc_gcm){.key_size = key_size};
    memcpy(gcm->key, key, key_size);
    memcpy(gcm->iv, iv, IV_SIZE);
    return SC_OK;
}

sc_status sc_gcm_decrypt_init(sc_gcm *gcm, void *out, size_t capacity, const uint8_t *key,
                              size_t key_size, const uint8_t iv[12]) {
    const sc_status status = sc_gcm_encrypt_init(gcm, key, key_size, iv);
    if (status == SC_OK) {
        gcm->decrypting = true;
        gcm->out = out;
        gcm->capacity = capacity < SC_MAX_SIZE ? capacity : SC_MAX_SIZE;
    }
    return status;
}

/* Whether a call is in order, and within its limit. */
static sc_status admit(const sc_gcm *gcm, bool in_order, bool fits) {
    if (gcm->status != SC_OK) {
        return gcm->status;
    }
    if (!in_order) {
        return SC_REFUSED;
    }
    return fits ? SC_OK : SC_BAD_LENGTH;
}

sc_status sc_gcm_associate(sc_gcm *gcm, const void *aad, size_t size) {
    sc_status status = admit(gcm, gcm->size == 0, size <= SC_MAX_SIZE);
    if (status == SC_OK) {
        gcm->aad_size += size;
        status = absorb(gcm, aad, size);
    }
    return settle(gcm, status);
}

/* Counter mode from the middle of a block: the bytes that complete it go through `head`. */
static sc_status encrypt(uint8_t *out, const sc_gcm *gcm, const uint8_t *in, size_t size,
                         block *head) {
    const size_t held = gcm->size % BLOCK_SIZE, room = -held % BLOCK_SIZE;
    const size_t head_size = size < room ? size : room;
    const uint32_t number = 2 + (uint32_t)(gcm->size / BLOCK_SIZE);
    const block first = counter(gcm->iv, number), next = counter(gcm->iv, number + (held != 0));
    memcpy(head->bytes + held, in, head_size);
    sc_status status =
        sc_aes_ctr(head, gcm->key, gcm->key_size, first.bytes, head, held ? held + head_size : 0);
    if (status == SC_OK) {
        status = sc_aes_ctr(out + head_size, gcm->key, gcm->key_size, next.bytes, in + head_size,
                            size - head_size);
    }
    if (status == SC_OK) {
        memcpy(out, head->bytes + held, head_size);
    }
    return status;
}

sc_status sc_gcm_encrypt_update(void *out, sc_gcm *gcm, const void *in, size_t size) {
    sc_status status =
        admit(gcm, !gcm->decrypting, size <= SC_MAX_SIZE && gcm->size + size <= MAX_TEXT_SIZE);
    if (status != SC_OK || size == 0) {
        return settle(gcm, status);
    }
    block head = {{0}};
    if (gcm->size == 0) { /* zeros complete the associated data's last block */
        status = absorb(gcm, head.bytes, -gcm->hashed % BLOCK_SIZE);
    }
    if (status == SC_OK) {
        status = encrypt(out, gcm, in, size, &head);
    }
    sc_wipe(&head, sizeof head);
    gcm->size += size;
    return settle(gcm, status == SC_OK ? absorb(gcm, out, size) : status);
}

sc_status sc_gcm_encrypt_final(uint8_t tag[16], sc_gcm *gcm) {
    sc_status status = admit(gcm, !gcm->decrypting, true);
    if (status == SC_OK) {
        const ending end = ending_of(gcm->iv, gcm->aad_size, gcm->size);
        resume_to_end(gcm, &end);
        sc_queue_target(tag);
        emit_tag(&end);
        status = sc_queue_finish(tag, SC_GCM_TAG_SIZE, 0);
    }
    return close(gcm, status);
}

sc_status sc_gcm_decrypt_update(sc_gcm *gcm, const void *in, size_t size) {
    const sc_status status = admit(gcm, gcm->decrypting, size <= gcm->capacity - gcm->size);
    if (status == SC_OK && size) {
        memmove(gcm->out + gcm->size, in, size);
        gcm->size += size;
    }
    return settle(gcm, status);
}

sc_status sc_gcm_decrypt_final(sc_gcm *gcm, const uint8_t tag[16]) {
    sc_status status = admit(gcm, gcm->decrypting, true);
    if (status == SC_OK) {
        const size_t size = (size_t)gcm->size;
        const ending end = ending_of(gcm->iv, gcm->aad_size, size);
        resume_to_end(gcm, &end);
        status = open(gcm->out, gcm->out, size, tag, &end, size);
    }
    return close(gcm, status);
}
