/* SP 800-90A's CTR_DRBG. A request and the update after it are one run of the AES core. */
#include "random.h"

#include "queue.h"

#define RESEED_INTERVAL UINT32_MAX
#define MAX_REQUEST_SIZE ((size_t)1 << 16)

sc_drbg_state sc_drbg;

/* The key stream starts at V + 1, so the block for V is written where the update will cover it. */
static void start_key_stream(void) {
    sc_queue_bytes(SC_REG_OP_AES_KEY, sc_drbg.key, sizeof sc_drbg.key);
    sc_queue_bytes(SC_REG_OP_IV, sc_drbg.v, sizeof sc_drbg.v);
    sc_queue_target(sc_drbg.v);
    sc_queue_word(SC_REG_OP_CTR, 0, sizeof sc_drbg.v);
}

/* After a failure the state may not have moved on, so it must never be used again. */
static sc_status finish(void *out, size_t size, uint32_t requests_left) {
    const sc_status status = sc_queue_finish(out, size, size);
    sc_drbg.requests_left = requests_left;
    if (status != SC_OK) {
        sc_wipe(&sc_drbg, sizeof sc_drbg);
    }
    return status;
}

sc_status sc_random_seed(const uint8_t seed[SC_SEED_SIZE]) {
    sc_drbg.fault = SC_OK;
    start_key_stream();
    sc_queue_target(&sc_drbg);
    sc_queue_bytes(SC_REG_OP_CTR | SC_SIGNAL, seed, SC_SEED_SIZE);
    return finish(NULL, 0, RESEED_INTERVAL);
}

static sc_status request(uint8_t *out, size_t size) {
    if (sc_drbg.requests_left == 0) {
        return sc_drbg.fault == SC_OK ? SC_NOT_SEEDED : sc_drbg.fault;
    }
    start_key_stream();
    if (size) {
        sc_queue_target(out);
        sc_queue_word(SC_REG_OP_CTR, 0, size);
    }
    sc_queue_target(&sc_drbg);
    sc_queue_word(SC_REG_OP_CTR | SC_SIGNAL, 0, SC_SEED_SIZE);
    return finish(out, size, sc_drbg.requests_left - 1);
}

sc_status sc_random(void *out, size_t size) {
    size_t done = 0;
    for (;;) {
        const size_t part = size - done < MAX_REQUEST_SIZE ? size - done : MAX_REQUEST_SIZE;
        const sc_status status = request((uint8_t *)out + done, part);
        if (status != SC_OK) {
            sc_wipe(out, done);
            return status;
        }
        done += part;
        if (done == size) {
            return SC_OK;
        }
    }
}
