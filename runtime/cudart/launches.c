/* The calls that kernel<<<grid, block>>>(arguments) is compiled to.
 *
 * The launch site pushes its configuration and calls the kernel's stub, which pops it and launches.
 * It is a stack because the arguments, evaluated in between, may themselves launch kernels. */
#include "runtime/cudart/compiler_calls.h"
#include "runtime/cudart/cudart.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NESTED_LAUNCHES = 32, MAX_OLD_PARAMETER_SIZE = 4096 };

struct configuration {
    dim3 grid, block;
    size_t shared_size;
    cudaStream_t stream;
    const char *file; /* NULL if the compiler did not say */
    int line;
};

static _Thread_local struct {
    struct configuration stack[MAX_NESTED_LAUNCHES];
    int depth;
    struct configuration popped; /* for the launch that follows */

    /* What cudaSetupArgument gathers. */
    char *parameters; /* not in place, since thread-local storage comes out of every stack */
    size_t parameter_size;
} pending;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream)
{
    /* An exception while the arguments are evaluated leaves an entry behind. If the stack is full,
     * the oldest entry is such a one. */
    if (pending.depth == MAX_NESTED_LAUNCHES)
        memmove(pending.stack, pending.stack + 1, --pending.depth * sizeof *pending.stack);
    pending.stack[pending.depth++] =
        (struct configuration){grid, block, shared_size, .stream = stream};
    return 0;
}

void __ptxccLocateLaunch(const char *file, int line)
{
    pending.stack[pending.depth - 1].file = file;
    pending.stack[pending.depth - 1].line = line;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_size, void *stream)
{
    if (!pending.depth)
        return runtime_report(cudaErrorMissingConfiguration);
    pending.popped = pending.stack[--pending.depth];
    *grid = pending.popped.grid;
    *block = pending.popped.block;
    *shared_size = pending.popped.shared_size;
    *(cudaStream_t *)stream = pending.popped.stream;
    return cudaSuccess;
}

static bool is_within(dim3 extents, enum cudaDeviceAttr first_limit)
{
    const unsigned values[] = {extents.x, extents.y, extents.z};
    for (int axis = 0; axis < 3; axis++) {
        int limit = 0;
        cudaDeviceGetAttribute(&limit, first_limit + axis, runtime_device());
        if (!values[axis] || values[axis] > (unsigned)limit)
            return false;
    }
    return true;
}

/* A driver returns "invalid value" for any bad launch. This API has its own error for a bad shape,
 * and NVIDIA's driver does not say the reason, so the limits are checked again here. */
static bool has_possible_shape(const struct launch_request *request)
{
    int most_threads = 0;
    cudaDeviceGetAttribute(&most_threads, cudaDevAttrMaxThreadsPerBlock, runtime_device());
    return is_within(request->grid, cudaDevAttrMaxGridDimX) &&
           is_within(request->block, cudaDevAttrMaxBlockDimX) &&
           request->block.x * request->block.y * request->block.z <= (unsigned)most_threads;
}

static cudaError_t ask_driver(const struct launch_request *request, CUfunction function,
                              CUstream stream)
{
    dim3 grid = request->grid, block = request->block;
    unsigned shared_size = request->shared_size > UINT32_MAX ? UINT32_MAX : request->shared_size;
    if (request->attribute_count) {
        CUlaunchConfig configuration = {grid.x,
                                        grid.y,
                                        grid.z,
                                        block.x,
                                        block.y,
                                        block.z,
                                        shared_size,
                                        stream,
                                        request->attributes,
                                        request->attribute_count};
        return DRIVER(cuLaunchKernelEx, &configuration, function, request->arguments, NULL);
    }
    if (request->is_cooperative)
        return DRIVER(cuLaunchCooperativeKernel, function, grid.x, grid.y, grid.z, block.x, block.y,
                      block.z, shared_size, stream, request->arguments);
    return DRIVER(cuLaunchKernel, function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                  shared_size, stream, request->arguments, request->extra);
}

static void explain_missing_code(const void *stub)
{
    const char *name = registry_kernel_name(stub);
    if (name)
        fprintf(stderr,
                "ptxcc: error: cannot launch '%s': it has no device code for this GPU; is it "
                "defined when __CUDA_ARCH__ is?\n",
                name);
    else
        fprintf(stderr,
                "ptxcc: error: cannot launch the function at %p: it is no kernel, or has no "
                "device code\n",
                stub);
}

cudaError_t runtime_launch(const struct launch_request *request, CUstream stream)
{
    const char *file = pending.popped.file;
    pending.popped.file = NULL;

    CUfunction function;
    cudaError_t error =
        registry_find_kernel(request->stub, &function) ?: ask_driver(request, function, stream);
    bool was_explained = error == cudaErrorInvalidValue || error == cudaErrorLaunchOutOfResources ||
                         error == cudaErrorNotSupported;
    bool lacks_code = error == cudaErrorInvalidDeviceFunction;
    if (lacks_code)
        explain_missing_code(request->stub);
    if (file && (lacks_code || (was_explained && driver_table.is_executor)))
        fprintf(stderr, "%s:%d: note: the launch is here\n", file, pending.popped.line);
    if (error == cudaErrorInvalidValue && !has_possible_shape(request))
        error = cudaErrorInvalidConfiguration;
    return runtime_report_launch(error);
}

/* ---- nvcc's way. A kernel's handle is simply its stub. ---- */

cudaError_t __cudaGetKernel(cudaKernel_t *kernel, const void *stub)
{
    *kernel = (cudaKernel_t)stub;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_size, cudaStream_t stream)
{
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_size, stream);
}

cudaError_t __cudaLaunchKernel_ptsz(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared_size, cudaStream_t stream)
{
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_size,
                            stream ?: cudaStreamPerThread);
}

/* ---- The way before CUDA 9.2, in which the stub lays the parameters out itself ---- */

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream)
{
    return __cudaPushCallConfiguration(grid, block, shared_size, stream);
}

cudaError_t cudaSetupArgument(const void *argument, size_t size, size_t offset)
{
    if (offset > MAX_OLD_PARAMETER_SIZE || size > MAX_OLD_PARAMETER_SIZE - offset)
        return runtime_report(cudaErrorInvalidValue);
    if (!pending.parameters && !(pending.parameters = calloc(1, MAX_OLD_PARAMETER_SIZE)))
        return runtime_report(cudaErrorMemoryAllocation);
    memcpy(pending.parameters + offset, argument, size);
    if (pending.parameter_size < offset + size)
        pending.parameter_size = offset + size;
    return cudaSuccess;
}

cudaError_t cudaLaunch(const void *stub)
{
    size_t size = pending.parameter_size;
    char *parameters = pending.parameters;
    pending.parameter_size = 0;
    pending.parameters = NULL;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, parameters ?: "", CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &size, CU_LAUNCH_PARAM_END};
    struct launch_request request = {stub, .extra = extra};
    cudaStream_t stream;
    cudaError_t error =
        __cudaPopCallConfiguration(&request.grid, &request.block, &request.shared_size, &stream)
            ?: runtime_launch(&request, stream);
    free(parameters);
    return error;
}
