/* Many of the Runtime API's types are laid out as the Driver API's, so a pointer to one is simply
 * cast. The two are declared in different headers; this checks that they agree. */
#include "runtime/cudart/cudart.h"

#define SAME_LAYOUT(runtime, driver)                                                               \
    _Static_assert(sizeof(runtime) == sizeof(driver) && _Alignof(runtime) == _Alignof(driver),     \
                   #runtime " is cast to " #driver)

SAME_LAYOUT(cudaGraphEdgeData, CUgraphEdgeData);
SAME_LAYOUT(cudaGraphExecUpdateResultInfo, CUgraphExecUpdateResultInfo);
SAME_LAYOUT(struct cudaHostNodeParams, CUDA_HOST_NODE_PARAMS);
SAME_LAYOUT(struct cudaMemAllocNodeParams, CUDA_MEM_ALLOC_NODE_PARAMS);
SAME_LAYOUT(struct cudaMemsetParams, CUDA_MEMSET_NODE_PARAMS);
SAME_LAYOUT(cudaLaunchAttribute, CUlaunchAttribute);
SAME_LAYOUT(cudaLaunchAttributeValue, CUkernelNodeAttrValue);
SAME_LAYOUT(cudaLaunchAttributeValue, CUstreamAttrValue);
SAME_LAYOUT(struct cudaMemAccessDesc, CUmemAccessDesc);
SAME_LAYOUT(struct cudaMemLocation, CUmemLocation);
SAME_LAYOUT(struct cudaMemPoolProps, CUmemPoolProps);
SAME_LAYOUT(struct cudaMemcpyAttributes, CUmemcpyAttributes);
SAME_LAYOUT(void *, CUdeviceptr);
