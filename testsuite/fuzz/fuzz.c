/* The entry point that libFuzzer calls with each input. */
#include "testsuite/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    struct trial trial = {
        .sources.arena = &trial.arena,
        .diagnostics = {.stream = nowhere, .program = "fuzz", .error_limit = 5},
        .size = size,
    };
    trial.text = arena_grow(&trial.arena, bytes, size, size + 2);
    try_input(&trial);
    arena_release(&trial.arena);
    return 0;
}
