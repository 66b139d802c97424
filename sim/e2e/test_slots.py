"""The receivers' slots, with tags that agree for longer than any hash makes them."""

from random import Random

from sim.e2e.c_program import initialiser, shown

TAG, KEY = 16, 32


def test_every_byte_of_a_tag_counts():
    random = Random(0)
    tags = [bytes([0x80] * at + [byte]).ljust(TAG, b"\1") for at in range(TAG) for byte in (0, 255)]
    slots = [tag + random.randbytes(KEY) for tag in random.sample(tags, len(tags))]
    ordered, *found = shown(
        f"""
        static const uint8_t given[] = {initialiser(b"".join(slots))};
        const size_t count = sizeof given / sizeof(sc_slot);
        CHECK(sc_slots_sort(memcpy(out, given, sizeof given), count));
        show(out, sizeof given);
        for (size_t i = 0; i < count; i++) {{
            sc_slot wanted = {{0}};
            memcpy(&wanted.tag, given + i * sizeof wanted, sizeof wanted.tag);
            CHECK(sc_slots_find(&wanted, out, count));
            show(wanted.tag.bytes, sizeof wanted);
        }}""",
        '#include "slots.h"',
    )
    assert ordered == b"".join(sorted(slots))
    assert found == slots
