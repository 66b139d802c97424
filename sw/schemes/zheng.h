/* Zheng's signcryption in any group, as a scheme's `signcrypt` and `unsigncrypt`. */
#ifndef SEALCORE_ZHENG_H
#define SEALCORE_ZHENG_H

#include "definition.h"

sc_status sc_zheng_signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender,
                             const sc_public_key to[], size_t receivers, sc_span message);
sc_status sc_zheng_unsigncrypt(sc_buffer *message, sc_buffer *signature,
                               const sc_secret_key *receiver, const sc_public_key *from,
                               sc_span ciphertext);

/* Goes in the initialiser of a scheme. */
#define SC_ZHENG                                                                                   \
    .max_receivers = 1, .signcrypt = sc_zheng_signcrypt, .unsigncrypt = sc_zheng_unsigncrypt

#endif
