/* The scalar_* commands of every group. Arguments and outputs are padded to a word, which is how
 * the driver holds a scalar. */
#include "scalars.h"

#include "commands.h"

sc_status check_operand(const sc_order *order, sc_span k) {
    const bool is_long =
        order == &sc_e521_order && k.data && ((const uint8_t *)k.data)[k.size - 1] > 1;
    return blame(k, is_long ? SC_NOT_CANONICAL : SC_OK);
}

static sc_status combine(__typeof__(&sc_scalar_mul_add) call, sc_span *slot, const sc_order *order,
                         sc_span a, sc_span b, sc_span c) {
    TRY(IMPORTED(sc_order_load(order)));
    TRY(check_operand(order, a));
    TRY(check_operand(order, b));
    TRY(check_operand(order, c));
    void *out = output(slot, order->size);
    return TIMED(call(out, order, a.data, b.data, c.data));
}

sc_status serve_scalar_decode(scalar_decode_reply *reply, const scalar_decode_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = output(&reply->out, order->size);
    return blame(request->a, TIMED(sc_scalar_decode(out, order, request->a.data)));
}

sc_status serve_scalar_from_hash(scalar_from_hash_reply *reply,
                                 const scalar_from_hash_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = output(&reply->out, order->size);
    return TIMED(sc_scalar_from_hash(out, order, request->msg.data));
}

sc_status serve_scalar_mul_add(scalar_mul_add_reply *reply, const scalar_mul_add_request *request) {
    return combine(sc_scalar_mul_add, &reply->out, request->subject, request->a, request->b,
                   request->c);
}

sc_status serve_scalar_mul_sub(scalar_mul_sub_reply *reply, const scalar_mul_sub_request *request) {
    return combine(sc_scalar_mul_sub, &reply->out, request->subject, request->a, request->b,
                   request->c);
}

sc_status serve_scalar_invert(scalar_invert_reply *reply, const scalar_invert_request *request) {
    const sc_order *order = request->subject;
    TRY(IMPORTED(sc_order_load(order)));
    void *out = output(&reply->out, order->size);
    return blame(request->a, TIMED(sc_scalar_invert(out, order, request->a.data)));
}
