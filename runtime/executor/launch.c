/* Checks a launch against the device's limits, and runs it. */
#include "runtime/executor/decode/decode.h"
#include "runtime/executor/run/run.h"

#include <string.h>

enum { WORKSPACE_SIZE = 64 };

/* Our stack frames are larger than a GPU's, because we save more registers around a call. */
enum { STACK_ALLOWANCE = 4 };

static const u64 TIME_BEFORE_PROGRESS = 2000000000;

uint32_t kernel_resident_blocks(const struct kernel *kernel, uint32_t threads,
                                size_t dynamic_shared_size)
{
    if (threads == 0 || threads > kernel->max_threads ||
        dynamic_shared_size > DEVICE_BLOCK_SHARED_OPT_IN - kernel->shared_size)
        return 0;
    u64 shared = round_up(kernel->shared_size + dynamic_shared_size, DEVICE_SHARED_GRANULARITY);
    u64 by_shared = DEVICE_MULTIPROCESSOR_SHARED / (shared + DEVICE_RESERVED_SHARED);
    u64 by_threads = DEVICE_MULTIPROCESSOR_THREADS / round_up(threads, WARP_SIZE);
    u64 blocks = by_shared < by_threads ? by_shared : by_threads;
    return blocks < DEVICE_MULTIPROCESSOR_BLOCKS ? (u32)blocks : DEVICE_MULTIPROCESSOR_BLOCKS;
}

static u64 volume(const u32 extent[3])
{
    return (u64)extent[0] * extent[1] * extent[2];
}

static u32 resident_blocks(const struct launch *launch)
{
    return DEVICE_MULTIPROCESSORS * kernel_resident_blocks(launch->kernel,
                                                           (u32)volume(launch->block),
                                                           launch->dynamic_shared_size);
}

static const char *explain_extents(struct arena *arena, const char *what, const u32 extents[3],
                                   const u32 limits[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (!extents[axis] || extents[axis] > limits[axis])
            return arena_format(arena, "%sDim.%c is %u, and must be from 1 to %u", what,
                                "xyz"[axis], extents[axis], limits[axis]);
    }
    return NULL;
}

static const char *explain_shape(struct arena *arena, const struct launch *launch,
                                 u32 most_dynamic_shared)
{
    static const u32 grid_limits[] = {DEVICE_MAX_GRID_X, DEVICE_MAX_GRID_Y, DEVICE_MAX_GRID_Z};
    static const u32 block_limits[] = {DEVICE_MAX_BLOCK_X, DEVICE_MAX_BLOCK_Y, DEVICE_MAX_BLOCK_Z};
    const struct kernel *kernel = launch->kernel;
    const u32 *required = kernel->required_block;
    const char *reason = explain_extents(arena, "grid", launch->grid, grid_limits)
                             ?: explain_extents(arena, "block", launch->block, block_limits);
    if (reason)
        return reason;
    if (volume(launch->block) > kernel->max_threads)
        return arena_format(arena, "a block has %u threads, and may have %u",
                            (u32)volume(launch->block), kernel->max_threads);
    if (required[0] && memcmp(launch->block, required, sizeof launch->block) != 0)
        return arena_format(arena, "it requires blocks of %u x %u x %u", required[0], required[1],
                            required[2]);
    if (launch->dynamic_shared_size > most_dynamic_shared)
        return arena_format(arena, "it asks for %u bytes of dynamic shared memory, and may have %u",
                            launch->dynamic_shared_size, most_dynamic_shared);
    return NULL;
}

bool kernel_launches_others(const struct kernel *kernel)
{
    const struct code *code = program_kernel_of(kernel)->code;
    return code && code->launches;
}

static bool is_too_large_to_cooperate(const struct launch *launch)
{
    return launch->is_cooperative && volume(launch->grid) > resident_blocks(launch);
}

const char *launch_explain(struct arena *arena, const struct launch *launch,
                           uint32_t most_dynamic_shared)
{
    const char *reason = explain_shape(arena, launch, most_dynamic_shared);
    if (!reason && is_too_large_to_cooperate(launch))
        return arena_format(arena, "a cooperative launch of it may have %u blocks",
                            resident_blocks(launch));
    if (!reason && launch->is_cooperative && kernel_launches_others(launch->kernel))
        return "a kernel that launches others cannot be cooperative";
    return reason;
}

static enum executor_status check_shape(const struct launch *launch)
{
    struct arena arena = {0};
    if (explain_shape(&arena, launch, DEVICE_BLOCK_SHARED_OPT_IN - launch->kernel->shared_size)) {
        arena_release(&arena);
        return EXECUTOR_INVALID_VALUE;
    }
    return is_too_large_to_cooperate(launch) ? EXECUTOR_COOPERATIVE_TOO_LARGE : EXECUTOR_SUCCESS;
}

