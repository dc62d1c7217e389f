// Reverses an array through shared memory, and forgets the __syncthreads() in the middle. It may
// well print the right answer all the same.
//
//     ptxcc race.cu -o race && ptxrun --check ./race
#include <stdio.h>

const int COUNT = 128;
__managed__ int values[COUNT];

__global__ void reverse()
{
    __shared__ int cells[COUNT];
    cells[threadIdx.x] = values[threadIdx.x];
    values[threadIdx.x] = cells[COUNT - 1 - threadIdx.x];
}

int main()
{
    for (int i = 0; i < COUNT; i++)
        values[i] = i;
    reverse<<<1, COUNT>>>();
    cudaDeviceSynchronize();
    printf("the first value is %d\n", values[0]);
}
