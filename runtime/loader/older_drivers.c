/* cuda.h is that of CUDA 13, and some of its everyday functions have names and signatures that a
 * driver of 12.0 lacks. Each stand-in here calls the older form. What only the newer one can
 * express still needs the newer driver. */
#include "runtime/include/cuda.h"
#include "runtime/loader/loader.h"
#include "support/array.h"

#include <dlfcn.h>
#include <string.h>

#define TOO_OLD CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER

typedef CUresult edge_editor(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                             size_t count);
typedef CUresult neighbour_lister(CUgraphNode node, CUgraphNode *nodes, size_t *count);

/* A process has one driver that needs these. */
static struct {
    CUresult (*create_context)(CUcontext *context, unsigned flags, CUdevice device);
    CUresult (*advise)(CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device);
    CUresult (*prefetch)(CUdeviceptr address, size_t size, CUdevice device, CUstream stream);
    CUresult (*describe_capture)(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                 CUgraph *graph, const CUgraphNode **dependencies, size_t *count);
    CUresult (*update_capture)(CUstream stream, CUgraphNode *dependencies, size_t count,
                               unsigned flags);
    CUresult (*add_node)(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                         size_t count, CUgraphNodeParams *description);
    edge_editor *add_edges, *remove_edges;
    CUresult (*list_edges)(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count);
    neighbour_lister *list_dependencies, *list_dependents;
    __typeof__(cuStreamGetCtx) *context_of_stream;
    void *driver;
} older;

/* ---- Contexts and memory ---- */

static CUresult create_context(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                               CUdevice device)
{
    if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
        return TOO_OLD;
    return older.create_context(context, flags, device);
}

static CUresult device_of_stream(CUstream stream, CUdevice *device)
{
    __typeof__(cuCtxPushCurrent) *push = dlsym(older.driver, EXPORTED_NAME(cuCtxPushCurrent));
    __typeof__(cuCtxPopCurrent) *pop = dlsym(older.driver, EXPORTED_NAME(cuCtxPopCurrent));
    __typeof__(cuCtxGetDevice) *ask = dlsym(older.driver, EXPORTED_NAME(cuCtxGetDevice));
    CUcontext context;
    CUresult error = older.context_of_stream(stream, &context) ?: push(context);
    if (error)
        return error;
    error = ask(device);
    return pop(&context) ?: error;
}

static bool names_numa_node(CUmemLocation location)
{
    return location.type > CU_MEM_LOCATION_TYPE_HOST;
}

static CUdevice device_at(CUmemLocation location)
{
    return location.type == CU_MEM_LOCATION_TYPE_HOST ? CU_DEVICE_CPU : location.id;
}

static CUresult advise(CUdeviceptr address, size_t size, CUmem_advise advice,
                       CUmemLocation location)
{
    return names_numa_node(location) ? TOO_OLD
                                     : older.advise(address, size, advice, device_at(location));
}

static CUresult prefetch(CUdeviceptr address, size_t size, CUmemLocation location, unsigned flags,
                         CUstream stream)
{
    return names_numa_node(location) || flags
               ? TOO_OLD
               : older.prefetch(address, size, device_at(location), stream);
}

/* ---- Graphs, whose edges had no data before 12.3: all zeros says the same. ---- */

static CUresult require_plain(const CUgraphEdgeData *edges, size_t count)
{
    for (size_t i = 0; edges && i < count; i++) {
        if (edges[i].from_port || edges[i].to_port || edges[i].type)
            return TOO_OLD;
    }
    return CUDA_SUCCESS;
}

static CUresult fill_plain(CUgraphEdgeData *edges, const size_t *count)
{
    if (edges)
        memset(edges, 0, *count * sizeof *edges);
    return CUDA_SUCCESS;
}

static CUresult describe_capture(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                 CUgraph *graph, const CUgraphNode **dependencies,
                                 const CUgraphEdgeData **edges, size_t *count)
{
    return edges ? TOO_OLD : older.describe_capture(stream, status, id, graph, dependencies, count);
}

