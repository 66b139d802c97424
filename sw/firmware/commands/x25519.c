#include "commands.h"

sc_status serve_x25519(x25519_reply *reply, const x25519_request *request) {
    TRY(IMPORTED(sc_x25519_load()));
    uint8_t *out = output(&reply->out, 32);
    return blame(request->point, TIMED(sc_x25519(out, request->scalar.data, request->point.data)));
}
