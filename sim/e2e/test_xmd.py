"""The driver's expand_message_xmd, against the golden model's."""

import pytest

from golden.suites import expand_message_xmd
from sim.e2e.c_program import shown

TEXT = b"The fields and the label are pieces of this text, at all alignments."
SIZES = [1, 19, 20, 21, 31, 32, 33, 40, 64, 65, 255 * 20]
FIELDS = [(n, 5 * n) for n in range(12)]  # where each starts in TEXT, and its size
DECLARATIONS = f"""
    static const char text[] = "{TEXT.decode()}";
    static const sc_span label[] = {{{{text + 1, 9}}, {{text, 3}}}};
    static const sc_span fields[] = {{{", ".join(f"{{text + {a}, {b}}}" for a, b in FIELDS)}}};
"""


@pytest.mark.parametrize(("algorithm", "digest_size"), [("sha1", 20), ("sha256", 32)])
def test_every_shape_of_output_and_the_limits(algorithm, digest_size):
    call = f"sc_{algorithm}_expand"
    cases = [(size, n + 2) for n, size in enumerate(SIZES)] + [(48, 0)]
    body = f"""
        CHECK({call}(out, 32, label, fields, SC_MAX_FIELDS + 1) == SC_BAD_LENGTH);
        CHECK({call}(out, {255 * digest_size + 1}, label, fields, 1) == SC_BAD_LENGTH);
        CHECK({call}(out, 32, label, &(sc_span){{out, SC_MAX_SIZE + 1}}, 1) == SC_BAD_LENGTH);
        CHECK({call}(out, 32, (sc_span[]){{{{out, 255}}, {{out, 1}}}}, fields, 1) == SC_BAD_LENGTH);
    """
    for size, count in cases:
        body += f"""out[{size}] = 0xA5;
            OK({call}(out, {size}, label, fields, {count}));
            CHECK(out[{size}] == 0xA5);
            show(out + {max(0, size - 64)}, {min(size, 64)});"""
    framed = [size.to_bytes(4) + TEXT[start:][:size] for start, size in FIELDS]
    assert shown(body, DECLARATIONS) == [
        expand_message_xmd(algorithm, b"".join(framed[:count]), TEXT[1:10] + TEXT[:3], size)[-64:]
        for size, count in cases
    ]
