/* The field engine's registers: microcode, mailboxes and kernels. */
#include "engine.h"

#include <string.h>

#include "device.h"

/* Allows for an engine clock as low as a quarter of the CPU's, and for the mailboxes' wiping. */
enum { CPU_CYCLES_PER_ENGINE_CYCLE = 4, SPARE_CYCLES = 1 << 14, LONGEST_KERNEL = 1 << 20 };

/* Outputs are whole numbers of this size, and inputs mostly. A loop's branch costs this CPU more
 * than moving a word does, so each number is moved in one round. */
enum { NUMBER_WORDS = 8, NUMBER_SIZE = NUMBER_WORDS * sizeof(sc_word) };

/* They differ after a timeout, when the engine's state is unknown. */
static const sc_microcode *wanted, *resident;

static sc_status zeroize(void) {
    return resident ? sc_engine_run(resident->wipe, NULL) : sc_engine_load(wanted);
}

static sc_status run_on(const sc_kernel *kernel, const uint8_t *input) {
    sc_engine_push(input, kernel->input_size);
    return sc_engine_run(kernel, NULL);
}

/* The engine is busy just after a reset, and may still be after a timeout. */
static sc_status await_idle(void) {
    const uint32_t start = sc_port_cycles();
    while (*sc_register(SC_REG_ENGINE_STATUS) & SC_REG_ENGINE_STATUS_BUSY) {
        if (sc_port_cycles() - start > LONGEST_KERNEL)
            return SC_TIMEOUT;
    }
    (void)*sc_register(SC_REG_ENGINE_STATUS); /* DONE rises a cycle after BUSY falls */
    return SC_OK;
}

static __attribute__((noinline)) sc_status load(const sc_microcode *microcode) {
    wanted = microcode;
    resident = NULL;
    sc_zeroize_engine = zeroize;
    sc_status status = await_idle();
    if (status != SC_OK)
        return status;
    for (size_t i = 0; i < microcode->program_words; i++)
        sc_register(SC_REG_ENGINE_PROGRAM)[i] = microcode->program[i];

    /* The wipe comes first too: it empties an inbox that an interrupted program left. */
    status = sc_engine_run(microcode->wipe, NULL);
    if (status == SC_OK)
        status = run_on(microcode->load_begin, microcode->seeds);
    const size_t batch = microcode->load_next->input_size;
    for (size_t at = 0; status == SC_OK && at < microcode->constants_size; at += batch)
        status = run_on(microcode->load_next, microcode->constants + at);
    if (status == SC_OK)
        status = sc_engine_run(microcode->wipe, NULL);
    if (status == SC_OK)
        resident = microcode;
    return status;
}

sc_status sc_engine_load(const sc_microcode *microcode) {
    return resident == microcode ? SC_OK : load(microcode);
}

/* Loads and stores are each quicker in a run of their own. */
#define MOVE_NUMBER(to, from)                                                                      \
    do {                                                                                           \
        uint32_t held[NUMBER_WORDS];                                                               \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < NUMBER_WORDS; i++) held[i] = (from);        \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < NUMBER_WORDS; i++)(to) = held[i];           \
    } while (0)

__attribute__((noinline)) void sc_engine_push(const void *data, size_t size) {
    volatile uint32_t *inbox = sc_register(SC_REG_ENGINE_INBOX);
    const uint8_t *next = data, *end = next + size;
    if (sc_is_aligned(data)) {
        for (; end - next >= NUMBER_SIZE; next += NUMBER_SIZE)
            MOVE_NUMBER(*inbox, ((const sc_word *)next)[i]);
        for (; next != end; next += sizeof(sc_word))
            *inbox = *(const sc_word *)next;
    }
    for (; next != end; next += sizeof(sc_word)) {
        uint32_t word;
        memcpy(&word, next, sizeof word);
        *inbox = word;
    }
}

static __attribute__((noinline)) void pull(sc_word *out, const volatile uint32_t *outbox,
                                           size_t size) {
    for (; size; size -= NUMBER_SIZE, out += NUMBER_WORDS, outbox += NUMBER_WORDS)
        MOVE_NUMBER(out[i], outbox[i]);
}

sc_status sc_engine_run_scattered(const sc_kernel *kernel, void *const out[], size_t size) {
    *sc_register(SC_REG_ENGINE_START) = kernel->entry;
    if (!sc_wait(SC_REG_ENGINE_STATUS,
                 (kernel->cycles + SPARE_CYCLES) * CPU_CYCLES_PER_ENGINE_CYCLE)) {
        resident = NULL; /* the next call starts afresh */
        return SC_TIMEOUT;
    }

    const volatile uint32_t *outbox = sc_register(SC_REG_ENGINE_OUTBOX);
    for (const uint8_t *fault = kernel->faults; *fault != SC_OK; fault++) {
        if (*outbox++ != 0) {
            (void)zeroize(); /* the kernel may have left its variables for the next one */
            return (sc_status)*fault;
        }
    }
    for (size_t at = 0; at < kernel->output_size; at += size, out++) {
        if (*out)
            pull(*out, outbox + at / sizeof *outbox, size);
    }
    *sc_register(SC_REG_ENGINE_RELEASE) = 0;
    return SC_OK;
}

sc_status sc_engine_run(const sc_kernel *kernel, void *out) {
    return sc_engine_run_scattered(kernel, &out, kernel->output_size);
}
