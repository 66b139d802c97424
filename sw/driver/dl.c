/* The built-in group modulo a prime. */
#include <string.h>

#include "dsa.h"
#include "modexp_microcode.h"
#include "modular.h"
#include "support.h"

#define NUMBER(pointer) ((sc_span){pointer, sizeof *(pointer)})

static const sc_dl_scalar q = {SC_MODEXP_DL_ORDER};

const sc_order sc_dl_order = SC_ORDER(modexp, 32, false);

sc_status sc_dl_load(void) {
    return sc_modexp_load();
}

sc_status sc_dl_decode(sc_dl_element *out, const uint8_t in[256]) {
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

/* DSA's f takes an element modulo q. */
static sc_status commit(void *r, const sc_dsa *dsa, const void *a, const void *b, const void *y) {
    (void)dsa;
    static const uint8_t one = 1;
    sc_dl_element power;
    WIPE_ON_RETURN(power);
    TRY(y ? sc_dl_pow_double(&power, a, NULL, b, y) : sc_dl_pow(&power, a, NULL));
    return sc_modexp(r, NUMBER(&power), NUMBER(&one), NUMBER(&q));
}

const sc_dsa sc_dl_dsa = {&sc_dl_order, &sc_modexp_dsa_factors_kernel, commit};
