/* The scalar_* commands of every group. A request pads each argument to a word with zeros, which
 * is how the driver holds a scalar. */
#include "commands.h"

static void *scalar_output(sc_span *slot, const sc_order *order) {
    void *out = scratch(order->held_size);
    *slot = (sc_span){out, order->size};
    return out;
}

sc_status serve_scalar_decode(scalar_decode_reply *reply, const scalar_decode_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = scalar_output(&reply->out, order);
    return blame(request->a, TIMED(sc_scalar_decode(out, order, request->a.data)));
}

sc_status serve_scalar_from_hash(scalar_from_hash_reply *reply,
                                 const scalar_from_hash_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = scalar_output(&reply->out, order);
    return TIMED(sc_scalar_from_hash(out, order, request->msg.data));
}

sc_status serve_scalar_mul_add(scalar_mul_add_reply *reply, const scalar_mul_add_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = scalar_output(&reply->out, order);
    return TIMED(sc_scalar_mul_add(out, order, request->a.data, request->b.data, request->c.data));
}

sc_status serve_scalar_mul_sub(scalar_mul_sub_reply *reply, const scalar_mul_sub_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = scalar_output(&reply->out, order);
    return TIMED(sc_scalar_mul_sub(out, order, request->a.data, request->b.data, request->c.data));
}

sc_status serve_scalar_invert(scalar_invert_reply *reply, const scalar_invert_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = scalar_output(&reply->out, order);
    return TIMED(sc_scalar_invert(out, order, request->a.data));
}
