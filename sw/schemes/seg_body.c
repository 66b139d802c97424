/* A signature (R, z) is the message's key too, and z is hidden from all but the receivers:
 *
 *     slot = z xor X(4 r V_B, R, B);  sender = (A, zeros) xor X(z);  c = m xor X(z) */
#include "seg_body.h"

#include <string.h>

#include "keys.h"
#include "qdsa.h"
#include "suite.h"

enum { SIZE = SC_E521_SIZE, COUNT_SIZE = 4 };

/* The zeros tell the right slot from the others. */
typedef struct {
    uint8_t name[SIZE], zeros[14];
} sender_field;

static sc_span number(const void *encoding) {
    return (sc_span){encoding, SIZE};
}

static sc_status respond(sc_schnorr_proof *proof, const sc_secret_key *key, sc_span m) {
    const sc_scheme *scheme = key->public_key.scheme;
    return scheme->group == &sc_e521_line
               ? sc_qdsa_respond(proof, key, m)
               : sc_schnorr_respond(proof, &sc_schnorr_long, scheme, &key->x,
                                    SC_FIELDS(sc_name_of(&key->public_key), m));
}

static sc_status check(const sc_public_key *key, sc_span m, const uint8_t *R, const uint8_t *z) {
    return key->scheme->group == &sc_e521_line
               ? sc_qdsa_check(key, m, R, z)
               : sc_schnorr_check_long(&sc_schnorr_long, key->scheme, &key->Y, R, z,
                                       SC_FIELDS(sc_name_of(key), m));
}

sc_status sc_seg_list(sc_name *list, const sc_public_key *key) {
    if (list->size == 0) {
        *list = key->name;
        return SC_OK;
    }
    sc_digest digest;
    WIPE_ON_RETURN(digest);
    TRY(SC_X(&digest, key->scheme, "list", {list->bytes, list->size}, sc_name_of(key)));
    list->size = sizeof digest;
    memcpy(list->bytes, &digest, sizeof digest);
    return SC_OK;
}

/* ---- Sealing ---- */

static sc_status write_slots(uint8_t *slot, const sc_schnorr_proof *signature,
                             const sc_public_key to[], size_t receivers) {
    static const sc_scalar four = {{4}};
    const sc_scheme *scheme = to->scheme;
    struct {
        sc_scalar r4;
        sc_e521_point W;
    } s;
    WIPE_ON_RETURN(s);
    TRY(sc_scalar_mul_add(&s.r4, &sc_e521_order, &signature->r, &four, NULL));
    for (size_t i = 0; i < receivers; i++, slot += SIZE) {
        TRY(sc_group_mul_encoded(&s.W, scheme->group, &s.r4, &to[i].Y));
        TRY(SC_ENCRYPT(slot, number(&signature->z), scheme, "slot", number(&s.W),
                       number(&signature->R), sc_name_of(&to[i])));
    }
    return SC_OK;
}

sc_status sc_seg_seal(sc_buffer *out, size_t offset, sc_schnorr_proof *signature,
                      const sc_secret_key *sender, const sc_name *list, const sc_public_key to[],
                      size_t receivers, sc_span message) {
    const sc_scheme *scheme = sender->public_key.scheme;
    const sc_span A = sc_name_of(&sender->public_key), z = number(&signature->z);
    sender_field named = {{0}, {0}};
    WIPE_ON_RETURN(named); /* only the receivers may learn who sent it */
    TRY(SC_NONCE(&signature->r, scheme, "nonce", number(&sender->x), {list->bytes, list->size}, A,
                 message));
    TRY(respond(signature, sender, message));

    const size_t slots_at = offset + COUNT_SIZE + SIZE, sender_at = slots_at + receivers * SIZE;
    TRY(sc_reserve(out, sender_at + sizeof named + message.size));
    /* The message goes first, since it may lie where the rest will. */
    TRY(SC_ENCRYPT(out->data + sender_at + sizeof named, message, scheme, "enc", z));
    store_be32(out->data + offset, receivers);
    memcpy(out->data + offset + COUNT_SIZE, &signature->R, SIZE);
    memcpy(named.name, A.data, SIZE);
    TRY(SC_ENCRYPT(out->data + sender_at, SC_FIELD(named), scheme, "from", z));
    return write_slots(out->data + slots_at, signature, to, receivers);
}

/* ---- Opening ---- */

