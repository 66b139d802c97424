/* An entry is found by the SHA-256 digest of everything that its import depended on, so one key
 * cannot stand in for another. The oldest entry makes way for a new one. */
#include "key_cache.h"

#include <string.h>

enum { CAPACITY = 16 };

static struct {
    sc_digest tags[CAPACITY];
    sc_secret_key keys[CAPACITY]; /* the largest kind */
    size_t count, next;
} cache;

static sc_status find_or_import(void *out, size_t size, key_importer *import,
                                const key_owner *owner, sc_span key) {
    REQUIRE(size <= sizeof *cache.keys, SC_TOO_LARGE);
    const uintptr_t kind[] = {(uintptr_t)import, (uintptr_t)owner->scheme};
    sc_digest tag;
    WIPE_ON_RETURN(tag);
    TRY(sc_sha256_gather(tag.bytes, SC_FIELDS(SC_FIELD(kind), SC_FIELD(owner->digest), key)));
    for (size_t i = 0; i < cache.count; i++) {
        if (sc_equal(&cache.tags[i], &tag, sizeof tag)) {
            memcpy(out, &cache.keys[i], size);
            return SC_OK;
        }
    }

    TRY(import(out, owner, key));
    cache.tags[cache.next] = tag;
    sc_wipe(&cache.keys[cache.next], sizeof *cache.keys);
    memcpy(&cache.keys[cache.next], out, size);
    cache.next = (cache.next + 1) % CAPACITY;
    cache.count += cache.count < CAPACITY;
    return SC_OK;
}

sc_status import_key(void *out, size_t size, key_importer *import, const key_owner *owner,
                     sc_span key) {
    return blame(key, IMPORTED(find_or_import(out, size, import, owner, key)));
}

void forget_keys(void) {
    sc_wipe(&cache, sizeof cache);
}
