/* Tries every instruction, with every modifier, against models written from the PTX manual.
 *
 *     instructions [--print | --quick] [TEXT]
 *
 * Only forms that contain TEXT are tried. --print writes their kernels instead, as one module.
 * --quick tries each form plainly and in one other setting.
 * This is a client of the Driver API, so it tests whichever libcuda.so.1 the loader finds.
 */
#include "testsuite/instructions/images.h"
#include "testsuite/instructions/kernels.h"
#include "testsuite/instructions/numbers.h"
#include "testsuite/instructions/operands.h"

#include <cuda.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PLAIN_ROWS = MOST_BLOCKS * BLOCK_THREADS, CONSTANTS = 6, MOST_TRIALS = 3 + CONSTANTS };

/* Compiling a kernel has a fixed cost, so each holds many trials. */
enum { KERNEL_TRIALS = 32 };

struct trials ARRAY_OF(struct instruction_trial);

/* The newest target whose instructions are tried. The executor runs them whatever its own is. */
enum { TARGET = 90 };

static const uint64_t UNTOUCHED = 0x5a5a5a5a5a5a5a5b;

struct bench {
    CUdeviceptr rows, results, scratch;
    struct image_object image;
    uint64_t random, values;
};

static void require(CUresult result, const char *what)
{
    if (result != CUDA_SUCCESS) {
        printf("FAIL: %s: error %d\n", what, result);
        exit(EXIT_FAILURE);
    }
}

static void plan_trials(struct arena *arena, const struct form *form, bool is_quick,
                        struct trials *all, uint64_t *random)
{
    struct instruction_trial trials[MOST_TRIALS];
    int count = 0, sources = 0;
    trials[count++] = (struct instruction_trial){form, .setting = PLAIN};
    if (!(form->family->traits & (NO_GUARD | WHOLE_WARP)))
        trials[count++] = (struct instruction_trial){form, .setting = SKIPPED_BY_GUARD};
    if (!(form->family->traits & WHOLE_WARP))
        trials[count++] = (struct instruction_trial){form, .setting = SKIPPED_BY_BRANCH};
    while (sources < SOURCES && form->source[sources])
        sources++;
    for (int i = 0; i < CONSTANTS && i < 2 * sources; i++) {
        int source = sources - 1 - i % sources;
        trials[count++] = (struct instruction_trial){form, WITH_CONSTANT, source,
                                                     operand_choose(form->source[source], random)};
    }
    int chosen = count > 1 ? 1 + (int)(all->count / 2 % (count - 1)) : 0;
    for (int i = 0; i < count; i++) {
        if (!is_quick || i == 0 || i == chosen)
            ARRAY_PUSH(arena, all, trials[i]);
    }
}

static struct expected expect(const struct form *form, const struct row *row, int lane, int element)
{
    if (!(form->family->traits & PER_ELEMENT))
        return form->family->model(form, row, lane);
    struct row half = *row;
    for (int i = 0; i < SOURCES; i++) {
        if (form->source[i] && form->source[i]->elements == 2)
            half.source[i] >>= element * form->source[i]->bits;
    }
    return form->family->model(form, &half, element);
}

static void describe_failure(const struct form *form, const struct instruction_trial *trial,
                             const struct row *row, uint64_t result, uint64_t expected)
{
    static const char *const settings[] = {"", " under a guard", " in a branch",
                                           " with a constant"};
    printf("FAIL: %s%s, on", form->text, settings[trial->setting]);
    for (int i = 0; i < SOURCES && form->source[i]; i++)
        printf(" %#" PRIx64, row->source[i]);
    printf(", gives %#" PRIx64 " and not %#" PRIx64 "\n", result, expected);
}

static bool check_row(const struct form *form, const struct instruction_trial *trial,
                      const struct row *rows, int number, uint64_t result)
{
    const struct operand_type *type = form->result;
    int width = register_bits(type) / type->elements;
    bool skips = (trial->setting == SKIPPED_BY_GUARD || trial->setting == SKIPPED_BY_BRANCH) &&
                 number % SKIPPING_PERIOD == 0;
    for (int element = 0; element < type->elements; element++) {
        struct expected expected = exactly(UNTOUCHED >> element * width);
        if (!skips)
            expected = expect(form, &rows[number], number % WARP_SIZE, element);
        if (!is_allowed(type, &expected, result >> element * width)) {
            describe_failure(form, trial, &rows[number], low_bits(result >> element * width, width),
                             low_bits(expected.bits, width));
            return false;
        }
    }
    return true;
}

