// Inline PTX: set.le.u32.u64, %laneid, a scoped .reg .pred used twice, a carry chain and bfe.
#include <cstdio>

using u64 = unsigned long long;
constexpr int kValues = 8, kOps = 5;

__device__ __forceinline__ unsigned lane_id()
{
    unsigned lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__device__ __forceinline__ unsigned less_equal_mask(u64 a, u64 b)
{
    unsigned mask;
    asm("set.le.u32.u64 %0, %1, %2;" : "=r"(mask) : "l"(a), "l"(b));
    return mask;
}

__device__ __forceinline__ int signed_max(int a, int b)
{
    int result;
    asm("{\n\t"
        ".reg .pred p;\n\t"
        "setp.gt.s32 p, %1, %2;\n\t"
        "selp.s32 %0, %1, %2, p;\n\t"
        "}"
        : "=r"(result)
        : "r"(a), "r"(b));
    return result;
}

__device__ __forceinline__ unsigned high_word_of_sum(u64 a, u64 b)
{
    unsigned high;
    asm("{\n\t"
        ".reg .b32 a_lo, a_hi, b_lo, b_hi;\n\t"
        "mov.b64 {a_lo, a_hi}, %1;\n\t"
        "mov.b64 {b_lo, b_hi}, %2;\n\t"
        "add.cc.u32 a_lo, a_lo, b_lo;\n\t"
        "addc.u32 %0, a_hi, b_hi;\n\t"
        "}"
        : "=r"(high)
        : "l"(a), "l"(b));
    return high;
}

__device__ __forceinline__ int signed_byte_at(int word, unsigned position)
{
    static constexpr char type[] = ".s32";
    asm("bfe%1 %0, %0, %2, %3;" : "+r"(word) : "C"(type), "r"(position), "n"(8));
    return word;
}

__global__ void evaluate(const u64 *in, unsigned *out)
{
    const u64 a = in[threadIdx.y], b = in[threadIdx.x];
    unsigned *r = out + (threadIdx.y * blockDim.x + threadIdx.x) * kOps;
    r[0] = lane_id();
    r[1] = less_equal_mask(a, b);
    r[2] = signed_max(signed_max(static_cast<int>(a), static_cast<int>(b)), -5);
    r[3] = high_word_of_sum(a, b);
    r[4] = signed_byte_at(static_cast<int>(a), 3 * threadIdx.x);
}

int main()
{
    const u64 in[kValues] = {0,
                             1,
                             0xffffffffULL,
                             0x100000000ULL,
                             0x17654f281ULL,
                             0x7fffffff80000000ULL,
                             0x80000000c0ffee42ULL,
                             ~0ULL};
    unsigned out[kValues * kValues][kOps] = {}, *d_out;
    u64 *d_in;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, sizeof out);
    evaluate<<<1, dim3(kValues, kValues)>>>(d_in, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (unsigned t = 0; t < kValues * kValues; ++t) {
        const u64 a = in[t / kValues], b = in[t % kValues];
        const int larger = int(a) > int(b) ? int(a) : int(b);
        const signed char field = static_cast<signed char>(a >> 3 * (t % kValues));
        const unsigned want[kOps] = {t % 32, a <= b ? ~0u : 0u, unsigned(larger < -5 ? -5 : larger),
                                     unsigned((a + b) >> 32), unsigned(field)};
        for (int op = 0; op < kOps; ++op) {
            if (out[t][op] != want[op]) {
                std::printf("thread %u, op %d: got %#x, want %#x\n", t, op, out[t][op], want[op]);
                return 1;
            }
        }
    }
    std::puts("PASS");
    return 0;
}
