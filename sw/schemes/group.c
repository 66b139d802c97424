#include "group.h"

#include "support.h"

sc_status sc_group_decode(void *out, const sc_group *group, const uint8_t *in) {
    TRY(group->decode(out, in));
    return group->is_identity(out) ? SC_IDENTITY : SC_OK;
}

sc_status sc_group_encode(void *P, const sc_group *group) {
    return group->encode ? group->encode(P, P) : SC_OK;
}

sc_status sc_group_mul_encoded(void *out, const sc_group *group, const void *k, const void *P) {
    TRY(group->mul(out, k, P));
    return sc_group_encode(out, group);
}

sc_status sc_group_draw(sc_scalar *out, const sc_group *group) {
    sc_wide wide;
    WIPE_ON_RETURN(wide);
    TRY(sc_random(&wide, group->order->hash_size));
    return sc_scalar_from_hash(out, group->order, wide.bytes);
}

bool sc_group_is_zero(const sc_group *group, const sc_scalar *k) {
    return sc_words_are_zero(k->words, group->order->held_size);
}
