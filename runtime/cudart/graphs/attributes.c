/* The attributes of kernel nodes. They are laid out as the driver's are. */
#include "runtime/cudart/cudart.h"

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID which,
                                            cudaLaunchAttributeValue *value)
{
    return FORWARD(cuGraphKernelNodeGetAttribute, node, (CUkernelNodeAttrID)which,
                   (CUkernelNodeAttrValue *)value);
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID which,
                                            const cudaLaunchAttributeValue *value)
{
    return FORWARD(cuGraphKernelNodeSetAttribute, node, (CUkernelNodeAttrID)which,
                   (const CUkernelNodeAttrValue *)value);
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from)
{
    return FORWARD(cuGraphKernelNodeCopyAttributes, to, from);
}
