/* libFuzzer's side of the firmware's fuzzer. seeds.py writes its first inputs. */
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "fuzz.h"

enum { MAX_INPUT = 2 * MAX_REQUEST_SIZE, STACK_SIZE = 8 << 20 };

/* An input is this, the parts of a request before and after one argument, and then that argument.
 * With no request, all that follows is the serial line. */
typedef struct {
    steering steering;
    uint32_t before, after;
} input_head;

static size_t fixed_size(const input_head *head) {
    return sizeof *head + head->before + head->after;
}

static sc_span frame_around(const input_head *head, sc_span argument) {
    static uint32_t frame[MAX_INPUT / sizeof(uint32_t)];
    const uint8_t *const request = (const uint8_t *)(head + 1);
    const size_t before = head->before / 4, words = (argument.size + 3) / 4;
    const uint32_t size = 4 * (before + 1 + words) + head->after;
    memset(frame, 0, size + 16);
    frame[0] = COMMAND_TABLE_ID;
    frame[1] = size;
    uint32_t *const body = memcpy(frame + 3, request, head->before);
    body[before] = argument.size;
    memcpy(body + before + 1, argument.data, argument.size);
    memcpy(body + before + 1 + words, request + head->before, head->after);
    return (sc_span){frame, size + 16};
}

static void run(const uint8_t *input, size_t size, FILE *replies) {
    const input_head *head = (const input_head *)input;
    if (size >= sizeof *head) {
        const sc_span rest = {input + fixed_size(head), size - fixed_size(head)};
        run_server(&head->steering, head->before ? frame_around(head, rest) : rest, replies);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    run(input, size, NULL);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Changes a verdict, cuts the argument or the line short, or leaves that to libFuzzer. */
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t max_size, unsigned seed) {
    input_head *head = (input_head *)input;
    if (size < sizeof *head) {
        return size;
    }
    if (rand_r(&seed) % 4 == 0) {
        head->steering.verdicts[rand_r(&seed) % sizeof head->steering.verdicts] = rand_r(&seed);
        return size;
    }
    const size_t fixed = fixed_size(head);
    if (rand_r(&seed) % 16 == 0) {
        return fixed + rand_r(&seed) % (size - fixed + 1);
    }
    return fixed + LLVMFuzzerMutate(input + fixed, size - fixed, max_size - fixed);
}

/* With --answer, it does not fuzz: it answers inputs, each behind its size, for seeds.py. */
int LLVMFuzzerInitialize(const int *count, char **const *arguments) {
    if (*count != 2 || strcmp((*arguments)[1], "--answer") != 0) {
        return 0;
    }
    static _Alignas(input_head) uint8_t input[MAX_INPUT];
    for (uint32_t size; fread(&size, sizeof size, 1, stdin); fflush(stdout)) {
        run(input, fread(input, 1, size, stdin), stdout);
    }
    exit(EXIT_SUCCESS);
}

/* ---- The DMA has 32-bit addresses, so the fuzzer runs on a stack among the low, static data ----
 */

int main(int count, char **arguments);
WRAP(main);

static int main_count;

static void *run_main(void *arguments) {
    exit(real_main(main_count, (char **)arguments));
}

int wrap_main(int count, char **arguments) {
    static _Alignas(4096) uint8_t stack[STACK_SIZE];
    pthread_attr_t attributes;
    pthread_t thread;
    sigset_t all;
    main_count = count;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, sizeof stack);
    if (pthread_create(&thread, &attributes, run_main, (void *)arguments) != 0) {
        return EXIT_FAILURE;
    }
    sigfillset(&all); /* libFuzzer's alarm finds a hang only if it rings in that thread */
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    return pthread_join(thread, NULL);
}
