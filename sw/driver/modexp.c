/* Powers modulo any odd number. */
#include <string.h>

#include "modular.h"

static sc_status release(uint8_t *out, size_t size, sc_span number) {
    memset(out, 0, size - number.size);
    memcpy(out + size - number.size, number.data, number.size);
    return SC_OK;
}

static sc_status finish(sc_modular *m, uint8_t *out, size_t size) {
    sc_residue buffer;
    WIPE_ON_RETURN(buffer);
    const sc_span result = sc_modular_result(m, &buffer);
    TRY(sc_modular_end(m));
    return release(out, size, result);
}

sc_status sc_modexp(uint8_t *out, sc_span base, sc_span exponent, sc_span modulus) {
    sc_modular m = sc_modular_begin(modulus);
    sc_modular_enter(&m, base);
    sc_modular_raise(&m, exponent);
    return finish(&m, out, modulus.size);
}

sc_status sc_modexp_double(uint8_t *out, const sc_power powers[2], sc_span modulus) {
    sc_modular m = sc_modular_begin(modulus);
    sc_modular_enter(&m, powers[0].base);
    sc_modular_raise_both(&m, powers[0].exponent, &powers[1]);
    return finish(&m, out, modulus.size);
}

/* ---- By the Chinese remainder theorem ---- */

typedef struct {
    sc_residue buffer;
    sc_span number;
} part;

static sc_status half(part *out, sc_span base, sc_span exponent, sc_span prime) {
    sc_modular m = sc_modular_begin(prime);
    sc_modular_enter(&m, base);
    sc_modular_raise(&m, exponent);
    out->number = sc_modular_result(&m, &out->buffer);
    return sc_modular_end(&m);
}

/* Garner's formula, and then the check, since a root with one wrong half gives away the factors. */
static sc_status combine(part *root, sc_span mod_p, sc_span mod_q, sc_span base,
                         const sc_crt_key *key) {
    sc_modular m = sc_modular_begin(key->n);
    sc_modular_enter(&m, mod_p);
    sc_modular_subtract_from(&m, mod_q);
    sc_modular_multiply(&m, key->q);
    sc_modular_multiply(&m, key->q_inverse);
    sc_modular_subtract_from(&m, mod_q);
    root->number = sc_modular_result(&m, &root->buffer);

    sc_modular_enter(&m, root->number); /* the very bytes that will be released */
    sc_modular_raise(&m, key->e);
    sc_modular_subtract_from(&m, base);
    const bool is_root = sc_modular_is_zero(&m);
    TRY(sc_modular_end(&m));
    return is_root ? SC_OK : SC_DAMAGED_KEY;
}

sc_status sc_modexp_crt(uint8_t *out, sc_span base, const sc_crt_key *key) {
    struct {
        part mod_p, mod_q, root;
    } secret;
    WIPE_ON_RETURN(secret);
    TRY(half(&secret.mod_p, base, key->dp, key->p));
    TRY(half(&secret.mod_q, base, key->dq, key->q));
    TRY(combine(&secret.root, secret.mod_p.number, secret.mod_q.number, base, key));
    return release(out, key->n.size, secret.root.number);
}
