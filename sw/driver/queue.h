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

/* Waits likewise, then wipes the cores. `out` is where they wrote: it is wiped if they failed. */
sc_status sc_queue_finish(void *out, size_t size);

#endif
