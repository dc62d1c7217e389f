/* A library that holds the static runtime is being closed, and no other uses its device. This code
 * is about to be unmapped, so no thread may be left in it, and nobody could free anything later. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

/* Each call checks its handle, so objects that were destroyed with another are skipped. */
static void destroy_all(enum object_kind kind)
{
    struct driver_object *object;
    for (uint32_t number = 0; (object = object_numbered(number)); number++) {
        if (!object->is_live || object->kind != kind)
            continue;
        if (kind == OBJECT_CONTEXT)
            cuCtxDestroy((CUcontext)object);
        else if (kind == OBJECT_EXECUTABLE)
            cuGraphExecDestroy((CUgraphExec)object);
        else if (kind == OBJECT_GRAPH)
            cuGraphDestroy((CUgraph)object);
        else if (kind == OBJECT_LIBRARY)
            cuLibraryUnload((CUlibrary)object);
        else
            cuLinkDestroy((CUlinkState)object);
    }
}

void driver_unload(void)
{
    static const enum object_kind kinds[] = {OBJECT_CONTEXT, OBJECT_EXECUTABLE, OBJECT_GRAPH,
                                             OBJECT_LIBRARY, OBJECT_LINK};
    cuDevicePrimaryCtxReset(0);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        destroy_all(kinds[i]);

    HOLD_DRIVER_LOCK;
    queue_end_helpers();
    faults_end();
    virtual_forget_mappings();
    device_destroy(driver.device);
    driver.device = NULL;
    objects_release();
    isolate_release();
}
