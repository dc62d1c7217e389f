/* Stands in for NVIDIA's libcuda.so.1. It runs nothing, and prints what it is asked to do. It has
 * as many devices as MOCK_DEVICES has characters. */
#include "runtime/driver/code/fat_binary.h"
#include "runtime/include/cuda.h"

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

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    const struct fat_header *header = image;
    const struct fat_entry *entry = (const void *)(header + 1);
    if (header->magic != FAT_BINARY_MAGIC || entry->kind != FAT_ENTRY_PTX)
        return CUDA_ERROR_INVALID_IMAGE;
    printf("mock: PTX for sm_%u\n", entry->architecture);
    *module = (CUmodule)&handles[1];
    return CUDA_SUCCESS;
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
