/* Reads the noise source. */
#include "device.h"

/* The first word comes after the start-up test. */
#define MAX_CYCLES (2 * SC_REG_NOISE_WINDOW * SC_REG_NOISE_SAMPLE_CYCLES)

sc_status sc_noise_read(uint32_t out[], size_t count) {
    uint32_t status = SC_REG_NOISE_STATUS_READY;
    *sc_register(SC_REG_NOISE_CONTROL) = SC_REG_NOISE_CONTROL_RUN;
    for (size_t i = 0; i < count && status == SC_REG_NOISE_STATUS_READY; i++) {
        const uint32_t start = sc_port_cycles();
        bool late;
        do {
            late = sc_port_cycles() - start > MAX_CYCLES;
            status = *sc_register(SC_REG_NOISE_STATUS);
        } while (status == 0 && !late);
        out[i] = *sc_register(SC_REG_NOISE);
    }
    /* A test may have failed between the last two reads. */
    status |= *sc_register(SC_REG_NOISE_STATUS) & ~SC_REG_NOISE_STATUS_READY;
    *sc_register(SC_REG_NOISE_CONTROL) = 0;
    if (status != SC_REG_NOISE_STATUS_READY) {
        sc_wipe(out, count * sizeof *out);
        return SC_NOISE_FAILED;
    }
    return SC_OK;
}
