/* Starting the device, waiting for it and wiping it. */
#include "device.h"

#include "random.h"

#if SC_CORE_ENGINE != SC_REG_FEATURES_ENGINE || SC_CORE_SHA != SC_REG_FEATURES_SHA ||              \
    SC_CORE_KECCAK != SC_REG_FEATURES_KECCAK || SC_CORE_AES != SC_REG_FEATURES_AES ||              \
    SC_CORE_TDES != SC_REG_FEATURES_TDES || SC_CORE_GCM != SC_REG_FEATURES_GCM
#error "the cores' bits are not those of FEATURES"
#endif

const struct sc_microcode *sc_resident;

static void (*sleep_until_interrupt)(void);

sc_status sc_init(void (*sleep)(void)) {
    if (*sc_register(SC_REG_ID) != SC_REG_ID_VALUE) {
        return SC_WRONG_HARDWARE;
    }
    sleep_until_interrupt = sleep;
    *sc_register(SC_REG_WIPE) = 0;
    sc_engine_stop();
    return SC_OK;
}

uint32_t sc_cores(void) {
    return *sc_register(SC_REG_FEATURES);
}

sc_status sc_zeroize(void) {
    *sc_register(SC_REG_WIPE) = 0;
    sc_engine_stop();
    sc_wipe(&sc_drbg, sizeof sc_drbg);
    return sc_engine_settle();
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

void sc_engine_stop(void) {
    sc_resident = NULL;
    *sc_register(SC_REG_ENGINE_WIPE) = 0;
}

sc_status sc_engine_settle(void) {
    const uint32_t start = sc_port_cycles();
    for (bool late = false; !late;) {
        late = sc_port_cycles() - start > sc_engine_patience(0);
        if (!(*sc_register(SC_REG_ENGINE_STATUS) & SC_REG_ENGINE_STATUS_BUSY)) {
            return SC_OK;
        }
    }
    return SC_TIMEOUT;
}
