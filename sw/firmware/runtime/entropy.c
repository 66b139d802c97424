#include <generated/csr.h>

#include "runtime.h"

#ifdef CSR_HARNESS_BASE
#include "harness.h"
#include "sealcore_port.h"
#endif

sc_status seed_from_entropy(void) {
#ifdef CSR_HARNESS_BASE /* only a simulation can be given a seed */
    uint8_t seed[SC_SEED_SIZE];
    if (harness_call(HARNESS_SEED, seed, sizeof seed, 0)) {
        sc_port_invalidate(seed, sizeof seed);
        const sc_status status = sc_random_seed(seed);
        sc_wipe(seed, sizeof seed);
        return status;
    }
#endif
    return sc_random_seed_from_noise();
}