enum executor_status device_check_launch(struct device *device, const struct launch *launch)
{
    struct program_kernel *kernel = program_kernel_of(launch->kernel);
    enum executor_status status =
        kernel->program->device == device ? check_shape(launch) : EXECUTOR_INVALID_VALUE;
    if (status == EXECUTOR_SUCCESS && !kernel->code) {
        pthread_mutex_lock(&kernel->program->lock);
        if (!kernel->code)
            status = decode_kernel(kernel, launch->block);
        pthread_mutex_unlock(&kernel->program->lock);
    }
    if (status == EXECUTOR_SUCCESS && launch->is_cooperative && kernel->code->launches)
        return EXECUTOR_NOT_PERMITTED;
    return status;
}

/* How many blocks to fuse. A small grid is faster if it is spread over the workers instead. */
static u32 choose_fused_count(const struct device *device, const struct launch *launch,
                              u32 block_warps)
{
    u64 size =
        program_kernel_of(launch->kernel)->code->allows_fusion ? GANG_WARPS / block_warps : 1;
    u64 share = volume(launch->grid) / device->options.jobs;
    size = size < share ? size : share;
    size = size < launch->grid[0] ? size : launch->grid[0];
    return size > 0 ? (u32)size : 1;
}

enum executor_status grid_run(struct launch_tree *tree, const struct launch *launch,
                              const struct launch_origin *origin, struct child_work **children)
{
    struct device *device = tree->device;
    struct program_kernel *kernel = program_kernel_of(launch->kernel);
    const struct code *code = kernel->code;
    u64 stack = code->has_dynamic_stack ? STACK_ALLOWANCE * device->stack_size : 0,
        now = pool_time();
    u32 threads = (u32)volume(launch->block), block_warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
    u32 fused = choose_fused_count(device, launch, block_warps),
        fused_per_row = (launch->grid[0] + fused - 1) / fused;
    struct grid grid = {.task = {.work = worker_run},
                        .device = device,
                        .kernel = kernel,
                        .code = code,
                        .launch = launch,
                        .tree = tree,
                        .origin = origin,
                        .depth = origin ? origin->depth : 1,
                        .number = ++device->launch_count,
                        .threads = threads,
                        .block_warps = block_warps,
                        .fused_count = fused,
                        .fused_per_row = fused_per_row,
                        .local_size = (u32)round_up(code->local_size + stack, 16),
                        .block_count = (u64)fused_per_row * launch->grid[1] * launch->grid[2],
                        .workspace = tree->workspace,
                        .start_time = now,
                        .next_display = now + TIME_BEFORE_PROGRESS,
                        .spare_places = (int)((resident_blocks(launch) + fused - 1) / fused) - 1,
                        .changed_in = device->epoch};
    *children = grid.children = code->calls_runtime ? children_create(&grid) : NULL;
    if (code->calls_runtime && !grid.children)
        return EXECUTOR_OUT_OF_MEMORY;

    grid.drift = drift_plan(&grid);
    NOTIFY(device->observer, begin_launch, device->observer, &grid);
    worker_run(&grid.task);
    if (grid.has_called_for_help)
        pool_finish(&device->pool, &grid.task);

    progress_hide(&grid);
    NOTIFY(device->observer, end_launch, &grid);
    return grid.status;
}

static enum executor_status run_tree(struct launch_tree *tree, const struct launch *launch)
{
    struct child_work *children;
    enum executor_status status = grid_run(tree, launch, NULL, &children);
    return children ? children_finish(children, status) : status;
}

enum executor_status device_launch(struct device *device, const struct launch *launch,
                                   struct client *client)
{
    struct launch_tree tree = {.device = device, .client = client};
    enum executor_status status = device_check_launch(device, launch);
    if (status != EXECUTOR_SUCCESS)
        return status;
    if (!launch->is_cooperative)
        return run_tree(&tree, launch);

    /* nvcc's grid barrier counts in memory that the driver names in %envreg1 and %envreg2. */
    struct allocation workspace = {.size = WORKSPACE_SIZE, .is_private = true};
    status = memory_allocate(&device->memory, &workspace, 0);
    if (status != EXECUTOR_SUCCESS)
        return status;
    memset(workspace.host, 0, workspace.size);
    tree.workspace = workspace.address;
    status = run_tree(&tree, launch);
    memory_free(&device->memory, workspace.address, true);
    return status;
}
