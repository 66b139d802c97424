/* Private to the driver: loading microcode into the field engine, and running its kernels. */
#ifndef SEALCORE_ENGINE_H
#define SEALCORE_ENGINE_H

#include "sealcore.h"

/* The kernel compiler writes these two. Sizes are in bytes. */
typedef struct {
    uint16_t entry, input_size, output_size;
    uint32_t cycles;
    const uint8_t *faults; /* what each of its checks means if it fails, ending with SC_OK */
} sc_kernel;

typedef struct {
    const uint32_t *program;
    size_t program_words;
    const uint8_t *seeds, *constants;
    size_t constants_size;
    const sc_kernel *load_begin, *load_next, *wipe;
} sc_microcode;

/* Costs a comparison if `microcode` is the one that the engine holds. */
sc_status sc_engine_load(const sc_microcode *microcode);

/* Appends whole words, at any alignment, to the next kernel's input. */
void sc_engine_push(const void *data, size_t size);

/* Runs a kernel on what was pushed. Its output goes to `out`, which is aligned, unless one of its
 * checks fails. Both mailboxes are wiped. */
sc_status sc_engine_run(const sc_kernel *kernel, void *out);

/* The same, with each `size` bytes of output going to the next of `out`, or nowhere if it is null.
 */
sc_status sc_engine_run_scattered(const sc_kernel *kernel, void *const out[], size_t size);

#endif
