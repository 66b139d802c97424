#include "format.h"

#include <string.h>

#include "support.h"

sc_status sc_check_header(sc_header expected, const uint8_t *in, size_t size) {
    sc_header found;
    REQUIRE(size >= sizeof found, SC_BAD_LENGTH);
    memcpy(&found, in, sizeof found);
    REQUIRE(memcmp(found.magic, expected.magic, sizeof found.magic) == 0, SC_BAD_FORMAT);
    REQUIRE(found.version == expected.version, SC_UNKNOWN_VERSION);
    REQUIRE(found.scheme == expected.scheme && found.kind == expected.kind, SC_WRONG_KIND);
    REQUIRE(found.curve == expected.curve, SC_WRONG_CURVE);
    REQUIRE(found.suite == expected.suite, SC_WRONG_SUITE);
    return SC_OK;
}

const sc_pairing_curve *sc_curve_of(const uint8_t *in, size_t size) {
    const bool is_bls =
        size >= sizeof(sc_header) && in[offsetof(sc_header, curve)] == SC_CURVE_BLS12_381;
    return is_bls ? &sc_bls12_381 : &sc_bn254;
}
