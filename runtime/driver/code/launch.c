/* Turns a request to launch a kernel into an operation. Everything that can be known to be wrong is
 * refused now, as on a GPU. Many programs never look at that error, so we also say what it was. */
#include "runtime/driver/code/code.h"

#include <string.h>

/* Arguments come either as a pointer to each, or in `extra` as one buffer already laid out. */
static CUresult gather_parameters(const CUDA_KERNEL_NODE_PARAMS *request,
                                  const struct kernel *kernel, char *bytes)
{
    const void *buffer = NULL;
    const size_t *size = NULL;
    for (void **extra = request->extra; extra && *extra != CU_LAUNCH_PARAM_END; extra += 2) {
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            buffer = extra[1];
        else if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE)
            size = extra[1];
        else
            return CUDA_ERROR_INVALID_VALUE;
    }

    memset(bytes, 0, kernel->parameter_size);
    if (buffer) {
        if (!size || request->kernelParams)
            return CUDA_ERROR_INVALID_VALUE;
        memcpy(bytes, buffer, *size < kernel->parameter_size ? *size : kernel->parameter_size);
        return CUDA_SUCCESS;
    }
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        if (!request->kernelParams || !request->kernelParams[i])
            return CUDA_ERROR_INVALID_VALUE;
        memcpy(bytes + kernel->parameters[i].offset, request->kernelParams[i],
               kernel->parameters[i].size);
    }
    return CUDA_SUCCESS;
}

struct decoding {
    const struct launch *launch;
    enum executor_status status;
};

static void decode(void *argument)
{
    struct decoding *decoding = argument;
    decoding->status = device_check_launch(driver.device, decoding->launch);
}

CUresult launch_check(CUfunction function, const struct launch *launch)
{
    struct decoding decoding = {.launch = launch};
    CUresult error =
        require(launch->dynamic_shared_size <= (uint32_t)function->max_dynamic_shared_size);
    if (!error)
        isolate_call(decode, &decoding);
    error = error ?: (CUresult)decoding.status;
    if (error) {
        struct arena arena = {0};
        const char *reason = launch_explain(&arena, launch, function->max_dynamic_shared_size);
        const char *name = readable_name(&arena, launch->kernel->name);
        if (reason) /* or else the executor has said what is wrong */
            driver_complain("cannot launch kernel '%s': %s", name, reason);
        driver_note_refusal(error,
                            arena_format(&arena, "the launch of kernel '%s' was refused: %s", name,
                                         reason ?: "the executor cannot run its code"));
        arena_release(&arena);
    }
    return error;
}

CUresult launch_describe(const CUDA_KERNEL_NODE_PARAMS *request, bool is_cooperative,
                         struct stream_operation *operation)
{
    static _Alignas(
        max_align_t) char parameters[DEVICE_MAX_PARAMETER_SIZE]; /* too much for a stack */
    CUfunction function = request ? request->func ?: (CUfunction)request->kern : NULL;
    CUresult error = require(request) ?: function_find(&function);
    if (error)
        return error;
    struct launch launch = {
        .kernel = function->kernel,
        .grid = {request->gridDimX, request->gridDimY, request->gridDimZ},
        .block = {request->blockDimX, request->blockDimY, request->blockDimZ},
        .dynamic_shared_size = request->sharedMemBytes,
        .is_cooperative = is_cooperative,
        .parameters = parameters,
    };
    *operation = (struct stream_operation){
        OPERATION_KERNEL,
        .kernel = {function, function->object.serial, launch, false},
        .payload = parameters,
        .payload_size = function->kernel->parameter_size,
    };
    error = require(operation->payload_size <= sizeof parameters);
    error = error ?: gather_parameters(request, function->kernel, parameters);
    error = error ?: launch_check(function, &launch);
    operation->kernel.launches_others = kernel_launches_others(function->kernel);
    return error;
}

static CUresult submit_launch(const CUDA_KERNEL_NODE_PARAMS *request, bool is_cooperative,
                              CUstream stream)
{
    HOLD_DRIVER_LOCK;
    struct stream_operation operation;
    CUresult error = stream_find_for_work(&stream);
    error = error ?: launch_describe(request, is_cooperative, &operation);
    if (!error && operation.kernel.function->module->object.owner != stream->object.owner)
        error = CUDA_ERROR_INVALID_HANDLE;
    if (error)
        driver_note_refusal(error, NULL);
    return error ?: stream_submit(stream, &operation);
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
                        CUstream stream, void **arguments, void **extra)
{
    CUDA_KERNEL_NODE_PARAMS request = {function, grid_x,  grid_y,      grid_z,    block_x,
                                       block_y,  block_z, shared_size, arguments, .extra = extra};
    return submit_launch(&request, false, stream);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared_size, CUstream stream,
                                   void **arguments)
{
    CUDA_KERNEL_NODE_PARAMS request = {function, grid_x,      grid_y,
                                       grid_z,   block_x,     block_y,
                                       block_z,  shared_size, .kernelParams = arguments};
    return submit_launch(&request, true, stream);
}

static CUevent event_of(const CUlaunchAttribute *attribute)
{
    if (attribute->id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT)
        return attribute->value.programmaticEvent.event;
    if (attribute->id == CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT)
        return attribute->value.launchCompletionEvent.event;
    return NULL;
}

CUresult launch_check_feature(CUlaunchAttributeID which, const CUlaunchAttributeValue *value)
{
    if (which == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION &&
        (value->clusterDim.x | value->clusterDim.y | value->clusterDim.z) > 1)
        return driver_refuse("clusters of blocks");
    if (which == CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE &&
        value->deviceUpdatableKernelNode.deviceUpdatable)
        return driver_refuse("graphs that device code changes");
    return CUDA_SUCCESS;
}

/* The attributes that are not named here are hints. */
static CUresult read_attribute(const CUlaunchAttribute *attribute, bool *is_cooperative)
{
    HOLD_DRIVER_LOCK;
    const CUlaunchAttributeValue *value = &attribute->value;
    CUevent event = event_of(attribute);
    if (event)
        return check_handle(event, OBJECT_EVENT) ?: require(event->flags & CU_EVENT_DISABLE_TIMING);
    if (attribute->id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
        *is_cooperative = value->cooperative;
    return launch_check_feature(attribute->id, value);
}

/* CUDA may signal such an event at any time up to the kernel's end. We choose the end. */
CUresult cuLaunchKernelEx(const CUlaunchConfig *configuration, CUfunction function,
                          void **arguments, void **extra)
{
    bool is_cooperative = false;
    CUresult error = require(configuration && (configuration->attrs || !configuration->numAttrs));
    for (unsigned i = 0; !error && i < configuration->numAttrs; i++)
        error = read_attribute(&configuration->attrs[i], &is_cooperative);
    if (error)
        return error;
#define SAME(member) .member = configuration->member
    CUDA_KERNEL_NODE_PARAMS request = {
        function,        SAME(gridDimX),       SAME(gridDimY),
        SAME(gridDimZ),  SAME(blockDimX),      SAME(blockDimY),
        SAME(blockDimZ), SAME(sharedMemBytes), .kernelParams = arguments,
        .extra = extra,
    };
#undef SAME
    error = submit_launch(&request, is_cooperative, configuration->hStream);
    for (unsigned i = 0; !error && i < configuration->numAttrs; i++) {
        CUevent event = event_of(&configuration->attrs[i]);
        error = event ? cuEventRecord(event, configuration->hStream) : CUDA_SUCCESS;
    }
    return error;
}
