/* The calls that Elliott's schemes have beyond those in scheme.h, whose rules they follow. */
#ifndef SEALCORE_SEG_H
#define SEALCORE_SEG_H

#include "scheme.h"

enum { SC_SEG_MAX_RECEIVERS = 1024, SC_SEG_MAX_HOLDERS = 256 };

/* `sc_unsigncrypt` in `sc_seg` or `sc_kummer_seg`, for a sender who need not be known: `from` may
 * be null. `sender` gets the sender's public key, which the caller must then decide whether to
 * trust. */
sc_status sc_seg_unsigncrypt(sc_buffer *message, sc_buffer *signature, sc_buffer *sender,
                             const sc_secret_key *receiver, const sc_public_key *from,
                             sc_span ciphertext);

/* One holder's part of opening a `sc_joint_seg` ciphertext. `holders` is the list that its own
 * policy allows, in any order. The share is secret: all of them together open the message. */
sc_status sc_joint_seg_share(sc_buffer *share, const sc_secret_key *holder,
                             const sc_public_key holders[], size_t count, sc_span ciphertext);

sc_status sc_joint_seg_import_share(sc_e521_point *out, sc_span share);

/* Opens it with every holder's share, in any order. `signature` may be null. */
sc_status sc_joint_seg_combine(sc_buffer *message, sc_buffer *signature,
                               const sc_public_key holders[], size_t count,
                               const sc_public_key *from, sc_span ciphertext,
                               const sc_e521_point shares[], size_t share_count);

#endif
