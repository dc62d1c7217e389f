/* The small operations: constants, parameters, special registers, fences and checks. */
#include "runtime/executor/services/services.h"

#include <string.h>
#include <time.h>

static void fill_row(const struct operation *operation, struct gang *gang, u32 warp, u64 bits)
{
    void *row = row_of(gang, operation->result, warp);
    if (operation->result_width == WIDTH_64) {
        for (u32 lane = 0; lane < WARP_SIZE; lane++)
            ((u64 *)row)[lane] = bits;
    } else if (operation->result_width == WIDTH_32) {
        for (u32 lane = 0; lane < WARP_SIZE; lane++)
            ((u32 *)row)[lane] = (u32)bits;
    } else {
        *(u32 *)row = (u32)bits;
    }
}

static void fill(const struct operation *operation, struct gang *gang, u64 bits)
{
    FOR_EACH_BIT(warp, operation->result.stride ? gang->warps : 1)
        fill_row(operation, gang, warp, bits);
}

void run_constant(const struct operation *operation, struct gang *gang)
{
    fill(operation, gang, operation->detail.bits);
}

void run_parameter(const struct operation *operation, struct gang *gang)
{
    const struct memory_access *access = &operation->detail.access;
    u64 bits = 0;
    memcpy(&bits, (const char *)gang->block->grid->launch->parameters + access->offset,
           access->size);
    fill(operation, gang, bits);
}

/* For a register that all threads of a block share. */
static u32 block_special(const struct block *block, enum special special)
{
    const struct grid *grid = block->grid;
    switch (special) {
    case SPECIAL_THREADS_X:
    case SPECIAL_THREADS_Y:
    case SPECIAL_THREADS_Z:
        return grid->launch->block[special - SPECIAL_THREADS_X];
    case SPECIAL_BLOCKS_X:
    case SPECIAL_BLOCKS_Y:
    case SPECIAL_BLOCKS_Z:
        return grid->launch->grid[special - SPECIAL_BLOCKS_X];
    case SPECIAL_MULTIPROCESSOR:
        return block->number % DEVICE_MULTIPROCESSORS;
    case SPECIAL_GRID:
        return grid->number;
    case SPECIAL_DYNAMIC_SHARED:
        return grid->launch->dynamic_shared_size;
    case SPECIAL_WORKSPACE_HIGH:
        return (u32)(grid->workspace >> 32);
    default:
        return (u32)grid->workspace;
    }
}

/* Counts through a warp's threads, which avoids a division for each. */
static void fill_thread_indices(struct gang *gang, u32 warp, u32 dimension, u32 *results)
{
    const u32 *extent = gang->block->grid->launch->block;
    u32 index[3];
    thread_index((struct thread){gang, warp, 0}, index);
    for (u32 lane = 0; lane < WARP_SIZE; lane++) {
        results[lane] = index[dimension];
        for (u32 i = 0; ++index[i] == extent[i] && i < 2; i++)
            index[i] = 0;
    }
}

void run_special(const struct operation *operation, struct gang *gang)
{
    enum special special = operation->detail.special;
    if (!special_varies_by_thread(special)) {
        fill(operation, gang, block_special(gang->block, special));
        return;
    }
    FOR_EACH_BIT(warp, gang->warps) {
        u32 *results = words_of(gang, operation->result, warp);
        u32 of_warp =
            special == SPECIAL_WARP ? warp_in_block(gang, warp) : fused_block_index(gang, warp);
        if (special_is_thread_index(special))
            fill_thread_indices(gang, warp, special - SPECIAL_THREAD_X, results);
        for (u32 lane = 0; !special_is_thread_index(special) && lane < WARP_SIZE; lane++)
            results[lane] = special == SPECIAL_LANE ? lane : of_warp;
    }
}

void run_clock(const struct operation *operation, struct gang *gang)
{
    fill(operation, gang, pool_time());
}

void run_active_mask(const struct operation *operation, struct gang *gang)
{
    FOR_EACH_BIT(warp, gang->warps)
        fill_row(operation, gang, warp, gang->active.of[warp]);
}

/* detail.bits says whether earlier stores must precede later loads as well. */
void run_fence(const struct operation *operation, struct gang *gang)
{
    (void)gang;
    if (operation->detail.bits)
        atomic_thread_fence(memory_order_seq_cst);
    else
        atomic_thread_fence(memory_order_acq_rel);
}

void run_check_stack(const struct operation *operation, struct gang *gang)
{
    u32 limit = gang->block->local_size - LOCAL_MARGIN;
    FOR_EACH_BIT(warp, gang->warps) {
        const u32 *tops = words_of(gang, operation->source[0], warp);
        u32 excess = 0;
        for (u32 lane = 0; lane < WARP_SIZE; lane++)
            excess |= tops[lane] > limit;
        FOR_EACH_BIT(lane, excess ? gang->active.of[warp] : 0) {
            if (tops[lane] > limit)
                fault_raise((struct thread){gang, warp, lane}, operation, EXECUTOR_STACK_OVERFLOW,
                            "stack overflow: the limit is %zu bytes (see cudaLimitStackSize)",
                            (size_t)gang->block->grid->device->stack_size);
        }
    }
}

void run_trap(const struct operation *operation, struct gang *gang)
{
    const struct grid *grid = gang->block->grid;
    fault_raise(first_active(gang), operation, EXECUTOR_TRAP, "the kernel trapped%s",
                grid->code->asks_for_workspace && !grid->workspace
                    ? "; grid.sync() does that unless the launch is by cudaLaunchCooperativeKernel"
                    : "");
}
