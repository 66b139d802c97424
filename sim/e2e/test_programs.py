"""C programs of their own on the SoC, through `make run`."""

import hashlib

from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.ciphers.modes import CTR

from golden.drbg import SEED_SIZE, CtrDrbg
from sim.e2e.client import run_program

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("runtime", "stdio", "string", "system"))
PRINT_OUT = 'for (size_t i = 0; i < sizeof out; i++) printf("%02x", out[i]);'


def run_main(body, *options):
    return run_program(f"{HEADERS}int main(void) {{ {body} }}", *options)


def test_waiting_for_the_interrupt():
    result = run_main(f"""
        static uint8_t message[4096], out[32];
        if (sc_init(sleep_until_interrupt)) return 1;
        const uint32_t start = csrr(mcycle);
        if (sc_sha256(out, message, sizeof message)) return 2;
        if (csrr(mcycle) - start > CPU_MHZ * 500) return 3; /* the timer woke it instead */
        sleep_until_interrupt(); /* only the timer can end this one */
        {PRINT_OUT}""")
    assert (result.returncode, result.stdout) == (0, hashlib.sha256(bytes(4096)).hexdigest())


def test_output_replaces_what_the_data_cache_held():
    result = run_main(f"""
        static uint8_t buffer[2048], out[32];
        static const uint8_t key[16], iv[16];
        if (sc_init(NULL)) return 1;
        for (size_t size = 1; size < 2000; size = 3 * size + 2) {{
            uint8_t *text = buffer + size % 37;
            memset(text, 0, size);
            for (size_t i = 0; i < size; i++) (void)*(volatile uint8_t *)&text[i];
            if (sc_aes_ctr(text, key, 16, iv, text, size)) return 2;
            for (size_t i = 0; i < size; i++) out[i % 32] += text[i];
        }}
        {PRINT_OUT}""")
    stream = Cipher(AES(bytes(16)), CTR(bytes(16))).encryptor().update(bytes(2000))
    sizes = [1, 5, 17, 53, 161, 485, 1457]
    assert (
        result.stdout
        == bytes(sum(sum(stream[i:n:32]) for n in sizes) % 256 for i in range(32)).hex()
    )


def test_randomness_repeats_only_with_a_seed():
    body = f"""
        uint8_t out[32];
        if (sc_init(NULL) || seed_from_entropy() || sc_random(out, sizeof out)) return 1;
        {PRINT_OUT}"""
    seeded = CtrDrbg(b"text".ljust(SEED_SIZE, b"\0")).generate(32).hex()
    assert run_main(body, "SIMULATOR_OPTIONS=--seed text").stdout == seeded
    assert len({seeded, run_main(body).stdout, run_main(body).stdout}) == 3


def test_failure_and_exception_are_reported():
    assert "Error 7" in run_main("return 7;").stderr
    assert "the firmware trapped at 0x4" in run_main("__builtin_trap();").stderr
