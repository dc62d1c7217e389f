/* Keeps one kernel loaded, and moves on to the next when a trial is not in it. */
#include "testsuite/instructions/runner.h"

#include "testsuite/instructions/images.h"

#include <stdlib.h>

static void require(CUresult result, const char *what)
{
    if (result != CUDA_SUCCESS) {
        fprintf(stderr, "FAIL: %s: error %d\n", what, result);
        exit(EXIT_FAILURE);
    }
}

struct instruction_runner runner_open(const struct instruction_trials *trials)
{
    struct instruction_runner runner = {.trials = trials};
    CUcontext context;
    require(cuInit(0), "cuInit");
    require(cuDeviceGetName(runner.device_name, sizeof runner.device_name, 0), "cuDeviceGetName");
    require(cuDevicePrimaryCtxRetain(&context, 0), "cuDevicePrimaryCtxRetain");
    require(cuCtxSetCurrent(context), "cuCtxSetCurrent");
    require(cuMemAlloc(&runner.rows, MOST_ROWS * sizeof(struct row)), "cuMemAlloc");
    require(cuMemAlloc(&runner.results, MOST_ROWS * sizeof(uint64_t)), "cuMemAlloc");
    require(cuMemAlloc(&runner.scratch, MOST_ROWS * SCRATCH_SIZE), "cuMemAlloc");
    return runner;
}

void runner_close(const struct instruction_runner *runner)
{
    if (runner->module)
        require(cuModuleUnload(runner->module), "cuModuleUnload");
}

static void load_kernel(struct instruction_runner *runner, uint32_t first)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    kernels_write_head(stream);
    kernel_write(stream, runner->trials, first);
    fclose(stream);

    char name[32];
    snprintf(name, sizeof name, "kernel_%u", first);
    const char *what = runner->trials->items[first].form->text;
    if (runner->module)
        require(cuModuleUnload(runner->module), what);
    require(cuModuleLoadData(&runner->module, text), what);
    require(cuModuleGetFunction(&runner->kernel, runner->module, name), what);
    runner->first = first;
    free(text);
}

void runner_run(struct instruction_runner *runner, uint32_t trial, const struct row *rows,
                int count, uint64_t *results)
{
    uint32_t which = trial % KERNEL_TRIALS;
    if (!runner->module || runner->first != trial - which)
        load_kernel(runner, trial - which);

    const struct form *form = runner->trials->items[trial].form;
    struct image_object image = {0};
    if (uses_image(form))
        require(image_create(form, &image), form->text);
    for (int i = 0; i < count; i++)
        results[i] = UNTOUCHED;

    void *arguments[] = {&runner->rows, &runner->results, &runner->scratch, &image.handle, &which};
    require(cuMemcpyHtoD(runner->rows, rows, count * sizeof *rows), form->text);
    require(cuMemcpyHtoD(runner->results, results, count * sizeof *results), form->text);
    require(cuLaunchKernel(runner->kernel, count / BLOCK_THREADS, 1, 1, BLOCK_THREADS, 1, 1, 0,
                           NULL, arguments, NULL),
            form->text);
    require(cuMemcpyDtoH(results, runner->results, count * sizeof *results), form->text);
    if (uses_image(form))
        require(image_destroy(&image), form->text);
}
