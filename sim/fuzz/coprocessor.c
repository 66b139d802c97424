/* A co-processor that computes nothing. It reads and writes every byte that the real one would, as
 * late as that one might, and the fuzzer steers what it answers. */
#include <assert.h>
#include <string.h>

#include "device.h"
#include "engine.h"
#include "fuzz.h"

#define REGISTER(name) registers[SC_REG_##name / sizeof(uint32_t)]
#define UNWRITTEN UINT32_MAX
#define GOLDEN_RATIO 0x9e3779b97f4a7c15U

static uint32_t registers[SC_REG_ENGINE_OUTBOX / sizeof(uint32_t) + SC_REG_ENGINE_OUTBOX_WORDS];

/* ---- Verdicts ---- */

typedef enum { HASH_OF_INPUT, ZERO, ONE, BYTES_OF_ONE } filling;

typedef struct {
    uint8_t is_equal : 1; /* whatever the bytes are */
    uint8_t output : 2;   /* a `filling` */
    uint8_t trouble : 5;  /* none below FIRST_CHECK, then a kernel's checks, then BROKEN */
} verdict;

enum { FIRST_CHECK = 16, BROKEN = 31 };

static const steering *steer;
static size_t steps;

static verdict next_verdict(void) {
    verdict next = {.trouble = BROKEN};
    if (steps < steer->max_steps) {
        memcpy(&next, &steer->verdicts[steps++ % sizeof steer->verdicts], sizeof next);
    }
    return next;
}

WRAP(sc_equal);
bool wrap_sc_equal(const void *a, const void *b, size_t size) {
    const bool is_equal = real_sc_equal(a, b, size);
    return next_verdict().is_equal || is_equal;
}

/* ---- A hash that only tells inputs apart ---- */

static void absorb(uint64_t *hash, const uint8_t *bytes, size_t size) {
    uint64_t value = *hash;
    for (size_t i = 0; i < size; i++) {
        value = (value + bytes[i] + 1) * GOLDEN_RATIO;
        value ^= value >> 32;
    }
    *hash = value;
}

static void fill(void *out, size_t size, filling kind, uint64_t *hash) {
    uint8_t *bytes = memset(out, kind == BYTES_OF_ONE, size);
    if (kind == ONE && size) {
        bytes[size - 1] = 1;
    }
    for (size_t i = 0; kind == HASH_OF_INPUT && i < size; i += sizeof *hash) {
        *hash = *hash * GOLDEN_RATIO + 1;
        memcpy(bytes + i, hash, size - i < sizeof *hash ? size - i : sizeof *hash);
    }
}

/* ---- The hash and cipher cores ---- */

static struct {
    struct {
        uint32_t command, address;
    } queue[SC_REG_QUEUE_DEPTH];
    size_t queued;
    uint64_t hash;
    uint8_t *target;
} cores;

/* The real cores may read at once, even if the driver then abandons the work. */
static void enqueue(uint32_t command, uint32_t address) {
    assert(cores.queued < SC_REG_QUEUE_DEPTH);
    if (!(command & SC_REG_COMMAND_IMMEDIATE)) {
        check_readable((const void *)(uintptr_t)address, command >> SC_REG_COMMAND_SIZE_SHIFT);
    }
    cores.queue[cores.queued].command = command;
    cores.queue[cores.queued++].address = address;
}

static void run_command(uint32_t command, uint32_t address, filling output) {
    const size_t size = command >> SC_REG_COMMAND_SIZE_SHIFT;
    uint8_t *const bytes = (uint8_t *)(uintptr_t)address;
    if (command & SC_REG_COMMAND_IMMEDIATE) {
        absorb(&cores.hash, (const uint8_t *)&address, sizeof address);
    } else {
        absorb(&cores.hash, bytes, size);
    }
    switch (command & SC_REG_COMMAND_OP) {
    case SC_REG_OP_TARGET:
        cores.target = bytes;
        break;
    case SC_REG_OP_CTR:
    case SC_REG_OP_CBC_ENCRYPT:
    case SC_REG_OP_CBC_DECRYPT:
    case SC_REG_OP_KECCAK_SQUEEZE:
    case SC_REG_OP_KECCAK_SAVE:
    case SC_REG_OP_GCM_ENCRYPT:
    case SC_REG_OP_GCM_DECRYPT:
    case SC_REG_OP_GCM_TAG:
        fill(cores.target, size, output, &cores.hash);
        cores.target += size;
        break;
    default:
    }
}

