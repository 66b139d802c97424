/* RFC 9380's expand_message_xmd. Lengths and indexes go to the core as immediate words, and
 * everything else by DMA from where it lies. */
#include "queue.h"

enum { BLOCK_SIZE = 64, SHA1_WORDS = 5, SHA256_WORDS = 8, MAX_LABEL = 255, MAX_BLOCKS = 255 };

#if 2 * SC_MAX_FIELDS + 7 > SC_REG_QUEUE_DEPTH
#error "the fields do not fit the queue"
#endif

/* The low `size` bytes of `value`, big-endian. */
static inline void absorb_number(uint32_t value, size_t size) {
    sc_queue_word(SC_REG_OP_ABSORB, value << 8 * (sizeof value - size), size);
}

static inline void absorb(sc_span bytes) {
    sc_queue_bytes(SC_REG_OP_ABSORB, bytes.data, bytes.size);
}

/* b_0 and then each block of the output: they all end with the label. `link` is b_0 xor the last
 * block, and `first` is b_0. */
static inline sc_status chain(sc_word *out, size_t left, uint32_t algorithm, size_t words,
                              const sc_span label[2], size_t total, uint32_t first[],
                              uint32_t link[]) {
    const volatile uint32_t *digest = sc_register(SC_REG_DIGEST);
    for (uint32_t index = 1;; index++) {
        absorb(label[0]);
        absorb(label[1]);
        absorb_number(label[0].size + label[1].size, 1);
        sc_queue(SC_REG_OP_FINISH | SC_SIGNAL);
        const sc_status status = sc_queue_wait(total);
        if (status != SC_OK) {
            return status;
        }

        if (index == 1) {
#pragma GCC unroll 8
            for (size_t i = 0; i < SHA256_WORDS; i++) {
                first[i] = digest[i];
            }
        } else if (left > words * sizeof *out) {
            for (size_t i = 0; i < words; i++) {
                link[i] = first[i] ^ (*out++ = digest[i]);
            }
            left -= words * sizeof *out;
        } else {
            for (; left >= sizeof *out; left -= sizeof *out) {
                *out++ = *digest++;
            }
            for (size_t i = 0; i < left; i++) {
                ((uint8_t *)out)[i] = (uint8_t)(*digest >> 8 * i);
            }
            return SC_OK;
        }
        sc_queue(algorithm);
        absorb((sc_span){index == 1 ? first : link, words * sizeof *out});
        absorb_number(index, 1);
    }
}

/* The core starts on the zeros at once, and works while the rest is checked and queued. */
static __attribute__((noinline)) sc_status expand(void *out, size_t size, const sc_span label[2],
                                                  const sc_span fields[], size_t count,
                                                  uint32_t algorithm, bool with_lengths) {
    sc_queue(algorithm);
    sc_queue_word(SC_REG_OP_ABSORB, 0, BLOCK_SIZE);
    const size_t words = algorithm == SC_REG_OP_SHA1 ? SHA1_WORDS : SHA256_WORDS;
    if (count > SC_MAX_FIELDS || size > MAX_BLOCKS * words * sizeof(sc_word) ||
        label[0].size > MAX_LABEL || label[1].size > MAX_LABEL - label[0].size) {
        return sc_queue_end(SC_BAD_LENGTH);
    }
    size_t total = 0;
    for (const sc_span *field = fields; field != fields + count; field++) {
        if (!sc_add_size(&total, field->size)) {
            return sc_queue_end(SC_BAD_LENGTH);
        }
        if (with_lengths) {
            absorb_number(field->size, 4);
        }
        absorb(*field);
    }
    absorb_number(size << 8, 3);

    uint32_t secrets[2][SHA256_WORDS];
    const sc_status status =
        sc_queue_end(chain(out, size, algorithm, words, label, total, secrets[0], secrets[1]));
    sc_wipe(secrets, sizeof secrets);
    if (status != SC_OK) {
        sc_wipe(out, size);
    }
    return status;
}

sc_status sc_sha1_expand(void *out, size_t size, const sc_span label[2], const sc_span fields[],
                         size_t count) {
    return expand(out, size, label, fields, count, SC_REG_OP_SHA1, true);
}

sc_status sc_sha256_expand(void *out, size_t size, const sc_span label[2], const sc_span fields[],
                           size_t count) {
    return expand(out, size, label, fields, count, SC_REG_OP_SHA256, true);
}

sc_status sc_sha256_xmd(void *out, size_t size, sc_span label, sc_span message) {
    const sc_span parts[] = {label, {label.data, 0}};
    return expand(out, size, parts, &message, 1, SC_REG_OP_SHA256, false);
}
