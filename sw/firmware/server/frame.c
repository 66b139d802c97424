#include "frame.h"

#include <string.h>

#include "crc32.h"
#include "runtime.h"

enum { CHECKED_HEADER_SIZE = offsetof(frame_header, crc) };

static bool read_checked(void *data, size_t size, uint32_t *sent_crc) {
    const uint32_t crc = serial_read(data, size, 0);
    serial_read(sent_crc, sizeof *sent_crc, 0);
    return crc == *sent_crc;
}

bool frame_read_header(frame_header *header) {
    return read_checked(header, CHECKED_HEADER_SIZE, &header->crc);
}

bool frame_read_body(void *body, size_t size) {
    uint32_t sent_crc;
    return read_checked(body, size, &sent_crc);
}

void frame_find_header(frame_header *header) {
    uint8_t *const window = (uint8_t *)header;
    do {
        memmove(window, window + 1, sizeof *header - 1);
        serial_read(window + sizeof *header - 1, 1, 0);
    } while (crc32_update(0, header, CHECKED_HEADER_SIZE) != header->crc);
}

static uint32_t write_number(uint32_t number, uint32_t crc) {
    return serial_write(&number, sizeof number, crc);
}

void frame_write(uint32_t table_id, sc_span head, const sc_span values[], size_t count) {
    size_t size = head.size;
    for (size_t i = 0; i < count; i++) {
        size += sizeof(uint32_t) + values[i].size;
    }
    write_number(write_number(size, write_number(table_id, 0)), 0);

    uint32_t crc = serial_write(head.data, head.size, 0);
    for (size_t i = 0; i < count; i++) {
        crc = serial_write(values[i].data, values[i].size, write_number(values[i].size, crc));
    }
    write_number(crc, 0);
}
