// Shuffles, votes, matches, counting barriers and atomics.
#include "check.h"

const unsigned ALL = 0xffffffff;

template <class Value> __device__ void shuffles(Value unit)
{
    int lane = threadIdx.x % 32;
    Value mine = unit * lane;
    CHECK(__shfl_sync(ALL, mine, 5) == unit * 5);
    CHECK(__shfl_sync(ALL, mine, 9, 8) == unit * (lane / 8 * 8 + 1));
    CHECK(__shfl_up_sync(ALL, mine, 3, 16) == unit * (lane % 16 < 3 ? lane : lane - 3));
    CHECK(__shfl_down_sync(ALL, mine, 3, 16) == unit * (lane % 16 > 12 ? lane : lane + 3));
    CHECK(__shfl_xor_sync(ALL, mine, 6) == unit * (lane ^ 6));
    CHECK(__match_any_sync(ALL, unit * (lane / 4)) == 0xfU << (lane / 4 * 4));
    int all_match;
    CHECK(__match_all_sync(ALL, unit, &all_match) == ALL && all_match);
    CHECK(__match_all_sync(ALL, mine, &all_match) == 0 && !all_match);
}

__global__ void warps()
{
    int lane = threadIdx.x % 32;
    shuffles(-3);
    shuffles(0.25f);
    shuffles(0x100000001LL);
    shuffles(0x100000001UL);
    shuffles(1 + 0x1p-40);
    CHECK(__shfl_sync(ALL, (short)-lane, 2) == -2);

    CHECK(__ballot_sync(ALL, lane % 2 * 2) == 0xaaaaaaaa);
    CHECK(__all_sync(ALL, lane < 32) == 1 && __all_sync(ALL, lane) == 0);
    CHECK(__any_sync(ALL, lane == 7) == 1 && __any_sync(ALL, lane > 31) == 0);
    CHECK(__uni_sync(ALL, 0) == 1 && __uni_sync(ALL, lane) == 0);
    if (lane < 8)
        CHECK(__ballot_sync(0xff, lane > 3) == 0xf0);

    CHECK(__syncthreads_count(threadIdx.x % 3) == 42);
    CHECK(__syncthreads_and(threadIdx.x + 1) && !__syncthreads_and(threadIdx.x != 40));
    CHECK(__syncthreads_or(threadIdx.x == 40) && !__syncthreads_or(0));
}

__global__ void spellings_without_masks()
{
#ifdef __PTXCC__
    int lane = threadIdx.x, sum = lane;
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down(sum, distance);
    int total = __shfl(sum, 0), partner = __shfl_xor(lane, 1);
    float before = __shfl_up(lane * 0.5f, 1);
    unsigned ballot = __ballot(lane < 4), votes = __any(lane == 3) + 2 * __all(lane == 3);
    CHECK(total == 496 && partner == (lane ^ 1) && before == max(lane - 1, 0) * 0.5f);
    CHECK(ballot == 0xf && votes == 1);
#endif
}

const int THREADS = 256;

struct Totals {
    int sum, difference, least, exchanged, displaced;
    unsigned greatest, up, down, cleared, set, flipped;
    unsigned long long wide_sum, swapped;
    long long wide_least;
    float float_sum;
    double double_sum;
    unsigned short shorts[2];
};

__device__ Totals totals = {0, 0, 0, 0, 0, 0, 0, 0, ALL};

__global__ void atomics()
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ int in_block;
    in_block = 0;
    __syncthreads();
    atomicAdd_block(&in_block, 2);
    __syncthreads();
    CHECK(in_block == 2 * blockDim.x);

    atomicAdd_system(&totals.sum, i);
    atomicSub(&totals.difference, 3);
    atomicMin(&totals.least, 5 - i);
    atomicAdd(&totals.displaced, atomicExch(&totals.exchanged, i));
    atomicMax(&totals.greatest, 0x7fffffffU + i);
    atomicInc(&totals.up, 9);
    atomicDec(&totals.down, 9);
    atomicAnd(&totals.cleared, ~(1U << i % 8));
    atomicOr(&totals.set, 1U << i % 12);
    atomicXor(&totals.flipped, i + 1);
    atomicAdd(&totals.wide_sum, 1ULL << 31);
    atomicMin(&totals.wide_least, -(1LL << 40) * i);
    atomicAdd(&totals.float_sum, 0.5f);
    atomicAdd(&totals.double_sum, 1 + 0x1p-40);
    for (unsigned long long guess = 0, seen;
         (seen = atomicCAS(&totals.swapped, guess, guess + 1)) != guess;)
        guess = seen;
    if (atomicCAS(&totals.shorts[1], (unsigned short)0, (unsigned short)0xbeef) == 0)
        atomicAdd(&totals.sum, 1000000);
}

__global__ void after_atomics()
{
    const int sum = THREADS * (THREADS - 1) / 2;
    CHECK(totals.sum == sum + 1000000 && totals.difference == -3 * THREADS &&
          totals.least == 6 - THREADS);
    CHECK(totals.exchanged + totals.displaced == sum && totals.greatest == 0x7ffffffeU + THREADS);
    CHECK(totals.up == THREADS % 10 && totals.down == 10 - THREADS % 10);
    CHECK(totals.cleared == 0xffffff00 && totals.set == 0xfff && totals.flipped == THREADS);
    CHECK(totals.wide_sum == 1ULL << 39 && totals.wide_least == -(255LL << 40) &&
          totals.swapped == THREADS);
    CHECK(totals.float_sum == THREADS / 2 && totals.double_sum == THREADS * (1 + 0x1p-40));
    CHECK(totals.shorts[0] == 0 && totals.shorts[1] == 0xbeef);
}

int main()
{
    warps<<<1, 64>>>();
    spellings_without_masks<<<1, 32>>>();
    atomics<<<4, THREADS / 4>>>();
    after_atomics<<<1, 1>>>();
    return verdict();
}
