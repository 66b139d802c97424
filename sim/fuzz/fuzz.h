/* Between the parts of the firmware's fuzzer. docs/fuzzing.md describes it. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdio.h>

#include "sealcore.h"

/* With the linker's --wrap, other files' calls of `name` reach `wrap_name`. */
#define WRAP(name)                                                                                 \
    __typeof__(name) real_##name __asm__("__real_" #name), wrap_##name __asm__("__wrap_" #name)

/* What the mock answers. Each kernel, wait and comparison takes the next verdict, in a circle. */
typedef struct {
    uint8_t verdicts[64];
    uint32_t entropy;
    uint32_t max_steps; /* then it breaks, which cuts short a search for primes that finds none */
} steering;

void check_readable(const void *data, size_t size);

void reset_coprocessor(const steering *given);

/* Boots the server, and runs it until it has read `line`. `replies` may be null. */
void run_server(const steering *given, sc_span line, FILE *replies);

#endif
