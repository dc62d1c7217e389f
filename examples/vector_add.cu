// The first CUDA program: copy two vectors in, add them, copy the sum out.
//
//     ptxcc -run vector_add.cu
//     ptxcc -ptx vector_add.cu -o -
#include <stdio.h>
#include <vector>

__global__ void add(const float *a, const float *b, float *sum, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        sum[i] = a[i] + b[i];
}

int main()
{
    const int count = 100000, block = 256;
    const size_t bytes = count * sizeof(float);
    std::vector<float> a(count), b(count), sum(count);
    for (int i = 0; i < count; i++) {
        a[i] = i;
        b[i] = 2 * i;
    }

    float *device_a, *device_b, *device_sum;
    cudaMalloc(&device_a, bytes);
    cudaMalloc(&device_b, bytes);
    cudaMalloc(&device_sum, bytes);
    cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice);
    add<<<(count + block - 1) / block, block>>>(device_a, device_b, device_sum, count);
    cudaMemcpy(sum.data(), device_sum, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_sum);

    for (int i = 0; i < count; i++) {
        if (sum[i] != 3.0f * i) {
            printf("element %d is %g (%s)\n", i, sum[i], cudaGetErrorString(cudaGetLastError()));
            return 1;
        }
    }
    printf("PASS\n");
    return 0;
}
