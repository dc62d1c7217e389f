// Barriers in a loop, __syncthreads_count/and/or, and barriers after some threads have exited.
#include <cstdio>

constexpr int kThreads = 96, kBlocks = 3, kCount = 2 * kThreads + 41;

// The last block keeps one full warp and nine lanes of the next; the others exit at once.
__global__ void block_scan(const int *in, int *out, int n)
{
    __shared__ int cells[kThreads];
    const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i >= n)
        return;
    cells[t] = in[i];
    for (int stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        const int left = t >= stride ? cells[t - stride] : 0;
        __syncthreads();
        cells[t] += left;
    }
    out[i] = cells[t];
}

__global__ void block_votes(const int *in, int *out)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = in[i];
    const int multiples = __syncthreads_count(v % 3 == 0);
    const bool all_set = __syncthreads_and(v);
    int rounds = 0;
    while (__syncthreads_or(v)) {
        v /= 2;
        ++rounds;
    }
    out[i] = multiples * 1000 + rounds * 10 + all_set;
}

int main()
{
    const int total = kBlocks * kThreads;
    static int in[total], scanned[total], votes[total];
    for (int i = 0; i < total; ++i)
        in[i] = i * 7 % 23 + 1;
    in[kThreads + 70] = 0;
    in[2 * kThreads + 95] = 600;
    int *d_in, *d_scanned, *d_votes;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_scanned, sizeof scanned);
    cudaMalloc(&d_votes, sizeof votes);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_scanned, 0xff, sizeof scanned);
    cudaMemset(d_votes, 0xff, sizeof votes);
    block_scan<<<kBlocks, kThreads>>>(d_in, d_scanned, kCount);
    block_votes<<<kBlocks, kThreads>>>(d_in, d_votes);
    cudaMemcpy(scanned, d_scanned, sizeof scanned, cudaMemcpyDeviceToHost);
    cudaMemcpy(votes, d_votes, sizeof votes, cudaMemcpyDeviceToHost);

    const int rounds[kBlocks] = {5, 5, 10}, all_set[kBlocks] = {1, 0, 1};
    for (int b = 0; b < kBlocks; ++b) {
        int multiples = 0, sum = 0;
        for (int t = 0; t < kThreads; ++t)
            multiples += in[b * kThreads + t] % 3 == 0;
        const int want_vote = multiples * 1000 + rounds[b] * 10 + all_set[b];
        for (int i = b * kThreads; i < (b + 1) * kThreads; ++i) {
            sum += in[i];
            const int want_sum = i < kCount ? sum : -1;
            if (scanned[i] != want_sum || votes[i] != want_vote) {
                std::printf("element %d: got %d and %d, want %d and %d\n", i, scanned[i], votes[i],
                            want_sum, want_vote);
                return 1;
            }
        }
    }
    std::puts("PASS");
    return 0;
}
