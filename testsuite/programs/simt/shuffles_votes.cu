// Shuffles in every mode and width on 32- and 64-bit values, and ballot, any, all and match.
#include <cstdio>

constexpr unsigned kFull = 0xffffffffu;
constexpr int kThreads = 64, kOps = 12;

__global__ void exchange(const long long *in, int width, int delta, long long *out)
{
    const long long v = in[threadIdx.x];
    const int low = static_cast<int>(v % 1000), lane = threadIdx.x % warpSize;
    long long *r = out + threadIdx.x * kOps;
    r[0] = __shfl_sync(kFull, low, lane * 3 + delta, width);
    r[1] = __shfl_up_sync(kFull, low, delta, width);
    r[2] = __shfl_down_sync(kFull, static_cast<float>(low), delta, width);
    r[3] = __shfl_xor_sync(kFull, low, delta, width);
    r[4] = __shfl_sync(kFull, v, lane * 3 + delta, width);
    r[5] = __shfl_up_sync(kFull, static_cast<double>(v), delta, width);
    r[6] = __shfl_down_sync(kFull, v, delta, width);
    r[7] = __shfl_xor_sync(kFull, v, delta, width);
    r[8] = __ballot_sync(kFull, low % width);
    r[9] = 2 * (__any_sync(kFull, low == 13 * delta) != 0) + (__all_sync(kFull, low < 500) != 0);
    r[10] = __match_any_sync(kFull, low % width);
    int same;
    r[11] = __match_all_sync(kFull, low % width, &same);
    r[11] += same != 0;
}

int main()
{
    static long long in[kThreads], out[kThreads][kOps];
    for (int t = 0; t < kThreads; ++t)
        in[t] = (t + 1) * 7000000000000LL + 13 * t;
    long long *d_in, *d_out;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);

    for (int width = 1; width <= 32; width *= 2) {
        for (int delta = 1; delta <= 21; delta += 5) {
            cudaMemset(d_out, 0xa5, sizeof out);
            exchange<<<1, kThreads>>>(d_in, width, delta, d_out);
            cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
            for (int t = 0; t < kThreads; ++t) {
                const int position = t % width, first = t - position;
                // An xor may reach into an earlier group of lanes, but not into a later one.
                const int source[4] = {first + (t % 32 * 3 + delta) % width,
                                       position >= delta ? t - delta : t,
                                       position + delta < width ? t + delta : t,
                                       (t ^ delta) < first + width ? t ^ delta : t};
                long long want[kOps] = {};
                for (int mode = 0; mode < 4; ++mode) {
                    want[mode] = 13 * source[mode];
                    want[4 + mode] = in[source[mode]];
                }
                for (int lane = 0; lane < 32; ++lane) {
                    want[8] |= (lane % width != 0 ? 1LL : 0) << lane;
                    want[10] |= (lane % width == position ? 1LL : 0) << lane;
                }
                want[9] = t < 32 ? 3 : 0;
                want[11] = width == 1 ? kFull + 1LL : 0;
                for (int op = 0; op < kOps; ++op) {
                    if (out[t][op] != want[op]) {
                        std::printf("width %d, delta %d, thread %d, op %d: got %lld, want %lld\n",
                                    width, delta, t, op, out[t][op], want[op]);
                        return 1;
                    }
                }
            }
        }
    }
    std::puts("PASS");
    return 0;
}
