#include "keys.h"

#include <string.h>

sc_status sc_draw_pair(sc_scalar *x, sc_element *Y, const sc_group *group) {
    TRY(sc_group_draw(x, group));
    TRY(sc_group_mul_encoded(Y, group, x, NULL));
    sc_wipe(Y->bytes + group->element_size, group->held_size - group->element_size);
    return SC_OK;
}

static sc_status check_encodes(sc_span expected, const sc_element *Y, const sc_group *group) {
    sc_element encoded;
    WIPE_HELD_ON_RETURN(encoded, group);
    TRY(group->encode(encoded.bytes, Y));
    return sc_equal(&encoded, expected.data, expected.size) ? SC_OK : SC_DAMAGED_KEY;
}

sc_status sc_decode_pair(sc_scalar *x, sc_element *Y, const sc_group *group, sc_span x_in,
                         sc_span Y_in) {
    TRY(sc_scalar_decode(x, group->order, x_in.data));
    REQUIRE(!sc_group_is_zero(group, x), SC_DAMAGED_KEY);
    TRY(group->mul(Y, x, NULL));
    if (group->encode) {
        return check_encodes(Y_in, Y, group);
    }
    return sc_equal(Y, Y_in.data, Y_in.size) ? SC_OK : SC_DAMAGED_KEY;
}

sc_status sc_name_by_digest(sc_public_key *key, sc_span pk) {
    key->name.size = sizeof(sc_digest);
    return sc_sha256(key->name.bytes, pk.data, pk.size);
}

sc_status sc_name_plain_key(sc_public_key *key, sc_span Y) {
    if (Y.size <= sizeof key->name.bytes) {
        key->name.size = Y.size;
        memcpy(key->name.bytes, Y.data, Y.size);
        return SC_OK;
    }
    uint8_t bytes[sizeof(sc_header) + sizeof(sc_element)];
    sc_buffer pk = SC_BUFFER(bytes);
    TRY(SC_WRAP(&pk, key->scheme, SC_KIND_PUBLIC, Y));
    return sc_name_by_digest(key, sc_written(&pk));
}

static sc_status keygen(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    const sc_group *group = scheme->group;
    sc_scalar x;
    sc_element Y;
    WIPE_ON_RETURN(x);
    TRY(sc_draw_pair(&x, &Y, group));
    TRY(SC_WRAP(pk, scheme, SC_KIND_PUBLIC, sc_element_bytes(group, &Y)));
    return SC_WRAP(sk, scheme, SC_KIND_SECRET, sc_scalar_bytes(group, &x),
                   sc_element_bytes(group, &Y));
}

static sc_status import_public(sc_public_key *out, const sc_authority *authority, sc_span pk) {
    (void)authority;
    const sc_group *group = out->scheme->group;
    sc_span Y = SC_ELEMENT_OF(group);
    TRY(SC_UNWRAP(pk, out->scheme, SC_KIND_PUBLIC, &Y));
    TRY(sc_group_decode(&out->Y, group, Y.data));
    return sc_name_plain_key(out, Y);
}

static sc_status import_secret(sc_secret_key *out, const sc_authority *authority, sc_span sk) {
    (void)authority;
    sc_public_key *key = &out->public_key;
    const sc_group *group = key->scheme->group;
    sc_span x = SC_SCALAR_OF(group), Y = SC_ELEMENT_OF(group);
    TRY(SC_UNWRAP(sk, key->scheme, SC_KIND_SECRET, &x, &Y));
    TRY(sc_decode_pair(&out->x, &key->Y, group, x, Y));
    return sc_name_plain_key(key, Y);
}

const sc_key_calls sc_plain_keys = {
    .keygen = keygen,
    .import_public = import_public,
    .import_secret = import_secret,
};
