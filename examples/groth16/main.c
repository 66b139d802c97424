/* Verifies a Groth16 proof that comes over the serial line: the number of public inputs, the key,
 * the proof and the inputs. verify.py, beside this file, sends snarkjs's files that way. */
#include <stdio.h>

#include "groth16.h"
#include "runtime.h"
#include "support.h"

enum { MAX_INPUTS = 10000 };

/* Gives the next `size` bytes, which stay in free memory. */
static const void *receive(size_t size) {
    static uint8_t *next = free_memory_start;
    uint32_t crc = 0;
    serial_await();
    if (!serial_read(&crc, next, size)) {
        return NULL;
    }
    next += size;
    return next - size;
}

static sc_status verify(const char **subject) {
    const uint32_t *count = receive(sizeof *count);
    REQUIRE(count && *count <= MAX_INPUTS, SC_BAD_LENGTH);
    const size_t key_size = sizeof(sc_groth16_stored_key) + (*count + 1) * sizeof(sc_groth16_g1);
    const sc_groth16_stored_key *stored = receive(key_size);
    const struct {
        sc_groth16_proof proof;
        sc_groth16_input inputs[];
    } *claim = receive(sizeof *claim + *count * sizeof *claim->inputs);
    REQUIRE(stored && claim, SC_BAD_LENGTH);

    sc_groth16_key key;
    TRY(sc_init(NULL));
    TRY(sc_groth16_import_key(&key, stored, key_size));
    *subject = "proof";
    return sc_groth16_verify(&key, &claim->proof, claim->inputs, *count);
}

int main(void) {
    const char *subject = "key";
    const sc_status status = verify(&subject);
    switch (status) {
    case SC_OK:
        puts("verified");
        return 0;
    case SC_REJECTED:
        puts("refused: the proof does not fit this key and these public inputs");
        break;
    case SC_LARGE_INPUT:
        puts("refused: a public input is not below the order of the group");
        break;
    case SC_NOT_CANONICAL:
        printf("refused: a coordinate in the %s is not below p\n", subject);
        break;
    case SC_NOT_ON_CURVE:
        printf("refused: a point of the %s is not on its curve\n", subject);
        break;
    case SC_NOT_IN_GROUP:
        printf("refused: a point of the %s is outside its subgroup\n", subject);
        break;
    case SC_IDENTITY:
        puts("refused: alpha, beta, gamma or delta is infinity in the key");
        break;
    default:
        printf("failed with status %d of sealcore.h\n", status);
    }
    return 1;
}
