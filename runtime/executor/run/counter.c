/* The simplest observer: it counts instructions. */
#include "runtime/executor/run/observer.h"

#include "runtime/executor/run/run.h"

static void count_block(void *state, const struct gang *gang, const struct basic_block *block)
{
    struct launch_counts *counts = state;
    FOR_EACH_BIT(warp, gang->warps) {
        counts->warp_instructions += block->instruction_count;
        counts->thread_instructions +=
            (u64)block->instruction_count * __builtin_popcount(gang->active.of[warp]);
    }
}

static void add_counts(void *state, const struct launch *launch)
{
    const struct launch_counts *counts = state;
    if (launch->counts) {
        launch->counts->warp_instructions += counts->warp_instructions;
        launch->counts->thread_instructions += counts->thread_instructions;
    }
}

const struct observer instruction_counter = {sizeof(struct launch_counts), count_block, add_counts};
