#include "harness.h"
#include "runtime.h"
#include "sealcore_port.h"

sc_status seed_from_entropy(void) {
    uint8_t seed[SC_SEED_SIZE];
    if (harness_call(HARNESS_SEED, seed, sizeof seed, 0)) { /* never on a board */
        sc_port_invalidate(seed, sizeof seed);
        const sc_status status = sc_random_seed(seed);
        sc_wipe(seed, sizeof seed);
        return status;
    }
    return sc_random_seed_from_noise();
}
