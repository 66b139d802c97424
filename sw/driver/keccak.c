/* SHA-3 and SHAKE (FIPS 202), and cSHAKE and KMAC (SP 800-185). */
#include "queue.h"

enum {
    SHA3_DOMAIN = 0x06,
    SHAKE_DOMAIN = 0x1f,
    CSHAKE_DOMAIN = 0x04,
    BATCH = SC_REG_QUEUE_DEPTH - 16, /* pieces, beside the commands before and after them */
};

static const struct {
    uint8_t rate, digest_size; /* 0 if the output may have any size */
    bool is_keyed, is_extendable;
} kinds[] = {
    [SC_SHA3_224] = {144, 28, false, false}, [SC_SHA3_256] = {136, 32, false, false},
    [SC_SHA3_384] = {104, 48, false, false}, [SC_SHA3_512] = {72, 64, false, false},
    [SC_SHAKE128] = {168, 0, false, true},   [SC_SHAKE256] = {136, 0, false, true},
    [SC_KMAC128] = {168, 0, true, false},    [SC_KMAC256] = {136, 0, true, false},
    [SC_KMACXOF128] = {168, 0, true, true},  [SC_KMACXOF256] = {136, 0, true, true},
};

static bool is_kind(sc_keccak_kind kind) {
    return (size_t)kind < sizeof kinds / sizeof *kinds;
}

size_t sc_keccak_digest_size(sc_keccak_kind kind) {
    return is_kind(kind) ? kinds[kind].digest_size : 0;
}

/* Adds the sizes of the key and the customisation string to `total`. */
static sc_status check(const sc_keccak *function, size_t *total) {
    const sc_keccak_kind kind = function->kind;
    if (!is_kind(kind)) {
        return SC_REFUSED;
    }
    const bool fits = sc_add_size(total, function->key.size) &&
                      sc_add_size(total, function->custom.size) &&
                      (kinds[kind].is_keyed || !function->key.size) &&
                      (!kinds[kind].digest_size || !function->custom.size);
    return fits ? SC_OK : SC_BAD_LENGTH;
}

static bool is_output_size(sc_keccak_kind kind, size_t size) {
    return size <= SC_MAX_SIZE && (!kinds[kind].digest_size || size == kinds[kind].digest_size);
}

/* ---- SP 800-185's encodings. Those that return a number return their size. ---- */

static size_t absorb_number(uint32_t number, size_t size) {
    sc_queue_word(SC_REG_OP_KECCAK_ABSORB, number << 8 * (4 - size), size);
    return size;
}

static size_t width_of(uint32_t number) {
    return 1 + (number > 0xff) + (number > 0xffff) + (number > 0xffffff);
}

static size_t encode_string(sc_span string) {
    const uint32_t bits = 8 * string.size;
    const size_t width = width_of(bits);
    absorb_number(width, 1);
    absorb_number(bits, width);
    sc_queue_bytes(SC_REG_OP_KECCAK_ABSORB, string.data, string.size);
    return 1 + width + string.size;
}

/* Ends a bytepad with `string`, after `size` bytes of it. */
static void pad_after(size_t size, sc_span string, size_t rate) {
    size += encode_string(string);
    sc_queue_word(SC_REG_OP_KECCAK_ABSORB, 0, rate - 1 - (size - 1) % rate);
}

/* ---- The sponge ---- */

static uint32_t settings_of(const sc_keccak *function) {
    uint32_t domain = kinds[function->kind].digest_size ? SHA3_DOMAIN : SHAKE_DOMAIN;
    if (kinds[function->kind].is_keyed || function->custom.size) {
        domain = CSHAKE_DOMAIN;
    }
    return kinds[function->kind].rate | domain << 8;
}

/* Starts the sponge, and absorbs the whole blocks that come before the message. */
static void begin(const sc_keccak *function) {
    const uint32_t rate = kinds[function->kind].rate, encoded_rate = 0x100 | rate;
    sc_queue_word(SC_REG_OP_KECCAK, settings_of(function), sizeof(uint32_t));
    if (kinds[function->kind].is_keyed) {
        enum { NAME = 'K' << 24 | 'M' << 16 | 'A' << 8 | 'C', NAME_BITS = 0x100 | 32 };
        const size_t size = absorb_number(encoded_rate << 16 | NAME_BITS, 4);
        pad_after(size + absorb_number(NAME, 4), function->custom, rate);
        pad_after(absorb_number(encoded_rate, 2), function->key, rate);
    } else if (function->custom.size) {
        enum { NO_NAME = 0x100 };
        pad_after(absorb_number(encoded_rate << 16 | NO_NAME, 4), function->custom, rate);
    }
}

/* KMAC's message ends with the size of its output, or with 0 if that is open. */
static void end_message(sc_keccak_kind kind, size_t output_size) {
    if (kinds[kind].is_keyed) {
        const uint32_t bits = kinds[kind].is_extendable ? 0 : 8 * output_size;
        absorb_number(absorb_number(bits, width_of(bits)), 1);
    }
}

/* A null `in` stands for zeros. */
static uint32_t squeeze_onto(const void *in) {
    return SC_REG_OP_KECCAK_SQUEEZE | (in ? 0 : SC_REG_COMMAND_IMMEDIATE);
}

