/* Schnorr's signatures and Zheng's signcryption in GT, on plain keys (Barreto et al.). */
#include "keys.h"
#include "schnorr.h"
#include "zheng.h"

#define SCHNORR_GT                                                                                 \
    .number = SC_SCHEME_SCHNORR_GT, .suite = SC_SHA256_AES,                                        \
    .prefix = SC_PREFIX("schnorr_gt/sha256-aes/"), .keys = &sc_plain_keys,                         \
    .sign = sc_schnorr_sign, .verify = sc_schnorr_verify

const sc_scheme sc_schnorr_gt = {SCHNORR_GT, SC_IN_GT(bn254)};
const sc_scheme sc_schnorr_gt_bls12_381 = {SCHNORR_GT, SC_IN_GT(bls12_381)};

#define ZHENG_GT                                                                                   \
    .number = SC_SCHEME_ZHENG_GT, .suite = SC_SHA256_AES,                                          \
    .prefix = SC_PREFIX("zheng_gt/sha256-aes/"), .keys = &sc_plain_keys, SC_ZHENG

const sc_scheme sc_zheng_gt = {ZHENG_GT, SC_IN_GT(bn254)};
const sc_scheme sc_zheng_gt_bls12_381 = {ZHENG_GT, SC_IN_GT(bls12_381)};
