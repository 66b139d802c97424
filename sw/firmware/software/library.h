/* What each library's file offers to main.c. */
#ifndef LIBRARY_H
#define LIBRARY_H

#include <stdbool.h>
#include <stdint.h>

enum { MESSAGE_SIZE = 16384 };

/* A program has just one of these, which the compiler's command line names as OPERATION. */
typedef bool operation(uint8_t *out, const uint8_t *in);
operation bn254_pairing, aes256_ctr_16k, x25519, p256_mul, p256_ecdsa_verify, sha1_16k, sha256_16k;

/* What a program does once, which is not timed. */
bool start_library(void);

/* Prints its name and version. */
void print_library(void);

#endif
