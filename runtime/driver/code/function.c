/* What can be asked about a kernel, and how many of its blocks a multiprocessor holds. */
#include "runtime/driver/code/code.h"

static CUresult check_function(CUfunction function)
{
    return check_handle(function, OBJECT_FUNCTION);
}

void function_initialise(CUfunction function, const struct kernel *kernel)
{
    function->kernel = kernel;
    if (kernel->shared_size < DEVICE_BLOCK_SHARED)
        function->max_dynamic_shared_size = DEVICE_BLOCK_SHARED - (int)kernel->shared_size;
    function->preferred_carveout = -1;
}

CUresult function_get_attribute(int *value, CUfunction_attribute which, CUfunction function)
{
    const struct kernel *kernel = function->kernel;
    const uint32_t attributes[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = kernel->max_threads,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = kernel->shared_size,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = kernel->constant_size,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = kernel->local_size,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = kernel->registers,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = kernel->target, /* the virtual architecture */
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = DEVICE_CAPABILITY_MAJOR * 10 + DEVICE_CAPABILITY_MINOR,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = function->max_dynamic_shared_size,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = function->preferred_carveout,
    };
    return require(which < CU_FUNC_ATTRIBUTE_MAX) ?: ANSWER(value, (int)attributes[which]);
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute which, CUfunction function)
{
    HOLD_DRIVER_LOCK;
    return check_function(function) ?: function_get_attribute(value, which, function);
}

CUresult function_set_attribute(CUfunction function, CUfunction_attribute which, int value)
{
    int most_shared = DEVICE_BLOCK_SHARED_OPT_IN - (int)function->kernel->shared_size;
    if (which == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value >= 0 &&
        value <= most_shared)
        function->max_dynamic_shared_size = value;
    else if (which == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT && value >= -1 &&
             value <= 100)
        function->preferred_carveout = value;
    else
        return CUDA_ERROR_INVALID_VALUE;
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute which, int value)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_function(function) ?: function_set_attribute(function, which, value);
    if (!error)
        function->own_attributes |= 1u << which;
    return error;
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference)
{
    HOLD_DRIVER_LOCK;
    return check_function(function) ?: require(preference <= CU_FUNC_CACHE_PREFER_EQUAL);
}

CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig banks)
{
    HOLD_DRIVER_LOCK;
    return check_function(function) ?: require(banks <= CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
}

CUresult cuFuncGetName(const char **name, CUfunction function)
{
    HOLD_DRIVER_LOCK;
    return require(function) ?: check_function(function) ?: ANSWER(name, function->kernel->name);
}

CUresult cuFuncGetModule(CUmodule *module, CUfunction function)
{
    HOLD_DRIVER_LOCK;
    return require(function) ?: check_function(function) ?: ANSWER(module, function->module);
}

CUresult function_get_parameter(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    CUresult error = require(index < function->kernel->parameter_count);
    if (!error && size)
        *size = function->kernel->parameters[index].size;
    return error ?: ANSWER(offset, function->kernel->parameters[index].offset);
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    HOLD_DRIVER_LOCK;
    return check_function(function) ?: function_get_parameter(function, index, offset, size);
}

/* See cuModuleGetLoadingMode. */
CUresult cuFuncLoad(CUfunction function)
{
    HOLD_DRIVER_LOCK;
    return check_function(function);
}

CUresult cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction function)
{
    return cuFuncLoad(function) ?: ANSWER(state, CU_FUNCTION_LOADING_STATE_LOADED);
}

/* ---- Occupancy ---- */

static int resident_blocks(CUfunction function, int block_size, size_t shared_size)
{
    if ((unsigned)block_size > function->kernel->max_threads ||
        shared_size > (size_t)function->max_dynamic_shared_size)
        return 0;
    return (int)kernel_resident_blocks(function->kernel, block_size, shared_size);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                     int block_size, size_t shared_size)
{
    HOLD_DRIVER_LOCK;
    CUresult error = function_find(&function) ?: require(block_size > 0);
    return error ?: ANSWER(blocks, resident_blocks(function, block_size, shared_size));
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                              int block_size, size_t shared_size,
                                                              unsigned flags)
{
    CUresult error = require(flags <= CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
    return error
               ?: cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, block_size,
                                                              shared_size);
}

static CUresult find_most_threads(CUfunction function, int *threads)
{
    HOLD_DRIVER_LOCK;
    return function_find(&function) ?: ANSWER(threads, (int)function->kernel->max_threads);
}

/* Calls back into the program, so it holds no lock. */
CUresult cuOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, CUfunction function,
                                          CUoccupancyB2DSize shared_size_for, size_t shared_size,
                                          int limit)
{
    return cuOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function,
                                                     shared_size_for, shared_size, limit, 0);
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size,
                                                   CUfunction function,
                                                   CUoccupancyB2DSize shared_size_for,
                                                   size_t shared_size, int limit, unsigned flags)
{
    int size = 0;
    CUresult error = require(limit >= 0) ?: ANSWER(grid_size, 0) ?: ANSWER(block_size, 0);
    error = error ?: find_most_threads(function, &size);
    if (!error && limit && limit < size)
        size = limit;

    int most_threads = 0;
    for (; !error && size > 0; size = (size - 1) / DEVICE_WARP_SIZE * DEVICE_WARP_SIZE) {
        int blocks = 0;
        error = cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            &blocks, function, size, shared_size_for ? shared_size_for(size) : shared_size, flags);
        if (blocks * size > most_threads) {
            most_threads = blocks * size;
            *grid_size = blocks * DEVICE_MULTIPROCESSORS;
            *block_size = size;
        }
    }
    return error;
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t *shared_size, CUfunction function,
                                                 int blocks, int block_size)
{
    HOLD_DRIVER_LOCK;
    CUresult error = function_find(&function) ?: require(blocks > 0 && block_size > 0);
    error = error ?: require(resident_blocks(function, block_size, 0) >= blocks);
    if (error)
        return error;
    size_t enough = 0, too_much = function->max_dynamic_shared_size + 1;
    while (too_much - enough > 1) {
        size_t middle = (enough + too_much) / 2;
        *(resident_blocks(function, block_size, middle) >= blocks ? &enough : &too_much) = middle;
    }
    return ANSWER(shared_size, enough);
}
