/* The command server: reads a request, runs it, replies and wipes, for ever. */
#include <string.h>

#include "commands.h"
#include "dispatch.h"
#include "frame.h"
#include "runtime.h"

static const char damaged[] = "damaged_frame: the request was damaged on the serial line";
static const char malformed[] = "bad_request: the request does not fit the command table";

enum { GREETING_ID = 0, BUILD_ID_SIZE = 8 };
extern const uint8_t build_id[BUILD_ID_SIZE];

command_report report;

__attribute__((noinline)) sc_status tally(int sign, sc_status status) {
    const sc_counters now = sc_read_counters();
    report.counters.products += sign * now.products;
    report.counters.engine += sign * now.engine;
    report.counters.symmetric += sign * now.symmetric;
    report.counters.bus += sign * now.bus;
    return status;
}

static void send(bool has_failed, const sc_span values[], size_t count) {
    const uint32_t culprit_offset =
        report.culprit ? (uintptr_t)report.culprit - (uintptr_t)free_memory_start : 0;
    const struct {
        uint32_t has_failed, cycles, import_cycles, culprit_offset;
        sc_counters counters;
    } head = {has_failed, report.cycles, report.import_cycles, culprit_offset, report.counters};
    frame_write(COMMAND_TABLE_ID, SC_FIELD(head), values, count);
}

static void send_error(const char *text) {
    send(true, &(sc_span){text, strlen(text)}, 1);
}

__attribute__((noinline)) void send_reply(sc_status status, const sc_span outputs[], size_t count) {
    if (status == SC_OK) {
        send(false, outputs, count);
    } else {
        send_error(status_texts[status]);
    }
}

/* Echoes a greeting that starts with this build's id. Any other host has firmware to boot. */
static void answer_greeting(sc_span body, sc_status boot_status) {
    if (body.size < BUILD_ID_SIZE || memcmp(body.data, build_id, BUILD_ID_SIZE) != 0) {
        if (boot_status == SC_OK) {
            (void)serve_zeroize(&(zeroize_reply){}, &(zeroize_request){});
        }
        enter_bios();
    }
    frame_write(GREETING_ID, body, NULL, 0);
}

/* Out of line, so that all it puts on the stack is wiped. */
__attribute__((noinline)) static void serve(const frame_header *header, sc_status boot_status) {
    if (header->size > MAX_REQUEST_SIZE) {
        send_error(malformed);
        return;
    }
    uint32_t *const body = scratch(header->size);
    request_reader reader = {body, body + header->size / 4, header->size % 4 != 0};
    if (!frame_read_body(body, header->size)) {
        send_error(damaged);
    } else if (header->table_id == GREETING_ID) {
        answer_greeting((sc_span){body, header->size}, boot_status);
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

static void wipe_and_end_reply(void) {
    wipe_scratch();
    wipe_stack();
    report = (command_report){0};
    frame_end();
}

static void await_header(frame_header *header) {
    do {
        serial_await();
        if (frame_read_header(header)) {
            return;
        }
        send_error(damaged);
        wipe_and_end_reply();
    } while (!frame_find_header(header));
}

int main(void) {
    const sc_status boot_status = boot();
    for (frame_header header = {0};;) {
        await_header(&header);
        serve(&header, boot_status);
        wipe_and_end_reply();
    }
}
