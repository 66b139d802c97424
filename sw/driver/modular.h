/* Private to the driver: a calculator in the engine, modulo a number that is given at run time.
 *
 * It holds a total, and the total before that. Numbers are big-endian and may have any length.
 * After a failure its calls do nothing, and `sc_modular_end` reports the failure. */
#ifndef SEALCORE_MODULAR_H
#define SEALCORE_MODULAR_H

#include "engine.h"
#include "support.h"

typedef struct {
    const struct size_class *kernels;
    sc_span modulus; /* of at most SC_MAX_MODULUS_SIZE bytes */
    sc_status status;
} sc_modular;

typedef SC_ENCODED(SC_MAX_MODULUS_SIZE) sc_residue;

sc_modular sc_modular_begin(sc_span modulus);
sc_modular sc_modular_begin_dl(void); /* quicker, for the built-in group */
/* Wipes the engine. */
sc_status sc_modular_end(sc_modular *m);

/* Makes `number` the total. */
void sc_modular_enter(sc_modular *m, sc_span number);
/* total = number * total, total = number - total, and total = total^2. */
void sc_modular_multiply(sc_modular *m, sc_span number);
void sc_modular_subtract_from(sc_modular *m, sc_span number);
void sc_modular_square(sc_modular *m);

/* total = total^exponent, and total = total^exponent * other.base^other.exponent. */
void sc_modular_raise(sc_modular *m, sc_span exponent);
void sc_modular_raise_both(sc_modular *m, sc_span exponent, const sc_power *other);

/* The least residue of the total, as long as the modulus, somewhere in `buffer`. That is an
 * `sc_residue`, or in the built-in group an element. */
sc_span sc_modular_result(sc_modular *m, void *buffer);
bool sc_modular_is_zero(sc_modular *m);

/* A calculation of its own, on at most SC_MAX_MODULUS_SIZE bytes. Every prime above 2^12 survives,
 * and four in five other odd numbers do not. */
sc_status sc_sieve(bool *survives, sc_span number);

#endif
