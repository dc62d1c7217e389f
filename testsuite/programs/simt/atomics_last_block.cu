// Shared and global atomics (float, 64-bit, a CAS loop, atomicInc) and the last-block-done pattern.
#include <cstdio>

constexpr int kBlocks = 5, kThreads = 64, kCount = kBlocks * kThreads;

struct Totals {
    unsigned long long wide;
    float halves, largest;
    int smallest;
    unsigned wrapped, finished;
    int grand_total;
};

__device__ void atomic_max_float(float *address, float value)
{
    int *bits = reinterpret_cast<int *>(address);
    int seen = atomicAdd(bits, 0), assumed;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (seen != assumed);
}

__global__ void accumulate(const int *in, volatile int *partial, Totals *totals)
{
    __shared__ int block_sum;
    __shared__ float block_halves;
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        block_sum = 0;
        block_halves = 0.0f;
    }
    __syncthreads();
    const int v = in[blockIdx.x * blockDim.x + threadIdx.x];
    atomicAdd(&block_sum, v);
    atomicAdd(&block_halves, v * 0.5f); // exact in any order
    atomicAdd(&totals->wide, static_cast<unsigned long long>(v + 200) << 26);
    atomicMin(&totals->smallest, v);
    atomicInc(&totals->wrapped, 6);
    atomic_max_float(&totals->largest, v * 0.25f);
    __syncthreads();

    if (threadIdx.x == 0) {
        atomicAdd(&totals->halves, block_halves);
        partial[blockIdx.x] = block_sum;
        __threadfence();
        is_last = atomicInc(&totals->finished, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x)
        atomicAdd(&totals->grand_total, partial[threadIdx.x]);
}

int main()
{
    int in[kCount], sum = 0;
    for (int i = 0; i < kCount; ++i) {
        in[i] = i * 53 % 251 - 100; // takes every value from -100 to 150
        sum += in[i];
    }
    Totals totals = {1, 0.5f, -1e9f, 999, 2, 0, 11}, *d_totals;
    int *d_in, *d_partial;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_partial, kBlocks * sizeof(int));
    cudaMalloc(&d_totals, sizeof totals);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemcpy(d_totals, &totals, sizeof totals, cudaMemcpyHostToDevice);
    cudaMemset(d_partial, 0x15, kBlocks * sizeof(int));
    accumulate<<<kBlocks, kThreads>>>(d_in, d_partial, d_totals);
    accumulate<<<kBlocks, kThreads>>>(d_in, d_partial, d_totals); // the counter has reset itself
    cudaMemcpy(&totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost);

    const double results[][2] = {{double(totals.wide), 1 + 2 * (sum + 200.0 * kCount) * (1 << 26)},
                                 {totals.halves, 0.5 + sum},
                                 {totals.largest, 37.5},
                                 {double(totals.smallest), -100},
                                 {double(totals.wrapped), (2 + 2 * kCount) % 7},
                                 {double(totals.finished), 0},
                                 {double(totals.grand_total), 11 + 2.0 * sum}};
    for (int k = 0; k < 7; ++k) {
        if (results[k][0] != results[k][1]) {
            std::printf("total %d: got %.2f, want %.2f\n", k, results[k][0], results[k][1]);
            return 1;
        }
    }
    std::puts("PASS");
    return 0;
}
