/* What the server needs from a SoC: a serial line, and memory. Here each argument and each block of
 * scratch lies between poisoned bytes, so that the sanitizer knows its true bounds. */
#include "runtime.h"

#include <assert.h>
#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <string.h>

#include "crc32.h"
#include "dispatch.h"
#include "fuzz.h"
#include "key_cache.h"
#include "random.h"

int server_main(void);

const uint8_t build_id[8];

/* ---- Memory ---- */

enum { SOC_MEMORY = 30 << 20 }; /* what the firmware leaves of 32 MiB, at the least */
enum { MEMORY_SIZE = 128 << 20, FENCE = 256, MAX_ARGUMENTS = 1 << 18 };

_Alignas(FENCE) uint8_t free_memory_start[MEMORY_SIZE];
static size_t memory_in_use, soc_memory_in_use;

static struct {
    const void *copy, *original;
} arguments[MAX_ARGUMENTS];
static size_t argument_count;

__attribute__((constructor)) static void poison_memory(void) {
    ASAN_POISON_MEMORY_REGION(free_memory_start, MEMORY_SIZE);
}

/* The handlers of E-521's primitives count on the padding after a number. No other may. */
static size_t usable(size_t size) {
    return size == SC_E521_SIZE ? SC_HELD_SIZE(size) : size;
}

static void *fenced_block(size_t size) {
    uint8_t *const block = free_memory_start + memory_in_use;
    memory_in_use += (size + FENCE + 7) & ~(size_t)7;
    assert(memory_in_use <= MEMORY_SIZE);
    ASAN_UNPOISON_MEMORY_REGION(block, usable(size));
    return memset(block, 0xa5, size);
}

void *scratch(size_t size) {
    assert(size <= SOC_MEMORY - soc_memory_in_use); /* or the SoC would trap */
    soc_memory_in_use += size;
    return fenced_block(size);
}

void wipe_scratch(void) {
    ASAN_POISON_MEMORY_REGION(free_memory_start, memory_in_use);
    memory_in_use = soc_memory_in_use = argument_count = 0;
}

void check_readable(const void *data, size_t size) {
    const volatile uint8_t *poisoned = __asan_region_is_poisoned((void *)data, size);
    assert(data || !size);
    if (poisoned) {
        (void)*poisoned; /* for the sanitizer's report */
    }
}

void wipe_stack(void) {}
void wipe_caches(void) {}

/* The same bytes in one step, which is many times quicker under the sanitizers. */
WRAP(sc_wipe);
void wrap_sc_wipe(void *secret, size_t size) {
    if (size) {
        memset(secret, 0, size);
    }
}

static sc_span fenced(sc_span value, const request_reader *reader) {
    if (!value.data || reader->is_malformed) {
        return value;
    }
    const void *copy = memcpy(fenced_block(value.size), value.data, usable(value.size));
    arguments[argument_count].copy = copy;
    arguments[argument_count++].original = value.data;
    return (sc_span){copy, value.size};
}

WRAP(read_bytes);
sc_span wrap_read_bytes(request_reader *reader, number_range counts, number_range sizes) {
    return fenced(real_read_bytes(reader, counts, sizes), reader);
}

WRAP(read_list);
span_list wrap_read_list(request_reader *reader, number_range counts, number_range sizes) {
    const span_list list = real_read_list(reader, counts, sizes);
    for (size_t i = 0; i < list.count; i++) {
        ((sc_span *)list.items)[i] = fenced(list.items[i], reader);
    }
    return list;
}

/* A reply blames an argument by its place in the request. */
WRAP(send_reply);
void wrap_send_reply(sc_status status, const sc_span outputs[], size_t count) {
    for (size_t i = 0; i < argument_count; i++) {
        if (report.culprit == arguments[i].copy) {
            report.culprit = arguments[i].original;
        }
    }
    real_send_reply(status, outputs, count);
}

/* ---- The serial line ---- */

static const uint8_t *unread, *line_end;
static FILE *listener;
static jmp_buf power_off;

void serial_await(void) {
    if (unread == line_end) {
        longjmp(power_off, 1);
    }
}

/* A checksum of zeros fits any bytes, or no mutation would get past it. */
bool serial_read(uint32_t *crc, void *data, size_t size) {
    if (size > (size_t)(line_end - unread)) {
        unread = line_end;
        return false;
    }
    memcpy(data, unread, size);
    unread += size;
    const bool is_waived = line_end - unread >= 4 && load_be32(unread) == 0;
    *crc = is_waived ? 0 : crc32_update(0, data, size);
    return true;
}

uint32_t serial_write(const void *data, size_t size, uint32_t crc) {
    check_readable(data, size);
    if (!listener || !size) {
        return crc;
    }
    fwrite(data, 1, size, listener);
    return crc32_update(crc, data, size);
}

/* ---- Starting and stopping ---- */

static uint32_t seed[SC_SEED_SIZE / sizeof(uint32_t)];

sc_status seed_from_entropy(void) {
    return sc_random_seed((const uint8_t *)seed);
}

void enter_bios(void) {
    longjmp(power_off, 1);
}

void run_server(const steering *given, sc_span line, FILE *replies) {
    unread = line.data;
    line_end = unread + line.size;
    listener = replies;
    seed[0] = given->entropy;
    sc_drbg = (sc_drbg_state){0};
    forget_keys();
    wipe_scratch();
    reset_coprocessor(given);
    if (!setjmp(power_off)) {
        server_main();
    }
}
