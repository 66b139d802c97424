#include "queue.h"

/* Several times what triple DES, the slowest, needs from slow memory. */
#define MAX_CYCLES(size) ((1u << 21) + 64 * (uint32_t)(size))

#if SC_MAX_SIZE > SC_REG_COMMAND_SIZE >> SC_REG_COMMAND_SIZE_SHIFT
#error "SC_MAX_SIZE does not fit a command"
#endif

sc_status sc_queue_wait(size_t size) {
    const uint32_t status = sc_wait(SC_REG_STATUS, MAX_CYCLES(size));
    sc_barrier();
    if (status == SC_REG_STATUS_DONE) {
        return SC_OK;
    }
    if (status == 0) {
        return SC_TIMEOUT;
    }
    return status & SC_REG_STATUS_BUS_ERROR ? SC_BUS_ERROR : SC_REFUSED;
}

sc_status sc_queue_finish(void *out, size_t size) {
    const sc_status status = sc_queue_wait(size);
    *sc_register(SC_REG_WIPE) = 0;
    sc_port_invalidate(out, size);
    if (status != SC_OK) {
        sc_wipe(out, size);
    }
    return status;
}
