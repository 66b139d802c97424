/* What the handlers in sw/firmware/commands/ are written with. */
#ifndef HANDLER_H
#define HANDLER_H

#include "scheme.h"
#include "sealcore_port.h"
#include "support.h"
#include "weierstrass.h"

typedef struct {
    const sc_span *items;
    size_t count;
} span_list;

/* What the reply tells the host besides the outputs. */
typedef struct {
    uint32_t cycles, import_cycles; /* of the CPU */
    sc_counters counters;           /* over `cycles` */
    const void *culprit;            /* the argument that was refused, if one was */
} command_report;

extern command_report report;

#define COUNT_CYCLES(counter, call)                                                                \
    ({                                                                                             \
        const uint32_t start_cycle = sc_port_cycles();                                             \
        const sc_status call_status = (call);                                                      \
        const uint32_t end_cycle = sc_port_cycles();                                               \
        (counter) += end_cycle - start_cycle;                                                      \
        call_status;                                                                               \
    })

/* Adds the hardware's counters to the report's, times `sign`. Passes `status` on. */
sc_status tally(int sign, sc_status status);

/* The operation itself. */
#define TIMED(call) (tally(-1, SC_OK), tally(1, COUNT_CYCLES(report.cycles, call)))
/* What precedes it: decoding keys and lone points, and loading microcode. */
#define IMPORTED(call) COUNT_CYCLES(report.import_cycles, call)

/* Passes `status` on. If it is a failure, the host's message names `argument`. */
static inline sc_status blame(sc_span argument, sc_status status) {
    if (status != SC_OK) {
        report.culprit = argument.data;
    }
    return status;
}

/* Checks a lone point in place. One that was left out stays null, which means the generator. */
#define IMPORT(decode, point)                                                                      \
    ((point).data ? blame(point, IMPORTED(decode((void *)(point).data, (point).data))) : SC_OK)

/* Word-aligned memory that lasts, like the arguments, until the reply is sent, and is then wiped.
 * The command table's limits keep a handler within it. */
void *scratch(size_t size);

/* Scratch memory that becomes one of the reply's outputs. */
static inline void *output(sc_span *slot, size_t size) {
    void *data = scratch(size);
    *slot = (sc_span){data, size};
    return data;
}

#endif
