#include "slots.h"

#include "support.h"

static void swap_if(uint32_t mask, uint32_t a[], uint32_t b[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t difference = (a[i] ^ b[i]) & mask;
        a[i] ^= difference;
        b[i] ^= difference;
    }
}

static void order(sc_slot *low, sc_slot *high) {
    uint32_t borrow = 0;
    for (size_t i = sizeof low->tag; i-- > 0;) {
        borrow = ((uint32_t)high->tag.bytes[i] - low->tag.bytes[i] - borrow) >> 31;
    }
    const uint32_t mask = mask_if(borrow);
    swap_if(mask, low->tag.words, high->tag.words, COUNT(low->tag.words));
    swap_if(mask, low->key.words, high->key.words, COUNT(low->key.words));
}

/* Batcher's merge exchange (Knuth's algorithm 5.2.2 M), whose comparisons are fixed in advance. */
bool sc_slots_sort(sc_slot slots[], size_t count) {
    size_t top = 1;
    while (2 * top < count) {
        top *= 2;
    }
    for (size_t p = top; p > 0; p /= 2) {
        for (size_t q = top, r = 0, d = p; q >= p; d = q - p, q /= 2, r = p) {
            for (size_t i = 0; i + d < count; i++) {
                if ((i & p) == r) {
                    order(&slots[i], &slots[i + d]);
                }
            }
        }
    }

    bool repeated = false;
    for (size_t i = 1; i < count; i++) {
        repeated |= sc_equal(&slots[i - 1].tag, &slots[i].tag, sizeof slots->tag);
    }
    return !repeated;
}

bool sc_slots_find(uint8_t out[32], const uint8_t *slots, size_t count, const uint8_t tag[16]) {
    bool found = false;
    for (; count > 0; count--, slots += sizeof(sc_slot)) {
        const bool match = sc_equal(slots, tag, offsetof(sc_slot, key));
        copy_if(match, out, slots + offsetof(sc_slot, key), 32);
        found |= match;
    }
    return found;
}
