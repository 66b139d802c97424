/* Between the server and the code that is generated from the command table. */
#ifndef DISPATCH_H
#define DISPATCH_H

#include "handler.h"

/* min, min + step, and so on up to max. */
typedef struct {
    uint32_t min, max, step;
} number_range;

/* The unread part of a request. A read past its end or outside a range marks it as malformed. */
typedef struct {
    const uint32_t *next, *end;
    bool is_malformed;
} request_reader;

uint32_t read_number(request_reader *reader, number_range values);
span_list read_list(request_reader *reader, number_range counts, number_range sizes);
/* A list of at most one value. The span's `data` is null if there is none. */
sc_span read_bytes(request_reader *reader, number_range counts, number_range sizes);

static inline bool is_read_whole(const request_reader *reader) {
    return !reader->is_malformed && reader->next == reader->end;
}

void send_reply(sc_status status, const sc_span outputs[], size_t count);

/* Wipes and takes back all that `scratch` has given out. */
void wipe_scratch(void);

/* Generated: runs a command and replies. Returns false, and does neither, if it is malformed. */
bool dispatch(request_reader *reader);
/* Generated: "name: message" for each status. */
extern const char *const status_texts[];

#endif
