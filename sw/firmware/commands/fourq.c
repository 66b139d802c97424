#include "commands.h"

enum { ENCODING_SIZE = 32 };

/* A point that was left out stays null, which means the generator. */
static sc_status import(const sc_fourq_point **out, sc_span encoding) {
    TRY(IMPORTED(sc_fourq_load()));
    sc_fourq_point *point = encoding.data ? scratch(sizeof *point) : NULL;
    *out = point;
    return point ? blame(encoding, IMPORTED(sc_fourq_decode(point, encoding.data))) : SC_OK;
}

/* Room for a point, whose encoding becomes the output. */
static sc_fourq_point *point_output(sc_span *slot) {
    sc_fourq_point *point = scratch(sizeof *point);
    *slot = (sc_span){point, ENCODING_SIZE};
    return point;
}

static sc_status encoded(sc_fourq_point *point, sc_status computed) {
    TRY(computed);
    sc_fourq_encode(point->bytes, point);
    return SC_OK;
}

sc_status serve_fourq_mul(fourq_mul_reply *reply, const fourq_mul_request *request) {
    const sc_fourq_point *point;
    TRY(import(&point, request->point));
    sc_fourq_point *out = point_output(&reply->out);
    return TIMED(encoded(out, sc_fourq_mul(out, request->scalar.data, point)));
}

sc_status serve_fourq_mul_double(fourq_mul_double_reply *reply,
                                 const fourq_mul_double_request *request) {
    const sc_fourq_point *p, *q;
    TRY(import(&p, request->p));
    TRY(import(&q, request->q));
    sc_fourq_point *out = point_output(&reply->out);
    return TIMED(encoded(out, sc_fourq_mul_double(out, request->a.data, p, request->b.data, q)));
}

sc_status serve_fourq_sum(fourq_sum_reply *reply, const fourq_sum_request *request) {
    const size_t count = request->points.count;
    const sc_fourq_point **points = (const sc_fourq_point **)scratch(count * sizeof *points);
    TRY(IMPORTED(sc_fourq_load()));
    for (size_t i = 0; i < count; i++) {
        TRY(import(&points[i], request->points.items[i]));
    }
    sc_fourq_point *out = point_output(&reply->out);
    return TIMED(encoded(out, sc_fourq_sum(out, points, count)));
}

sc_status serve_fourq_clear_cofactor(fourq_clear_cofactor_reply *reply,
                                     const fourq_clear_cofactor_request *request) {
    sc_fourq_point *out = point_output(&reply->out);
    TRY(IMPORTED(sc_fourq_load()));
    TRY(blame(request->point, IMPORTED(sc_fourq_decode_on_curve(out, request->point.data))));
    return TIMED(encoded(out, sc_fourq_clear_cofactor(out, out)));
}
