/* From A to B:  u a nonce;  K = u Y_B;  (k1, k2) from K;  c = m encrypted under k1
 *               h = H(k2, A, B, m);  z = u / (h + x_A);  send (h, z, c)
 * B opens it:   K = (z x_B) (Y_A + h G) */
#include "zheng.h"

#include "object.h"
#include "suite.h"

typedef struct {
    const sc_scheme *scheme;
    sc_span A, B, k1, k2;
    sc_scalar u, h, z;
    sc_digest keys[2];
    sc_element K;
} session;

/* Barreto et al., in GT, use K itself as both keys. SDSS1 and ECSC1 hash it first. */
static bool is_barretos(const sc_scheme *scheme) {
    return scheme->pairing;
}

static sc_status derive_keys(session *s) {
    const sc_group *group = s->scheme->group;
    TRY(sc_group_encode(&s->K, group));
    const sc_span K = sc_element_bytes(group, &s->K);
    if (is_barretos(s->scheme)) {
        s->k1 = s->k2 = K;
        return SC_OK;
    }
    s->k1 = SC_FIELD(s->keys[0]);
    s->k2 = SC_FIELD(s->keys[1]);
    return SC_X(&s->keys, s->scheme, "keys", K, s->A, s->B);
}

static sc_status tag(session *s, sc_span m) {
    return SC_H(&s->h, s->scheme, is_barretos(s->scheme) ? "sc" : "tag", s->k2, s->A, s->B, m);
}

sc_status sc_zheng_signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender,
                             const sc_public_key to[], size_t receivers, sc_span message) {
    (void)receivers;
    const sc_scheme *scheme = to->scheme;
    const sc_group *group = scheme->group;
    const sc_order *order = group->order;
    session s;
    WIPE_HELD_ON_RETURN(s, group);
    s.scheme = scheme, s.A = sc_name_of(&sender->public_key), s.B = sc_name_of(to);

    TRY(SC_NONCE(&s.u, scheme, "nonce", sc_scalar_bytes(group, &sender->x), s.A, s.B, message));
    TRY(group->mul(&s.K, &s.u, &to->Y));
    TRY(derive_keys(&s));
    TRY(tag(&s, message));
    TRY(sc_scalar_mul_add(&s.z, order, &s.h, NULL, &sender->x));
    REQUIRE(!sc_group_is_zero(group, &s.z), SC_IDENTITY); /* only if the engine is broken */
    TRY(sc_scalar_invert(&s.z, order, &s.z));
    TRY(sc_scalar_mul_add(&s.z, order, &s.z, &s.u, NULL));

    const size_t head = sizeof(sc_header) + (size_t)2 * order->size;
    TRY(sc_reserve(ciphertext, head + message.size));
    uint8_t *c = ciphertext->data + head;
    TRY(SC_ENCRYPT(c, message, scheme, "enc", s.k1));
    return SC_WRAP(ciphertext, scheme, SC_KIND_CIPHERTEXT, sc_scalar_bytes(group, &s.h),
                   sc_scalar_bytes(group, &s.z), {c, message.size});
}

static sc_status open_with_key(sc_buffer *message, session *s, const sc_scalar *x_B,
                               const sc_element *Y_A, const sc_scalar *h, sc_span c) {
    const sc_group *group = s->scheme->group;
    TRY(sc_scalar_mul_add(&s->u, group->order, &s->z, x_B, NULL));
    TRY(sc_scalar_mul_add(&s->z, group->order, &s->u, h, NULL));
    TRY(group->mul_double(&s->K, &s->z, &s->u, Y_A));
    REQUIRE(!group->is_identity(&s->K), SC_REJECTED);
    TRY(derive_keys(s));
    TRY(SC_ENCRYPT(message->data, c, s->scheme, "enc", s->k1));
    TRY(tag(s, sc_written(message)));
    return sc_equal(&s->h, h, group->order->held_size) ? SC_OK : SC_REJECTED;
}

sc_status sc_zheng_unsigncrypt(sc_buffer *message, sc_buffer *signature,
                               const sc_secret_key *receiver, const sc_public_key *from,
                               sc_span ciphertext) {
    (void)signature;
    const sc_group *group = from->scheme->group;
    sc_span h_in = SC_SCALAR_OF(group), z_in = h_in, c = SC_REST;
    sc_scalar h;
    session s;
    WIPE_HELD_ON_RETURN(s, group);
    s.scheme = from->scheme, s.A = sc_name_of(from), s.B = sc_name_of(&receiver->public_key);

    TRY(SC_UNWRAP(ciphertext, s.scheme, SC_KIND_CIPHERTEXT, &h_in, &z_in, &c));
    TRY(sc_scalar_decode(&h, group->order, h_in.data));
    TRY(sc_scalar_decode(&s.z, group->order, z_in.data));
    REQUIRE(!sc_group_is_zero(group, &h) && !sc_group_is_zero(group, &s.z), SC_REJECTED);
    TRY(sc_reserve(message, c.size));
    return open_with_key(message, &s, &receiver->x, &from->Y, &h, c) == SC_OK ? SC_OK : SC_REJECTED;
}
