#include "commands.h"
#include "schemes.h"

sc_status serve_blmq_identity(blmq_identity_reply *reply, const blmq_identity_request *request) {
    key_owner owner;
    TRY(import_owner(&owner, &sc_blmq, request->authority));
    sc_buffer pk = buffer(SC_MAX_KEY);
    TRY(TIMED(sc_blmq_public_key(&pk, owner.authority, request->id)));
    reply->pk = sc_written(&pk);
    return SC_OK;
}
