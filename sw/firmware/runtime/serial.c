/* The serial line, which is also standard output. */
#include <generated/csr.h>
#include <stdio.h>

#include "crc32.h"
#include "harness.h"
#include "runtime.h"
#include "sealcore_port.h"
#include "support.h"
#include "timer.h"

enum { SILENCE_MS = 500 };

static bool is_byte_on_time(void) {
    if (!uart_rxempty_read()) {
        return true;
    }
    timer_start(SILENCE_MS);
    while (uart_rxempty_read()) {
        if (timer_has_run_out()) {
            return false;
        }
    }
    return true;
}

/* These stay out of line, so that the bypass leaves more of the instruction cache warm. */
__attribute__((noinline)) static bool uart_read(uint32_t *crc, uint8_t *data, size_t size) {
    *crc = 0;
    for (size_t i = 0; i < size; i++) {
        if (!is_byte_on_time()) {
            return false;
        }
        const uint8_t byte = uart_rxtx_read();
        uart_ev_pending_write(1 << CSR_UART_EV_PENDING_RX_OFFSET);
        *crc = crc32_update(*crc, &byte, 1);
        data[i] = byte;
    }
    return true;
}

__attribute__((noinline)) static uint32_t uart_write(const uint8_t *data, size_t size,
                                                     uint32_t crc) {
    for (size_t i = 0; i < size; i++) {
        while (uart_txfull_read()) {
        }
        uart_rxtx_write(data[i]);
        crc = crc32_update(crc, &data[i], 1);
    }
    sc_wipe_registers();
    return crc;
}

__attribute__((noinline)) void serial_await(void) {
    while (!harness_bypass_uart_read() && uart_rxempty_read()) {
    }
}

bool serial_read(uint32_t *crc, void *data, size_t size) {
    if (!harness_bypass_uart_read()) {
        return uart_read(crc, data, size);
    }
    *crc = harness_call(HARNESS_READ, data, size, 0);
    sc_port_invalidate(data, size);
    return true;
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
