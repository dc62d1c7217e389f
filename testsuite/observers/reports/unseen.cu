// --check never reports success for code that it did not check.
// RUN: ptxcc -g -rdc=true %s -o plain && ptxcc -g -O2 -rdc=true %s -o optimised
// RUN: for p in plain optimised; do for case in block instruction stream child symbol overload crash; do not ptxrun --check --report $case.json sh -c "./$p $case; true" 2>&1 | FileCheck %s --check-prefix=CHECK-${case^^} && grep '"severity": "error"' $case.json || exit 1; done; done
// RUN: for p in plain optimised; do ptxrun --check ./$p looked 2>&1 | FileCheck %s --check-prefix=CHECK-NONE --implicit-check-not=error || exit 1; done
// RUN: ptxrun --check=race ./plain symbol && not ptxrun --check=race ./plain block
// RUN: { ./plain crash 2>&1 || echo "status $?"; } | FileCheck %s --check-prefix=CHECK-PLAIN
// RUN: not ptxrun --check ./plain closes 2>&1 | FileCheck %s --check-prefix=CHECK-RACE
// RUN: [ "$(id -u)" != 0 ] || not ptxrun --check ./plain drops 2>&1 | FileCheck %s --check-prefix=CHECK-RACE
// RUN: [ "$(id -u)" != 0 ] || not ptxrun --check ./plain loses 2>&1 | FileCheck %s --check-prefix=CHECK-LOST
#include <cstring>
#include <unistd.h>

__constant__ int weights[4];

__global__ void fill(int *p)
{
    *p = threadIdx.x;
}

__global__ void newer(int *p)
{
    asm volatile("istypep.texref %0, %1;" : "=r"(*p) : "l"(p));
}

__global__ void parent(int *p)
{
    // CHECK-CHILD: unseen.cu:[[@LINE+1]]:{{.*}} error: fault: cannot launch kernel 'fill(int*)'
    fill<<<1, 2048>>>(p);
}

static int *allocate(size_t size)
{
    int *p = nullptr;
    // CHECK-OVERLOAD: unseen.cu:[[@LINE+1]]: error: failed-call: cudaMalloc failed with cudaErrorMemoryAllocation, and the program never looks
    cudaMalloc(&p, size);
    return p;
}

int main(int, char **arguments)
{
    auto is = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    int *p = allocate(is("overload") ? (size_t)1 << 60 : 4), weights[4] = {};
    cudaStream_t gone;
    cudaStreamCreate(&gone);
    cudaStreamDestroy(gone);
    // CHECK-BLOCK: unseen.cu:[[@LINE+2]]: error: fault: the launch of kernel 'fill(int*)' was refused: blockDim.x is 2048
    if (is("block"))
        fill<<<1, 2048>>>(p);
    // CHECK-INSTRUCTION: unseen.cu:[[@LINE+2]]: error: fault: the launch of kernel 'newer(int*)' was refused
    if (is("instruction"))
        newer<<<1, 1>>>(p);
    // CHECK-STREAM: unseen.cu:[[@LINE+3]]: error: fault: a launch was refused with CUDA_ERROR_INVALID_HANDLE
    // CHECK-STREAM: ptxrun: 1 error and 0 warnings
    if (is("stream"))
        fill<<<1, 1, 0, gone>>>(p);
    if (is("child"))
    parent<<<1, 1>>>(p);
// CHECK-SYMBOL: unseen.cu:[[@LINE+2]]: error: failed-call: cudaMemcpyToSymbol failed with cudaErrorInvalidSymbol
    if (is("symbol"))
        cudaMemcpyToSymbol(weights, weights, sizeof weights);
    // CHECK-NONE: ptxrun: warning: no kernel was checked
    if (is("looked") && cudaMemcpyToSymbol(weights, weights, sizeof weights) == cudaSuccess)
        return 3;
    // CHECK-CRASH: unseen.cu:[[@LINE+5]]: error: fault: host code uses a pointer to device memory; {{.*}} cudaMemcpy
    // CHECK-CRASH: note: it was allocated here
    // CHECK-PLAIN: host code has used a pointer to device memory; copy the data with cudaMemcpy
    // CHECK-PLAIN: status 139
    if (is("crash"))
        return *p;
    // CHECK-RACE: ptxrun: 1 error and 0 warnings
    // CHECK-LOST: the program's report cannot be delivered
    for (int file = 3; (is("closes") || is("loses")) && file < 256; file++)
        close(file);
    if ((is("drops") || is("loses")) && setuid(65534) != 0)
        return 2;
    if (is("closes") || is("drops") || is("loses"))
        fill<<<1, 32>>>(p);
    cudaFree(p);
}
