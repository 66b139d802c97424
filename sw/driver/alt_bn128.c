#include "alt_bn128_microcode.h"
#include "pairing.h"

extern const sc_g1 sc_alt_bn128_g1_generator;
extern const sc_g2 sc_alt_bn128_g2_generator;

SC_DEFINE_PAIRING_CURVE(alt_bn128, 32, 0, SC_PAIRING_KERNELS(alt_bn128),
                        SC_BATCH_KERNELS(alt_bn128));
