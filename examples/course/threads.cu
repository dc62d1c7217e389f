// 8,192 elements on 16 blocks of 512 threads: one thread for each.
#include <stdio.h>

__global__ void double_all(int *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] *= 2;
    if (i == 5000)
        printf("element %d: block %d, thread %d, warp %d, lane %d\n", i, blockIdx.x, threadIdx.x,
               threadIdx.x / warpSize, threadIdx.x % warpSize);
}

int main()
{
    const int count = 8192;
    int *data;
    cudaMallocManaged(&data, count * sizeof(int));
    for (int i = 0; i < count; i++)
        data[i] = i;
    double_all<<<16, 512>>>(data);
    cudaDeviceSynchronize();
    printf("the last is %d\n", data[count - 1]);
}
