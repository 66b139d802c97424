/* The commands that only Elliott's schemes have. */
#include "seg.h"

#include "commands.h"
#include "schemes.h"

sc_status serve_seg_open(seg_open_reply *reply, const seg_open_request *request) {
    key_owner owner;
    const sc_secret_key *receiver;
    const sc_public_key *from = NULL;
    TRY(import_owner(&owner, request->subject, (sc_span){NULL, 0}));
    TRY(import_secret(&receiver, &owner, request->sk));
    TRY(request->from.data ? import_public(&from, &owner, request->from) : SC_OK);
    sc_buffer out = buffer(request->msg.size), sig = buffer(SC_MAX_SIGNATURE),
              pk = buffer(SC_MAX_KEY);
    TRY(blame(request->msg,
              TIMED(sc_seg_unsigncrypt(&out, &sig, &pk, receiver, from, request->msg))));
    *reply = (seg_open_reply){sc_written(&out), sc_written(&sig), sc_written(&pk)};
    return SC_OK;
}

/* The holders may be at fault instead: one is listed twice, or their keys cancel. */
static sc_status blame_message(sc_span msg, sc_status status) {
    return status == SC_DUPLICATE || status == SC_IDENTITY ? status : blame(msg, status);
}

sc_status serve_joint_seg_share(joint_seg_share_reply *reply,
                                const joint_seg_share_request *request) {
    key_owner owner;
    const sc_secret_key *holder;
    const sc_public_key *to;
    TRY(import_owner(&owner, &sc_joint_seg, (sc_span){NULL, 0}));
    TRY(import_secret(&holder, &owner, request->sk));
    TRY(import_publics(&to, &owner, request->to));
    sc_buffer out = buffer(SC_MAX_KEY);
    TRY(blame_message(request->msg, TIMED(sc_joint_seg_share(&out, holder, to, request->to.count,
                                                             request->msg))));
    reply->out = sc_written(&out);
    return SC_OK;
}

sc_status serve_joint_seg_combine(joint_seg_combine_reply *reply,
                                  const joint_seg_combine_request *request) {
    key_owner owner;
    const sc_public_key *to, *from;
    TRY(import_owner(&owner, &sc_joint_seg, (sc_span){NULL, 0}));
    TRY(import_publics(&to, &owner, request->to));
    TRY(import_public(&from, &owner, request->from));
    sc_e521_point *shares = scratch(request->shares.count * sizeof *shares);
    for (size_t i = 0; i < request->shares.count; i++) {
        const sc_span share = request->shares.items[i];
        TRY(blame(share, IMPORTED(sc_joint_seg_import_share(&shares[i], share))));
    }
    sc_buffer out = buffer(request->msg.size), sig = buffer(SC_MAX_SIGNATURE);
    TRY(blame_message(request->msg,
                      TIMED(sc_joint_seg_combine(&out, &sig, to, request->to.count, from,
                                                 request->msg, shares, request->shares.count))));
    *reply = (joint_seg_combine_reply){sc_written(&out), sc_written(&sig)};
    return SC_OK;
}