sc_status sc_keccak_gather(void *out, const void *in, size_t size, const sc_keccak *function,
                           const sc_span pieces[], size_t count) {
    size_t total = size;
    sc_status status = size > SC_MAX_SIZE ? SC_BAD_LENGTH : check(function, &total);
    if (status != SC_OK) {
        return status;
    }
    if (!is_output_size(function->kind, size)) {
        return SC_BAD_LENGTH;
    }
    begin(function);
    status = sc_queue_pieces(SC_REG_OP_KECCAK_ABSORB, pieces, count, BATCH, &total);
    if (status == SC_OK) {
        end_message(function->kind, size);
        status = sc_queue_text(squeeze_onto(in) | SC_SIGNAL, out, in, size, total);
    }
    return status == SC_OK ? sc_queue_finish(out, size, total) : sc_queue_end(status);
}

sc_status sc_sha3_256(uint8_t out[32], const void *message, size_t size) {
    static const sc_keccak function = {.kind = SC_SHA3_256};
    return sc_keccak_gather(out, NULL, 32, &function, &(sc_span){message, size}, 1);
}

sc_status sc_shake256(void *out, size_t out_size, const void *message, size_t size) {
    static const sc_keccak function = {.kind = SC_SHAKE256};
    return sc_keccak_gather(out, NULL, out_size, &function, &(sc_span){message, size}, 1);
}

/* ---- Incremental use: the context holds the state between calls ---- */

/* A context that has failed or ended keeps nothing but the status that it will give. */
static sc_status close(sc_sponge *sponge, sc_status status) {
    sc_wipe(sponge, sizeof *sponge);
    sponge->status = status;
    return status;
}

static void resume(const sc_sponge *sponge) {
    const uint32_t progress = (uint32_t)sponge->position << 16 | (uint32_t)sponge->squeezing << 24;
    sc_queue_word(SC_REG_OP_KECCAK, sponge->settings | progress, sizeof(uint32_t));
    sc_queue_bytes(SC_REG_OP_KECCAK_RESUME, sponge->state, sizeof sponge->state);
}

/* Saves the state, once the queue has got through `total` bytes. */
static sc_status suspend(sc_sponge *sponge, size_t total) {
    sc_queue_target(sponge->state);
    sc_queue_word(SC_REG_OP_KECCAK_SAVE | SC_SIGNAL, 0, sizeof sponge->state);
    const sc_status status = sc_queue_finish(sponge->state, sizeof sponge->state, total);
    return status == SC_OK ? SC_OK : close(sponge, status);
}

static void advance(sc_sponge *sponge, size_t size) {
    sponge->position = (uint8_t)((sponge->position + size) % kinds[sponge->kind].rate);
}

sc_status sc_sponge_init(sc_sponge *sponge, const sc_keccak *function) {
    size_t total = 0;
    const sc_status status = check(function, &total);
    if (status != SC_OK) {
        return close(sponge, status);
    }
    *sponge = (sc_sponge){.kind = function->kind, .settings = settings_of(function)};
    begin(function);
    return suspend(sponge, total);
}

sc_status sc_sponge_absorb(sc_sponge *sponge, const void *message, size_t size) {
    if (sponge->status != SC_OK) {
        return sponge->status;
    }
    if (size > SC_MAX_SIZE) {
        return close(sponge, SC_BAD_LENGTH);
    }
    resume(sponge);
    sc_queue_bytes(SC_REG_OP_KECCAK_ABSORB, message, size); /* refused after squeezing */
    advance(sponge, size);
    return suspend(sponge, size);
}

static sc_status squeeze(uint32_t command, void *out, const void *in, size_t size,
                         sc_sponge *sponge) {
    if (sponge->status != SC_OK) {
        return sponge->status;
    }
    if (!is_output_size(sponge->kind, size)) {
        return close(sponge, SC_BAD_LENGTH);
    }
    resume(sponge);
    if (!sponge->squeezing) {
        end_message(sponge->kind, size);
        sponge->squeezing = true;
        sponge->position = 0;
    }
    advance(sponge, size);
    const sc_status status = sc_queue_text(command, out, in, size, size);
    return status == SC_OK ? SC_OK : close(sponge, sc_queue_end(status));
}

sc_status sc_sponge_squeeze(void *out, const void *in, size_t size, sc_sponge *sponge) {
    if (sponge->status == SC_OK && !kinds[sponge->kind].is_extendable) {
        return close(sponge, SC_REFUSED);
    }
    sc_status status = squeeze(squeeze_onto(in), out, in, size, sponge);
    if (status == SC_OK) {
        status = sc_queue_deliver(out, size, suspend(sponge, size));
    }
    return status;
}

sc_status sc_sponge_final(void *out, size_t size, sc_sponge *sponge) {
    sc_status status = squeeze(squeeze_onto(NULL) | SC_SIGNAL, out, NULL, size, sponge);
    if (status == SC_OK) {
        status = sc_queue_finish(out, size, size);
        close(sponge, status == SC_OK ? SC_REFUSED : status);
    }
    return status;
}
