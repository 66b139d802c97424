/* What a library's program offers to main.c. */
#ifndef OPERATION_H
#define OPERATION_H

#include <stdbool.h>
#include <stdint.h>

enum { MESSAGE_SIZE = 16384 };

typedef struct {
    const char *name;
    bool (*run)(uint8_t *out, const uint8_t *in);
} operation;

/* The last one has no name. */
extern const operation operations[];

/* What a program does once, which is not timed. */
bool start_library(void);

/* Prints its name and version. */
void print_library(void);

#endif
