/* Functions that libraries name in their headers, and that the executor's device cannot do. */
#include "runtime/driver/work/work.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

#define GREEN_CONTEXTS "green contexts"

CUresult cuDeviceGetDevResource(CUdevice device, CUdevResource *resource, CUdevResourceType type)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuCtxGetDevResource(CUcontext context, CUdevResource *resource, CUdevResourceType type)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuGreenCtxGetDevResource(CUgreenCtx green, CUdevResource *resource, CUdevResourceType type)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuDevSmResourceSplitByCount(CUdevResource *groups, unsigned *count,
                                     const CUdevResource *whole, CUdevResource *rest,
                                     unsigned flags, unsigned least)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuDevResourceGenerateDesc(CUdevResourceDesc *share, CUdevResource *resources,
                                   unsigned count)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuGreenCtxCreate(CUgreenCtx *green, CUdevResourceDesc share, CUdevice device,
                          unsigned flags)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuGreenCtxDestroy(CUgreenCtx green)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuGreenCtxGetId(CUgreenCtx green, unsigned long long *id)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuGreenCtxStreamCreate(CUstream *stream, CUgreenCtx green, unsigned flags, int priority)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuCtxFromGreenCtx(CUcontext *context, CUgreenCtx green)
{
    return driver_refuse(GREEN_CONTEXTS);
}

CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank,
                                void *address, const cuuint64_t *extents, const cuuint64_t *strides,
                                const cuuint32_t *box, const cuuint32_t *steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill)
{
    return driver_refuse("tensor maps");
}

/* NOLINTEND(misc-unused-parameters) */

/* So no stream has a green context. */
CUresult cuStreamGetGreenCtx(CUstream stream, CUgreenCtx *green)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: ANSWER(green, NULL);
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green)
{
    return cuStreamGetCtx(stream, context)
               ?: green ? cuStreamGetGreenCtx(stream, green)
                        : CUDA_SUCCESS;
}
