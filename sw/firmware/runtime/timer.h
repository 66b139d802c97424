/* The SoC's timer, for one wait at a time. */
#ifndef TIMER_H
#define TIMER_H

#include <generated/csr.h>
#include <stdbool.h>

static inline void timer_start(uint32_t milliseconds) {
    timer0_en_write(0);
    timer0_load_write(frequency_cpu_mhz_read() * 1000 * milliseconds);
    timer0_en_write(1);
}

static inline bool timer_has_run_out(void) {
    timer0_update_value_write(1);
    return timer0_value_read() == 0;
}

#endif
