/* The pairing on Fp254BNb, by mcl. Coordinates are little-endian. */
#include <mcl/bn_c256.h>
#include <stdio.h>

#include "library.h"

enum { WIDTH = 32 };

static bool read_coordinates(mclBnFp *coordinates, size_t count, const uint8_t **in) {
    for (size_t i = 0; i < count; i++, *in += WIDTH) {
        if (!mclBnFp_deserialize(&coordinates[i], *in, WIDTH)) {
            return false;
        }
    }
    return true;
}

/* An affine point of G1, then one of G2. */
bool bn254_pairing(uint8_t *out, const uint8_t *in) {
    mclBnG1 p;
    mclBnG2 q = {0};
    if (!read_coordinates(&p.x, 1, &in) || !read_coordinates(&p.y, 1, &in) ||
        !read_coordinates(q.x.d, 2, &in) || !read_coordinates(q.y.d, 2, &in)) {
        return false;
    }
    mclBnFp_setInt32(&p.z, 1);
    mclBnFp_setInt32(q.z.d, 1);
    mclBnGT result;
    mclBn_pairing(&result, &p, &q);
    return mclBnGT_serialize(out, sizeof result, &result);
}

typedef void constructor(void);
extern constructor *const constructors_start[], *const constructors_end[];

bool start_library(void) {
    for (constructor *const *next = constructors_start; next != constructors_end; next++) {
        (*next)();
    }
    return !mclBn_init(MCL_BN254, MCLBN_COMPILED_TIME_VAR);
}

void print_library(void) {
    printf("mcl %x.%02x", mclBn_getVersion() >> 8, mclBn_getVersion() & 0xff);
}
