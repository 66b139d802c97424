/* The scalar_* commands of every group. A request pads each argument to a word with zeros, which
 * is how the driver holds a scalar. */
#include "commands.h"

/* Loads the microcode and makes room for the result. */
static sc_status prepare(void **out, sc_span *reply, const sc_order *order, sc_status load(void)) {
    *out = scratch(order->held_size);
    *reply = (sc_span){*out, order->size};
    return IMPORTED(load());
}

#define HANDLER(group, op, culprit, ...)                                                           \
    sc_status serve_##group##_scalar_##op(group##_scalar_##op##_reply *reply,                      \
                                          const group##_scalar_##op##_request *request) {          \
        const sc_order *order = &sc_##group##_order;                                               \
        void *out;                                                                                 \
        TRY(prepare(&out, &reply->out, order, sc_##group##_load));                                 \
        return blame(request->culprit, TIMED(sc_scalar_##op(out, order, __VA_ARGS__)));            \
    }

#define HANDLERS(group)                                                                            \
    HANDLER(group, decode, a, request->a.data)                                                     \
    HANDLER(group, from_hash, msg, request->msg.data)                                              \
    HANDLER(group, mul_add, a, request->a.data, request->b.data, request->c.data)                  \
    HANDLER(group, mul_sub, a, request->a.data, request->b.data, request->c.data)                  \
    HANDLER(group, invert, a, request->a.data)

HANDLERS(bn254)