/* Digests are never steered: the cache of keys relies on their being distinct. */
static void run_queue(void) {
    const verdict next = next_verdict();
    for (size_t i = 0; i < cores.queued; i++) {
        run_command(cores.queue[i].command, cores.queue[i].address,
                    next.output == BYTES_OF_ONE ? BYTES_OF_ONE : HASH_OF_INPUT);
    }
    cores.queued = 0;
    fill(&REGISTER(DIGEST), SC_REG_DIGEST_WORDS * sizeof(uint32_t), HASH_OF_INPUT, &cores.hash);
    REGISTER(STATUS) = SC_REG_STATUS_DONE | (next.trouble == BROKEN ? SC_REG_STATUS_BUS_ERROR : 0);
}

/* ---- The registers ---- */

static struct {
    size_t size;
    uint64_t hash;
} inbox;

void *mock_registers(void) {
    if (REGISTER(ENGINE_START) != UNWRITTEN) {
        inbox.size = inbox.hash = 0;
    }
    if (REGISTER(WIPE) != UNWRITTEN) {
        cores.queued = cores.hash = 0;
    }
    if (REGISTER(COMMAND) != UNWRITTEN) {
        enqueue(REGISTER(COMMAND), REGISTER(ADDRESS));
    }
    REGISTER(ENGINE_START) = REGISTER(WIPE) = REGISTER(COMMAND) = UNWRITTEN;
    return registers;
}

uint32_t sc_port_cycles(void) {
    static uint32_t cycles;
    mock_registers();
    if (cores.queued && cores.queue[cores.queued - 1].command & SC_REG_COMMAND_SIGNAL) {
        run_queue();
    }
    return cycles += 1 << 24; /* a timeout takes a few turns */
}

/* ---- The engine. Its registers do not say which kernel runs, so the driver's calls do. ---- */

WRAP(sc_engine_push);
void wrap_sc_engine_push(const void *data, size_t size) {
    mock_registers();
    absorb(&inbox.hash, data, size);
    inbox.size += size;
    real_sc_engine_push(data, size);
}

WRAP(sc_engine_run_scattered);
sc_status wrap_sc_engine_run_scattered(const sc_kernel *kernel, void *const out[], size_t size) {
    mock_registers();
    assert(inbox.size == kernel->input_size);
    const verdict next = next_verdict();
    uint32_t *outbox = &REGISTER(ENGINE_OUTBOX);
    for (int check = 0; kernel->faults[check] != SC_OK; check++) {
        *outbox++ = next.trouble == FIRST_CHECK + check;
    }
    fill(outbox, kernel->output_size, next.output, &inbox.hash);

    REGISTER(ENGINE_STATUS) = next.trouble == BROKEN ? 0 : SC_REG_ENGINE_STATUS_DONE;
    const sc_status status = real_sc_engine_run_scattered(kernel, out, size);
    REGISTER(ENGINE_STATUS) = SC_REG_ENGINE_STATUS_DONE;
    return status;
}

WRAP(sc_engine_run);
sc_status wrap_sc_engine_run(const sc_kernel *kernel, void *out) {
    return wrap_sc_engine_run_scattered(kernel, &out, kernel->output_size);
}

void reset_coprocessor(const steering *given) {
    steer = given;
    steps = 0;
    REGISTER(ID) = SC_REG_ID_VALUE;
    REGISTER(FEATURES) = UINT32_MAX;
    REGISTER(COMMAND) = UNWRITTEN;
    REGISTER(NOISE_STATUS) = SC_REG_NOISE_STATUS_READY;
    REGISTER(ENGINE_STATUS) = SC_REG_ENGINE_STATUS_DONE;
}
