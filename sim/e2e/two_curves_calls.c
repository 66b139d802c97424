/* Imported keys of two curves in one call, which the command server never gets as far as, and the
 * short forms for BN254. Prints each check that fails. */
#include <stdio.h>

#include "groupsc.h"
#include "runtime.h"
#include "scheme.h"

#define CHECK(condition) ((condition) ? 0 : printf("line %d fails\n", __LINE__))

static uint8_t secret[SC_MAX_KEY], known[SC_MAX_KEY], out[SC_MAX_KEY];
static const sc_span MESSAGE = {"Hello", 5};

static sc_groupsc_group group;
static sc_groupsc_member member;
static sc_groupsc_address to[2];
static sc_groupsc_receiver receivers[2];
static sc_groupsc_evidence evidence;
static sc_secret_key users[2];
static sc_authority authority;

static void make_user(sc_secret_key *user, const sc_scheme *scheme) {
    sc_buffer sk = SC_BUFFER(secret), pk = SC_BUFFER(known);
    CHECK(!sc_keygen(&sk, &pk, scheme) && !sc_import_secret(user, scheme, NULL, sc_written(&sk)));
}

static void make_keys_on_bls12_381(void) {
    const sc_pairing_curve *curve = &sc_bls12_381;
    const size_t address_size = sc_groupsc_key_size(curve, SC_KIND_PUBLIC);
    CHECK(!sc_groupsc_keygen_on(secret, known, curve) && sc_curve_of(known, address_size) == curve);
    CHECK(sc_groupsc_import_address(&to[1], known, address_size) == SC_WRONG_CURVE);
    CHECK(!sc_groupsc_import_address_on(&to[1], curve, known, address_size));
    CHECK(!sc_groupsc_import_receiver_on(&receivers[1], curve, secret,
                                         sc_groupsc_key_size(curve, SC_KIND_SECRET)));
    *(sc_header *)known =
        sc_make_header(SC_SCHEME_GROUPSC, SC_CURVE_BLS12_381, SC_KIND_EVIDENCE, SC_SHA256_AES);
    CHECK(!sc_groupsc_import_evidence_on(&evidence, curve, known, SC_GROUPSC_EVIDENCE_SIZE));
    make_user(&users[1], &sc_zheng_gt_bls12_381);
}

static void make_keys_on_bn254(void) {
    sc_groupsc_manager manager;
    sc_groupsc_id id;
    CHECK(!sc_groupsc_setup(secret, known));
    CHECK(!sc_groupsc_import_group(&group, known, SC_GROUPSC_GROUP_SIZE));
    CHECK(!sc_groupsc_import_manager(&manager, &group, secret, SC_GROUPSC_MANAGER_SIZE));
    CHECK(!sc_groupsc_join(secret, known, &manager));
    CHECK(!sc_groupsc_import_id(&id, known, SC_GROUPSC_ID_SIZE));
    CHECK(!sc_groupsc_import_member(&member, &group, secret, SC_GROUPSC_MEMBER_SIZE));
    CHECK(!sc_groupsc_keygen(secret, known));
    CHECK(!sc_groupsc_import_address(&to[0], known, SC_GROUPSC_ADDRESS_SIZE));
    CHECK(!sc_groupsc_import_receiver(&receivers[0], secret, SC_GROUPSC_RECEIVER_SIZE));
    make_user(&users[0], &sc_zheng_gt);
}

static sc_status open_sent(const sc_groupsc_receiver *receiver, size_t size) {
    return sc_groupsc_unsigncrypt(secret, &size, known, SC_SHA256_AES, &group, receiver, NULL, 0,
                                  out, size);
}

static void mix_in_a_group(void) {
    size_t size = 0;
    CHECK(sc_groupsc_signcrypt(out, SC_SHA256_AES, &member, to, 2, NULL, 0) == SC_WRONG_CURVE);
    CHECK(!sc_groupsc_ciphertext_size(&size, SC_SHA256_AES, 1, 0));
    CHECK(!sc_groupsc_signcrypt(out, SC_SHA256_AES, &member, to, 1, NULL, 0));
    CHECK(open_sent(&receivers[1], size) == SC_WRONG_CURVE && !open_sent(&receivers[0], size));
    CHECK(sc_groupsc_trace(NULL, &group, &evidence, NULL, 0, out, size) == SC_WRONG_CURVE);
    CHECK(!sc_groupsc_import_evidence(&evidence, known, SC_GROUPSC_EVIDENCE_SIZE));

    CHECK(sc_groupsc_setup_on(secret, known, &sc_alt_bn128) == SC_WRONG_CURVE);
    sc_wipe(&member, sizeof member);
    CHECK(sc_groupsc_signcrypt(out, SC_SHA256_AES, &member, to, 1, NULL, 0) == SC_WRONG_CURVE);
}

static void mix_in_other_schemes(void) {
    sc_buffer sent = SC_BUFFER(out), sk = SC_BUFFER(secret), pk = SC_BUFFER(known);
    sc_public_key *theirs = &users[1].public_key;
    CHECK(sc_signcrypt(&sent, &users[0], theirs, 1, MESSAGE) == SC_WRONG_CURVE);
    CHECK(sc_unsigncrypt(&sent, NULL, &users[0], theirs, MESSAGE) == SC_WRONG_CURVE);
    CHECK(!sc_setup(&sk, &pk, &sc_clsc));
    CHECK(sc_import_authority(&authority, &sc_clsc_bls12_381, sc_written(&pk)) == SC_WRONG_CURVE);
    CHECK(!sc_import_authority(&authority, &sc_clsc, sc_written(&pk)));
    CHECK(sc_import_public(theirs, &sc_clsc_bls12_381, &authority, MESSAGE) == SC_WRONG_CURVE);
}

int main(void) {
    CHECK(!sc_init(NULL) && !seed_from_entropy());
    make_keys_on_bls12_381();
    make_keys_on_bn254();
    mix_in_a_group();
    mix_in_other_schemes();
    puts("done");
    return 0;
}
