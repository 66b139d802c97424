/* Conditions the noise source's samples into a seed. */
#include "device.h"
#include "random.h"

enum {
    DIGEST_SIZE = 32,
    /* SP 800-90C asks for 64 bits of entropy more than a digest has. Twice that makes two digests'
     * samples fill whole windows of the proportion test. */
    WORDS_PER_DIGEST = (8 * DIGEST_SIZE + 128) * SC_REG_NOISE_SAMPLES_PER_BIT / 32,
};

typedef struct {
    uint32_t samples[2][WORDS_PER_DIGEST];
    uint8_t digests[2][DIGEST_SIZE];
} seed_material;

/* Rings that lock to the clock repeat a short pattern, which can pass both tests in the hardware.
 */
static bool is_periodic(const uint32_t samples[WORDS_PER_DIGEST]) {
    enum { COMPARED = 8 };
    bool repeats = false;
    for (size_t lag = 1; lag <= WORDS_PER_DIGEST - COMPARED; lag++) {
        repeats |= sc_equal(samples, samples + lag, COMPARED * sizeof *samples);
    }
    return repeats;
}

static sc_status seed(seed_material *material) {
    sc_status status = sc_noise_read((uint32_t *)material->samples, 2 * WORDS_PER_DIGEST);
    for (size_t i = 0; i < 2 && status == SC_OK; i++) {
        const uint32_t *samples = material->samples[i];
        status = is_periodic(samples)
                     ? SC_NOISE_FAILED
                     : sc_sha256(material->digests[i], samples, sizeof material->samples[i]);
    }
    return status == SC_OK ? sc_random_seed((const uint8_t *)material->digests) : status;
}

sc_status sc_random_seed_from_noise(void) {
    seed_material material;
    const sc_status status = seed(&material);
    sc_wipe(&material, sizeof material);
    if (status != SC_OK) {
        sc_wipe(&sc_drbg, sizeof sc_drbg);
        sc_drbg.fault = status;
    }
    return status;
}
