/* Runs trials through the Driver API, and so on whichever libcuda.so.1 the loader finds. */
#ifndef TESTSUITE_INSTRUCTIONS_RUNNER_H
#define TESTSUITE_INSTRUCTIONS_RUNNER_H

#include "testsuite/instructions/kernels.h"

#include <cuda.h>

enum { MOST_ROWS = MOST_BLOCKS * BLOCK_THREADS };

/* What each result's register holds before the form runs. */
static const uint64_t UNTOUCHED = 0x5a5a5a5a5a5a5a5b;

struct instruction_runner {
    const struct instruction_trials *trials;
    char device_name[256];
    CUdeviceptr rows, results, scratch;
    CUmodule module; /* NULL, or the kernel that starts at the trial `first` */
    CUfunction kernel;
    uint32_t first;
};

/* If the driver reports an error, these print it and exit. */
struct instruction_runner runner_open(const struct instruction_trials *trials);
void runner_close(const struct instruction_runner *runner);

/* Runs one trial on each row. `count` is a multiple of BLOCK_THREADS. It is fastest to run the
 * trials in order. */
void runner_run(struct instruction_runner *runner, uint32_t trial, const struct row *rows,
                int count, uint64_t *results);

#endif
