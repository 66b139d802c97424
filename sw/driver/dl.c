/* The built-in group modulo a prime. */
#include <string.h>

#include "modexp_microcode.h"
#include "modular.h"

#define NUMBER(pointer) ((sc_span){pointer, sizeof *(pointer)})

const sc_order sc_dl_order = SC_ORDER(modexp, 32, false);

sc_status sc_dl_load(void) {
    return sc_modexp_load();
}

sc_status sc_dl_decode(sc_dl_element *out, const uint8_t in[256]) {
    static const sc_dl_scalar q = {SC_MODEXP_DL_ORDER};
    if (memcmp(in, &sc_dl_modulus, sizeof *out) >= 0) {
        return SC_NOT_CANONICAL;
    }
    bool in_group = false;
    const sc_power power = {{in, sizeof *out}, NUMBER(&q)};
    const sc_status status = sc_power_is_one(&in_group, &power, NUMBER(&sc_dl_modulus));
    return sc_accept(status == SC_OK && !in_group ? SC_NOT_IN_GROUP : status, out, in, sizeof *out);
}

sc_status sc_dl_pow(sc_dl_element *out, const sc_dl_scalar *k, const sc_dl_element *y) {
    return sc_modexp(out->bytes, NUMBER(y ? y : &sc_dl_generator), NUMBER(k),
                     NUMBER(&sc_dl_modulus));
}

sc_status sc_dl_pow_double(sc_dl_element *out, const sc_dl_scalar *a, const sc_dl_element *y,
                           const sc_dl_scalar *b, const sc_dl_element *z) {
    const sc_power powers[] = {{NUMBER(y ? y : &sc_dl_generator), NUMBER(a)},
                               {NUMBER(z), NUMBER(b)}};
    return sc_modexp_double(out->bytes, powers, NUMBER(&sc_dl_modulus));
}
