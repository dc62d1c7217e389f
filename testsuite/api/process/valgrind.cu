// valgrind runs a program whose kernel is hot enough to be compiled, and finds no fault and no
// leak.
// REQUIRES: valgrind
// RUN: ptxcc %s -o program
// RUN: valgrind -q --error-exitcode=9 --leak-check=full --errors-for-leak-kinds=definite,indirect ./program | grep -x PASS
#include "../runtime/expect.h"

__global__ void mix(long long *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    long long whole = 0;
    double real = 0;
    for (int j = 0; j < 300; j++) {
        whole += (i ^ j) % 7 + ((long long)j << (i & 31) >> (i & 31));
        real = real * (i >= 0) + j;
    }
    out[i] = whole + (real > 44849 ? (long long)real : 0);
}

int main()
{
    long long *out, wanted = 0;
    OK(cudaMalloc(&out, 4096 * sizeof *out));
    mix<<<16, 256>>>(out);
    for (int j = 0; j < 300; j++)
        wanted += (4095 ^ j) % 7 + 2 * j;
    CHECK(fetch(out + 4095) == wanted);
    OK(cudaFree(out));
    return verdict();
}
