/* A context's limits, and its preferences for a GPU's caches, of which the executor has none. */
#include "runtime/driver/driver.h"

static CUresult check_limit(CUlimit limit)
{
    return require_else(limit <= CU_LIMIT_PERSISTING_L2_CACHE_SIZE, CUDA_ERROR_UNSUPPORTED_LIMIT);
}

/* Two limits are the device's. The others are each context's own. */
static bool is_executor_limit(CUlimit limit, enum device_limit *which)
{
    *which = limit == CU_LIMIT_STACK_SIZE ? DEVICE_LIMIT_STACK_SIZE : DEVICE_LIMIT_HEAP_SIZE;
    return limit == CU_LIMIT_STACK_SIZE || limit == CU_LIMIT_MALLOC_HEAP_SIZE;
}

CUresult context_get_limit(CUcontext context, CUlimit limit, size_t *value)
{
    enum device_limit which;
    if (is_executor_limit(limit, &which))
        return ANSWER(value, device_get_limit(driver.device, which));
    return check_limit(limit) ?: ANSWER(value, context->limits[limit]);
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit)
{
    HOLD_DRIVER_LOCK;
    return check_context() ?: context_get_limit(context_current(), limit, value);
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value)
{
    HOLD_DRIVER_LOCK;
    enum device_limit which;
    CUresult error = check_context() ?: check_limit(limit) ?: context_finish(context_current());
    if (error)
        return error;
    if (is_executor_limit(limit, &which))
        return (CUresult)device_set_limit(driver.device, which, value);
    context_current()->limits[limit] = value;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *preference)
{
    HOLD_DRIVER_LOCK;
    return check_context() ?: ANSWER(preference, context_current()->cache_preference);
}

CUresult cuCtxSetCacheConfig(CUfunc_cache preference)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context() ?: require(preference <= CU_FUNC_CACHE_PREFER_EQUAL);
    if (!error)
        context_current()->cache_preference = preference;
    return error;
}

/* Banks have been four bytes wide since Maxwell, whatever is asked. */
CUresult cuCtxGetSharedMemConfig(CUsharedconfig *banks)
{
    HOLD_DRIVER_LOCK;
    return check_context() ?: ANSWER(banks, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE);
}

CUresult cuCtxSetSharedMemConfig(CUsharedconfig banks)
{
    HOLD_DRIVER_LOCK;
    return check_context() ?: require(banks <= CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
}

CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest)
{
    HOLD_DRIVER_LOCK;
    if (least)
        *least = 0;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return check_context();
}

CUresult cuCtxResetPersistingL2Cache(void)
{
    HOLD_DRIVER_LOCK;
    return check_context();
}
