/* The field engine's registers: microcode, mailboxes and kernels. */
#include "engine.h"

#include <string.h>

#include "device.h"

/* Allows for an engine clock as low as a quarter of the CPU's, and for the mailboxes' wiping. */
enum { CPU_CYCLES_PER_ENGINE_CYCLE = 4, SPARE_CYCLES = 1 << 14 };

/* They differ after a timeout, when the engine's state is unknown. */
static const sc_microcode *wanted, *resident;

/* ---- Mailboxes ---- */

/* Most numbers have this size. */
enum { NUMBER_WORDS = 8, NUMBER_SIZE = NUMBER_WORDS * sizeof(sc_word) };

/* Loads and stores are each quicker in a run of their own. A `step` of 0 writes one register. */
static inline void move_number(volatile sc_word *to, size_t step, const volatile sc_word *from) {
    uint32_t held[NUMBER_WORDS];
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBER_WORDS; i++) {
        held[i] = from[i];
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBER_WORDS; i++) {
        to[i * step] = held[i];
    }
}

/* One copy stays in the instruction cache, where many inlined ones would not. */
__attribute__((noinline)) void sc_engine_push(const void *data, size_t size) {
    volatile uint32_t *inbox = sc_register(SC_REG_ENGINE_INBOX);
    const uint8_t *next = data, *end = next + size;
    if (sc_is_aligned(data)) {
        for (; end - next >= NUMBER_SIZE; next += NUMBER_SIZE) {
            move_number(inbox, 0, (const sc_word *)next);
        }
        for (; next != end; next += sizeof(sc_word)) {
            *inbox = *(const sc_word *)next;
        }
    }
    for (; next != end; next += sizeof(sc_word)) {
        uint32_t word;
        memcpy(&word, next, sizeof word);
        *inbox = word;
    }
}

/* Out of line, or every kernel call would save the registers that this needs. */
static __attribute__((noinline)) void move_words(volatile sc_word *to, const volatile sc_word *from,
                                                 size_t words) {
    const volatile sc_word *const end = from + words;
    for (; end - from >= NUMBER_WORDS; from += NUMBER_WORDS, to += NUMBER_WORDS) {
        move_number(to, 1, from);
    }
    while (from != end) {
        *to++ = *from++;
    }
}

/* ---- Kernels ---- */

static uint32_t patience(uint32_t engine_cycles) {
    return (engine_cycles + SPARE_CYCLES) * CPU_CYCLES_PER_ENGINE_CYCLE;
}

static sc_status execute(const sc_kernel *kernel) {
    *sc_register(SC_REG_ENGINE_START) = kernel->entry;
    if (sc_wait(SC_REG_ENGINE_STATUS, patience(kernel->cycles)) == SC_REG_ENGINE_STATUS_DONE) {
        return SC_OK;
    }
    resident = NULL; /* the next call starts afresh */
    return SC_TIMEOUT;
}

sc_status sc_engine_run_scattered(const sc_kernel *kernel, void *const out[], size_t size) {
    const sc_status status = execute(kernel);
    if (status != SC_OK) {
        return status;
    }

    const volatile uint32_t *outbox = sc_register(SC_REG_ENGINE_OUTBOX);
    for (const uint8_t *fault = kernel->faults; *fault != SC_OK; fault++) {
        if (*outbox++ != 0) {
            (void)execute(wanted->wipe); /* the kernel may have kept its variables for the next */
            return (sc_status)*fault;
        }
    }
    const size_t words = size / sizeof(sc_word);
    for (size_t done = 0; done < kernel->output_size; done += size, out++, outbox += words) {
        if (*out) {
            move_words(*out, outbox, words);
        }
    }
    *sc_register(SC_REG_ENGINE_RELEASE) = 0;
    return SC_OK;
}

sc_status sc_engine_run(const sc_kernel *kernel, void *out) {
    return sc_engine_run_scattered(kernel, &out, kernel->output_size);
}

/* ---- Microcode ---- */

/* The engine is busy just after a reset, and may still be after a timeout. */
static sc_status await_idle(void) {
    const uint32_t start = sc_port_cycles();
    while (*sc_register(SC_REG_ENGINE_STATUS) & SC_REG_ENGINE_STATUS_BUSY) {
        if (sc_port_cycles() - start > patience(SC_REG_ENGINE_KERNEL_CYCLES)) {
            return SC_TIMEOUT;
        }
    }
    (void)*sc_register(SC_REG_ENGINE_STATUS); /* DONE rises a cycle after BUSY falls */
    return SC_OK;
}

static sc_status execute_on(const sc_kernel *kernel, const uint8_t *input) {
    sc_engine_push(input, kernel->input_size);
    return execute(kernel);
}

static __attribute__((noinline)) sc_status load_wanted(void) {
    resident = NULL;
    sc_status status = await_idle();
    if (status != SC_OK) {
        return status;
    }
    move_words(sc_register(SC_REG_ENGINE_PROGRAM), wanted->program, wanted->program_words);

    *sc_register(SC_REG_ENGINE_ORDER) = 0; /* constants are big-endian in every image */

    /* The wipe comes first too: it empties an inbox that an interrupted program left. */
    status = execute(wanted->wipe);
    if (status == SC_OK) {
        status = execute_on(wanted->load_begin, wanted->seeds);
    }
    const size_t batch = wanted->load_next->input_size;
    for (size_t at = 0; status == SC_OK && at < wanted->constants_size; at += batch) {
        status = execute_on(wanted->load_next, wanted->constants + at);
    }
    if (status == SC_OK) {
        status = execute(wanted->wipe);
    }
    if (status == SC_OK) {
        *sc_register(SC_REG_ENGINE_ORDER) = wanted->little_endian;
        resident = wanted;
    }
    return status;
}

static sc_status zeroize(void) {
    return resident ? execute(resident->wipe) : load_wanted();
}

sc_status sc_engine_load(const sc_microcode *microcode) {
    if (resident == microcode) {
        return SC_OK;
    }
    wanted = microcode;
    sc_zeroize_engine = zeroize;
    return load_wanted();
}
