/* The built-in group modulo a prime. */
#include <string.h>

#include "dsa.h"
#include "modexp_microcode.h"
#include "modular.h"

static const sc_dl_scalar q = {SC_MODEXP_DL_ORDER};

const sc_order sc_dl_order = SC_ORDER(modexp, 32, false);

sc_status sc_dl_load(void) {
    return sc_modexp_load();
}

sc_status sc_dl_decode(sc_dl_element *out, const uint8_t in[256]) {
    REQUIRE(memcmp(in, &sc_dl_modulus, sizeof *out) < 0, SC_NOT_CANONICAL);
    sc_modular m = sc_modular_begin_dl();
    sc_modular_enter(&m, (sc_span){in, sizeof *out});
    sc_modular_raise(&m, SC_FIELD(q));
    sc_modular_subtract_from(&m, (sc_span){"\1", 1});
    const bool is_one = sc_modular_is_zero(&m);
    TRY(sc_modular_end(&m));
    return sc_accept(is_one ? SC_OK : SC_NOT_IN_GROUP, out, in, sizeof *out);
}

static sc_modular begin_with(const sc_dl_element *y) {
    sc_modular m = sc_modular_begin_dl();
    sc_modular_enter(&m, y ? SC_FIELD(*y) : SC_FIELD(sc_dl_generator));
    return m;
}

sc_status sc_dl_pow(sc_dl_element *out, const sc_dl_scalar *k, const sc_dl_element *y) {
    sc_modular m = begin_with(y);
    sc_modular_raise(&m, SC_FIELD(*k));
    (void)sc_modular_result(&m, out);
    return sc_modular_end(&m);
}

sc_status sc_dl_pow_double(sc_dl_element *out, const sc_dl_scalar *a, const sc_dl_element *y,
                           const sc_dl_scalar *b, const sc_dl_element *z) {
    sc_modular m = begin_with(y);
    sc_modular_raise_both(&m, SC_FIELD(*a), &(sc_power){SC_FIELD(*z), SC_FIELD(*b)});
    (void)sc_modular_result(&m, out);
    return sc_modular_end(&m);
}

/* DSA's f takes an element modulo q. */
static sc_status commit(void *r, const sc_dsa *dsa, const void *a, const void *b, const void *y) {
    (void)dsa;
    static const uint8_t one = 1;
    sc_dl_element power;
    WIPE_ON_RETURN(power);
    TRY(y ? sc_dl_pow_double(&power, a, NULL, b, y) : sc_dl_pow(&power, a, NULL));
    return sc_modexp(r, SC_FIELD(power), SC_FIELD(one), SC_FIELD(q));
}

const sc_dsa sc_dl_dsa = {&sc_dl_order, &sc_modexp_dsa_factors_kernel, commit};
