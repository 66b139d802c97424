/* The keys that were last imported, so that a repeated one is not validated again. */
#ifndef KEY_CACHE_H
#define KEY_CACHE_H

#include "handler.h"

/* What a key belongs to: a scheme, and in some an authority. */
typedef struct {
    const sc_scheme *scheme;
    const void *authority; /* as the scheme imported it, or null */
    sc_digest digest;      /* of the authority's public key, or zeros */
} key_owner;

/* Its result must depend on nothing but its arguments, and must not point into them. */
typedef sc_status key_importer(void *out, const key_owner *owner, sc_span key);

/* Fills `size` bytes as `import` would. Counts its time as import, and blames `key`. */
sc_status import_key(void *out, size_t size, key_importer *import, const key_owner *owner,
                     sc_span key);

void forget_keys(void);

#endif
