/* A proof is good if e(-A, B) e(L, gamma) e(C, delta) = e(-alpha, beta), where L weighs the key's
 * points by the public inputs. */
#include "groth16.h"

#include "support.h"

enum { BATCH = 16 }; /* multiplications that are handed to the driver together */

static const sc_pairing_curve *const curve = &sc_alt_bn128;

sc_status sc_groth16_import_key(sc_groth16_key *out, const sc_groth16_stored_key *stored,
                                size_t size) {
    out->stored = NULL;
    REQUIRE(size > sizeof *stored && (size - sizeof *stored) % sizeof *stored->ic == 0,
            SC_BAD_LENGTH);
    REQUIRE(!SC_IS_ZERO(stored->alpha) && !SC_IS_ZERO(stored->beta) && !SC_IS_ZERO(stored->gamma) &&
                !SC_IS_ZERO(stored->delta),
            SC_IDENTITY);
    const size_t points = (size - sizeof *stored) / sizeof *stored->ic;
    sc_groth16_g1 g1;
    sc_groth16_g2 g2;
    for (size_t i = 0; i < points; i++) {
        TRY(sc_g1_decode(&g1, curve, stored->ic[i].bytes));
    }
    TRY(sc_g2_decode(&g2, curve, stored->gamma.bytes));
    TRY(sc_g2_decode(&g2, curve, stored->delta.bytes));
    TRY(sc_g1_negate(&g1, curve, &stored->alpha));
    TRY(sc_pairing_pair(&out->expected, curve, &g1, &stored->beta));
    out->stored = stored;
    out->inputs = points - 1;
    return SC_OK;
}

/* out = ic[0] + inputs[0] ic[1] + inputs[1] ic[2] + ... */
static sc_status weigh(sc_groth16_g1 *out, const sc_groth16_g1 ic[],
                       const sc_groth16_input inputs[], size_t count) {
    sc_groth16_g1 sum;
    sc_g1_job jobs[BATCH];
    *out = ic[0];
    for (size_t i = 0; i < count; i++) {
        jobs[i % BATCH] = (sc_g1_job){&sum, &inputs[i], &ic[i + 1]};
        if (i + 1 == count || (i + 1) % BATCH == 0) {
            TRY(sc_g1_mul_many(curve, jobs, i % BATCH + 1));
            TRY(sc_g1_add(out, curve, out, &sum));
        }
    }
    return SC_OK;
}

/* An input and that input plus the order would otherwise share their proofs. */
static sc_status check_input(const sc_groth16_input *input) {
    sc_groth16_input checked;
    const sc_status status = sc_scalar_decode(&checked, curve->order, input->bytes);
    return status == SC_NOT_CANONICAL ? SC_LARGE_INPUT : status;
}

sc_status sc_groth16_verify(const sc_groth16_key *key, const sc_groth16_proof *proof,
                            const sc_groth16_input inputs[], size_t count) {
    REQUIRE(key->stored, SC_WRONG_KIND);
    REQUIRE(count == key->inputs, SC_WRONG_COUNT);
    for (size_t i = 0; i < count; i++) {
        TRY(check_input(&inputs[i]));
    }
    struct {
        sc_groth16_g1 p;
        sc_groth16_g2 q;
    } pairs[] = {{.q = proof->b}, {.q = key->stored->gamma}, {proof->c, key->stored->delta}};
    TRY(sc_g1_negate(&pairs[0].p, curve, &proof->a));
    TRY(weigh(&pairs[1].p, key->stored->ic, inputs, count));

    sc_gt product;
    TRY(sc_pairing_product(&product, curve, pairs, COUNT(pairs)));
    return sc_equal(&product, &key->expected, sizeof key->expected) ? SC_OK : SC_REJECTED;
}
