/* Schnorr's signatures and Zheng's signcryption in GT, on plain keys (Barreto et al.). */
#include "keys.h"
#include "schnorr.h"
#include "zheng.h"

const sc_scheme sc_schnorr_gt = {
    .number = SC_SCHEME_SCHNORR_GT,
    .suite = SC_SHA256_AES,
    .prefix = SC_PREFIX("schnorr_gt/sha256-aes/"),
    .group = &sc_bn254_gt_group,
    .keys = &sc_plain_keys,
    .sign = sc_schnorr_sign,
    .verify = sc_schnorr_verify,
};

const sc_scheme sc_zheng_gt = {
    .number = SC_SCHEME_ZHENG_GT,
    .suite = SC_SHA256_AES,
    .prefix = SC_PREFIX("zheng_gt/sha256-aes/"),
    .group = &sc_bn254_gt_group,
    .pairing = &sc_bn254_groups,
    .keys = &sc_plain_keys,
    SC_ZHENG,
};
