/* Zheng's SDSS1 and ECSC1, as Molenaar compares them. */
#include "keys.h"
#include "zheng.h"

const sc_scheme sc_zheng_dl = {
    .number = SC_SCHEME_ZHENG_DL,
    .suite = SC_SHA256_AES,
    .prefix = SC_PREFIX("zheng_dl/sha256-aes/"),
    .group = &sc_dl_group,
    .keys = &sc_plain_keys,
    SC_ZHENG,
};

const sc_scheme sc_zheng_ec = {
    .number = SC_SCHEME_ZHENG_EC,
    .suite = SC_SHA256_AES,
    .prefix = SC_PREFIX("zheng_ec/sha256-aes/"),
    .group = &sc_p256_group,
    .keys = &sc_plain_keys,
    SC_ZHENG,
};
