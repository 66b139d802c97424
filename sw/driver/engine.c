/* The field engine's registers: microcode, mailboxes and kernels. */
#include "engine.h"

#include <string.h>

#include "device.h"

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

static sc_status execute(const sc_kernel *kernel) {
    *sc_register(SC_REG_ENGINE_START) = kernel->entry;
    if (sc_wait(SC_REG_ENGINE_STATUS, sc_engine_patience(kernel->cycles)) ==
        SC_REG_ENGINE_STATUS_DONE) {
        return SC_OK;
    }
    sc_engine_stop(); /* the next call starts afresh */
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
            /* The kernel may have kept its variables for the next. */
            (void)execute(kernel->microcode->wipe);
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

static sc_status execute_on(const sc_kernel *kernel, const uint8_t *input) {
    sc_engine_push(input, kernel->input_size);
    return execute(kernel);
}

static __attribute__((noinline)) sc_status load(const sc_microcode *wanted) {
    if (!(sc_cores() & SC_CORE_ENGINE)) {
        return SC_NO_ENGINE;
    }
    sc_engine_stop(); /* whatever an interrupted program or other microcode has left */
    move_words(sc_register(SC_REG_ENGINE_PROGRAM), wanted->program, wanted->program_words);
    *sc_register(SC_REG_ENGINE_ORDER) = 0; /* constants are big-endian in every image */

    sc_status status = sc_engine_settle();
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
        sc_resident = wanted;
    }
    return status;
}

sc_status sc_engine_load(const sc_microcode *microcode) {
    return sc_resident == microcode ? SC_OK : load(microcode);
}
