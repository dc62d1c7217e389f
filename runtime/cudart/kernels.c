/* Questions about a kernel, and its settings. Host code names a kernel by its stub's address. */
#include "runtime/cudart/cudart.h"

/* Finds `function` for `kernel`, and then makes the call. */
#define WITH_FUNCTION(name, ...)                                                                   \
    runtime_report(registry_find_kernel(kernel, &function) ?: DRIVER(name, __VA_ARGS__))

static int attribute(CUfunction function, CUfunction_attribute which, cudaError_t *error)
{
    int value = 0;
    *error = *error ?: DRIVER(cuFuncGetAttribute, &value, which, function);
    return value;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    CUfunction function;
    cudaError_t error = expect(attributes) ?: registry_find_kernel(kernel, &function);
    if (error)
        return runtime_report(error);
    *attributes = (struct cudaFuncAttributes){
#define MEMBER(member, name) .member = attribute(function, CU_FUNC_ATTRIBUTE_##name, &error),
#include "runtime/cudart/attributes.def"
#undef MEMBER
    };
    return runtime_report(error);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute which, int value)
{
    CUfunction function;
    return WITH_FUNCTION(cuFuncSetAttribute, function, (CUfunction_attribute)which, value);
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference)
{
    CUfunction function;
    return WITH_FUNCTION(cuFuncSetCacheConfig, function, (CUfunc_cache)preference);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks)
{
    CUfunction function;
    return WITH_FUNCTION(cuFuncSetSharedMemConfig, function, (CUsharedconfig)banks);
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel)
{
    CUfunction function;
    return WITH_FUNCTION(cuFuncGetName, name, function);
}

cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *size)
{
    CUfunction function;
    return WITH_FUNCTION(cuFuncGetParamInfo, function, index, offset, size);
}

/* A kernel's handle is simply its stub. */
cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel)
{
    CUfunction function;
    cudaError_t error = expect(handle) ?: registry_find_kernel(kernel, &function);
    if (!error)
        *handle = (cudaKernel_t)kernel;
    return runtime_report(error);
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel)
{
    return runtime_report(expect(function) ?: registry_find_kernel(kernel, function));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block_size, size_t shared_size)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, kernel, block_size, shared_size, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int block_size,
                                                                   size_t shared_size,
                                                                   unsigned flags)
{
    CUfunction function;
    return WITH_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, blocks, function,
                         block_size, shared_size, flags);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared_size, const void *kernel,
                                                      int blocks, int block_size)
{
    CUfunction function;
    return WITH_FUNCTION(cuOccupancyAvailableDynamicSMemPerBlock, shared_size, function, blocks,
                         block_size);
}
