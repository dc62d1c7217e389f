// An aligned access of 8 or 16 bytes that another block watches never tears, whatever runs it.
// RUN: check_program %s -arch=sm_90
// RUN: ptxcc -arch=sm_90 %s -o program
// RUN: for simd in baseline avx2 avx512; do ! can_use $simd || PTXCC_SIMD=$simd ./program; done
// RUN: ptxrun --check ./program 300
// RUN: ptxrun --profile ./program 300
#include "check.h"

#include <stdlib.h>

// Every word of a cell is the same number. A reader returns whether it saw them so.
#define FORM(Name, store, load)                                                                    \
    struct Name {                                                                                  \
        static __device__ void write(uint4 *p, unsigned n)                                         \
        {                                                                                          \
            asm volatile(                                                                          \
                "{ .reg .b64 d; .reg .b128 q; mov.b64 d, {%1, %1}; mov.b128 q, {d, d};" store      \
                "}" ::"l"(p),                                                                      \
                "r"(n)                                                                             \
                : "memory");                                                                       \
        }                                                                                          \
        static __device__ bool is_whole(uint4 *p)                                                  \
        {                                                                                          \
            unsigned first, last;                                                                  \
            asm volatile("{ .reg .b32 r, s; .reg .b64 d, e; .reg .b128 q;" load "}"                \
                         : "=r"(first), "=r"(last)                                                 \
                         : "l"(p)                                                                  \
                         : "memory");                                                              \
            return first == last;                                                                  \
        }                                                                                          \
    }
#define ENDS "mov.b64 {%0, r}, d; mov.b64 {s, %1}, e;"
FORM(Longs, "st.relaxed.gpu.v2.u64 [%0], {d, d};", "ld.relaxed.gpu.v2.u64 {d, e}, [%2];" ENDS);
FORM(Words, "st.volatile.v4.u32 [%0], {%1, %1, %1, %1};",
     "ld.volatile.v4.u32 {%0, r, s, %1}, [%2];");
FORM(TwoWords, "st.release.gpu.v2.u32 [%0], {%1, %1};", "ld.acquire.gpu.v2.u32 {%0, %1}, [%2];");
FORM(Uncached, "st.cg.v2.u64 [%0], {d, d};", "ld.cg.v2.u64 {d, e}, [%2];" ENDS);
FORM(Wide, "st.relaxed.gpu.b128 [%0], q;", "ld.relaxed.gpu.b128 q, [%2]; mov.b128 {d, e}, q;" ENDS);
FORM(Swapped, "atom.exch.b128 q, [%0], q;",
     "ld.relaxed.gpu.b128 q, [%2]; mov.b128 {d, e}, q;" ENDS);

__device__ uint4 cells[32];

template <class Form> __global__ void hand_over(unsigned rounds)
{
    bool is_whole = true;
    for (unsigned n = 1; n <= rounds; n++) {
        if (blockIdx.x == 0)
            Form::write(&cells[threadIdx.x], n);
        else
            is_whole &= Form::is_whole(&cells[threadIdx.x]);
    }
    CHECK(is_whole);
}

// Generic addresses, of which some lanes' are shared and some global; and narrow elements.
__global__ void keep_places()
{
    __shared__ uint4 shared[32];
    uint4 *p = threadIdx.x % 3 ? &shared[threadIdx.x] : &cells[threadIdx.x], v;
    asm volatile("st.volatile.v4.u32 [%0], {%1, 0x0605fffd, 3, 4};" ::"l"(p), "r"(threadIdx.x)
                 : "memory");
    asm volatile("ld.volatile.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                 : "l"(p)
                 : "memory");
    CHECK(v.x == threadIdx.x && v.y == p->y && v.z == 3 && v.w == 4 && p->x == v.x && p->w == 4);
    asm volatile("ld.volatile.v4.s8 {%0, %1, %2, %3}, [%4+4];"
                 : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                 : "l"(p)
                 : "memory");
    CHECK(v.x == -3U && v.y == -1U && v.z == 5 && v.w == 6);
    asm volatile("st.volatile.v4.u16 [%0], {%1, %2, %3, %4};" ::"l"(p), "r"(v.x), "r"(v.z),
                 "r"(v.y), "r"(v.w)
                 : "memory");
    CHECK(p->x == 0x0005fffd && p->y == 0x0006ffff);
}

struct alignas(16) Counter {
    unsigned long long up, down;
};
__device__ Counter global_counter;

__device__ void step(Counter *counter)
{
    Counter assumed, seen = {};
    do {
        assumed = seen;
        seen = atomicCAS(counter, assumed, Counter{assumed.up + 1, assumed.down - 1});
    } while (seen.up != assumed.up || seen.down != assumed.down);
    CHECK(seen.up + seen.down == 0);
}

__global__ void count()
{
    __shared__ Counter shared_counter;
    if (threadIdx.x == 0)
        shared_counter = {};
    __syncthreads();
    step(&global_counter);
    step(&shared_counter);
    __syncthreads();
    CHECK(shared_counter.up == blockDim.x);
}

__global__ void check_count(unsigned threads)
{
    Counter wrong_half = {threads, 1},
            old = atomicCAS_system(&global_counter, wrong_half, Counter{});
    CHECK(old.up == threads && old.down == 0ULL - threads);
    CHECK(atomicExch_block(&global_counter, Counter{1, 2}).up == threads &&
          global_counter.down == 2);
}

int main(int count_of_arguments, char **arguments)
{
    unsigned rounds = count_of_arguments > 1 ? atoi(arguments[1]) : 30000;
    hand_over<Longs><<<2, 32>>>(rounds);
    hand_over<Words><<<2, 32>>>(rounds);
    hand_over<TwoWords><<<2, 32>>>(rounds);
    hand_over<Wide><<<2, 32>>>(rounds);
    hand_over<Uncached><<<2, 32>>>(rounds);
    hand_over<Swapped><<<2, 32>>>(rounds);
    keep_places<<<1, 32>>>();
    count<<<20, 40>>>();
    check_count<<<1, 1>>>(20 * 40);
    return verdict();
}
