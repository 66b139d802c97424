/* Checks that the pairing is bilinear: e(k G1, G2) = e(G1, G2)^k. */
#include <irq.h>
#include <libbase/uart.h>
#include <stdio.h>

#include "sealcore.h"

static sc_status pair(sc_bn254_gt *left, sc_bn254_gt *right) {
    const sc_bn254_scalar k = {.bytes[31] = 42};
    sc_bn254_pair pair = {.q = sc_bn254_g2_generator};
    sc_status status = sc_bn254_g1_mul(&pair.p, &k, NULL);
    status = status ? status : sc_bn254_pairing(left, &pair, 1);
    return status ? status : sc_bn254_gt_pow(right, &k, NULL);
}

int main(void) {
    irq_setmask(0);
    irq_setie(1);
    uart_init();

    sc_bn254_gt left, right;
    uint8_t digest[32];
    sc_status status = sc_init(NULL);
    status = status ? status : pair(&left, &right);
    status = status ? status : sc_sha256(digest, &left, sizeof left);

    if (status != SC_OK) {
        printf("Sealcore: failed with status %d\n", status);
    } else {
        printf("Sealcore: %s, SHA-256 ",
               sc_equal(&left, &right, sizeof left) ? "equal" : "unequal");
        for (size_t i = 0; i < sizeof digest; i++) {
            printf("%02x", digest[i]);
        }
        puts("");
    }
    for (;;) {
    }
}
