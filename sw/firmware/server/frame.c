#include "frame.h"

#include <string.h>

#include "crc32.h"
#include "runtime.h"

enum { CHECKED_HEADER_SIZE = offsetof(frame_header, crc) };

static uint32_t body_crc;

static bool read_checked(void *data, size_t size, uint32_t *sent_crc) {
    uint32_t crc, unused;
    return serial_read(&crc, data, size) && serial_read(&unused, sent_crc, sizeof *sent_crc) &&
           crc == *sent_crc;
}

bool frame_read_header(frame_header *header) {
    return read_checked(header, CHECKED_HEADER_SIZE, &header->crc);
}

bool frame_read_body(void *body, size_t size) {
    uint32_t sent_crc;
    return read_checked(body, size, &sent_crc);
}

bool frame_find_header(frame_header *header) {
    uint8_t *const window = (uint8_t *)header;
    do {
        uint32_t unused;
        memmove(window, window + 1, sizeof *header - 1);
        if (!serial_read(&unused, window + sizeof *header - 1, 1)) {
            return false;
        }
    } while (crc32_update(0, header, CHECKED_HEADER_SIZE) != header->crc);
    return true;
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
    body_crc = crc;
}

void frame_end(void) {
    write_number(body_crc, 0);
    body_crc = 0;
}
