// Divisions and accesses have fast paths for common operands, which must give the same results.
// RUN: ptxcc %s -o fast_paths
// RUN: for set in avx512 avx2 baseline; do can_use $set || continue; PTXCC_SIMD=$set ptxrun ./fast_paths | grep PASS; done
#include <stdio.h>
#include <vector>

enum { THREADS = 256, COUNT = 64 * THREADS, MOST_STEP = 9 };

template <class T> __global__ void divide(const T *as, const T *bs, T *quotients)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    quotients[i] = as[i] / bs[i];
}

// The threads that `idle` names are inactive.
template <class T> __global__ void pick(const T *items, int step, unsigned idle, unsigned *picked)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (!(idle >> i % 32 & 1))
        picked[i] = items[i * step];
}

template <class T, class Index>
__global__ void follow(const T *from, const Index *indices, unsigned idle, T *loaded, T *stored)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (!(idle >> i % 32 & 1))
        stored[indices[i]] = loaded[i] = from[indices[i]];
}

template <class T> static T *managed(int count)
{
    T *items;
    cudaMallocManaged(&items, count * sizeof *items);
    return items;
}

// Dividends lie at and just below multiples of the divisor, where rounding would show.
template <class T> static bool divides_below(unsigned limit)
{
    T *as = managed<T>(COUNT), *bs = managed<T>(COUNT), *quotients = managed<T>(COUNT);
    for (int i = 0; i < COUNT; i++) {
        bs[i] = 1 + (rand() % (limit - 1) >> i / 2 % 23);
        as[i] = (limit - 1) / bs[i] * bs[i] - i % 2;
    }
    divide<<<COUNT / THREADS, THREADS>>>(as, bs, quotients);
    bool is_right = cudaDeviceSynchronize() == cudaSuccess;
    for (int i = 0; i < COUNT; i++)
        is_right &= quotients[i] == as[i] / bs[i];
    return is_right;
}

template <class T> static bool picks(unsigned idle)
{
    T *items = managed<T>(COUNT * MOST_STEP);
    unsigned *picked = managed<unsigned>(COUNT);
    for (int i = 0; i < COUNT * MOST_STEP; i++)
        items[i] = (T)rand();
    bool is_right = true;
    for (int step = 0; step < MOST_STEP; step++) {
        for (int first = 0; first < 4; first++) {
            cudaMemset(picked, 0, COUNT * sizeof *picked);
            pick<<<COUNT / THREADS, THREADS>>>(items + first, step, idle, picked);
            is_right &= cudaDeviceSynchronize() == cudaSuccess;
            for (int i = 0; i < COUNT; i++)
                is_right &= picked[i] == (idle >> i % 32 & 1 ? 0 : items[first + i * step]);
        }
    }
    return is_right;
}

static int (*const patterns[])(int) = {
    [](int i) { return COUNT - 1 - i; },
    [](int i) { return i / 3; },
    [](int i) { return i % 100 < 3 ? i - i % 100 : i - 3; }, /* clamped at an edge */
    [](int i) { return i ^ 5; },
    [](int i) { return i == 777 ? 0 : i ^ 1; }, /* one stray among neighbours */
    [](int i) { return i * 7; },
    [](int i) { return i * 16 + 3; },
    [](int i) { return i * 7919 % COUNT; },
};

template <class T, class Index> static bool follows(int (*pattern)(int), unsigned idle)
{
    Index *indices = managed<Index>(COUNT);
    int size = 0;
    for (int i = 0; i < COUNT; i++)
        size = max(size, (int)(indices[i] = pattern(i)) + 1);
    T *from = managed<T>(size), *stored = managed<T>(size), *loaded = managed<T>(COUNT);
    for (int i = 0; i < size; i++)
        from[i] = (T)(i * 0x9e3779b97f4a7c15 >> 7 | 1), stored[i] = 0;
    memset(loaded, 0, COUNT * sizeof *loaded);
    follow<<<COUNT / THREADS, THREADS>>>(from, indices, idle, loaded, stored);
    bool is_right = cudaDeviceSynchronize() == cudaSuccess;

    std::vector<T> expected(size);
    for (int i = 0; i < COUNT; i++) {
        bool is_idle = idle >> i % 32 & 1;
        is_right &= loaded[i] == (is_idle ? 0 : expected[indices[i]] = from[indices[i]]);
    }
    is_right &= memcmp(stored, expected.data(), size * sizeof *stored) == 0;
    cudaFree(indices), cudaFree(from), cudaFree(stored), cudaFree(loaded);
    return is_right;
}

int main()
{
    bool is_right = true;
    for (int bits = 22; bits < 27; bits++)
        is_right &= divides_below<int>(1 << bits) && divides_below<unsigned>(1 << bits);
    const unsigned idlers[] = {0, 0x00010201, 0xfe7ffdbf, 0xffffefff};
    for (unsigned idle : idlers) {
        is_right &=
            picks<unsigned char>(idle) && picks<unsigned short>(idle) && picks<unsigned>(idle);
        for (auto pattern : patterns)
            is_right &= follows<char, int>(pattern, idle) && follows<short, long>(pattern, idle) &&
                        follows<int, int>(pattern, idle) && follows<int, long>(pattern, idle) &&
                        follows<long, unsigned>(pattern, idle);
    }
    puts(is_right ? "PASS" : "FAIL");
}
