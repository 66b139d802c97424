/* The scheme SUBJECT, through scheme.h. One user writes to itself. */
#include "footprint.h"
#include "seg.h"

#ifndef SUBJECT
#define SUBJECT sc_seg
#endif

#define BUFFER(name, capacity)                                                                     \
    static uint8_t name##_bytes[capacity];                                                         \
    static sc_buffer name = {name##_bytes, capacity, 0}

BUFFER(master_sk, SC_MAX_AUTHORITY_KEY);
BUFFER(master_pk, SC_MAX_AUTHORITY_KEY);
BUFFER(sk, SC_MAX_KEY);
BUFFER(pk, SC_MAX_KEY);
BUFFER(state, SC_MAX_KEY);
BUFFER(sent, SC_MAX_KEY);
BUFFER(answer, SC_MAX_KEY);
BUFFER(opened, SC_MAX_KEY);

static const sc_span message = {MESSAGE, sizeof MESSAGE};
static sc_authority authority;
static sc_secret_key secret;
static sc_public_key known;

/* In each way that the scheme has. A key that is missing after that fails its import. */
static bool enrol(void) {
    static sc_master master;
    static sc_applicant applicant;
    if (sc_import_authority(&authority, &SUBJECT, sc_written(&master_pk)) ||
        sc_import_master(&master, &authority, sc_written(&master_sk))) {
        return false;
    }
    (void)sc_extract_key(&sk, &pk, &master, message);
    return sc_request_key(&state, &sent, &authority, message) == SC_WRONG_KIND ||
           !(sc_issue_key(&answer, &master, sc_written(&sent)) ||
             sc_import_state(&applicant, &authority, sc_written(&state)) ||
             sc_accept_key(&sk, &pk, &applicant, sc_written(&answer)));
}

static bool make_keys(void) {
    const sc_authority *under = sc_setup(&master_sk, &master_pk, &SUBJECT) ? NULL : &authority;
    return (under ? enrol() : !sc_keygen(&sk, &pk, &SUBJECT)) &&
           !sc_import_secret(&secret, &SUBJECT, under, sc_written(&sk)) &&
           !sc_import_public(&known, &SUBJECT, under, sc_written(&pk));
}

static sc_status unsigncrypt(void) {
#ifdef JOINT
    static sc_e521_point share;
    return sc_joint_seg_share(&answer, &secret, &known, 1, sc_written(&sent)) ||
           sc_joint_seg_import_share(&share, sc_written(&answer)) ||
           sc_joint_seg_combine(&opened, NULL, &known, 1, &known, sc_written(&sent), &share, 1);
#else
    return sc_unsigncrypt(&opened, NULL, &secret, &known, sc_written(&sent));
#endif
}

bool exercise(void) {
    if (!make_keys()) {
        return false;
    }
    const bool signs = !sc_sign(&sent, &secret, message);
    if (signs && sc_verify(&known, message, sc_written(&sent))) {
        return false;
    }
    const bool encrypts = !sc_encrypt(&sent, &known, message);
    if (encrypts && sc_decrypt(&opened, &secret, sc_written(&sent))) {
        return false;
    }
    const bool signcrypts = !sc_signcrypt(&sent, &secret, &known, 1, message);
    return signcrypts ? !unsigncrypt() : signs || encrypts;
}
