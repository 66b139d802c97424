#include "slots.h"

#include <string.h>

#include "support.h"

static void swap_if(uint32_t mask, uint32_t a[], uint32_t b[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t difference = (a[i] ^ b[i]) & mask;
        a[i] ^= difference;
        b[i] ^= difference;
    }
}

/* Between a tag's bytes, and words that compare as those bytes do. */
static void swap_tag_bytes(sc_slot slots[], size_t count) {
    for (sc_slot *slot = slots; slot != slots + count; slot++) {
        for (size_t i = 0; i < COUNT(slot->tag.words); i++) {
            slot->tag.words[i] = __builtin_bswap32(slot->tag.words[i]);
        }
    }
}

static void order(sc_slot *low, sc_slot *high) {
    uint32_t borrow = 0;
    for (size_t i = COUNT(low->tag.words); i-- > 0;) {
        borrow = (uint32_t)(((uint64_t)high->tag.words[i] - low->tag.words[i] - borrow) >> 63);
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
    swap_tag_bytes(slots, count);
    for (size_t p = top; p > 0; p /= 2) {
        for (size_t q = top, r = 0, d = p; q >= p; d = q - p, q /= 2, r = p) {
            for (size_t i = 0; i + d < count; i++) {
                if ((i & p) == r) {
                    order(&slots[i], &slots[i + d]);
                }
            }
        }
    }
    swap_tag_bytes(slots, count);

    bool repeated = false;
    for (size_t i = 1; i < count; i++) {
        repeated |= sc_equal(&slots[i - 1].tag, &slots[i].tag, sizeof slots->tag);
    }
    return !repeated;
}

bool sc_slots_find(sc_slot *wanted, const uint8_t *slots, size_t count) {
    uint32_t found = 0;
    while (count-- > 0) {
        const void *bytes = slots + count * sizeof(sc_slot);
        sc_slot aligned;
        const sc_slot *slot =
            (uintptr_t)bytes % sizeof(uint32_t) ? memcpy(&aligned, bytes, sizeof aligned) : bytes;
        uint32_t difference = 0;
        for (size_t i = 0; i < COUNT(slot->tag.words); i++) {
            difference |= slot->tag.words[i] ^ wanted->tag.words[i];
        }
        const uint32_t is_last = mask_if(difference == 0) & ~found;
        for (size_t i = 0; i < COUNT(slot->key.words); i++) {
            wanted->key.words[i] ^= slot->key.words[i] & is_last;
        }
        found |= is_last;
    }
    return found;
}
