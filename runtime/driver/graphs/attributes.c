/* The attributes of a kernel's node. Whether its launch is cooperative matters. The others are
 * hints, which are only remembered. */
#include "runtime/driver/graphs/graph.h"

#include <string.h>

static CUresult check_kernel_node(CUgraphNode node)
{
    return check_node(node) ?: require(node->step.type == CU_GRAPH_NODE_TYPE_KERNEL);
}

struct field {
    void *bytes; /* NULL if a node has no such hint */
    size_t size;
};

static struct field hint_of(CUgraphNode node, CUkernelNodeAttrID which)
{
#define HINT(name, member)                                                                         \
    case CU_KERNEL_NODE_ATTRIBUTE_##name:                                                          \
        return (struct field)                                                                      \
        {                                                                                          \
            &node->hints.member, sizeof node->hints.member                                         \
        }
    switch (which) {
        HINT(ACCESS_POLICY_WINDOW, window);
        HINT(PRIORITY, priority);
        HINT(MEM_SYNC_DOMAIN_MAP, domain_map);
        HINT(MEM_SYNC_DOMAIN, domain);
        HINT(PREFERRED_SHARED_MEMORY_CARVEOUT, carveout);
    default:
        return (struct field){0};
    }
#undef HINT
}

static CUresult set_cooperative(CUgraphNode node, bool is_cooperative)
{
    struct stream_operation *operation = &node->step.operation;
    struct launch launch = operation->kernel.launch;
    launch.is_cooperative = is_cooperative;
    CUresult error =
        require_else(object_survives(operation->kernel.function, operation->kernel.function_serial),
                     CUDA_ERROR_INVALID_HANDLE)
            ?: launch_check(operation->kernel.function, &launch);
    if (!error)
        operation->kernel.launch = launch;
    return error;
}

CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID which,
                                       CUkernelNodeAttrValue *value)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_kernel_node(node) ?: ANSWER(value, (CUkernelNodeAttrValue){0});
    if (error)
        return error;
    struct field hint = hint_of(node, which);
    if (hint.bytes)
        memcpy(value, hint.bytes, hint.size);
    else if (which == CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE)
        value->cooperative = node->step.operation.kernel.launch.is_cooperative;
    else
        return CUDA_ERROR_INVALID_VALUE;
    return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID which,
                                       const CUkernelNodeAttrValue *value)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_kernel_node(node) ?: require(value);
    if (error)
        return error;
    if (which == CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE)
        return set_cooperative(node, value->cooperative);
    if (which == CU_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION ||
        which == CU_KERNEL_NODE_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE)
        return launch_check_feature(which, value);
    struct field hint = hint_of(node, which);
    if (hint.bytes)
        memcpy(hint.bytes, value, hint.size);
    return require(hint.bytes);
}

CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_kernel_node(to) ?: check_kernel_node(from);
    error = error ?: set_cooperative(to, from->step.operation.kernel.launch.is_cooperative);
    if (!error)
        to->hints = from->hints;
    return error;
}
