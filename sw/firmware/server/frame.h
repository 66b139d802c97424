/* Checksummed frames on the serial line. docs/protocol.md gives their layout. */
#ifndef FRAME_H
#define FRAME_H

#include "sealcore.h"

typedef struct {
    uint32_t table_id; /* tells apart a host and firmware with different command tables */
    uint32_t size;
    uint32_t crc;
} frame_header;

/* Each returns false if the checksum is wrong, or if the line falls silent. */
bool frame_read_header(frame_header *header);
bool frame_read_body(void *body, size_t size);

/* After a damaged header, drops bytes until `header` holds a sound one or the line falls silent. */
bool frame_find_header(frame_header *header);

/* Sends a frame whose body is `head`, then each of `values` behind its size. */
void frame_write(uint32_t table_id, sc_span head, const sc_span values[], size_t count);

/* Sends the checksum that ends that frame. The host may speak at once, and the UART holds little,
 * so whatever takes time comes before this. */
void frame_end(void);

#endif
