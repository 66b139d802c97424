/* The serial line, which is also standard output. */
#include <generated/csr.h>
#include <stdio.h>

#include "crc32.h"
#include "harness.h"
#include "runtime.h"
#include "sealcore_port.h"

/* These stay out of line, so that the bypass leaves more of the instruction cache warm. */
__attribute__((noinline)) static uint32_t uart_read(uint8_t *data, size_t size, uint32_t crc) {
    for (size_t i = 0; i < size; i++) {
        while (uart_rxempty_read()) {
        }
        data[i] = uart_rxtx_read();
        uart_ev_pending_write(1 << CSR_UART_EV_PENDING_RX_OFFSET);
        crc = crc32_update(crc, &data[i], 1);
    }
    return crc;
}

__attribute__((noinline)) static uint32_t uart_write(const uint8_t *data, size_t size,
                                                     uint32_t crc) {
    for (size_t i = 0; i < size; i++) {
        while (uart_txfull_read()) {
        }
        uart_rxtx_write(data[i]);
        crc = crc32_update(crc, &data[i], 1);
    }
    return crc;
}

uint32_t serial_read(void *data, size_t size, uint32_t crc) {
    if (!harness_bypass_uart_read()) {
        return uart_read(data, size, crc);
    }
    crc = harness_call(HARNESS_READ, data, size, crc);
    sc_port_invalidate(data, size);
    return crc;
}

uint32_t serial_write(const void *data, size_t size, uint32_t crc) {
    if (!harness_bypass_uart_read()) {
        return uart_write(data, size, crc);
    }
    return harness_call(HARNESS_WRITE, data, size, crc);
}

static int put_character(char character, FILE *file) {
    (void)file;
    serial_write(&character, 1, 0);
    return (unsigned char)character;
}

// NOLINTNEXTLINE(cert-fio38-c,misc-non-copyable-objects): picolibc asks for a FILE of our own
static FILE console = FDEV_SETUP_STREAM(put_character, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &console;
