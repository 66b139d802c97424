/* Private to the driver: the command queue of the hash and cipher cores.
 *
 * A `command` is one of the SC_REG_OP_ values, with SC_SIGNAL added if it is to be waited for. */
#ifndef SEALCORE_QUEUE_H
#define SEALCORE_QUEUE_H

#include "device.h"

#define SC_SIGNAL SC_REG_COMMAND_SIGNAL

/* A command with no bytes. */
static inline void sc_queue(uint32_t command) {
    *sc_register(SC_REG_COMMAND) = command;
}

/* A command on `size` bytes of memory, which must stay as they are until it is done. */
static inline void sc_queue_bytes(uint32_t command, const void *data, size_t size) {
    sc_barrier();
    *sc_register(SC_REG_ADDRESS) = (uint32_t)(uintptr_t)data;
    sc_queue(command | (uint32_t)size << SC_REG_COMMAND_SIZE_SHIFT);
}

/* A command on `size` bytes made by repeating `word`. */
static inline void sc_queue_word(uint32_t command, uint32_t word, size_t size) {
    *sc_register(SC_REG_ADDRESS) = word;
    sc_queue(command | SC_REG_COMMAND_IMMEDIATE | (uint32_t)size << SC_REG_COMMAND_SIZE_SHIFT);
}

/* Says where the ciphers write next. */
static inline void sc_queue_target(void *out) {
    sc_queue_word(SC_REG_OP_TARGET, (uint32_t)(uintptr_t)out, sizeof(uint32_t));
}

/* Waits for a signalled command, and those before it, to get through about `size` bytes. */
sc_status sc_queue_wait(size_t size);

/* Wipes the cores, and passes `status` on. */
static inline sc_status sc_queue_end(sc_status status) {
    *sc_register(SC_REG_WIPE) = 0;
    return status;
}

/* Shows the CPU what the cores wrote to `out`, or wipes that if `status` is a failure. */
sc_status sc_queue_deliver(void *out, size_t size, sc_status status);

/* Waits for `total` bytes, wipes the cores, and delivers their output. */
sc_status sc_queue_finish(void *out, size_t size, size_t total);

/* Adds to the bytes that one call works on, unless they would pass the limit. */
static inline bool sc_add_size(size_t *total, size_t size) {
    if (size > SC_MAX_SIZE - *total) {
        return false;
    }
    *total += size;
    return true;
}

/* Queues `command` on each piece, and lets the queue run dry after every `batch` of them. */
static inline sc_status sc_queue_pieces(uint32_t command, const sc_span pieces[], size_t count,
                                        size_t batch, size_t *total) {
    for (;;) {
        const size_t part = count < batch ? count : batch;
        const sc_span *const end = pieces + part;
        for (; pieces != end && sc_add_size(total, pieces->size); pieces++) {
            sc_queue_bytes(command, pieces->data, pieces->size);
        }
        count -= part;
        if (pieces == end && count == 0) {
            return SC_OK;
        }
        sc_queue(command | SC_SIGNAL);
        const sc_status status = sc_queue_wait(*total);
        if (pieces != end || status != SC_OK) {
            return pieces != end ? SC_BAD_LENGTH : status;
        }
    }
}

/* Queues a command that turns `in` into `out`. Some overlaps make it
 * wait first, for the `total` bytes before it. */
sc_status sc_queue_text(uint32_t command, void *out, const void *in, size_t size, size_t total);

/* The same for the last command of a call, which it finishes. */
sc_status sc_queue_crypt(uint32_t command, void *out, const void *in, size_t size);

static inline bool sc_is_aes_key_size(size_t size) {
    return size == 16 || size == 24 || size == 32;
}

#endif
