/* Finding functions by name, and the older exported forms of those whose signatures changed. */
#include "runtime/driver/driver.h"

#include <string.h>

#undef cuGetProcAddress

/* The signatures of older releases, which cuda.h hides. Where only the name has changed, the linker
 * makes the old one: see other_names.def. */
CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags);
CUresult cuCtxCreate_v3(CUcontext *context, void *affinities, int count, unsigned flags,
                        CUdevice device);

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags)
{
    return cuGetProcAddress_v2(name, function, version, flags, NULL);
}

CUresult cuCtxCreate_v3(CUcontext *context, void *affinities, int count, unsigned flags,
                        CUdevice device)
{
    return cuCtxCreate_v4(context, &(CUctxCreateParams){affinities, count, NULL}, flags, device);
}

struct entry_point {
    const char *name;
    int since;      /* the release that gave the name this signature */
    void *function; /* NULL for a signature that we lack */
};

/* The first entry that a release is new enough for is the one that it means. */
static const struct entry_point entry_points[] = {
    {"cuGetProcAddress", 12000, cuGetProcAddress_v2},
    {"cuCtxCreate", 12050, cuCtxCreate_v4},
    {"cuCtxCreate", 11040, cuCtxCreate_v3},
    {"cuCtxCreate", 0, cuCtxCreate_v2},
    {"cuCtxGetDevice", 13000, cuCtxGetDevice_v2},
    {"cuCtxSynchronize", 13000, cuCtxSynchronize_v2},
    {"cuStreamGetCtx", 12050, cuStreamGetCtx_v2},
#define ENTRY(...)                                                                                 \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define ONLY_SINCE(release, name) ENTRY(#name, release, name), ENTRY(#name, 0, NULL)
    ONLY_SINCE(13000, cuMemcpyBatchAsync),
    ONLY_SINCE(12020, cuMemAdvise),
    ONLY_SINCE(12020, cuMemPrefetchAsync),
    ONLY_SINCE(12030, cuStreamGetCaptureInfo),
    ONLY_SINCE(12030, cuStreamUpdateCaptureDependencies),
    ONLY_SINCE(12030, cuGraphAddDependencies),
    ONLY_SINCE(12030, cuGraphRemoveDependencies),
    ONLY_SINCE(12030, cuGraphGetEdges),
    ONLY_SINCE(12030, cuGraphAddNode),
    ONLY_SINCE(12030, cuGraphNodeGetDependencies),
    ONLY_SINCE(12030, cuGraphNodeGetDependentNodes),
    ONLY_SINCE(12000, cuGraphAddKernelNode),
    ONLY_SINCE(12000, cuGraphKernelNodeGetParams),
    ONLY_SINCE(12000, cuGraphKernelNodeSetParams),
    ONLY_SINCE(12000, cuGraphExecKernelNodeSetParams),
    ONLY_SINCE(12000, cuGraphExecUpdate),
#define FUNCTION(name) {#name, 0, name},
#include "runtime/driver/functions.def"
};

CUresult cuGetProcAddress_v2(const char *name, void **function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult *outcome)
{
    if (!name || !function || version > CUDA_VERSION ||
        flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
        return CUDA_ERROR_INVALID_VALUE;
    if (flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
        return driver_refuse("the Driver API with per-thread default streams");

    const struct entry_point *entry = entry_points, *end = entry + COUNT_OF(entry_points);
    while (entry < end && (strcmp(entry->name, name) != 0 || version < entry->since))
        entry++;
    *function = entry < end ? entry->function : NULL;
    if (outcome)
        *outcome = *function     ? CU_GET_PROC_ADDRESS_SUCCESS
                   : entry < end ? CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
                                 : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}

/* Only NVIDIA's own libraries know what these tables hold, so only they ask. */
CUresult cuGetExportTable(const void **table, const CUuuid *id)
{
    static bool has_explained;
    HOLD_DRIVER_LOCK;
    if (!has_explained)
        driver_complain("this program contains NVIDIA's static runtime or one of its closed "
                        "libraries, which work only with NVIDIA's driver; rebuild it with "
                        "'nvcc -cudart shared', or with ptxcc");
    has_explained = true;
    return require(table && id) ?: CUDA_ERROR_NOT_SUPPORTED;
}
