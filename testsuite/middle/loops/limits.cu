// An unrolled loop runs as often as the source says, however near its limit is to the end of
// its type. The host runs the same loops.
#include <limits.h>
#include <stdio.h>

#define LOOP(Counter, test, step)                                                                  \
    for (Counter i = first; test; step)                                                            \
        hash = hash * 31 + (unsigned)i;                                                            \
    hash += 7

// The ends are 2 or more inside the type's, so no counter overflows.
template <class T> __host__ __device__ unsigned run_loops(T first, T last)
{
    unsigned hash = 0;
    LOOP(T, i < last, i++);
    LOOP(T, i <= last, i++);
    LOOP(T, last > i, i += 2);
    LOOP(T, i > last, i--);
    LOOP(T, i >= last, i -= 2);
    if (first <= last) {
        LOOP(T, i != last, i++);
    } else {
        LOOP(T, i != last, i--);
    }
#pragma unroll 3
    LOOP(T, i <= last, i += 2);
    for (int left = first > last ? first - last : 0; left--;)
        hash = hash * 31 + (unsigned)left;
    const char *digits = "0123456789abcdef";
    for (const char *at = digits + (first & 7); at < digits + (last & 15); at++)
        hash = hash * 31 + *at;
    T i = first;
    do
        hash = hash * 31 + (unsigned)i;
    while (++i < last);
    return hash;
}

enum { SPAN = 14 };
__managed__ unsigned hashes[SPAN][SPAN];

template <class T> __global__ void kernel(T base)
{
    hashes[threadIdx.y][threadIdx.x] = run_loops<T>(base + threadIdx.y, base + threadIdx.x);
}

template <class T> bool agrees(T base)
{
    kernel<<<1, dim3(SPAN, SPAN)>>>(base);
    bool same = cudaDeviceSynchronize() == cudaSuccess;
    for (int i = 0; i < SPAN * SPAN; i++)
        same &= hashes[i / SPAN][i % SPAN] == run_loops<T>(base + i / SPAN, base + i % SPAN);
    return same;
}

int main()
{
    bool passed = agrees(-7) && agrees(INT_MIN + 2) && agrees(INT_MAX - SPAN - 1) && agrees(2u) &&
                  agrees(INT_MAX - 7u) && agrees(UINT_MAX - SPAN - 1) && agrees(LLONG_MIN + 2) &&
                  agrees(LLONG_MAX - SPAN - 1) && agrees(2ull) && agrees(ULLONG_MAX - SPAN - 1);
    puts(passed ? "PASS" : "FAIL");
}
