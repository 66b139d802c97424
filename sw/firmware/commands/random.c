#include "commands.h"

sc_status serve_random(random_reply *reply, const random_request *request) {
    void *out = output(&reply->out, request->len);
    return TIMED(sc_random(out, request->len));
}

sc_status serve_noise(noise_reply *reply, const noise_request *request) {
    uint32_t *words = output(&reply->out, request->len);
    const size_t count = request->len / sizeof *words;
    TRY(TIMED(sc_noise_read(words, count)));
    for (size_t i = 0; i < count; i++) {
        words[i] = __builtin_bswap32(words[i]);
    }
    return SC_OK;
}
