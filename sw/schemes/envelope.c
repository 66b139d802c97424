#include "envelope.h"

#include <string.h>

#include "suite.h"

enum { TAG_SIZE = 16 };

static const uint8_t iv[12]; /* each key seals once */

sc_status sc_envelope_digest(sc_digest *out, const sc_public_key *from, const sc_public_key *to,
                             sc_span message) {
    return SC_X(out, from->scheme, "digest", sc_name_of(from), sc_name_of(to), message);
}

sc_status sc_envelope_seal(sc_buffer *ciphertext, const sc_scheme *scheme, sc_span head,
                           const sc_digest *key, sc_span message, sc_span signature) {
    const size_t start = sizeof(sc_header) + head.size;
    const size_t size = message.size + signature.size + TAG_SIZE;
    TRY(sc_reserve(ciphertext, start + size));
    uint8_t *sealed = ciphertext->data + start;

    sc_gcm gcm;
    WIPE_ON_RETURN(gcm);
    TRY(sc_gcm_encrypt_init(&gcm, key->bytes, sizeof *key, iv));
    TRY(sc_gcm_encrypt_update(sealed, &gcm, message.data, message.size));
    TRY(sc_gcm_encrypt_update(sealed + message.size, &gcm, signature.data, signature.size));
    TRY(sc_gcm_encrypt_final(sealed + size - TAG_SIZE, &gcm));
    return SC_WRAP(ciphertext, scheme, SC_KIND_CIPHERTEXT, head, {sealed, size});
}

sc_status sc_envelope_unwrap(sc_envelope *envelope, const sc_buffer *message,
                             const sc_scheme *scheme, sc_span ciphertext) {
    envelope->sealed = SC_REST;
    TRY(SC_UNWRAP(ciphertext, scheme, SC_KIND_CIPHERTEXT, &envelope->head, &envelope->sealed));
    REQUIRE(envelope->sealed.size >= envelope->signature_size + TAG_SIZE, SC_BAD_LENGTH);
    return envelope->sealed.size - TAG_SIZE <= message->capacity ? SC_OK : SC_BAD_LENGTH;
}

sc_status sc_envelope_open(sc_buffer *message, uint8_t *signature, const sc_envelope *envelope,
                           const sc_digest *key) {
    const sc_span sealed = envelope->sealed, nothing = {NULL, 0};
    TRY(sc_reserve(message, sealed.size - TAG_SIZE));
    TRY(sc_aes_gcm_decrypt(message->data, key->bytes, sizeof *key, iv, nothing, sealed.data,
                           sealed.size));
    message->size -= envelope->signature_size;
    memcpy(signature, message->data + message->size, envelope->signature_size);
    sc_wipe(message->data + message->size, envelope->signature_size);
    return SC_OK;
}
