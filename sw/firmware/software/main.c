/* Times one operation of a software library, for sealcore/bench/software.py. */
#include <generated/csr.h>

#include "library.h"
#include "runtime.h"
#include "sealcore_port.h"

int main(void) {
    struct {
        uint32_t in_size, out_size;
    } request;
    uint32_t crc;
    if (!serial_read(&crc, &request, sizeof request)) {
        return 1;
    }
    uint8_t *in = free_memory_start, *out = in + request.in_size;
    if (!serial_read(&crc, in, request.in_size) || !start_library()) {
        return 1;
    }

    const uint32_t start = sc_port_cycles();
    const bool succeeded = OPERATION(out, in);
    const uint32_t timing[] = {sc_port_cycles() - start, frequency_cpu_mhz_read()};

    serial_write(timing, sizeof timing, 0);
    serial_write(out, request.out_size, 0);
    print_library();
    return !succeeded;
}
