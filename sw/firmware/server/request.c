/* Reads a request's arguments. docs/protocol.md gives their encoding.
 *
 * Inlined for each argument of each command, these would be a third of the firmware's code. */
#include "dispatch.h"

__attribute__((noinline)) uint32_t read_number(request_reader *reader, number_range values) {
    if (!reader->is_malformed && reader->next < reader->end) {
        const uint32_t value = *reader->next++;
        if (value >= values.min && value <= values.max && (value - values.min) % values.step == 0) {
            return value;
        }
    }
    reader->is_malformed = true;
    return 0;
}

static sc_span read_value(request_reader *reader, number_range sizes) {
    const size_t size = read_number(reader, sizes);
    const size_t words = (size + 3) / 4;
    const sc_span value = {reader->next, size};
    if (words > (size_t)(reader->end - reader->next)) {
        reader->is_malformed = true;
    } else {
        reader->next += words;
    }
    return value;
}

__attribute__((noinline)) span_list read_list(request_reader *reader, number_range counts,
                                              number_range sizes) {
    const size_t count = read_number(reader, counts);
    sc_span *items = scratch(count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = read_value(reader, sizes);
    }
    return (span_list){items, count};
}

__attribute__((noinline)) sc_span read_bytes(request_reader *reader, number_range counts,
                                             number_range sizes) {
    return read_number(reader, counts) ? read_value(reader, sizes) : (sc_span){NULL, 0};
}
