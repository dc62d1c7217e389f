/* Stands in for NVIDIA's libcuda.so.1. It runs nothing, and prints what it is asked to do. It has
 * as many devices as MOCK_DEVICES has characters, of compute capability MOCK_CAPABILITY or 86, and
 * the functions of a driver for CUDA 12.0. */
#include "runtime/include/cuda.h"
#include "support/fat_binary.h"

#include <stdio.h>
#include <string.h>

static char handles[3];
static CUcontext current;

static int device_count(void)
{
    return (int)strlen(getenv("MOCK_DEVICES") ?: "");
}

CUresult cuInit(unsigned flags)
{
    return device_count() && !flags ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDeviceGetCount(int *count)
{
    *count = device_count();
    return CUDA_SUCCESS;
}

static unsigned capability(void)
{
    return strtoul(getenv("MOCK_CAPABILITY") ?: "86", NULL, 10);
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice device)
{
    *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR   ? (int)capability() / 10
             : which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR ? (int)capability() % 10
                                                                     : 1024;
    return device < device_count() ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    snprintf(name, size, "mock %d", device);
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version)
{
    *version = 12000;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    printf("mock: context of device %d\n", device);
    *context = (CUcontext)&handles[0];
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    current = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    *context = current;
    return CUDA_SUCCESS;
}

static CUresult refuse(unsigned count, const CUjit_option *options, void **values)
{
    for (unsigned i = 0; i < count; i++) {
        if (options[i] == CU_JIT_ERROR_LOG_BUFFER)
            sprintf(values[i], "mock: this GPU is too old for the PTX");
    }
    return CUDA_ERROR_NO_BINARY_FOR_GPU;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values)
{
    const struct fat_header *header = image;
    const struct fat_entry *entry = (const void *)(header + 1);
    if (header->magic != FAT_BINARY_MAGIC || entry->kind != FAT_ENTRY_PTX)
        return CUDA_ERROR_INVALID_IMAGE;
    if (entry->architecture > capability())
        return refuse(count, options, values);
    printf("mock: PTX for sm_%u\n", entry->architecture);
    *module = (CUmodule)&handles[1];
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options,
                           void **values, unsigned count, CUlibraryOption *hints,
                           void **hint_values, unsigned hint_count)
{
    (void)hints, (void)hint_values, (void)hint_count;
    return cuModuleLoadDataEx((CUmodule *)library, image, count, options, values);
}

CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link)
{
    *link = NULL;
    return refuse(count, options, values);
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    printf("mock: kernel %s\n", name);
    *function = (CUfunction)&handles[2];
    return module == (CUmodule)&handles[1] ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
                        CUstream stream, void **arguments, void **extra)
{
    printf("mock: launch %ux%ux%u of %ux%ux%u, %u shared, argument %d\n", grid_x, grid_y, grid_z,
           block_x, block_y, block_z, shared_size, *(int *)arguments[0]);
    return function == (CUfunction)&handles[2] && !stream && !extra ? CUDA_SUCCESS
                                                                    : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuCtxSynchronize(void)
{
    puts("mock: wait");
    return CUDA_SUCCESS;
}

/* ---- Forms that later drivers have replaced, and that cuda.h hides ---- */

#undef cuGraphAddDependencies
#undef cuGraphRemoveDependencies
#undef cuGraphNodeGetDependencies
#undef cuGraphNodeGetDependentNodes

#define OLDER(name, ...)                                                                           \
    CUresult older_##name(__VA_ARGS__) __asm__(#name);                                             \
    CUresult older_##name(__VA_ARGS__)
#define SAY(...) (printf(__VA_ARGS__), CUDA_SUCCESS)

OLDER(cuMemAdvise, CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device)
{
    return SAY("advise %llu %zu %d %d\n", address, size, advice, device);
}

OLDER(cuMemPrefetchAsync, CUdeviceptr address, size_t size, CUdevice device, CUstream stream)
{
    return SAY("prefetch %llu %zu %d %p\n", address, size, device, (void *)stream);
}

OLDER(cuEventElapsedTime, float *time, CUevent start, CUevent end)
{
    *time = 1.5F;
    return SAY("time %p %p\n", (void *)start, (void *)end);
}

OLDER(cuStreamGetCaptureInfo_v2, CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
      CUgraph *graph, const CUgraphNode **dependencies, size_t *count)
{
    *status = CU_STREAM_CAPTURE_STATUS_ACTIVE;
    *id = 7;
    *graph = NULL;
    *dependencies = NULL;
    *count = 3;
    return SAY("capture %p\n", (void *)stream);
}

OLDER(cuStreamUpdateCaptureDependencies, CUstream stream, CUgraphNode *dependencies, size_t count,
      unsigned flags)
{
    return SAY("update %p %p %zu %u\n", (void *)stream, (void *)*dependencies, count, flags);
}

#define EDGE_EDITOR(name)                                                                          \
    OLDER(name, CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count)       \
    {                                                                                              \
        return SAY(#name " %p %p %p %zu\n", (void *)graph, (void *)*from, (void *)*to, count);     \
    }
EDGE_EDITOR(cuGraphAddDependencies)
EDGE_EDITOR(cuGraphRemoveDependencies)

OLDER(cuGraphGetEdges, CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count)
{
    *from = *to = NULL;
    *count = 1;
    return SAY("edges %p\n", (void *)graph);
}

#define NEIGHBOUR_LISTER(name)                                                                     \
    OLDER(name, CUgraphNode node, CUgraphNode *nodes, size_t *count)                               \
    {                                                                                              \
        *nodes = node;                                                                             \
        *count = 1;                                                                                \
        return SAY(#name " %p\n", (void *)node);                                                   \
    }
NEIGHBOUR_LISTER(cuGraphNodeGetDependencies)
NEIGHBOUR_LISTER(cuGraphNodeGetDependentNodes)
