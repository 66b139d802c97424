/* The calculator's steps. Each size of modulus has its own kernels. */
#include "modular.h"

#include <string.h>

#include "modexp_microcode.h"

/* Each takes a digit of every exponent: a short one of 4 bytes, or a long one. */
typedef struct {
    const sc_kernel *by_short, *by_long;
} raisers;

typedef struct size_class {
    const sc_kernel *begin, *enter, *append, *multiply, *subtract, *square, *result, *end, *sieve;
    const sc_kernel *tabulate, *tabulate_other;
    raisers raise, raise_both;
} size_class;

#define KERNEL(name, bits) &sc_modexp_##name##_##bits##_kernel
#define RAISERS(name, bits) {KERNEL(name##_short, bits), KERNEL(name##_long, bits)}
#define SIZE_CLASS(bits)                                                                           \
    {KERNEL(begin, bits),          KERNEL(enter, bits),                                            \
     KERNEL(append, bits),         KERNEL(multiply, bits),                                         \
     KERNEL(subtract, bits),       KERNEL(square, bits),                                           \
     KERNEL(result, bits),         KERNEL(end, bits),                                              \
     KERNEL(sieve, bits),          KERNEL(tabulate, bits),                                         \
     KERNEL(tabulate_other, bits), RAISERS(raise, bits),                                           \
     RAISERS(raise_both, bits)}

static const size_class classes[] = {SIZE_CLASS(1024), SIZE_CLASS(2048), SIZE_CLASS(3072),
                                     SIZE_CLASS(4096)};

static const size_class *class_for(size_t size) {
    const size_class *kernels = classes;
    while (kernels->begin->input_size < size) {
        kernels++;
    }
    return kernels;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* ---- Numbers go in as digits in base 256^width. Digit 0 is the least significant. ---- */

static size_t count_digits(sc_span number, size_t width) {
    return (number.size + width - 1) / width;
}

static void push_digit(sc_span number, size_t width, size_t digit) {
    const size_t end = number.size - least(number.size, digit * width);
    const size_t size = least(end, width), odd = size % 4;
    const uint8_t *start = (const uint8_t *)number.data + end - size;
    SC_ENCODED(4) word = {{0}};
    for (size_t padding = width - size; padding >= sizeof word; padding -= sizeof word) {
        sc_engine_push(&word, sizeof word);
    }
    if (odd) {
        memcpy(word.bytes + sizeof word - odd, start, odd);
        sc_engine_push(&word, sizeof word);
        sc_wipe(&word, sizeof word);
    }
    sc_engine_push(start + odd, size - odd);
}

/* Runs a kernel whose input is the same digit of each of `count` numbers. */
static void run_on(sc_modular *m, const sc_kernel *kernel, const sc_span numbers[], size_t count,
                   size_t digit) {
    if (m->status == SC_OK) {
        for (size_t i = 0; i < count; i++) {
            push_digit(numbers[i], kernel->input_size / count, digit);
        }
        m->status = sc_engine_run(kernel, NULL);
    }
}

static void run(sc_modular *m, const sc_kernel *kernel) {
    run_on(m, kernel, NULL, 0, 0);
}

/* ---- The calculator ---- */

sc_status sc_modexp_load(void) {
    return sc_engine_load(&sc_modexp_microcode);
}

/* Drops only those leading zeros that no kernel has room for: time must not tell of others. */
static sc_span trimmed(sc_span modulus) {
    const uint8_t *bytes = modulus.data;
    for (; modulus.size > SC_MAX_MODULUS_SIZE && *bytes == 0; modulus.size--) {
        bytes++;
    }
    return (sc_span){bytes, modulus.size};
}

sc_status sc_modulus_check(sc_span modulus) {
    if (trimmed(modulus).size > SC_MAX_MODULUS_SIZE) {
        return SC_LARGE_MODULUS;
    }
    const uint8_t *bytes = modulus.data;
    return modulus.size && bytes[modulus.size - 1] % 2 ? SC_OK : SC_EVEN_MODULUS;
}

sc_modular sc_modular_begin(sc_span modulus) {
    sc_modular m = {classes, trimmed(modulus), sc_modulus_check(modulus)};
    if (m.status == SC_OK) {
        m.kernels = class_for(m.modulus.size);
        m.status = sc_modexp_load();
    }
    run_on(&m, m.kernels->begin, &m.modulus, 1, 0);
    return m;
}

sc_modular sc_modular_begin_dl(void) {
    sc_modular m = {class_for(sizeof sc_dl_modulus), SC_FIELD(sc_dl_modulus), sc_modexp_load()};
    run(&m, KERNEL(begin_dl, 2048));
    return m;
}

sc_status sc_modular_end(sc_modular *m) {
    run(m, m->kernels->end);
    return m->status;
}

void sc_modular_enter(sc_modular *m, sc_span number) {
    size_t digit = number.size ? count_digits(number, m->kernels->enter->input_size) - 1 : 0;
    run_on(m, m->kernels->enter, &number, 1, digit);
    while (digit--) {
        run_on(m, m->kernels->append, &number, 1, digit);
    }
}

void sc_modular_multiply(sc_modular *m, sc_span number) {
    sc_modular_enter(m, number);
    run(m, m->kernels->multiply);
}

void sc_modular_subtract_from(sc_modular *m, sc_span number) {
    sc_modular_enter(m, number);
    run(m, m->kernels->subtract);
}

void sc_modular_square(sc_modular *m) {
    run(m, m->kernels->square);
}

static void raise_to(sc_modular *m, raisers raise, const sc_span exponents[], size_t count) {
    const size_t ratio = raise.by_long->input_size / raise.by_short->input_size;
    const sc_span longest = exponents[exponents->size < exponents[count - 1].size];
    size_t digit = count_digits(longest, sizeof(uint32_t));
    while (digit % ratio) {
        run_on(m, raise.by_short, exponents, count, --digit);
    }
    for (digit /= ratio; digit--;) {
        run_on(m, raise.by_long, exponents, count, digit);
    }
}

void sc_modular_raise(sc_modular *m, sc_span exponent) {
    run(m, m->kernels->tabulate);
    raise_to(m, m->kernels->raise, &exponent, 1);
}

void sc_modular_raise_both(sc_modular *m, sc_span exponent, const sc_power *other) {
    run(m, m->kernels->tabulate);
    sc_modular_enter(m, other->base);
    run(m, m->kernels->tabulate_other);
    raise_to(m, m->kernels->raise_both, SC_FIELDS(exponent, other->exponent));
}

sc_span sc_modular_result(sc_modular *m, void *buffer) {
    if (m->status == SC_OK) {
        m->status = sc_engine_run(m->kernels->result, buffer);
    }
    const size_t size = m->status == SC_OK ? m->modulus.size : 0;
    return (sc_span){(uint8_t *)buffer + m->kernels->result->output_size - size, size};
}

bool sc_modular_is_zero(sc_modular *m) {
    sc_residue total;
    (void)sc_modular_result(m, &total);
    const size_t size = m->kernels->result->output_size;
    const bool is_zero = m->status == SC_OK && sc_words_are_zero(total.words, size);
    sc_wipe(&total, size);
    return is_zero;
}

sc_status sc_sieve(bool *survives, sc_span number) {
    const sc_kernel *sieve = class_for(number.size)->sieve;
    SC_ENCODED(4) power;
    TRY(sc_modexp_load());
    push_digit(number, sieve->input_size, 0);
    TRY(sc_engine_run(sieve, &power));
    *survives = load_be32(power.bytes) == 1;
    return SC_OK;
}
