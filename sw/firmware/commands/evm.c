/* The commands on Ethereum's alt_bn128: its precompiles, and Groth16. */
#include <string.h>

#include "commands.h"
#include "evm.h"
#include "groth16.h"

static sc_status run(__typeof__(&sc_evm_ecadd) contract, sc_span *slot, size_t size, sc_span in) {
    TRY(IMPORTED(sc_pairing_load(&sc_alt_bn128)));
    uint8_t *out = output(slot, size);
    return blame(in, TIMED(contract(out, in.data, in.size)));
}

sc_status serve_evm_ecadd(evm_ecadd_reply *reply, const evm_ecadd_request *request) {
    return run(sc_evm_ecadd, &reply->out, 64, request->msg);
}

sc_status serve_evm_ecmul(evm_ecmul_reply *reply, const evm_ecmul_request *request) {
    return run(sc_evm_ecmul, &reply->out, 64, request->msg);
}

sc_status serve_evm_ecpairing(evm_ecpairing_reply *reply, const evm_ecpairing_request *request) {
    return run(sc_evm_ecpairing, &reply->out, 32, request->msg);
}

sc_status serve_groth16_verify(groth16_verify_reply *reply, const groth16_verify_request *request) {
    const sc_span stored = request->pk;
    const size_t count = request->inputs.count;
    sc_groth16_input *inputs = scratch(count * sizeof *inputs);
    for (size_t i = 0; i < count; i++) {
        memcpy(&inputs[i], request->inputs.items[i].data, sizeof *inputs);
    }
    sc_groth16_key key;
    TRY(blame(stored, IMPORTED(sc_groth16_import_key(&key, stored.data, stored.size))));
    output(&reply->out, 0);
    const sc_status status = TIMED(sc_groth16_verify(&key, request->proof.data, inputs, count));
    const bool is_about_inputs = status == SC_LARGE_INPUT || status == SC_WRONG_COUNT;
    return is_about_inputs ? status : blame(request->proof, status);
}
