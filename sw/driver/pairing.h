/* Private to the driver: the kernels that sw/ucode/kernels/pairing_curve.py compiles. */
#ifndef SEALCORE_PAIRING_H
#define SEALCORE_PAIRING_H

#include "device.h"
#include "engine.h"

/* A batch has this many fixed-base and other multiplications. */
#define SC_BATCH_BASES 2
#define SC_BATCH_LANES 4

typedef struct sc_pairing_kernels {
    const sc_kernel *pairing_one, *pairing_two, *pairing_two_more, *pairing_end,
        *pairing_end_at_one;
    const sc_kernel *g1_check, *g1_add, *g1_negate, *g1_multiply, *g1_multiply_base;
    const sc_kernel *g2_check, *g2_add, *g2_multiply, *g2_multiply_base;
    const sc_kernel *gt_check, *gt_multiply, *gt_power, *gt_power_base, *gt_power_double;
    /* Null if the image has no room for batches. */
    const sc_kernel *g1_batch_base, *g1_batch_lanes, *g1_batch_sum, *g1_batch_write;
} sc_pairing_kernels;

/* Takes the same time for any point. Its size is a multiple of eight words. */
static inline bool sc_is_infinity(const void *point, size_t size) {
    const sc_word *next = point, *const end = (const void *)((const uint8_t *)point + size);
    uint32_t any = 0;
#pragma GCC unroll 1
    for (; next != end; next += 8) {
        any |= next[0] | next[1] | next[2] | next[3] | next[4] | next[5] | next[6] | next[7];
    }
    return any == 0;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a member */
#define SC_KERNEL(image, name) .name = &sc_##image##_##name##_kernel

#define SC_PAIRING_KERNELS(image)                                                                  \
    SC_KERNEL(image, pairing_one), SC_KERNEL(image, pairing_two),                                  \
        SC_KERNEL(image, pairing_two_more), SC_KERNEL(image, pairing_end),                         \
        SC_KERNEL(image, pairing_end_at_one), SC_KERNEL(image, g1_check),                          \
        SC_KERNEL(image, g1_add), SC_KERNEL(image, g1_negate), SC_KERNEL(image, g1_multiply),      \
        SC_KERNEL(image, g1_multiply_base), SC_KERNEL(image, g2_check), SC_KERNEL(image, g2_add),  \
        SC_KERNEL(image, g2_multiply), SC_KERNEL(image, g2_multiply_base),                         \
        SC_KERNEL(image, gt_check), SC_KERNEL(image, gt_multiply), SC_KERNEL(image, gt_power),     \
        SC_KERNEL(image, gt_power_base), SC_KERNEL(image, gt_power_double)

#define SC_BATCH_KERNELS(image)                                                                    \
    SC_KERNEL(image, g1_batch_base), SC_KERNEL(image, g1_batch_lanes),                             \
        SC_KERNEL(image, g1_batch_sum), SC_KERNEL(image, g1_batch_write)

/* Defines `sc_<image>` and `sc_<image>_order`, after "<image>_microcode.h". A coordinate has
 * `width` bytes. The other arguments are its lists of kernels. */
#define SC_DEFINE_PAIRING_CURVE(image, width, header_number, ...)                                  \
    const sc_order sc_##image##_order = SC_ORDER(image, sizeof(sc_pairing_scalar), false);         \
    const sc_pairing_curve sc_##image = {.order = &sc_##image##_order,                             \
                                         .g1_size = 2 * (width),                                   \
                                         .g2_size = 4 * (width),                                   \
                                         .gt_size = 12 * (width),                                  \
                                         .number = (header_number),                                \
                                         .g1_generator = &sc_##image##_g1_generator,               \
                                         .g2_generator = &sc_##image##_g2_generator,               \
                                         .kernels = &(const sc_pairing_kernels){__VA_ARGS__}}

#endif
