#include "queue.h"

#include <string.h>

/* Several times what triple DES, the slowest, needs from slow memory. */
#define MAX_CYCLES(size) ((1u << 21) + 64 * (uint32_t)(size))

#if SC_MAX_SIZE > SC_REG_COMMAND_SIZE >> SC_REG_COMMAND_SIZE_SHIFT
#error "SC_MAX_SIZE does not fit a command"
#endif

static __attribute__((noinline)) sc_status failure(uint32_t status) {
    if (status == 0) {
        return SC_TIMEOUT;
    }
    if (status & SC_REG_STATUS_BUS_ERROR) {
        return SC_BUS_ERROR;
    }
    for (int core = 0; core <= SC_NO_GCM - SC_NO_ENGINE; core++) {
        if (status >> (SC_REG_STATUS_MISSING_SHIFT + core) & 1) {
            return (sc_status)(SC_NO_ENGINE + core);
        }
    }
    return SC_REFUSED;
}

sc_status sc_queue_wait(size_t size) {
    const uint32_t status = sc_wait(SC_REG_STATUS, MAX_CYCLES(size));
    sc_barrier();
    return status == SC_REG_STATUS_DONE ? SC_OK : failure(status);
}

sc_status sc_queue_deliver(void *out, size_t size, sc_status status) {
    sc_port_invalidate(out, size);
    /* A missing core is refused before any output, and `out` may be the caller's only input. */
    if (status != SC_OK && (status < SC_NO_ENGINE || status > SC_NO_GCM)) {
        sc_wipe(out, size);
    }
    return status;
}

sc_status sc_queue_finish(void *out, size_t size, size_t total) {
    return sc_queue_deliver(out, size, sc_queue_end(sc_queue_wait(total)));
}

sc_status sc_queue_text(uint32_t command, void *out, const void *in, size_t size, size_t total) {
    /* The cores work forwards, so an output that starts inside the input would overtake it. */
    if (!(command & SC_REG_COMMAND_IMMEDIATE) && out != in &&
        (uintptr_t)out - (uintptr_t)in < size) {
        sc_queue_word(SC_REG_OP_TARGET | SC_SIGNAL, 0, sizeof(uint32_t));
        const sc_status status = sc_queue_wait(total); /* other inputs may lie in `out` too */
        if (status != SC_OK) {
            return status;
        }
        in = memmove(out, in, size);
    }
    sc_queue_target(out);
    sc_queue_bytes(command, in, size);
    return SC_OK;
}

sc_status sc_queue_crypt(uint32_t command, void *out, const void *in, size_t size) {
    const sc_status status = sc_queue_text(command | SC_SIGNAL, out, in, size, 0);
    return status == SC_OK ? sc_queue_finish(out, size, size) : sc_queue_end(status);
}