static CUresult update_capture(CUstream stream, CUgraphNode *dependencies,
                               const CUgraphEdgeData *edges, size_t count, unsigned flags)
{
    return require_plain(edges, count) ?: older.update_capture(stream, dependencies, count, flags);
}

static CUresult add_node(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                         const CUgraphEdgeData *edges, size_t count, CUgraphNodeParams *description)
{
    return require_plain(edges, count)
               ?: older.add_node(node, graph, dependencies, count, description);
}

static CUresult add_edges(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                          const CUgraphEdgeData *edges, size_t count)
{
    return require_plain(edges, count) ?: older.add_edges(graph, from, to, count);
}

static CUresult remove_edges(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                             const CUgraphEdgeData *edges, size_t count)
{
    return require_plain(edges, count) ?: older.remove_edges(graph, from, to, count);
}

static CUresult list_edges(CUgraph graph, CUgraphNode *from, CUgraphNode *to,
                           CUgraphEdgeData *edges, size_t *count)
{
    return older.list_edges(graph, from, to, count) ?: fill_plain(from ? edges : NULL, count);
}

static CUresult list_dependencies(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                  size_t *count)
{
    return older.list_dependencies(node, nodes, count) ?: fill_plain(nodes ? edges : NULL, count);
}

static CUresult list_dependents(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                size_t *count)
{
    return older.list_dependents(node, nodes, count) ?: fill_plain(nodes ? edges : NULL, count);
}

/* ---- Lookup ---- */

/* The conditional checks that the stand-in has the type of the function that it stands for. */
#define STAND_IN(name, older_name, function, member)                                               \
    {                                                                                              \
        EXPORTED_NAME(name), older_name, 1 ? (function) : (__typeof__(name) *)NULL,                \
            (void **)&older.member                                                                 \
    }

static const struct stand_in {
    const char *name, *older_name;
    void *function; /* NULL if only the name has changed */
    void **older_function;
} stand_ins[] = {
    {EXPORTED_NAME(cuEventElapsedTime), .older_name = "cuEventElapsedTime"},
    STAND_IN(cuCtxCreate_v4, "cuCtxCreate_v2", create_context, create_context),
    STAND_IN(cuStreamGetDevice, "cuStreamGetCtx", device_of_stream, context_of_stream),
    STAND_IN(cuMemAdvise, "cuMemAdvise", advise, advise),
    STAND_IN(cuMemPrefetchAsync, "cuMemPrefetchAsync", prefetch, prefetch),
    STAND_IN(cuStreamGetCaptureInfo, "cuStreamGetCaptureInfo_v2", describe_capture,
             describe_capture),
    STAND_IN(cuStreamUpdateCaptureDependencies, "cuStreamUpdateCaptureDependencies", update_capture,
             update_capture),
    STAND_IN(cuGraphAddNode, "cuGraphAddNode", add_node, add_node),
    STAND_IN(cuGraphAddDependencies, "cuGraphAddDependencies", add_edges, add_edges),
    STAND_IN(cuGraphRemoveDependencies, "cuGraphRemoveDependencies", remove_edges, remove_edges),
    STAND_IN(cuGraphGetEdges, "cuGraphGetEdges", list_edges, list_edges),
    STAND_IN(cuGraphNodeGetDependencies, "cuGraphNodeGetDependencies", list_dependencies,
             list_dependencies),
    STAND_IN(cuGraphNodeGetDependentNodes, "cuGraphNodeGetDependentNodes", list_dependents,
             list_dependents),
};

void *loader_function(void *driver, const char *name)
{
    void *function = dlsym(driver, name);
    for (const struct stand_in *row = stand_ins; !function && row < stand_ins + COUNT_OF(stand_ins);
         row++) {
        if (strcmp(row->name, name) != 0 || !(function = dlsym(driver, row->older_name)) ||
            !row->function)
            continue;
        older.driver = driver;
        *row->older_function = function;
        function = row->function;
    }
    return function;
}
