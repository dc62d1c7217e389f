/* Random kernels must leave memory as the model does, however the executor is set up. SEEDS in the
 * environment says how many to try. */
#include "testsuite/executor/random/kernel.h"

#include "testsuite/executor/random/inside.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* Returns whether any of it was compiled to machine code. */
static bool try_kernel(struct device *device, uint64_t seed)
{
    struct arena arena = {0};
    struct random_kernel kernel = make_kernel(&arena, seed);
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    print_kernel(stream, &kernel);
    fclose(stream);

    struct program *program;
    uint64_t address;
    uint32_t words = memory_words(&kernel), size = words * sizeof(uint32_t);
    cr_assert_eq(
        program_link(device, &(struct ptx_text){.text = text, .size = length}, 1, stderr, &program),
        0);
    cr_assert_eq(device_allocate(device, MEMORY_DEVICE, size, 0, &address), 0);
    uint32_t *actual = device_host_view(device, address, size);
    for (uint32_t i = 0; i < words; i++)
        actual[i] = (i + 1) * 2654435761U;
    uint32_t *expected = arena_copy(&arena, actual, size);
    model_kernel(&arena, &kernel, expected);

    struct launch launch = {program_find_kernel(program, "main"),
                            {kernel.blocks, 1, 1},
                            {kernel.block[0], kernel.block[1], 1},
                            .parameters = &address};
    cr_assert_eq(device_launch(device, &launch, NULL), 0, "seed %lu fails to run", seed);
    cr_assert(memcmp(actual, expected, size) == 0, "seed %lu gives wrong results", seed);
    device_free(device, address);
    bool was_compiled = inside_has_machine_code(program);
    program_destroy(program);
    free(text);
    arena_release(&arena);
    return was_compiled;
}

/* `vectors` is empty for the widest that the processor has. */
static void try_kernels(const char *vectors, const char *compile_after, enum schedule schedule)
{
    setenv("PTXCC_SIMD", vectors, true);
    setenv("PTXCC_COMPILE_AFTER", compile_after, true);
    struct device *device = device_create(&(struct device_options){.schedule = schedule});
    uint32_t lanes = strcmp(vectors, "avx512") == 0 ? 16 : strcmp(vectors, "avx2") == 0 ? 8 : 0;
    if (inside_vector_lanes(device) < lanes) {
        fprintf(stderr, "skipped: needs %s\n", vectors);
        cr_skip_test("the processor lacks these instructions");
    }

    bool was_compiled = false;
    const char *wanted = getenv("SEEDS");
    for (uint64_t seed = 1; seed <= (wanted ? strtoull(wanted, NULL, 10) : 100); seed++)
        was_compiled |= try_kernel(device, seed);
    cr_assert_eq(was_compiled, inside_may_compile(device));
    device_destroy(device);
}

Test(random_kernels, interpreted)
{
    try_kernels("avx512", "0", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, interpreted_with_avx2)
{
    try_kernels("avx2", "0", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, interpreted_on_the_baseline)
{
    try_kernels("baseline", "0", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, compiled)
{
    try_kernels("avx512", "1", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, compiled_for_avx2)
{
    try_kernels("avx2", "1", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, in_lockstep)
{
    try_kernels("", "3", SCHEDULE_LOCKSTEP);
}

Test(random_kernels, in_a_random_order)
{
    try_kernels("", "3", SCHEDULE_RANDOM);
}
