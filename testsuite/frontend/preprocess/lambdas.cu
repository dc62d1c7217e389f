// clang-format off
// The two sides know a lambda by its line, though different preprocessors have read them. Macros
// from the command line reach both, and do not spoil the implicit header.
// RUN: ptxcc --extended-lambda -DReal=int -DType=3 %s -o program && ./program | grep -x PASS
#include <cstdio>

template <class Body> __global__ void run(Body body) { body(); }
#define RUN_BODY(...) run<<<1, 1>>>(__VA_ARGS__)
#define LAUNCH(kernel, blocks) kernel<<<blocks, 1>>>

int main()
{
    Real *p;
    cudaMallocManaged(&p, sizeof *p);
    RUN_BODY(
        [=] __device__ { *p = Type; });
    RUN_BODY(

        [=] __device__ { *p += 1; }); RUN_BODY([=] __device__ { *p *= 2; });
    run<<<1, 1>>>(\
[=] __device__ { *p += 100; });
    LAUNCH(run,
           1)([=] __device__ { *p *= 10; });
    cudaDeviceSynchronize();
    puts(*p == 1080 ? "PASS" : "FAIL");
}