static bool run_trial(struct bench *bench, CUfunction kernel, const struct instruction_trial *trial,
                      uint32_t which)
{
    const struct form *form = trial->form;
    static struct row rows[PLAIN_ROWS];
    static uint64_t results[PLAIN_ROWS];
    int count = trial->setting != PLAIN                ? BLOCK_THREADS
                : form->source[1] && !uses_image(form) ? PLAIN_ROWS
                                                       : PLAIN_ROWS / 4;
    operands_fill(form, rows, count, &bench->random);
    for (int i = 0; i < count; i++) {
        results[i] = UNTOUCHED;
        if (trial->setting == WITH_CONSTANT)
            rows[i].source[trial->constant_source] = trial->constant;
    }

    void *arguments[] = {&bench->rows, &bench->results, &bench->scratch, &bench->image.handle,
                         &which};
    require(cuMemcpyHtoD(bench->rows, rows, count * sizeof *rows), form->text);
    require(cuMemcpyHtoD(bench->results, results, count * sizeof *results), form->text);
    if (cuLaunchKernel(kernel, count / BLOCK_THREADS, 1, 1, BLOCK_THREADS, 1, 1, 0, NULL, arguments,
                       NULL) != CUDA_SUCCESS) {
        printf("FAIL: %s cannot be launched\n", form->text);
        return false;
    }
    require(cuMemcpyDtoH(results, bench->results, count * sizeof *results), form->text);

    bench->values += count;
    for (int i = 0; i < count; i++) {
        if (!check_row(form, trial, rows, i, results[i]))
            return false;
    }
    return true;
}

/* Returns how many fail. */
static uint32_t try_kernel(struct bench *bench, const struct instruction_trial *trials,
                           uint32_t count)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    kernels_write_head(stream, TARGET);
    kernel_write(stream, 0, trials, count);
    fclose(stream);

    CUmodule module;
    CUfunction kernel;
    require(cuModuleLoadData(&module, text), trials->form->text);
    require(cuModuleGetFunction(&kernel, module, "kernel_0"), trials->form->text);
    free(text);
    uint32_t failures = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct form *form = trials[i].form;
        if (uses_image(form))
            require(image_create(form, &bench->image), form->text);
        failures += !run_trial(bench, kernel, &trials[i], i);
        if (uses_image(form))
            require(image_destroy(&bench->image), form->text);
    }
    require(cuModuleUnload(module), trials->form->text);
    return failures;
}

static uint32_t trials_in_kernel(const struct trials *trials, uint32_t first)
{
    return trials->count - first < KERNEL_TRIALS ? trials->count - first : KERNEL_TRIALS;
}

static int try_all(const struct trials *trials)
{
    struct bench bench = {0};
    CUcontext context;
    require(cuInit(0), "cuInit");
    require(cuDevicePrimaryCtxRetain(&context, 0), "cuDevicePrimaryCtxRetain");
    require(cuCtxSetCurrent(context), "cuCtxSetCurrent");
    require(cuMemAlloc(&bench.rows, PLAIN_ROWS * sizeof(struct row)), "cuMemAlloc");
    require(cuMemAlloc(&bench.results, PLAIN_ROWS * sizeof(uint64_t)), "cuMemAlloc");
    require(cuMemAlloc(&bench.scratch, PLAIN_ROWS * SCRATCH_SIZE), "cuMemAlloc");

    uint32_t failures = 0;
    for (uint32_t i = 0; i < trials->count; i += KERNEL_TRIALS)
        failures += try_kernel(&bench, &trials->items[i], trials_in_kernel(trials, i));
    printf("%s: %u trials, %" PRIu64 " results, %u trials wrong\n", failures ? "FAIL" : "PASS",
           trials->count, bench.values, failures);
    return failures || !trials->count ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int print_all(const struct trials *trials)
{
    kernels_write_head(stdout, TARGET);
    for (uint32_t i = 0; i < trials->count; i += KERNEL_TRIALS)
        kernel_write(stdout, i, &trials->items[i], trials_in_kernel(trials, i));
    return EXIT_SUCCESS;
}

int main(int count, char **arguments)
{
    static const struct family *const lists[] = {
        integer_families,    bit_families,      float_families,   comparison_families,
        conversion_families, memory_families,   warp_families,    control_families,
        video_families,      mbarrier_families, texture_families, surface_families};
    bool prints = count > 1 && strcmp(arguments[1], "--print") == 0;
    bool is_quick = count > 1 && strcmp(arguments[1], "--quick") == 0;
    int first = 1 + prints + is_quick;
    const char *wanted = count > first ? arguments[first] : "";

    struct arena arena = {0};
    struct forms all = {0};
    struct trials trials = {0};
    uint64_t random = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct family *family = lists[i]; family->pattern; family++)
            family_expand(&arena, family, &all);
    }
    ARRAY_FOR_EACH(form, &all) {
        if (strstr(form->text, wanted))
            plan_trials(&arena, form, is_quick, &trials, &random);
    }

    setvbuf(stdout, NULL, prints ? _IOFBF : _IOLBF, BUFSIZ);
    int status = prints ? print_all(&trials) : try_all(&trials);
    arena_release(&arena);
    return status;
}
