#include <generated/csr.h>
#include <irq.h>

#include "runtime.h"
#include "timer.h"

/* Interrupts stay disabled in mstatus: a pending one ends `wfi`, and needs no handler. */
void sleep_until_interrupt(void) {
    timer_start(1);
    timer0_ev_pending_write(1);
    timer0_ev_enable_write(1);
    sealcore_ev_enable_write(1);
    irq_setmask(1 << SEALCORE_INTERRUPT | 1 << TIMER0_INTERRUPT);
    csrs(mie, 1 << 11); /* external interrupts */
    __asm__ volatile("wfi" ::: "memory");
}
