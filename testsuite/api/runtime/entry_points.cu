// Driver API functions from the runtime work on the runtime's own memory.
// RUN: ptxcc -run %s
#include "expect.h"

#include <cudaTypedefs.h>

int main()
{
    PFN_cuMemsetD32_v3020 fill = NULL;
    cudaDriverEntryPointQueryResult outcome;
    int *number = device_zeros(1);
    OK(cudaGetDriverEntryPointByVersion("cuMemsetD32", (void **)&fill, 12000, cudaEnableDefault));
    CHECK(fill((CUdeviceptr)number, 7, 1) == CUDA_SUCCESS && fetch(number) == 7);

    void *function = number;
    OK(cudaGetDriverEntryPoint("cuNothing", &function, cudaEnableDefault, &outcome));
    CHECK(!function && outcome == cudaDriverEntryPointSymbolNotFound);
    OK(cudaGetDriverEntryPointByVersion("cuMemAdvise", &function, 9000, cudaEnableDefault,
                                        &outcome));
    CHECK(!function && outcome == cudaDriverEntryPointVersionNotSufficent);
    FAILS(InvalidValue, cudaGetDriverEntryPoint("cuInit", NULL, cudaEnableDefault, NULL));
    FAILS(InvalidValue, cudaGetDriverEntryPointByVersion("cuInit", &function, 99000, 0));
    return verdict();
}
