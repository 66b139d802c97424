#include <generated/csr.h>

#include "commands.h"
#include "key_cache.h"
#include "runtime.h"

sc_status serve_info(info_reply *reply, const info_request *request) {
    (void)request;
    *(uint32_t *)output(&reply->engine_mhz, sizeof(uint32_t)) = frequency_engine_mhz_read();
    *(uint32_t *)output(&reply->cpu_mhz, sizeof(uint32_t)) = frequency_cpu_mhz_read();
    *(uint32_t *)output(&reply->cores, sizeof(uint32_t)) = sc_cores();
    return SC_OK;
}

static sc_status zeroize(void) {
    forget_keys();
    const sc_status wiped = sc_zeroize();
    const sc_status status = wiped == SC_OK ? seed_from_entropy() : wiped;
    wipe_caches();
    return status;
}

sc_status serve_zeroize(zeroize_reply *reply, const zeroize_request *request) {
    (void)reply, (void)request;
    return TIMED(zeroize());
}
