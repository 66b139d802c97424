/* Private to the driver: loading microcode into the field engine, and running its kernels. */
#ifndef SEALCORE_ENGINE_H
#define SEALCORE_ENGINE_H

#include "sealcore.h"

/* The kernel compiler writes these two. Sizes are in bytes. */
typedef struct sc_kernel {
    const struct sc_microcode *microcode;
    uint16_t entry, input_size, output_size;
    uint32_t cycles;
    const uint8_t *faults; /* what each of its checks means if it fails, ending with SC_OK */
} sc_kernel;

typedef struct sc_microcode {
    const uint32_t *program;
    size_t program_words;
    const uint8_t *seeds, *constants;
    size_t constants_size;
    const sc_kernel *load_begin, *load_next, *wipe;
    bool little_endian;
} sc_microcode;

/* Costs a comparison if `microcode` is the one that the engine holds. */
sc_status sc_engine_load(const sc_microcode *microcode);

/* Appends whole words, at any alignment, to the next kernel's input. */
void sc_engine_push(const void *data, size_t size);

/* Appends a word that the kernel reads as 0 or 1. */
static inline void sc_engine_push_flag(bool flag, bool little_endian) {
    const uint32_t word = (uint32_t)flag << (little_endian ? 0 : 24);
    sc_engine_push(&word, sizeof word);
}

/* Runs a kernel on what was pushed. Its output goes to `out`, which is aligned, unless one of its
 * checks fails. Both mailboxes are wiped. */
sc_status sc_engine_run(const sc_kernel *kernel, void *out);

/* The same, with each `size` bytes of output going to the next of `out`, or nowhere if it is null.
 */
sc_status sc_engine_run_scattered(const sc_kernel *kernel, void *const out[], size_t size);

/* Each loads the kernel's microcode, pushes the operands, which make up its input, and runs it. */
sc_status sc_engine_call_two(const sc_kernel *kernel, void *out, const void *first,
                             size_t first_size, const void *second);

static inline sc_status sc_engine_call(const sc_kernel *kernel, void *out, const void *in) {
    return sc_engine_call_two(kernel, out, in, kernel->input_size, in);
}

/* Ends a `decode` call: passes `checked` on, and copies the input out if that is SC_OK. */
sc_status sc_accept(sc_status checked, void *out, const uint8_t *in, size_t size);

/* The `sc_order` of an image that holds the kernels of `scalar_operations`. */
#define SC_ORDER(image, encoded_size, is_little_endian)                                            \
    {.size = (encoded_size),                                                                       \
     .held_size = SC_HELD_SIZE(encoded_size),                                                      \
     .hash_size = SC_HASH_SIZE(encoded_size),                                                      \
     .little_endian = (is_little_endian),                                                          \
     .check = &sc_##image##_scalar_check_kernel,                                                   \
     .from_hash = &sc_##image##_scalar_from_hash_kernel,                                           \
     .multiply_add = &sc_##image##_scalar_multiply_add_kernel,                                     \
     .invert = &sc_##image##_scalar_invert_kernel}

#endif
