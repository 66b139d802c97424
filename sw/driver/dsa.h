/* Private to the driver and the schemes: FIPS 186's signatures, in any group whose order has 256
 * bits. DSA and ECDSA differ only in the function f that makes a scalar of an element. */
#ifndef SEALCORE_DSA_H
#define SEALCORE_DSA_H

#include "sealcore.h"

enum { SC_DSA_SIGNATURE_SIZE = 64 }; /* r, s */

typedef struct sc_dsa {
    const sc_order *order;           /* big-endian */
    const struct sc_kernel *factors; /* that of sw/ucode/kernels/dsa.py */
    /* r = f(a G + b Y), or f(a G) if `Y` is null. `r` may be `a`. */
    sc_status (*commit)(void *r, const struct sc_dsa *dsa, const void *a, const void *b,
                        const void *Y);
} sc_dsa;

/* In the built-in 2048/256-bit group. Each curve of weierstrass.h has its own. */
extern const sc_dsa sc_dl_dsa;

/* Derives the nonce from fresh random bytes, the key and the digest. */
sc_status sc_dsa_sign(uint8_t signature[64], const sc_dsa *dsa, const void *key, sc_span digest);

/* The key and the nonce `k` lie in [1, q - 1]. `k` must be secret, uniform and never used again.
 * Gives SC_REJECTED if it makes r or s zero, which is as likely as guessing the key. */
sc_status sc_dsa_sign_with(uint8_t signature[64], const sc_dsa *dsa, const void *key,
                           sc_span digest, const void *k);

/* `Y` is an element other than the identity. */
sc_status sc_dsa_verify(const sc_dsa *dsa, const void *Y, sc_span digest,
                        const uint8_t signature[64]);

#endif
