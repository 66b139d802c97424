#include "bls12_381_microcode.h"
#include "pairing.h"

extern const sc_g1 sc_bls12_381_g1_generator;
extern const sc_g2 sc_bls12_381_g2_generator;

SC_DEFINE_PAIRING_CURVE(bls12_381, 48, 6, SC_PAIRING_KERNELS(bls12_381));
