"""The ElGamal schemes' buffers in C. test_schemes.py has the rest."""

from random import Random

from sim.e2e.c_program import initialiser, shown


def test_messages_in_place_and_nothing_left_after_a_bad_signature():
    message = Random(0).randbytes(150)
    *opened, refused = shown(
        f"""
        static const uint8_t text[] = {initialiser(message)};
        static sc_secret_key key;
        sc_buffer sk = {{out, 256, 0}}, pk = {{out + 256, 256, 0}};
        OK(sc_random_seed(out));
        OK(sc_keygen(&sk, &pk, &sc_elgamal_ecdsa));
        OK(sc_import_secret(&key, &sc_elgamal_ecdsa, NULL, sc_written(&sk)));
        for (size_t shift = 0; shift < 200; shift += 41) {{
            sc_buffer sent = {{out + 1, 512, 0}}, opened = {{out + 1 + shift, 512, sizeof text}};
            memcpy(opened.data, text, sizeof text);
            if (shift > 150) key.x.bytes[9] ^= 1; /* it seals well, but signs wrongly */
            OK(sc_signcrypt(&sent, &key, &key.public_key, 1, sc_written(&opened)));
            if (shift > 150) key.x.bytes[9] ^= 1;
            const sc_status status =
                sc_unsigncrypt(&opened, NULL, &key, &key.public_key, sc_written(&sent));
            CHECK(status == (shift > 150 ? SC_REJECTED : SC_OK));
            show(opened.data, sizeof text + 64);
        }}""",
        '#include "scheme.h"',
    )
    assert opened == [message + bytes(64)] * 4
    assert refused == bytes(len(message) + 64)
