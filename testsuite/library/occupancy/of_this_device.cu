#include <cuda_occupancy.h>
#include <stdio.h>

__global__ void kernel(int *out)
{
    __shared__ int words[1000];
    words[threadIdx.x] = threadIdx.x;
    __syncthreads();
    *out = words[*out];
}

int main()
{
    cudaDeviceProp properties;
    cudaFuncAttributes attributes;
    cudaGetDeviceProperties(&properties, 0);
    cudaFuncGetAttributes(&attributes, kernel);
    attributes.numRegs = 16;
    cudaOccDeviceProp device = properties;
    cudaOccFuncAttributes function = attributes;
    cudaOccDeviceState state;

    bool agrees = true;
    for (int threads = 1; threads <= 1024; threads += 31) {
        for (size_t dynamic = 0; dynamic < 60000; dynamic += 7000) {
            int blocks = -1;
            cudaOccResult result;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, dynamic);
            agrees &= !cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state,
                                                               threads, dynamic) &&
                      result.activeBlocksPerMultiprocessor == blocks;
        }
    }
    puts(agrees ? "PASS" : "FAIL");
}
