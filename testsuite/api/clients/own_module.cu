// A Runtime API program loads PTX of its own, which shares its memory and its streams.
// RUN: ptxcc -run -lcuda %s
#include "../runtime/expect.h"

#include <cuda.h>

const char doubler[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                       ".visible .entry twice(.param .u64 pointer) {\n"
                       "    .reg .u64 %p; .reg .u32 %v;\n"
                       "    ld.param.u64 %p, [pointer]; ld.u32 %v, [%p];\n"
                       "    add.u32 %v, %v, %v; st.u32 [%p], %v;\n"
                       "}\n";

int main()
{
    int *number = device_zeros(1);
    void *arguments[] = {&number};
    cudaStream_t stream = new_stream();
    CUmodule module = NULL;
    CUfunction twice = NULL;
    CHECK(cuModuleLoadData(&module, doubler) == CUDA_SUCCESS);
    CHECK(cuModuleGetFunction(&twice, module, "twice") == CUDA_SUCCESS);

    append_digit<<<1, 1, 0, stream>>>(number, 4);
    CHECK(cuLaunchKernel(twice, 1, 1, 1, 1, 1, 1, 0, stream, arguments, NULL) == CUDA_SUCCESS);
    append_digit<<<1, 1, 0, stream>>>(number, 1);
    CHECK(fetch(number) == 81);
    return verdict();
}
