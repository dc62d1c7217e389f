/* Checks a launch against the device's limits, and runs it. */
#include "runtime/executor/decode/decode.h"
#include "runtime/executor/run/run.h"

#include <string.h>

enum { WORKSPACE_SIZE = 64 };

/* Our frames save more registers than a GPU's, whose compiler would have kept fewer alive. */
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

static enum executor_status check_shape(const struct launch *launch)
{
    static const u32 grid_limit[] = {DEVICE_MAX_GRID_X, DEVICE_MAX_GRID_Y, DEVICE_MAX_GRID_Z};
    static const u32 block_limit[] = {DEVICE_MAX_BLOCK_X, DEVICE_MAX_BLOCK_Y, DEVICE_MAX_BLOCK_Z};
    const u32 *required = launch->kernel->required_block;
    for (int i = 0; i < 3; i++) {
        if (launch->grid[i] - 1 >= grid_limit[i] || launch->block[i] - 1 >= block_limit[i] ||
            (required[i] && launch->block[i] != required[i]))
            return EXECUTOR_INVALID_VALUE;
    }
    if (resident_blocks(launch) == 0)
        return EXECUTOR_INVALID_VALUE;
    if (launch->is_cooperative && volume(launch->grid) > resident_blocks(launch))
        return EXECUTOR_COOPERATIVE_TOO_LARGE;
    return EXECUTOR_SUCCESS;
}

enum executor_status device_check_launch(struct device *device, const struct launch *launch)
{
    struct program_kernel *kernel = program_kernel_of(launch->kernel);
    enum executor_status status =
        kernel->program->device == device ? check_shape(launch) : EXECUTOR_INVALID_VALUE;
    if (status != EXECUTOR_SUCCESS || kernel->code)
        return status;

    pthread_mutex_lock(&kernel->program->lock);
    if (!kernel->code)
        status = decode_kernel(kernel, launch->block);
    pthread_mutex_unlock(&kernel->program->lock);
    return status;
}

/* A small grid is better spread over the workers than packed. */
static u32 pack_size(const struct device *device, const struct launch *launch, u32 block_warps)
{
    u64 size = program_kernel_of(launch->kernel)->code->allows_packs ? GANG_WARPS / block_warps : 1;
    u64 share = volume(launch->grid) / device->options.jobs;
    size = size < share ? size : share;
    size = size < launch->grid[0] ? size : launch->grid[0];
    return size > 0 ? (u32)size : 1;
}

static enum executor_status run_grid(struct device *device, const struct launch *launch,
                                     u64 workspace)
{
    struct program_kernel *kernel = program_kernel_of(launch->kernel);
    const struct code *code = kernel->code;
    u64 stack = code->has_dynamic_stack ? STACK_ALLOWANCE * device->stack_size : 0,
        now = pool_time();
    u32 threads = (u32)volume(launch->block), block_warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
    u32 pack = pack_size(device, launch, block_warps),
        packs_per_row = (launch->grid[0] + pack - 1) / pack;
    struct grid grid = {.task = {.work = worker_run},
                        .device = device,
                        .kernel = kernel,
                        .code = code,
                        .launch = launch,
                        .number = ++device->launch_count,
                        .threads = threads,
                        .block_warps = block_warps,
                        .pack_size = pack,
                        .packs_per_row = packs_per_row,
                        .local_size = (u32)round_up(code->local_size + stack, 16),
                        .block_count = (u64)packs_per_row * launch->grid[1] * launch->grid[2],
                        .workspace = workspace,
                        .start_time = now,
                        .next_display = now + TIME_BEFORE_PROGRESS,
                        .spare_places = (int)((resident_blocks(launch) + pack - 1) / pack) - 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER};

    device->moving_launches++;
    NOTIFY(device->observer, begin_launch, device->observer, &grid);
    worker_run(&grid.task);
    if (grid.has_called_for_help)
        pool_finish(&device->pool, &grid.task);
    device->moving_launches--;

    hide_progress(&grid);
    NOTIFY(device->observer, end_launch, &grid);
    if (code->prints)
        fflush(device->options.output);
    return grid.status;
}

enum executor_status device_launch(struct device *device, const struct launch *launch)
{
    enum executor_status status = device_check_launch(device, launch);
    if (status != EXECUTOR_SUCCESS)
        return status;
    if (!launch->is_cooperative)
        return run_grid(device, launch, 0);

    /* nvcc's grid barrier counts in memory that the driver names in %envreg1 and %envreg2. */
    struct allocation workspace = {.size = WORKSPACE_SIZE, .is_private = true};
    status = memory_allocate(&device->memory, &workspace, 0);
    if (status != EXECUTOR_SUCCESS)
        return status;
    memset(workspace.host, 0, workspace.size);
    status = run_grid(device, launch, workspace.address);
    memory_free(&device->memory, workspace.address, true);
    return status;
}
