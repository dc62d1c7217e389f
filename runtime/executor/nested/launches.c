/* A thread asks for a parameter buffer, fills it, and launches it ("Device-side Launch from PTX" in
 * the programming guide). A buffer is an allocation of global memory, from which the child reads
 * its parameters. */
#include "runtime/executor/nested/nested.h"

#include <string.h>

enum { LARGEST_BUFFER = 4 << 10 };

struct parameter_buffer {
    struct allocation allocation; /* its address is 0 once it is launched */
    struct launch launch;         /* if the buffer was asked for with one */
};

const struct kernel *request_kernel(struct device_request *request, u64 address)
{
    const struct kernel *kernel = program_kernel_at(request->grid->kernel->program, address);
    if (!kernel)
        request_refuse(request, cudaErrorInvalidDeviceFunction,
                       "%#llx is not the address that device code has for a kernel",
                       (unsigned long long)address);
    return kernel;
}

/* ---- Buffers ---- */

/* Returns its address, or 0. */
static u64 create_buffer(struct device_request *request, u64 size, struct launch launch)
{
    struct child_work *children = request->children;
    struct allocation allocation = {
        .size = size ? size : 1, .flags = ALLOCATION_OF_PARAMETERS, .is_private = true};
    if (memory_allocate(&request->grid->device->memory, &allocation, 0) != EXECUTOR_SUCCESS) {
        request_note_error(request, request_refuse(request, cudaErrorLaunchOutOfResources,
                                                   "there is no memory for a launch's parameters"));
        return 0;
    }
    pthread_mutex_lock(&children->lock);
    struct parameter_buffer **buffer = (struct parameter_buffer **)pointer_table_slot(
        &children->arena, &children->buffers_by_address, (void *)allocation.address);
    if (!*buffer) {
        *buffer = ARENA_NEW(&children->arena, struct parameter_buffer);
        ARRAY_PUSH(&children->arena, &children->buffers, *buffer);
    }
    **buffer = (struct parameter_buffer){allocation, launch};
    pthread_mutex_unlock(&children->lock);
    return allocation.address;
}

/* The caller then owns its memory. The address in the result is 0 if there is no such buffer. */
static struct parameter_buffer take_buffer(struct child_work *children, u64 address)
{
    struct parameter_buffer taken = {0};
    pthread_mutex_lock(&children->lock);
    struct parameter_buffer *buffer =
        address ? pointer_table_find(&children->buffers_by_address, (void *)address) : NULL;
    if (buffer && buffer->allocation.address) {
        taken = *buffer;
        buffer->allocation.address = 0;
    }
    pthread_mutex_unlock(&children->lock);
    return taken;
}

void buffers_release(struct child_work *children)
{
    ARRAY_FOR_EACH(buffer, &children->buffers) {
        if ((*buffer)->allocation.address)
            memory_free(&children->tree->device->memory, (*buffer)->allocation.address, true);
    }
}

/* A grid, a block and a size of shared memory, from their five words. */
static struct launch read_launch(const struct kernel *kernel, const u64 *words)
{
    struct launch launch = {.kernel = kernel, .dynamic_shared_size = (u32)words[4]};
    memcpy(launch.grid, &words[0], sizeof launch.grid);
    memcpy(launch.block, &words[2], sizeof launch.block);
    return launch;
}

/* Every allocation is aligned to more than any parameter needs. */
u64 serve_GetParameterBuffer(struct device_request *request)
{
    return create_buffer(request, request->arguments[1], (struct launch){0});
}

u64 serve_GetParameterBufferV2(struct device_request *request)
{
    const struct kernel *kernel = request_kernel(request, request->arguments[0]);
    if (kernel)
        return create_buffer(request, kernel->parameter_size,
                             read_launch(kernel, &request->arguments[1]));
    request_note_error(request, cudaErrorInvalidDeviceFunction);
    return 0;
}

/* ---- Launches ---- */

static bool is_private_address(const struct block *block, u64 address)
{
    return address - SHARED_WINDOW < block->shared_size ||
           address - LOCAL_WINDOW < block->local_size ||
           address - PARAMETER_WINDOW < block->grid->kernel->kernel.parameter_size;
}

/* A pointer to the parent's shared or local memory would reach the child's own, and seem to work.
 * So it is moved to a window where any access faults. */
static void poison_private_pointers(const struct block *block, u64 *words, u32 size)
{
    for (u32 i = 0; i < size / sizeof *words; i++) {
        if (is_private_address(block, words[i]))
            words[i] = PARENT_WINDOW + (u32)words[i];
    }
}

static cudaError_t refuse_launch(struct device_request *request, const struct launch *launch,
                                 cudaError_t error, const char *reason)
{
    return request_refuse(request, error, "cannot launch kernel '%s': %s",
                          readable_name(&request->call->arena, launch->kernel->name), reason);
}

static cudaError_t check_launch(struct device_request *request, const struct launch *launch,
                                u64 size)
{
    const struct kernel *kernel = launch->kernel;
    u32 most_shared = launch->dynamic_shared_size
                          ? launch_tree_most_dynamic_shared(request->children->tree, kernel)
                          : 0;
    const char *reason = launch_explain(&request->call->arena, launch, most_shared);
    if (reason)
        return refuse_launch(request, launch, cudaErrorInvalidConfiguration, reason);
    if (size < kernel->parameter_size)
        return refuse_launch(request, launch, cudaErrorInvalidValue,
                             "its parameters need a large enough buffer from "
                             "cudaGetParameterBuffer, which no other launch has used");
    if (kernel->parameter_size > LARGEST_BUFFER)
        return refuse_launch(request, launch, cudaErrorLaunchOutOfResources,
                             "device code may pass 4096 bytes of parameters at most");
    if (request->name.is_legacy && request->grid->depth >= DEEPEST_NESTING)
        return refuse_launch(request, launch, cudaErrorLaunchMaxDepthExceeded,
                             "before CUDA 12, grids nest 24 deep at most");
    return cudaSuccess;
}

static cudaError_t submit(struct device_request *request, struct launch launch,
                          struct allocation buffer, u64 stream)
{
    launch.parameters = buffer.host;
    cudaError_t error = launch.kernel ? check_launch(request, &launch, buffer.size)
                                      : cudaErrorInvalidDeviceFunction;
    if (!error) {
        poison_private_pointers(request->call->thread.gang->block, buffer.host,
                                launch.kernel->parameter_size);
        error = streams_submit(request, stream,
                               &(struct work){WORK_KERNEL, .kernel = {launch, buffer.address}});
    }
    if (error && buffer.address)
        memory_free(&request->grid->device->memory, buffer.address, true);
    return error;
}

u64 serve_LaunchDevice(struct device_request *request)
{
    const u64 *arguments = request->arguments;
    return submit(request, read_launch(request_kernel(request, arguments[0]), &arguments[2]),
                  take_buffer(request->children, arguments[1]).allocation, arguments[7]);
}

u64 serve_LaunchDeviceV2(struct device_request *request)
{
    struct parameter_buffer buffer = take_buffer(request->children, request->arguments[0]);
    cudaError_t error = submit(request, buffer.launch, buffer.allocation, request->arguments[1]);
    return buffer.launch.kernel
               ? error
               : request_refuse(request, cudaErrorInvalidValue,
                                "this launch needs a buffer from "
                                "cudaGetParameterBufferV2, which no other has used");
}
