/* Arithmetic modulo the order of any group. */
#include <string.h>

#include "engine.h"

sc_status sc_order_load(const sc_order *order) {
    return sc_engine_load(order->check->microcode);
}

sc_status sc_scalar_decode(void *out, const sc_order *order, const uint8_t *in) {
    if (order->size == order->held_size) {
        return sc_accept(sc_engine_call(order->check, NULL, in), out, in, order->size);
    }
    SC_ENCODED(SC_MAX_SCALAR_SIZE) held = {{0}};
    memcpy(&held, in, order->size);
    const sc_status status =
        sc_accept(sc_engine_call(order->check, NULL, &held), out, held.bytes, order->held_size);
    sc_wipe(&held, sizeof held);
    return status;
}

sc_status sc_scalar_from_hash(void *out, const sc_order *order, const uint8_t *in) {
    return sc_engine_call(order->from_hash, out, in);
}

static sc_status multiply_add(void *out, const sc_order *order, const void *a, const void *b,
                              const void *c, bool subtract) {
    /* This starts with a little-endian 1 and ends with a big-endian one, with a 0 between. */
    static const SC_ENCODED(SC_MAX_SCALAR_SIZE + 8) ones = {{1, [sizeof ones - 1] = 1}};
    const size_t size = order->held_size;
    const void *one = ones.bytes + (order->little_endian ? 0 : sizeof ones - size);
    const void *zero = &ones.words[1];

    const sc_status status = sc_order_load(order);
    if (status != SC_OK) {
        return status;
    }
    sc_engine_push_flag(subtract, order->little_endian);
    sc_engine_push(b ? b : one, size);
    sc_engine_push(a, size);
    sc_engine_push(c ? c : zero, size);
    return sc_engine_run(order->multiply_add, out);
}

sc_status sc_scalar_mul_add(void *out, const sc_order *order, const void *a, const void *b,
                            const void *c) {
    return multiply_add(out, order, a, b, c, false);
}

sc_status sc_scalar_mul_sub(void *out, const sc_order *order, const void *a, const void *b,
                            const void *c) {
    return multiply_add(out, order, a, b, c, true);
}

sc_status sc_scalar_invert(void *out, const sc_order *order, const void *a) {
    return sc_engine_call(order->invert, out, a);
}
