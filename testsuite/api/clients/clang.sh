# shellcheck shell=bash
# clang's programs run on our libraries. Without a toolkit it launches as CUDA 9 did.
require "${CLANG:-clang++}"
cat >program.cu <<'END'
#include <__clang_cuda_builtin_vars.h>
struct dim3 { unsigned x, y, z; dim3(unsigned x = 1) : x(x), y(1), z(1) {} };
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void * = 0);
extern "C" int cudaMallocManaged(int **, unsigned long, unsigned), cudaDeviceSynchronize();

__attribute__((global)) void fill(char step, int *values)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] = step * threadIdx.x + blockIdx.x;
}

int main()
{
    int *values;
    cudaMallocManaged(&values, 8 * sizeof *values, 1);
    fill<<<2, 4>>>(10, values);
    return cudaDeviceSynchronize() || values[7] != 31;
}
END
clang() {
    "${CLANG:-clang++}" -w -O1 -nocudainc -nocudalib --cuda-path=. --cuda-gpu-arch=sm_70 "$@" program.cu
}
clang --cuda-device-only -S -o program.ptx
ptxcc -fatbin program.ptx
clang --cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang program.fatbin -c
g++ program.o -L"$BUILD/lib/ptxcc/lib" -lcudart -o program
ptxrun ./program
