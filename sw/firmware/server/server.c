/* The command server: reads a request, runs it, replies and wipes, for ever. */
#include <string.h>

#include "commands.h"
#include "dispatch.h"
#include "frame.h"
#include "runtime.h"

static const char damaged[] = "damaged_frame: the request was damaged on the serial line";
static const char malformed[] = "bad_request: the request does not fit the command table";

command_report report;

/* Free memory holds the request, then the handler's scratch. */
static size_t memory_in_use;

void *scratch(size_t size) {
    uint8_t *const block = free_memory_start + memory_in_use;
    if (size > (uintptr_t)free_memory_end - (uintptr_t)block) {
        __builtin_trap();
    }
    memory_in_use += (size + 3) & ~3U;
    return block;
}

static void send(bool has_failed, const sc_span values[], size_t count) {
    const uint32_t culprit_offset =
        report.culprit ? (uintptr_t)report.culprit - (uintptr_t)free_memory_start : 0;
    const uint32_t head[] = {has_failed, report.cycles, report.import_cycles, culprit_offset};
    frame_write(COMMAND_TABLE_ID, (sc_span){head, sizeof head}, values, count);
}

static void send_error(const char *text) {
    send(true, &(sc_span){text, strlen(text)}, 1);
}

void send_reply(sc_status status, const sc_span outputs[], size_t count) {
    if (status == SC_OK) {
        send(false, outputs, count);
    } else {
        send_error(status_texts[status]);
    }
}

static void serve(const frame_header *header, sc_status boot_status) {
    if (header->size > MAX_REQUEST_SIZE) {
        send_error(malformed);
        return;
    }
    uint32_t *const body = scratch(header->size);
    request_reader reader = {body, body + header->size / 4, header->size % 4 != 0};
    if (!frame_read_body(body, header->size)) {
        send_error(damaged);
    } else if (boot_status != SC_OK) {
        send_reply(boot_status, NULL, 0);
    } else if (header->table_id != COMMAND_TABLE_ID || !dispatch(&reader)) {
        send_error(malformed);
    }
}

static sc_status boot(void) {
    TRY(sc_init(NULL));
    (void)seed_from_entropy(); /* if it fails, so do the calls that need random numbers */
    return SC_OK;
}

int main(void) {
    const sc_status boot_status = boot();
    for (;;) {
        frame_header header;
        if (!frame_read_header(&header)) {
            send_error(damaged);
            frame_find_header(&header);
        }
        serve(&header, boot_status);
        sc_wipe(free_memory_start, memory_in_use);
        memory_in_use = 0;
        report = (command_report){0};
    }
}
