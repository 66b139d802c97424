/* What BLMQ signatures and certificateless signcryption (Barreto et al.) share. P and Q generate G1
 * and G2, and g = e(P, Q). The authority, which they call the bureau, has s and Ppub = s P.
 * A user whose identity hashes to t has P_A = t P + Ppub and Q_A = Q / (t + s). */
#ifndef SEALCORE_BUREAU_H
#define SEALCORE_BUREAU_H

#include "definition.h"

/* The bytes of a point of G2, or with a null `Q` a field that is yet to be found. */
static inline sc_span sc_g2_bytes(const sc_scheme *scheme, const sc_g2 *Q) {
    return (sc_span){Q, scheme->pairing->g2_size};
}

sc_status sc_bureau_setup(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme);
sc_status sc_bureau_import_authority(sc_authority *out);
sc_status sc_bureau_import_master(sc_master *out);

sc_status sc_bureau_public_point(void *P_A, const sc_authority *bureau, const sc_scalar *t);
sc_status sc_bureau_secret_point(sc_g2 *Q_A, const sc_master *master, const sc_scalar *t);

/* Tells whether e(P_A, Q_A) = g. Q_A is an encoding as it came. */
sc_status sc_bureau_check(bool *holds, const sc_scheme *scheme, const void *P_A, sc_span Q_A);

/* e(P_A, S) y^h, or e(P_A, S) g^h if `y` is null. S is an encoding, and must not be O. */
sc_status sc_bureau_recommit(sc_element *out, const sc_scheme *scheme, const void *P_A, sc_span S,
                             const sc_element *y, const sc_scalar *h);

#endif
