/* Behnia et al.'s signatures, which are Schnorr's, and their encryption. To B:
 *
 *     s random;  r = H(s, B, m);  R = r G;  u = s xor X(r Y_B, R, B);  c = m encrypted under s, R
 *
 * B gets s from x_B R, decrypts, and accepts only if that gives the same R. */
#include "certfree_internal.h"

#include <string.h>

#include "schnorr.h"
#include "suite.h"

typedef struct {
    sc_span B;
    sc_digest s, mask, R;
    sc_scalar r;
    sc_fourq_point point, shared; /* R, and r Y_B = x_B R */
} session;

/* Turns s into u, or u into s, once `shared` is encoded. */
static sc_status apply_mask(sc_digest *out, session *s) {
    TRY(SC_X(&s->mask, &sc_certfree, "mask", item(&s->shared), item(&s->R), s->B));
    for (size_t i = 0; i < COUNT(out->words); i++) {
        out->words[i] = s->s.words[i] ^ s->mask.words[i];
    }
    return SC_OK;
}

static sc_status derive_r(session *s, sc_span m) {
    return SC_H(&s->r, &sc_certfree, "r", item(&s->s), s->B, m);
}

static sc_status encrypt(sc_buffer *ciphertext, const sc_public_key *to, sc_span message) {
    session s;
    WIPE_ON_RETURN(s);
    s.B = sc_name_of(to);
    const size_t head = sizeof(sc_header) + sizeof s.R + sizeof s.s;
    sc_digest u;

    TRY(sc_random(&s.s, sizeof s.s));
    TRY(derive_r(&s, message));
    TRY(sc_fourq_group.mul(&s.point, &s.r, NULL));
    sc_fourq_encode(s.R.bytes, &s.point);
    TRY(mul_encoded(&s.shared, &s.r, &to->Y));
    TRY(apply_mask(&u, &s));

    TRY(sc_reserve(ciphertext, head + message.size));
    uint8_t *c = ciphertext->data + head;
    TRY(SC_ENCRYPT(c, message, &sc_certfree, "enc", item(&s.s), item(&s.R)));
    return SC_WRAP(ciphertext, &sc_certfree, SC_KIND_CIPHERTEXT, item(&s.R), item(&u),
                   {c, message.size});
}

/* If R is outside the group, x R comes out wrong. But then R is no r G, and nothing leaves. */
static sc_status open_and_check(sc_buffer *message, session *s, sc_span c) {
    sc_fourq_encode(s->shared.bytes, &s->shared);
    TRY(apply_mask(&s->s, s));
    TRY(SC_ENCRYPT(message->data, c, &sc_certfree, "enc", item(&s->s), item(&s->R)));
    TRY(derive_r(s, sc_written(message)));
    return sc_fourq_check_log((const sc_fourq_scalar *)&s->r, &s->point);
}

static sc_status decrypt(sc_buffer *message, const sc_secret_key *key, sc_span ciphertext) {
    sc_span R = item(NULL), u = R, c = SC_REST;
    session s;
    WIPE_ON_RETURN(s);
    s.B = sc_name_of(&key->public_key);

    TRY(SC_UNWRAP(ciphertext, &sc_certfree, SC_KIND_CIPHERTEXT, &R, &u, &c));
    memcpy(&s.R, R.data, sizeof s.R);
    memcpy(&s.s, u.data, sizeof s.s);
    TRY(sc_fourq_decode_and_mul(&s.point, &s.shared, (const sc_fourq_scalar *)&key->x, s.R.bytes));
    TRY(sc_reserve(message, c.size));
    return open_and_check(message, &s, c) == SC_OK ? SC_OK : SC_REJECTED;
}

const sc_scheme sc_certfree = {
    .number = SC_SCHEME_CERTFREE,
    .suite = SC_SHA256_AES,
    .prefix = SC_PREFIX("certfree/sha256-aes/"),
    .group = &sc_fourq_group,
    .keys = &sc_certfree_keys,
    .sign = sc_schnorr_sign,
    .verify = sc_schnorr_verify,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
