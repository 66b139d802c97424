/* Groth's zk-SNARK verifier on alt_bn128, as snarkjs and Ethereum's contracts use it.
 * examples/groth16/ runs it on snarkjs's files. Points have the driver's encoding. */
#ifndef SEALCORE_GROTH16_H
#define SEALCORE_GROTH16_H

#include "sealcore.h"

typedef SC_ENCODED(32) sc_groth16_input;
typedef SC_ENCODED(64) sc_groth16_g1;
typedef SC_ENCODED(128) sc_groth16_g2;

/* A verification key as it is stored. `ic` has one point more than there are public inputs. */
typedef struct {
    sc_groth16_g1 alpha;
    sc_groth16_g2 beta, gamma, delta;
    sc_groth16_g1 ic[];
} sc_groth16_stored_key;

typedef struct {
    const sc_groth16_stored_key *stored;
    size_t inputs;
    SC_ENCODED(384) expected; /* e(-alpha, beta) */
} sc_groth16_key;

typedef struct {
    sc_groth16_g1 a;
    sc_groth16_g2 b;
    sc_groth16_g1 c;
} sc_groth16_proof;

/* Checks every point of a key of `size` bytes. Only those of `ic` may be infinity.
 * `stored` must outlast `out`. */
sc_status sc_groth16_import_key(sc_groth16_key *out, const sc_groth16_stored_key *stored,
                                size_t size);

/* Gives SC_OK only for a good proof. A public input that is not below the order gives
 * SC_LARGE_INPUT, a wrong number of them SC_WRONG_COUNT, and a refused key SC_WRONG_KIND. */
sc_status sc_groth16_verify(const sc_groth16_key *key, const sc_groth16_proof *proof,
                            const sc_groth16_input inputs[], size_t count);

#endif
