/* From reset to `main`, and the two ways in which a program ends. */
#include <generated/mem.h>
#include <string.h>

#include "harness.h"
#include "runtime.h"

extern uint8_t bss_start[], bss_end[];
int main(void);
void reset(void); // NOLINT(misc-use-internal-linkage): the linker script names it

/* It tries once, since a program that has damaged the driver may trap in it again. */
static void wipe_coprocessor(void) {
    static volatile bool has_tried;
    if (!has_tried) {
        has_tried = true;
        (void)sc_zeroize();
    }
}

void enter_bios(void) {
    wipe_coprocessor();
    __asm__ volatile("jr %0" ::"r"(ROM_BASE));
    __builtin_unreachable();
}

__attribute__((noreturn)) static void stop(enum harness_service why, const void *address,
                                           size_t code) {
    wipe_coprocessor(); /* the harness does not return */
    harness_call(why, address, code, 0);
    enter_bios();
}

__attribute__((used)) static void report_trap(void) {
    stop(HARNESS_TRAP, (const void *)csrr(mepc), csrr(mcause));
}

/* The stack may be what went wrong. */
__attribute__((naked)) static void trap(void) {
    __asm__("la sp, stack_top\n"
            "tail report_trap");
}

__attribute__((used)) static void run_program(void) {
    csrw(mtvec, trap);
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    stop(HARNESS_EXIT, NULL, main());
}

__attribute__((naked, section(".reset"))) void reset(void) {
    __asm__(".option push\n"
            ".option norelax\n"
            "la gp, __global_pointer$\n"
            ".option pop\n"
            "la sp, stack_top\n"
            "tail run_program");
}
