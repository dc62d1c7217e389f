// Barriers and shuffles that jump threading or unswitching must not duplicate; partial masks.
#include <cstdio>

constexpr unsigned kFull = 0xffffffffu;
constexpr int kThreads = 64;

__global__ void traps(const int *in, int rounds, int *out)
{
    __shared__ int cells[kThreads];
    const int t = threadIdx.x, v = in[t], lane = t % 32;
    const bool odd = v & 1;

    // The same condition on both sides of a barrier invites jump threading.
    cells[t] = 0;
    if (odd)
        cells[t] = v;
    __syncthreads();
    if (odd)
        out[t] = cells[kThreads - 1 - t] + 1;
    else
        out[t] = -cells[(t + 1) % kThreads];

    // A loop-invariant condition that differs between lanes invites unswitching.
    int x = v;
    for (int i = 0; i < rounds; ++i) {
        if (odd)
            out[kThreads + t] = x;
        x += __shfl_sync(kFull, x, (lane + 1) % 32);
        __syncthreads();
    }
    out[2 * kThreads + t] = x;

    // Each side of the branch synchronises only its own lanes.
    const unsigned odd_lanes = __ballot_sync(kFull, odd);
    __syncthreads();
    if (odd) {
        cells[t] = 3 * v;
        __syncwarp(odd_lanes);
        out[3 * kThreads + t] = cells[t - lane + 31 - __clz(odd_lanes)];
    } else {
        out[3 * kThreads + t] = __shfl_sync(~odd_lanes, v, __ffs(~odd_lanes) - 1);
    }
}

int main()
{
    int in[kThreads], out[4][kThreads] = {}, *d_in, *d_out;
    for (int t = 0; t < kThreads; ++t)
        in[t] = (t * t + 5 * t) % 61 + 2;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xff, sizeof out);
    traps<<<1, kThreads>>>(d_in, 3, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 0; t < kThreads; ++t) {
        const int base = t / 32 * 32, odd = in[t] % 2;
        auto ahead = [&](int k) { return in[base + (t + k) % 32]; };
        auto if_odd = [&](int i) { return in[i] % 2 * in[i]; };
        int last_odd = 0, first_even = 0;
        for (int lane = 0; lane < 32; ++lane) {
            if (in[base + lane] % 2)
                last_odd = in[base + lane];
            else if (first_even == 0)
                first_even = in[base + lane];
        }
        const int want[4] = {odd ? if_odd(kThreads - 1 - t) + 1 : -if_odd((t + 1) % kThreads),
                             odd ? ahead(0) + 2 * ahead(1) + ahead(2) : -1,
                             ahead(0) + 3 * ahead(1) + 3 * ahead(2) + ahead(3),
                             odd ? 3 * last_odd : first_even};
        for (int k = 0; k < 4; ++k) {
            if (out[k][t] != want[k]) {
                std::printf("thread %d, part %d: got %d, want %d\n", t, k, out[k][t], want[k]);
                return 1;
            }
        }
    }
    std::puts("PASS");
    return 0;
}
