// What a kernel prints is written out as its buffer fills: whole, in order, and before it ends.
// RUN: ptxcc %s -o program
// RUN: ./program 5000 | diff - <(seq -f %1000g 0 4999)
// RUN: { timeout 100 ./program -1 || [ $? != 124 ]; } | head -n 5000 | diff - <(seq -f %1000g 0 4999)
#include <stdio.h>

__global__ void count_to(int end)
{
    for (int i = 0; i != end; i++)
        printf("%1000d\n", i);
}

int main(int, char **arguments)
{
    count_to<<<1, 1>>>(atoi(arguments[1]));
    while (cudaStreamQuery(0) == cudaErrorNotReady && !ferror(stdout)) {
    }
    return ferror(stdout) || cudaDeviceSynchronize();
}
