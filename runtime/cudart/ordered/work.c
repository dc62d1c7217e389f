/* Launches, and all the other calls on a stream but for copies and fills. */
#include "runtime/cudart/ordered/ordered.h"

/* ---- Launches ---- */

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_size, cudaStream_t stream)
{
    struct launch_request request = {kernel, grid, block, shared_size, .arguments = arguments};
    return runtime_launch(&request, stream_meant(stream));
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size, cudaStream_t stream)
{
    struct launch_request request = {kernel,      grid,      block,
                                     shared_size, arguments, .is_cooperative = true};
    return runtime_launch(&request, stream_meant(stream));
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel,
                                void **arguments)
{
    if (!configuration)
        return runtime_report(cudaErrorInvalidValue);
    struct launch_request request = {
        kernel,
        configuration->gridDim,
        configuration->blockDim,
        configuration->dynamicSmemBytes,
        arguments,
        .attributes = (CUlaunchAttribute *)configuration->attrs, /* laid out alike */
        .attribute_count = configuration->numAttrs,
    };
    return runtime_launch(&request, stream_meant(configuration->stream));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    return FORWARD(cuLaunchHostFunc, stream_meant(stream), function, data);
}

/* The two APIs give a callback the same arguments, under different names. */
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    return FORWARD(cuStreamAddCallback, stream_meant(stream),
                   (CUstreamCallback)(void (*)(void))callback, data, flags);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream)
{
    return FORWARD(cuGraphUpload, executable, stream_meant(stream));
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream)
{
    return FORWARD(cuGraphLaunch, executable, stream_meant(stream));
}

/* ---- Waiting and asking ---- */

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return FORWARD(cuStreamQuery, stream_meant(stream));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return FORWARD(cuStreamSynchronize, stream_meant(stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    return FORWARD(cuStreamWaitEvent, stream_meant(stream), event, flags);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    return FORWARD(cuEventRecord, event, stream_meant(stream));
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags)
{
    return FORWARD(cuEventRecordWithFlags, event, stream_meant(stream), flags);
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device)
{
    return FORWARD(cuStreamGetDevice, stream_meant(stream), device);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    return FORWARD(cuStreamGetFlags, stream_meant(stream), flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    return FORWARD(cuStreamGetPriority, stream_meant(stream), priority);
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
{
    return FORWARD(cuStreamGetId, stream_meant(stream), id);
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID which,
                                   cudaStreamAttrValue *value)
{
    return FORWARD(cuStreamGetAttribute, stream_meant(stream), (CUstreamAttrID)which,
                   (CUstreamAttrValue *)value);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID which,
                                   const cudaStreamAttrValue *value)
{
    return FORWARD(cuStreamSetAttribute, stream_meant(stream), (CUstreamAttrID)which,
                   (const CUstreamAttrValue *)value);
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from)
{
    return FORWARD(cuStreamCopyAttributes, stream_meant(to), stream_meant(from));
}

/* ---- Memory ---- */

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    return FORWARD(cuMemAllocAsync, (CUdeviceptr *)pointer, size, stream_meant(stream));
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream)
{
    return FORWARD(cuMemAllocFromPoolAsync, (CUdeviceptr *)pointer, size, pool,
                   stream_meant(stream));
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    return FORWARD(cuMemFreeAsync, (CUdeviceptr)pointer, stream_meant(stream));
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream)
{
    CUmemLocation where = {(CUmemLocationType)location.type, location.id};
    return FORWARD(cuMemPrefetchAsync, (CUdeviceptr)pointer, size, where, flags,
                   stream_meant(stream));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                     unsigned flags)
{
    return FORWARD(cuStreamAttachMemAsync, stream_meant(stream), (CUdeviceptr)pointer, size, flags);
}

/* ---- Capture ---- */

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    return FORWARD(cuStreamBeginCapture, stream_meant(stream), (CUstreamCaptureMode)mode);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *edges, size_t count,
                                          enum cudaStreamCaptureMode mode)
{
    return FORWARD(cuStreamBeginCaptureToGraph, stream_meant(stream), graph, dependencies,
                   (const CUgraphEdgeData *)edges, count, (CUstreamCaptureMode)mode);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    return FORWARD(cuStreamEndCapture, stream_meant(stream), graph);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    return FORWARD(cuStreamIsCapturing, stream_meant(stream), (CUstreamCaptureStatus *)status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies,
                                     const cudaGraphEdgeData **edges, size_t *count)
{
    return FORWARD(cuStreamGetCaptureInfo, stream_meant(stream), (CUstreamCaptureStatus *)status,
                   (cuuint64_t *)id, graph, dependencies, (const CUgraphEdgeData **)edges, count);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags)
{
    return FORWARD(cuStreamUpdateCaptureDependencies, stream_meant(stream), dependencies,
                   (const CUgraphEdgeData *)edges, count, flags);
}
