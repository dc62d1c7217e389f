#include <cstdio>
#include <cuda_runtime.h>

int apply(int value);

int main()
{
    int result = apply(5);
    std::puts(result == 118 && cudaGetLastError() == cudaSuccess ? "PASS" : "FAIL");
}
