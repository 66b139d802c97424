/* Behnia et al.'s keys. The authority publishes a table of V_j = v_j G, and a user's name picks
 * some of its entries:
 *
 *     the user sends      U = a G, or nothing if a = 0, which makes the key identity-based
 *     the authority sends Q = U + b G and w = b + the sum of the v_j
 *     the keys are        x = w + a and Y = Q + the sum of the V_j */
#include <string.h>

#include "certfree_internal.h"
#include "enrolment.h"
#include "keys.h"
#include "suite.h"

enum { ENTRIES = 1024, PICKS = 18, TABLE_SIZE = ENTRIES * ITEM_SIZE };

static const sc_group *const group = &sc_fourq_group;

/* ---- The authority ---- */

static sc_status secret_entry(sc_scalar *v, const void *seed, uint32_t j) {
    uint8_t index[4];
    store_be32(index, j);
    return SC_H(v, &sc_certfree, "v", item(seed), SC_FIELD(index));
}

static sc_status public_entry(sc_fourq_point *V, const void *seed, uint32_t j) {
    sc_scalar v;
    WIPE_ON_RETURN(v);
    TRY(secret_entry(&v, seed, j));
    return mul_encoded(V, &v, NULL);
}

static const uint8_t *published(const sc_authority *authority, size_t j) {
    return (const uint8_t *)authority->bytes.data + sizeof(sc_header) + j * ITEM_SIZE;
}

static sc_status setup(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    sc_digest seed, name;
    sc_fourq_point V;
    WIPE_ON_RETURN(seed);
    WIPE_ON_RETURN(V);
    TRY(sc_reserve(pk, sizeof(sc_header) + TABLE_SIZE));
    TRY(sc_random(&seed, sizeof seed));
    uint8_t *table = pk->data + sizeof(sc_header);
    for (size_t j = 0; j < ENTRIES; j++) {
        TRY(public_entry(&V, &seed, j));
        memcpy(table + j * ITEM_SIZE, &V, ITEM_SIZE);
    }
    TRY(SC_WRAP(pk, scheme, SC_KIND_AUTHORITY_PUBLIC, {table, TABLE_SIZE}));
    TRY(sc_sha256(name.bytes, pk->data, pk->size));
    return SC_WRAP(sk, scheme, SC_KIND_AUTHORITY_SECRET, item(&seed), item(&name));
}

/* An entry is checked when a user's key picks it. */
static sc_status import_authority(sc_authority *out) {
    sc_span table = {NULL, TABLE_SIZE};
    return SC_UNWRAP(out->bytes, out->scheme, SC_KIND_AUTHORITY_PUBLIC, &table);
}

/* Its `s` is the seed. */
static sc_status import_master(sc_master *out) {
    const sc_authority *authority = out->authority;
    sc_span seed = item(NULL), name = seed;
    sc_fourq_point V;
    WIPE_ON_RETURN(V);
    TRY(SC_UNWRAP(out->bytes, &sc_certfree, SC_KIND_AUTHORITY_SECRET, &seed, &name));
    REQUIRE(sc_equal(name.data, &authority->digest, name.size), SC_WRONG_GROUP);
    memcpy(&out->s, seed.data, seed.size);
    TRY(public_entry(&V, &out->s, 0));
    return sc_equal(&V, published(authority, 0), ITEM_SIZE) ? SC_OK : SC_WRONG_GROUP;
}

/* ---- Users' keys ---- */

/* It is public. To compare other addresses between keys, tests replace this function. */
static __attribute__((noinline)) uint32_t picked_entry(const uint8_t hash[2]) {
    return (hash[0] | (uint32_t)hash[1] << 8) % ENTRIES;
}

/* Names a public key, and gives the indexes of the entries that it picks. */
static sc_status pick(uint32_t indexes[PICKS], sc_public_key *key, sc_span pk) {
    SC_ENCODED(2 * PICKS) hash;
    WIPE_ON_RETURN(hash);
    TRY(sc_name_by_digest(key, pk));
    TRY(SC_X(&hash, &sc_certfree, "idx", sc_name_of(key)));
    for (size_t i = 0; i < PICKS; i++) {
        indexes[i] = picked_entry(&hash.bytes[2 * i]);
    }
    return SC_OK;
}

/* Y is in the group because each of its terms is. */
static sc_status import_public(sc_public_key *out, const sc_authority *authority, sc_span pk) {
    sc_span Q = item(NULL), id;
    uint32_t indexes[PICKS];
    sc_fourq_point points[1 + PICKS];
    const sc_fourq_point *terms[COUNT(points)];
    WIPE_ON_RETURN(points);
    TRY(SC_UNWRAP_UNDER(pk, authority, SC_KIND_PUBLIC, &id, &Q));
    out->id_size = id.size;
    TRY(pick(indexes, out, pk));
    for (size_t i = 0; i < COUNT(points); i++) {
        TRY(sc_group_decode(&points[i], group, i ? published(authority, indexes[i - 1]) : Q.data));
        terms[i] = &points[i];
    }
    TRY(sc_fourq_sum((sc_fourq_point *)&out->Y, terms, COUNT(terms)));
    return group->is_identity(&out->Y) ? SC_IDENTITY : SC_OK;
}

