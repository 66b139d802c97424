"""Two hashes differ in their first word, so only a chosen difference shows an early exit."""

from sim.e2e.c_program import shown


def test_a_comparison_takes_as_long_wherever_the_difference_lies():
    aligned, unaligned = shown(
        """
        for (size_t offset = 0; offset < 2; offset++) {
            uint32_t cycles[SIZE + 1];
            for (size_t round = 0; round < 2; round++) { /* the first warms the caches */
                for (size_t at = 0; at <= SIZE; at++) {
                    out[offset + at] = 1;
                    cycles[at] = time_comparison(out + offset, out + 64);
                    out[offset + at] = 0;
                }
            }
            show((uint8_t *)cycles, sizeof cycles);
        }""",
        """
        enum { SIZE = 35 };
        static volatile size_t size = SIZE;
        static volatile bool are_equal;
        __attribute__((noinline)) static uint32_t time_comparison(const void *a, const void *b) {
            for (volatile int wait = 0; wait < 20; wait++) {} /* until earlier stores have left */
            const uint32_t start = sc_port_cycles();
            are_equal = sc_equal(a, b, size);
            return sc_port_cycles() - start;
        }""",
    )
    for counts in aligned, unaligned:
        (cycles,) = set(memoryview(counts).cast("I"))
        assert cycles > 35
