/* Ethereum's precompiled contracts on alt_bn128, as EIP-196 and EIP-197 define them.
 *
 * Each takes the contract's raw input, at any alignment, and gives its raw output. Where the
 * contract fails, the status names the cause and nothing is written. Gas is the caller's matter. */
#ifndef SEALCORE_EVM_H
#define SEALCORE_EVM_H

#include "sealcore.h"

/* Addresses 6 and 7. A short input is padded with zeros, and the rest of a long one is ignored. */
sc_status sc_evm_ecadd(uint8_t out[64], const void *in, size_t size);
sc_status sc_evm_ecmul(uint8_t out[64], const void *in, size_t size);

/* Address 8. The input is any number of pairs, of 192 bytes each, with the imaginary half of each
 * of G2's coordinates first. The output is the number 1 if their product is 1, and else 0. */
sc_status sc_evm_ecpairing(uint8_t out[32], const void *in, size_t size);

#endif
