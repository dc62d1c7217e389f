// Warps drift apart and asynchronous copies land late, so each missing wait gives a wrong result in
// a plain run. The same kernels are right with it.
// RUN: check_program -arch=sm_80 %s
// RUN: ptxrun --jobs=1 ./program >first && ptxrun --jobs=1 ./program | cmp - first
#include <cstdio>
#include <cuda_pipeline.h>

enum { N = 64, T = 16 };

__managed__ int in[N * N], out[N * N];

template <bool AFTER_LOADS, bool AFTER_SUMS> __global__ void square()
{
    __shared__ int a[T][T], b[T][T];
    int x = threadIdx.x, y = threadIdx.y, sum = 0;
    int row = blockIdx.y * T + y, column = blockIdx.x * T + x;
    for (int start = 0; start < N; start += T) {
        a[y][x] = in[row * N + start + x];
        b[y][x] = in[(start + y) * N + column];
        if (AFTER_LOADS)
            __syncthreads();
        for (int k = 0; k < T; k++)
            sum += a[y][k] * b[k][x];
        if (AFTER_SUMS)
            __syncthreads();
    }
    out[row * N + column] = sum;
}

template <bool WAITS> __global__ void broadcast()
{
    __shared__ int value;
    if (threadIdx.x == 0)
        value = in[1];
    if (WAITS)
        __syncthreads();
    out[threadIdx.x] = *(volatile int *)&value;
}

template <bool WAITS> __global__ void gather()
{
    out[threadIdx.x] = 0;
    __syncthreads();
    out[threadIdx.x] = 1;
    if (WAITS)
        __syncthreads();
    for (int i = 1; threadIdx.x == 0 && i < blockDim.x; i++)
        out[0] += out[i];
}

template <int PENDING> __global__ void copies()
{
    __shared__ int tiles[2][32];
    tiles[0][threadIdx.x] = tiles[1][threadIdx.x] = 0;
    for (int stage = 0; stage < 2; stage++) {
        __pipeline_memcpy_async(&tiles[stage][threadIdx.x], in + 1 + stage, sizeof(int));
        __pipeline_commit();
    }
    __pipeline_wait_prior(PENDING);
    out[threadIdx.x] = tiles[0][threadIdx.x] + 100 * tiles[1][threadIdx.x];
}

static int wrong_products(void (*kernel)())
{
    kernel<<<dim3(N / T, N / T), dim3(T, T)>>>();
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; i < N * N; i++) {
        int sum = 0;
        for (int k = 0; k < N; k++)
            sum += in[i / N * N + k] * in[k * N + i % N];
        wrong += sum != out[i];
    }
    printf("%d wrong\n", wrong);
    return wrong;
}

static bool gives(void (*kernel)(), int threads, int count, int value)
{
    kernel<<<1, threads>>>();
    cudaDeviceSynchronize();
    for (int i = 0; i < count; i++) {
        if (out[i] != value)
            return false;
    }
    return true;
}

int main()
{
    for (int i = 0; i < N * N; i++)
        in[i] = i * 7 % 11;
    bool is_right = !wrong_products(square<true, true>) && gives(broadcast<true>, 256, 256, 7) &&
                    gives(gather<true>, 256, 1, 256) && gives(copies<0>, 32, 32, 307);
    bool shows = gives(copies<1>, 32, 32, 7) && gives(copies<2>, 32, 32, 0);
    for (int launch = 0; launch < 10; launch++) {
        shows &= !gives(broadcast<false>, 256, 256, 7) && !gives(gather<false>, 256, 1, 256);
        shows &= wrong_products(square<false, false>) && wrong_products(square<true, false>) &&
                 wrong_products(square<false, true>);
    }
    puts(is_right && shows ? "PASS" : "FAIL");
}