sc_status sc_seg_parse(sc_seg_body *out, sc_span body) {
    REQUIRE(body.size >= COUNT_SIZE, SC_BAD_LENGTH);
    out->receivers = load_be32(body.data);
    REQUIRE(out->receivers >= 1 && out->receivers <= SC_SEG_MAX_RECEIVERS, SC_RECEIVER_COUNT);
    const size_t head = COUNT_SIZE + (1 + out->receivers) * SIZE + sizeof(sender_field);
    REQUIRE(body.size >= head, SC_BAD_LENGTH);
    REQUIRE(body.size - head <= SC_MAX_MESSAGE, SC_TOO_LARGE);
    out->R = (const uint8_t *)body.data + COUNT_SIZE;
    out->slots = out->R + SIZE;
    out->sender = out->slots + out->receivers * SIZE;
    out->c = (sc_span){out->sender + sizeof(sender_field), body.size - head};
    return SC_OK;
}

typedef struct {
    sc_scalar z;
    sender_field sender;
} slot_contents;

/* Tries every slot, so that time does not show which one is the receiver's. */
static sc_status find_slot(slot_contents *out, const sc_public_key *receiver, const void *W,
                           const sc_seg_body *body) {
    static const sender_field blank;
    const sc_scheme *scheme = receiver->scheme;
    struct {
        sc_scalar mask;
        slot_contents tried;
    } s;
    WIPE_ON_RETURN(s);
    TRY(sc_suite_x(&s.mask, SIZE, scheme, "slot",
                   SC_FIELDS(number(W), number(body->R), sc_name_of(receiver))));

    bool found = false;
    for (size_t i = 0; i < body->receivers; i++) {
        for (size_t at = 0; at < SIZE; at++) {
            s.tried.z.bytes[at] = body->slots[i * SIZE + at] ^ s.mask.bytes[at];
        }
        TRY(SC_ENCRYPT((uint8_t *)&s.tried.sender, ((sc_span){body->sender, sizeof blank}), scheme,
                       "from", number(&s.tried.z)));
        const bool fits = sc_equal(s.tried.sender.zeros, blank.zeros, sizeof blank.zeros);
        copy_if(fits, (uint8_t *)out, (const uint8_t *)&s.tried, sizeof *out);
        found |= fits;
    }
    return found ? SC_OK : SC_REJECTED;
}

static sc_status open_body(sc_buffer *message, sc_buffer *signature, sc_buffer *sender,
                           const sc_public_key *receiver, const sc_public_key *from, const void *W,
                           const sc_seg_body *body) {
    const sc_scheme *scheme = receiver->scheme;
    struct {
        slot_contents slot;
        uint8_t R[SIZE];
        sc_public_key stranger;
    } s;
    WIPE_ON_RETURN(s);
    memset(&s.slot, 0, sizeof s.slot);
    memcpy(s.R, body->R, SIZE); /* the message may overwrite it */
    TRY(find_slot(&s.slot, receiver, W, body));

    const sc_span A = number(s.slot.sender.name), z = number(&s.slot.z);
    if (!from) {
        from = &s.stranger;
        s.stranger.scheme = scheme;
        TRY(sc_group_decode(&s.stranger.Y, scheme->group, A.data));
        TRY(sc_name_plain_key(&s.stranger, A));
    }
    REQUIRE(sc_equal(from->name.bytes, A.data, SIZE), SC_REJECTED);
    TRY(SC_ENCRYPT(message->data, body->c, scheme, "enc", z));
    TRY(check(from, sc_written(message), s.R, z.data));

    TRY(signature ? SC_WRAP(signature, scheme, SC_KIND_SIGNATURE, number(s.R), z) : SC_OK);
    return sender ? SC_WRAP(sender, scheme, SC_KIND_PUBLIC, A) : SC_OK;
}

sc_status sc_seg_open(sc_buffer *message, sc_buffer *signature, sc_buffer *sender,
                      const sc_public_key *receiver, const sc_public_key *from, const void *W,
                      const sc_seg_body *body) {
    TRY(sc_reserve(message, body->c.size));
    TRY(signature ? sc_reserve(signature, sizeof(sc_header) + (size_t)2 * SIZE) : SC_OK);
    TRY(sender ? sc_reserve(sender, sizeof(sc_header) + SIZE) : SC_OK);
    const sc_status status = open_body(message, signature, sender, receiver, from, W, body);
    return status == SC_OK ? SC_OK : SC_REJECTED;
}
