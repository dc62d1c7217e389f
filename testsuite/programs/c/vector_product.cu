// Element-wise product of two vectors of 8192 elements on 16 blocks of 512 threads.
#include <stdio.h>

#define N 8192

__global__ void multiply(const float *a, const float *b, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = a[i] * b[i];
}

int main(void)
{
    static float a[N], b[N], c[N];
    for (int i = 0; i < N; i++) {
        a[i] = (float)(i - 4000);
        b[i] = (float)(i % 97 + 1) / 4.0f;
    }

    float *d_a, *d_b, *d_c;
    cudaMalloc((void **)&d_a, sizeof a);
    cudaMalloc((void **)&d_b, sizeof b);
    cudaMalloc((void **)&d_c, sizeof c);
    cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice);
    cudaMemset(d_c, 0xff, sizeof c);

    multiply<<<16, 512>>>(d_a, d_b, d_c);
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess)
        status = cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost);
    if (status != cudaSuccess) {
        printf("CUDA error: %s\n", cudaGetErrorString(status));
        return 1;
    }

    for (int i = 0; i < N; i++) {
        double want = (i - 4000) * (i % 97 + 1) / 4.0; /* exact in a float */
        if (c[i] != want) {
            printf("element %d: got %f, want %f\n", i, c[i], want);
            return 1;
        }
    }
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_c);
    printf("PASS\n");
    return 0;
}
