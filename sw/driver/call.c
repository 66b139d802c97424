/* What the calls of every group are made of. */
#include <string.h>

#include "engine.h"
#include "support.h"

sc_status sc_engine_call_two(const sc_kernel *kernel, void *out, const void *first,
                             size_t first_size, const void *second) {
    const sc_status status = sc_engine_load(kernel->microcode);
    if (status != SC_OK) {
        return status;
    }
    sc_engine_push(first, first_size);
    sc_engine_push(second, kernel->input_size - first_size);
    return sc_engine_run(kernel, out);
}

sc_status sc_accept(sc_status checked, void *out, const uint8_t *in, size_t size) {
    if (checked == SC_OK && out != in) {
        memmove(out, in, size);
    }
    sc_wipe_registers();
    return checked;
}
