// With one worker a run repeats exactly, although the order of these atomics changes when the
// kernel is compiled: whether its code is in the cache or not. And a program ends without waiting
// for LLVM.
// REQUIRES: avx2 libllvm
// RUN: ptxcc %s -o program
// RUN: export PTXCC_COMPILE_LOG=log XDG_CACHE_HOME=$PWD/cache
// RUN: ptxrun --jobs=1 ./program >first && grep 'compiled in' log/log && grep 'ran [1-9]' log/log
// RUN: ptxrun --jobs=1 ./program | cmp - first && grep 'found in the cache' log/log
// RUN: PTXCC_CACHE_SIZE=0 ptxrun --jobs=1 ./program | cmp - first

// This LLVM does not finish loading until the program, and its output, have ended.
// RUN: mkfifo slow.so && rm -r log
// RUN: PTXCC_LLVM=$PWD/slow.so PTXCC_CACHE_SIZE=0 ptxrun --jobs=2 ./program | grep sum
// RUN: test ! -e log/log && timeout 20 tee slow.so </dev/null
#include <cstdio>

__managed__ float sum;
__managed__ unsigned tickets, order;

__global__ void add(int iterations)
{
    unsigned value = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = 0; i < iterations; i++) {
        value = value * 1664525 + (value >> 13);
        if (value % 512 == 0) {
            atomicAdd(&sum, 1.0f / (value >> 20 | 1));
            atomicXor(&order, atomicAdd(&tickets, 1) * value);
        }
    }
}

int main()
{
    for (int launch = 0; launch < 60; launch++)
        add<<<256, 256>>>(200);
    cudaDeviceSynchronize();
    printf("sum %a, order %x\n", sum, order);
}
