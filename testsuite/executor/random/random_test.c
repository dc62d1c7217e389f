/* Random kernels must leave memory as the model does, however the executor is set up. SEEDS in the
 * environment says how many to try. */
#include "testsuite/executor/random/kernel.h"

#include "testsuite/executor/random/internals.h"

#include <criterion/criterion.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Returns the size of the units in which compiled code ran it, or 0. */
static uint32_t try_kernel(struct device *device, uint64_t seed)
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
    uint32_t lanes = internals_compiled_lanes(launch.kernel);
    program_destroy(program);
    free(text);
    arena_release(&arena);
    return lanes;
}

/* `vectors` is empty for the widest that the processor has. */
static struct device *open_device(const char *vectors, enum schedule schedule)
{
    setenv("PTXCC_SIMD", vectors, true);
    setenv("PTXCC_CACHE_SIZE", "0", true);
    struct device *device = device_create(&(struct device_options){.schedule = schedule});
    uint32_t lanes = strcmp(vectors, "avx512") == 0 ? 16 : strcmp(vectors, "avx2") == 0 ? 8 : 0;
    if (internals_vector_lanes(device) < lanes) {
        fprintf(stderr, "skipped: needs %s\n", vectors);
        cr_skip_test("the processor lacks these instructions");
    }
    return device;
}

static uint64_t seed_count(uint64_t usual)
{
    const char *wanted = getenv("SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}

static void interpret_kernels(const char *vectors, enum schedule schedule)
{
    setenv("PTXCC_COMPILE_AFTER", "0", true);
    struct device *device = open_device(vectors, schedule);
    for (uint64_t seed = 1; seed <= seed_count(100); seed++)
        cr_assert_eq(try_kernel(device, seed), 0);
    device_destroy(device);
}

/* Some kernels have one thread, and some need whole warps. Each test has seeds of its own. */
static void compile_kernels(const char *vectors, const char *lanes, const char *after)
{
    setenv("PTXCC_COMPILE_AFTER", after, true);
    setenv("PTXCC_LANES", lanes, true);
    mallopt(M_PERTURB, 1);
    struct device *device = open_device(vectors, SCHEDULE_INDEPENDENT);
    uint64_t wanted = strtoull(lanes, NULL, 10), as_wanted = 0;
    uint64_t first = 100000 * (wanted + strlen(vectors) * 100 + strlen(after) * 1000);
    for (uint64_t seed = first; seed < first + seed_count(10); seed++)
        as_wanted += try_kernel(device, seed) == wanted;
    if (internals_obstacle(device)) {
        fprintf(stderr, "skipped: needs libllvm\n");
        cr_skip_test("%s", internals_obstacle(device));
    }
    cr_assert_geq(as_wanted, seed_count(10) / 4);
    device_destroy(device);
}

Test(random_kernels, interpreted)
{
    interpret_kernels("avx512", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, interpreted_with_avx2)
{
    interpret_kernels("avx2", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, interpreted_on_the_baseline)
{
    interpret_kernels("baseline", SCHEDULE_INDEPENDENT);
}

Test(random_kernels, in_lockstep)
{
    interpret_kernels("", SCHEDULE_LOCKSTEP);
}

Test(random_kernels, in_a_random_order)
{
    interpret_kernels("", SCHEDULE_RANDOM);
}

Test(random_kernels, compiled_for_warps)
{
    compile_kernels("avx512", "32", "1");
}

Test(random_kernels, compiled_for_half_warps)
{
    compile_kernels("avx512", "16", "1");
}

Test(random_kernels, compiled_for_warps_with_avx2)
{
    compile_kernels("avx2", "32", "1");
}

Test(random_kernels, compiled_for_quarter_warps_with_avx2)
{
    compile_kernels("avx2", "8", "1");
}

Test(random_kernels, compiled_for_interleaved_warps)
{
    compile_kernels("", "32i", "1");
}

Test(random_kernels, compiled_for_warps_midway)
{
    compile_kernels("", "32", "100");
}

Test(random_kernels, compiled_for_threads_midway)
{
    compile_kernels("", "1", "100");
}

Test(random_kernels, compiled_for_threads)
{
    compile_kernels("", "1", "1");
}
