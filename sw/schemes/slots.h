/* A message to several receivers carries its key once for each, in slots that hide whose they are.
 * Time and memory accesses here depend only on the number of slots. */
#ifndef SEALCORE_SLOTS_H
#define SEALCORE_SLOTS_H

#include "sealcore.h"

/* Slots are built inside the caller's bytes, hence `may_alias`. */
typedef struct __attribute__((may_alias)) {
    SC_ENCODED(16) tag;
    SC_ENCODED(32) key;
} sc_slot;

/* Sorts by tag, and tells whether the tags are all different. */
bool sc_slots_sort(sc_slot slots[], size_t count);

/* Looks through `count` slots at any alignment for the tag of `wanted`, and tells whether it is
 * there. The key of the last such slot is xored onto that of `wanted`. */
bool sc_slots_find(sc_slot *wanted, const uint8_t *slots, size_t count);

#endif
