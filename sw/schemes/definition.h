/* What a scheme is made of. Its calls have the arguments of those in scheme.h, which have already
 * checked the limits and that all keys are of this scheme, and which wipe the outputs after a
 * failure. A call that the scheme does not have is null. */
#ifndef SEALCORE_DEFINITION_H
#define SEALCORE_DEFINITION_H

#include "format.h"
#include "scheme.h"

/* An `import` call finds the scheme or the authority, and `bytes`, already set in `out`. */
typedef struct {
    sc_status (*keygen)(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme);
    sc_status (*import_public)(sc_public_key *out, const sc_authority *authority, sc_span pk);
    sc_status (*import_secret)(sc_secret_key *out, const sc_authority *authority, sc_span sk);

    sc_status (*setup)(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme);
    sc_status (*import_authority)(sc_authority *out);
    sc_status (*import_master)(sc_master *out);
    sc_status (*extract)(sc_buffer *sk, sc_buffer *pk, const sc_master *master, sc_span id);
    sc_status (*issue)(sc_buffer *issued, const sc_master *master, sc_span request);
    sc_status (*accept)(sc_buffer *sk, sc_buffer *pk, const sc_applicant *user, sc_span issued);
} sc_key_calls;

#define SC_PREFIX(literal) {literal, sizeof(literal) - 1}

struct sc_scheme {
    uint8_t number;
    sc_suite suite;
    sc_span prefix; /* of each label: the scheme's name and its suite's */
    const sc_group *group;
    const sc_pairing_curve *pairing; /* if the group is its GT */
    const sc_key_calls *keys;

    sc_status (*sign)(sc_buffer *signature, const sc_secret_key *key, sc_span message);
    sc_status (*verify)(const sc_public_key *key, sc_span message, sc_span signature);

    sc_status (*encrypt)(sc_buffer *ciphertext, const sc_public_key *to, sc_span message);
    sc_status (*decrypt)(sc_buffer *message, const sc_secret_key *key, sc_span ciphertext);

    size_t max_receivers;
    sc_status (*signcrypt)(sc_buffer *ciphertext, const sc_secret_key *sender,
                           const sc_public_key to[], size_t receivers, sc_span message);
    sc_status (*unsigncrypt)(sc_buffer *message, sc_buffer *signature,
                             const sc_secret_key *receiver, const sc_public_key *from,
                             sc_span ciphertext);
};

/* Goes in the initialiser of a scheme in the GT of a curve, such as `bn254`. */
#define SC_IN_GT(curve) .group = &sc_##curve##_gt_group, .pairing = &sc_##curve

static inline sc_span sc_name_of(const sc_public_key *key) {
    return (sc_span){key->name.bytes, key->name.size};
}

#endif
