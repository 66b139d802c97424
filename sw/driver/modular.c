/* The calculator's steps. Each size of modulus has its own kernels. */
#include "modular.h"

#include <string.h>

#include "modexp_microcode.h"

typedef struct size_class {
    const sc_kernel *begin, *enter, *append, *multiply, *subtract, *square;
    const sc_kernel *tabulate, *tabulate_other, *raise, *raise_both, *result, *end;
} size_class;

#define KERNEL(name, bits) &sc_modexp_##name##_##bits##_kernel
#define SIZE_CLASS(bits)                                                                           \
    {KERNEL(begin, bits),      KERNEL(enter, bits),          KERNEL(append, bits),                 \
     KERNEL(multiply, bits),   KERNEL(subtract, bits),       KERNEL(square, bits),                 \
     KERNEL(tabulate, bits),   KERNEL(tabulate_other, bits), KERNEL(raise, bits),                  \
     KERNEL(raise_both, bits), KERNEL(result, bits),         KERNEL(end, bits)}

static const size_class classes[] = {SIZE_CLASS(1024), SIZE_CLASS(2048), SIZE_CLASS(3072),
                                     SIZE_CLASS(4096)};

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
        while (m.kernels->begin->input_size < m.modulus.size) {
            m.kernels++;
        }
        m.status = sc_modexp_load();
    }
    run_on(&m, m.kernels->begin, &m.modulus, 1, 0);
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

void sc_modular_raise(sc_modular *m, sc_span exponent) {
    run(m, m->kernels->tabulate);
    for (size_t digit = count_digits(exponent, sizeof(uint32_t)); digit--;) {
        run_on(m, m->kernels->raise, &exponent, 1, digit);
    }
}

void sc_modular_raise_both(sc_modular *m, sc_span exponent, const sc_power *other) {
    run(m, m->kernels->tabulate);
    sc_modular_enter(m, other->base);
    run(m, m->kernels->tabulate_other);
    const sc_span exponents[] = {exponent, other->exponent};
    const sc_span longer = exponents[exponent.size < other->exponent.size];
    for (size_t digit = count_digits(longer, sizeof(uint32_t)); digit--;) {
        run_on(m, m->kernels->raise_both, exponents, 2, digit);
    }
}

sc_span sc_modular_result(sc_modular *m, sc_residue *buffer) {
    if (m->status == SC_OK) {
        m->status = sc_engine_run(m->kernels->result, buffer);
    }
    const size_t size = m->status == SC_OK ? m->modulus.size : 0;
    return (sc_span){buffer->bytes + m->kernels->result->output_size - size, size};
}

bool sc_modular_is_zero(sc_modular *m) {
    sc_residue total;
    (void)sc_modular_result(m, &total);
    const size_t size = m->kernels->result->output_size;
    const bool is_zero = m->status == SC_OK && sc_words_are_zero(total.words, size);
    sc_wipe(&total, size);
    return is_zero;
}

sc_status sc_power_is_one(bool *out, const sc_power *power, sc_span modulus) {
    sc_modular m = sc_modular_begin(modulus);
    sc_modular_enter(&m, power->base);
    sc_modular_raise(&m, power->exponent);
    sc_modular_subtract_from(&m, (sc_span){"\1", 1});
    *out = sc_modular_is_zero(&m);
    return sc_modular_end(&m);
}
