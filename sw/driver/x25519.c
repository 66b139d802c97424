/* RFC 7748's X25519. */
#include <string.h>

#include "x25519_microcode.h"

const sc_order sc_x25519_order = SC_ORDER(x25519, 32, true);

sc_status sc_x25519_load(void) {
    return sc_engine_load(&sc_x25519_microcode);
}

sc_status sc_x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]) {
    SC_ENCODED(32) k, u;
    memcpy(&k, scalar, sizeof k);
    k.bytes[0] &= 0xf8;
    k.bytes[31] = (k.bytes[31] & 0x7f) | 0x40;

    sc_status status;
    if (point) {
        memcpy(&u, point, sizeof u);
        u.bytes[31] &= 0x7f;
        status = sc_engine_call_two(&sc_x25519_multiply_kernel, &k, &u, sizeof u, &k);
    } else {
        status = sc_engine_call(&sc_x25519_multiply_base_kernel, &k, &k);
    }
    status = sc_accept(status, out, k.bytes, sizeof k);
    sc_wipe(&k, sizeof k);
    return status;
}
