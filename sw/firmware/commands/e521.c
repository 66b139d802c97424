/* A request pads each argument to a word with zeros, which is how the driver holds a number. */
#include "commands.h"
#include "scalars.h"

static sc_status load(void) {
    return IMPORTED(sc_e521_load());
}

/* A point that was left out stays null, which means the generator. */
static sc_status import_point(sc_e521_point **out, sc_span point) {
    *out = point.data ? scratch(sizeof **out) : NULL;
    return *out ? blame(point, IMPORTED(sc_e521_decode(*out, point.data))) : SC_OK;
}

static void *result(sc_span *slot) {
    void *out = scratch(sizeof(sc_e521_point));
    *slot = (sc_span){out, SC_E521_SIZE};
    return out;
}

static sc_status encoded(sc_status status, sc_e521_point *point) {
    sc_e521_encode(point->x.bytes, point);
    return status;
}

sc_status serve_e521_mul(e521_mul_reply *reply, const e521_mul_request *request) {
    sc_e521_point *point, *out = result(&reply->out);
    TRY(load());
    TRY(import_point(&point, request->point));
    return blame(request->scalar,
                 TIMED(encoded(sc_e521_mul(out, request->scalar.data, point), out)));
}

sc_status serve_e521_mul_double(e521_mul_double_reply *reply,
                                const e521_mul_double_request *request) {
    sc_e521_point *point, *out = result(&reply->out);
    TRY(load());
    TRY(check_operand(&sc_e521_order, request->a));
    TRY(check_operand(&sc_e521_order, request->b));
    TRY(import_point(&point, request->point));
    return TIMED(encoded(sc_e521_mul_double(out, request->a.data, request->b.data, point), out));
}

sc_status serve_e521_add(e521_add_reply *reply, const e521_add_request *request) {
    sc_e521_point *a, *b, *out = result(&reply->out);
    TRY(load());
    TRY(import_point(&a, request->a));
    TRY(import_point(&b, request->b));
    return TIMED(encoded(sc_e521_add(out, a, b), out));
}

sc_status serve_e521_ladder(e521_ladder_reply *reply, const e521_ladder_request *request) {
    sc_e521_number *out = result(&reply->out);
    TRY(load());
    TRY(IMPORT(sc_e521_ladder_decode, request->point));
    return blame(request->scalar,
                 TIMED(sc_e521_ladder(out, request->scalar.data, request->point.data)));
}

sc_status serve_e521_ladder_verify(e521_ladder_verify_reply *reply,
                                   const e521_ladder_verify_request *request) {
    (void)output(&reply->out, 0);
    TRY(load());
    TRY(check_operand(&sc_e521_order, request->a));
    TRY(check_operand(&sc_e521_order, request->b));
    TRY(IMPORT(sc_e521_ladder_decode, request->point));
    return blame(request->sum, TIMED(sc_e521_ladder_verify(request->sum.data, request->a.data,
                                                           request->b.data, request->point.data)));
}
