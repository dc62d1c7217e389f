/* Nodes that allocate and free. An allocation's address is fixed when its node is made, so the
 * memory is got then, and kept while any graph names it. A launch only marks it as allocated, after
 * which the program frees it as it would any other. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

CUresult step_describe_allocation(CUgraph graph, size_t size, struct node_step *step)
{
    struct buffer *buffer;
    CUresult error = require(size && !graph->parent) ?: pool_lend(pool_of_graphs(), size, &buffer);
    if (error)
        return error;
    buffer->use = BUFFER_OF_GRAPH;
    buffer->allocating_graph = graph->object.serial;
    buffer->is_freed = true;
    buffer->holders = 0;
    *step = (struct node_step){CU_GRAPH_NODE_TYPE_MEM_ALLOC, .buffer = buffer};
    return CUDA_SUCCESS;
}

/* It may be freed once in its own graph, or else once in each of any others. */
CUresult step_describe_free(CUgraph graph, uint64_t address, struct node_step *step)
{
    struct buffer *buffer = buffer_holding(address);
    if (!buffer || buffer->address != address || buffer->use != BUFFER_OF_GRAPH || graph->parent)
        return CUDA_ERROR_INVALID_VALUE;
    uint64_t here = graph->object.serial, earlier = buffer->freeing_graph;
    if (earlier && (earlier == here || earlier == buffer->allocating_graph ||
                    here == buffer->allocating_graph))
        return CUDA_ERROR_INVALID_VALUE;
    buffer->freeing_graph = here;
    *step = (struct node_step){CU_GRAPH_NODE_TYPE_MEM_FREE, .buffer = buffer};
    return CUDA_SUCCESS;
}

CUresult allocations_check(CUgraphExec executable)
{
    bool frees_for_itself = executable->flags & CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH;
    FOR_EACH_NODE(node, executable->graph) {
        const struct node_step *step = &node->step;
        if (step->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC && !step->buffer->is_freed &&
            !frees_for_itself)
            return CUDA_ERROR_INVALID_VALUE;
        if (step->type == CU_GRAPH_NODE_TYPE_MEM_FREE && step->buffer->is_freed &&
            step->buffer->freeing_graph != step->buffer->allocating_graph)
            return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

CUresult allocation_submit(const struct node_step *step, CUstream stream)
{
    struct buffer *buffer = step->buffer;
    if (step->type == CU_GRAPH_NODE_TYPE_MEM_FREE)
        return require(!buffer->is_freed) ?: buffer_free_in_order(buffer, stream);
    buffer->holders += buffer->is_freed;
    buffer->is_freed = false;
    return CUDA_SUCCESS;
}

/* ---- Usage statistics, which a pool keeps ---- */

static CUresult find_counter(CUdevice device, CUgraphMem_attribute which, CUmemoryPool *pool,
                             CUmemPool_attribute *counter)
{
    static const CUmemPool_attribute counters[] = {
        [CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT] = CU_MEMPOOL_ATTR_USED_MEM_CURRENT,
        [CU_GRAPH_MEM_ATTR_USED_MEM_HIGH] = CU_MEMPOOL_ATTR_USED_MEM_HIGH,
        [CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT] = CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT,
        [CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH] = CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH,
    };
    HOLD_DRIVER_LOCK;
    *pool = pool_of_graphs();
    return check_device(device) ?: require(which < COUNT_OF(counters)) ?: ANSWER(counter, counters[which]);
}

CUresult cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute which, void *value)
{
    CUmemoryPool pool;
    CUmemPool_attribute counter;
    return find_counter(device, which, &pool, &counter)
               ?: cuMemPoolGetAttribute(pool, counter, value);
}

CUresult cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute which, void *value)
{
    CUmemoryPool pool;
    CUmemPool_attribute counter;
    return find_counter(device, which, &pool, &counter)
               ?: cuMemPoolSetAttribute(pool, counter, value);
}

/* There is nothing to trim: memory is freed as soon as no graph names it. */
CUresult cuDeviceGraphMemTrim(CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device);
}