/* Gives SC_REJECTED unless `x` is the secret of `pk`. */
static sc_status import_pair(sc_secret_key *out, const sc_authority *authority, sc_span x,
                             sc_span pk) {
    TRY(import_public(&out->public_key, authority, pk));
    TRY(sc_scalar_decode(&out->x, group->order, x.data));
    return sc_fourq_check_log((const sc_fourq_scalar *)&out->x,
                              (const sc_fourq_point *)&out->public_key.Y);
}

static sc_status import_secret(sc_secret_key *out, const sc_authority *authority, sc_span sk) {
    sc_span x = item(NULL), pk = SC_REST;
    TRY(SC_UNWRAP(sk, &sc_certfree, SC_KIND_SECRET, &x, &pk));
    const sc_status status = import_pair(out, authority, x, pk);
    return status == SC_REJECTED ? SC_DAMAGED_KEY : status;
}

/* ---- Enrolment ---- */

typedef struct {
    sc_fourq_point Q; /* encoded */
    sc_scalar w;
} issued_part;

static sc_status make_part(issued_part *out, const sc_master *master, const sc_fourq_point *U,
                           sc_span id) {
    sc_digest encoded;
    sc_fourq_encode(encoded.bytes, U);
    TRY(SC_NONCE(&out->w, &sc_certfree, "issue", item(&master->s), item(&encoded), id));
    TRY(group->mul(&out->Q, &out->w, NULL));
    TRY(sc_fourq_add(&out->Q, &out->Q, U));
    TRY(sc_group_encode(&out->Q, group));

    uint8_t bytes[SC_MAX_KEY];
    sc_buffer pk = SC_BUFFER(bytes);
    sc_public_key key;
    uint32_t indexes[PICKS];
    WIPE_ON_RETURN(bytes);
    WIPE_ON_RETURN(key);
    TRY(SC_WRAP_UNDER(&pk, master->authority, SC_KIND_PUBLIC, &id, item(&out->Q)));
    TRY(pick(indexes, &key, sc_written(&pk)));

    sc_scalar v;
    WIPE_ON_RETURN(v);
    for (size_t i = 0; i < PICKS; i++) {
        TRY(secret_entry(&v, &master->s, indexes[i]));
        TRY(sc_scalar_mul_add(&out->w, group->order, &v, NULL, &out->w));
    }
    return SC_OK;
}

static sc_status write_keys(sc_buffer *sk, sc_buffer *pk, const sc_authority *authority,
                            const sc_scalar *x, sc_span Q, sc_span id) {
    sc_secret_key key;
    WIPE_ON_RETURN(key);
    TRY(SC_WRAP_UNDER(pk, authority, SC_KIND_PUBLIC, &id, Q));
    TRY(import_pair(&key, authority, item(x), sc_written(pk)));
    return SC_WRAP(sk, &sc_certfree, SC_KIND_SECRET, item(x), sc_written(pk));
}

static sc_status extract(sc_buffer *sk, sc_buffer *pk, const sc_master *master, sc_span id) {
    static const sc_fourq_point identity = {{[32] = 1}};
    issued_part part;
    WIPE_ON_RETURN(part);
    TRY(make_part(&part, master, &identity, id));
    return write_keys(sk, pk, master->authority, &part.w, item(&part.Q), id);
}

static sc_status issue(sc_buffer *issued, const sc_master *master, sc_span request) {
    sc_span U_in = item(NULL), id;
    sc_fourq_point U;
    issued_part part;
    WIPE_ON_RETURN(U);
    WIPE_ON_RETURN(part);
    TRY(SC_UNWRAP_UNDER(request, master->authority, SC_KIND_REQUEST, &id, &U_in));
    TRY(sc_group_decode(&U, group, U_in.data));
    TRY(make_part(&part, master, &U, id));
    return SC_WRAP_UNDER(issued, master->authority, SC_KIND_ISSUED, NULL, item(&part.Q),
                         item(&part.w));
}

static sc_status accept(sc_buffer *sk, sc_buffer *pk, const sc_applicant *user, sc_span issued) {
    sc_span Q = item(NULL), w = Q;
    sc_scalar x;
    WIPE_ON_RETURN(x);
    TRY(SC_UNWRAP_UNDER(issued, user->authority, SC_KIND_ISSUED, NULL, &Q, &w));
    TRY(sc_scalar_decode(&x, group->order, w.data));
    TRY(sc_scalar_mul_add(&x, group->order, &user->x, NULL, &x));
    return write_keys(sk, pk, user->authority, &x, Q, user->id);
}

const sc_key_calls sc_certfree_keys = {
    .setup = setup,
    .import_authority = import_authority,
    .import_master = import_master,
    .extract = extract,
    .issue = issue,
    .accept = accept,
    .import_public = import_public,
    .import_secret = import_secret,
};
