#include "commands.h"
#include "schemes.h"

sc_status serve_blmq_identity(blmq_identity_reply *reply, const blmq_identity_request *request) {
    const sc_scheme *scheme = on_curve(&sc_blmq, request->curve, request->authority);
    key_owner owner;
    TRY(import_owner(&owner, scheme, request->authority));
    sc_buffer pk = buffer(SC_MAX_KEY);
    TRY(TIMED(sc_blmq_public_key(&pk, owner.authority, request->id)));
    reply->pk = sc_written(&pk);
    return SC_OK;
}
