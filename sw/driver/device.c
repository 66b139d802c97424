/* Starting the device, waiting for it and wiping it. */
#include "device.h"

#include "random.h"

sc_status (*sc_zeroize_engine)(void);

static void (*sleep_until_interrupt)(void);

sc_status sc_init(void (*sleep)(void)) {
    if (*sc_register(SC_REG_ID) != SC_REG_ID_VALUE) {
        return SC_WRONG_HARDWARE;
    }
    sleep_until_interrupt = sleep;
    *sc_register(SC_REG_WIPE) = 0;
    return SC_OK;
}

sc_status sc_zeroize(void) {
    *sc_register(SC_REG_WIPE) = 0;
    sc_wipe(&sc_drbg, sizeof sc_drbg);
    return sc_zeroize_engine ? sc_zeroize_engine() : SC_OK;
}

sc_counters sc_read_counters(void) {
    return (sc_counters){
        .products = *sc_register(SC_REG_COUNT_PRODUCTS),
        .engine = *sc_register(SC_REG_COUNT_ENGINE),
        .symmetric = *sc_register(SC_REG_COUNT_SYMMETRIC),
        .bus = *sc_register(SC_REG_COUNT_BUS),
    };
}

uint32_t sc_wait(uint32_t status_offset, uint32_t max_cycles) {
    const uint32_t start = sc_port_cycles();
    for (;;) {
        /* The clock is read first, so that an interruption here is not taken for a timeout. */
        const bool late = sc_port_cycles() - start > max_cycles;
        const uint32_t status = *sc_register(status_offset);
        if (status & SC_REG_STATUS_DONE) {
            return status;
        }
        if (late) {
            return 0;
        }
        if (sleep_until_interrupt) {
            sleep_until_interrupt();
        }
    }
}
