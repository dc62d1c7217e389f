/* The PTX that tries a form. */
#ifndef TESTSUITE_INSTRUCTIONS_KERNELS_H
#define TESTSUITE_INSTRUCTIONS_KERNELS_H

#include "testsuite/instructions/forms.h"

#include <stdio.h>

enum { MOST_BLOCKS = 36, BLOCK_THREADS = 96, SCRATCH_SIZE = 32, SKIPPING_PERIOD = 3 };

/* An implementation may take a different path for each of these. In the two that skip, the
 * threads whose numbers are multiples of SKIPPING_PERIOD must keep the result register's value. */
enum setting { PLAIN, SKIPPED_BY_GUARD, SKIPPED_BY_BRANCH, WITH_CONSTANT };

struct instruction_trial {
    const struct form *form;
    enum setting setting;
    int constant_source;
    uint64_t constant;
};

struct instruction_trials ARRAY_OF(struct instruction_trial);

/* Compiling a kernel has a fixed cost, so each holds many trials. */
enum { KERNEL_TRIALS = 32 };

/* What a module must begin with. */
void kernels_write_head(FILE *stream);

/* Writes kernel_FIRST(rows, results, scratch, image, which), which runs the trial FIRST + which. A
 * thread reads its row, replaces its 64-bit result, and may use SCRATCH_SIZE bytes of scratch. */
void kernel_write(FILE *stream, const struct instruction_trials *trials, uint32_t first);

#endif
