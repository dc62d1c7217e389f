// Blocks move between the interpreter and compiled code at any moment, with their registers, their
// waiting lanes and their barriers.
// REQUIRES: avx2 libllvm
// RUN: ptxcc %s -o program && PTXCC_COMPILE_AFTER=0 ./program >expected
// RUN: export PTXCC_COMPILE_LOG=log XDG_CACHE_HOME=$PWD/cache MALLOC_PERTURB_=1
// RUN: for lanes in 32 32i 8 1; do for after in 1 700 9000; do PTXCC_LANES=$lanes PTXCC_COMPILE_AFTER=$after ./program | cmp - expected; done; done
// RUN: for kernel in uneven_loops rounds columns diagonals locked overflowing backwards recursive; do grep "$kernel.*ran [1-9]" log/log; done
// RUN: grep 'backwards.*an offset is negative' log/log && ! grep -v backwards log/log | grep negative
// RUN: grep 'overflowing.*an index overflows between lanes' log/log
// RUN: grep -x 'locked: 2240' expected
#include <cstdio>

constexpr int THREADS = 72, BLOCKS = 3;

__managed__ unsigned results[BLOCKS * THREADS], table[1024];
__managed__ int lock, total;

// The first warps outlast the iterations that compiled code runs in one call, and a block's budget.
extern "C" __global__ void uneven_loops(int iterations)
{
    unsigned sum = threadIdx.x, history[8] = {};
    float scale = 1;
    for (int i = 0; i < (threadIdx.x < 40 ? iterations : 50) + threadIdx.x % 7; i++) {
        for (int j = 0; j < (sum & 3); j++)
            history[(sum + j) % 8] += i;
        sum = sum * 31 + history[i % 8];
        scale = scale * 0.5f + sum % 5;
    }
    results[blockIdx.x * THREADS + threadIdx.x] = sum + (unsigned)(scale * 1000);
}

extern "C" __global__ void rounds(int count)
{
    __shared__ unsigned cells[THREADS];
    unsigned own = threadIdx.x + blockIdx.x;
    for (int round = 0; round < count; round++) {
        cells[threadIdx.x] = own;
        __syncthreads();
        own = own * 7 + (own >> 9) + cells[(threadIdx.x + round) % THREADS];
        if (round % 500 == 0)
            own += __syncthreads_count(own & 1);
        __syncthreads();
    }
    results[blockIdx.x * THREADS + threadIdx.x] = own;
}

// Interleaved warps take turns in both loops, and leave them at different times.
extern "C" __global__ void columns(const unsigned *from, int rows)
{
    unsigned sum = 0;
    for (int row = 0; row < rows + threadIdx.x * 9; row++) {
        sum = sum * 3 + from[row % 900 + threadIdx.x];
        for (int j = 0; j < (sum & 7); j++)
            sum += from[j * 64 + threadIdx.x] << 3;
    }
    results[blockIdx.x * THREADS + threadIdx.x] = sum;
}

// Each row of threads walks its tile by diagonals, on which the idle lanes are far out of bounds.
extern "C" __global__ void diagonals(int count)
{
    __shared__ unsigned tiles[4][17][33];
    int x = threadIdx.x + 1;
    auto &tile = tiles[threadIdx.y];
    for (int y = 0; y < 17; y++)
        tile[y][x] = tile[y][x + 16] = tile[y][0] = y;
    __syncthreads();
    for (int step = 0; step < count; step++) {
        int y = step % 40 - x - 3 * threadIdx.y;
        if (y >= 1 && y <= 16)
            tile[y][x] = tile[y - 1][x - 1] * 3 + tile[y][x - 1] + tile[x][y + 16];
        __syncthreads();
    }
    results[blockIdx.x * THREADS + threadIdx.y * 16 + threadIdx.x] = tile[16][x];
}

extern "C" __global__ void backwards(const unsigned *middle, int count)
{
    unsigned sum = 0;
    for (int i = count; i > -count; i--)
        sum = sum * 3 + middle[i / 8 ^ (int)threadIdx.x];
    results[blockIdx.x * THREADS + threadIdx.x] = sum;
}

// The kernel begins with its loop, so later warps are at its head before they have started.
extern "C" __global__ void locked()
{
    while (atomicExch(&lock, 1)) {
    }
    __threadfence();
    total = *(volatile int *)&total + 1;
    __threadfence();
    atomicExch(&lock, 0);
}

// The index wraps in the middle of a warp.
extern "C" __global__ void overflowing(const unsigned *from, unsigned start)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < 900; i++) {
        unsigned index = start + i + threadIdx.x;
        const unsigned *place = from + index;
        for (unsigned j = 0; j < i % 4; j++, place += j) {
            if (index < 900)
                sum = sum * 3 + *place;
        }
    }
    results[blockIdx.x * THREADS + threadIdx.x] = sum;
}

__device__ __noinline__ unsigned ways(int steps)
{
    return steps < 2 ? 1 : ways(steps - 1) + 3 * ways(steps - 2);
}

extern "C" __global__ void recursive(int count)
{
    unsigned sum = 0;
    for (int i = 0; i < count; i++)
        sum += ways((threadIdx.x + i) % 9);
    results[blockIdx.x * THREADS + threadIdx.x] = sum;
}

static void report(const char *name)
{
    unsigned hash = cudaDeviceSynchronize();
    for (unsigned result : results)
        hash = hash * 1000003 + result;
    printf("%s: %08x\n", name, hash);
}

int main()
{
    for (unsigned i = 0; i < 1024; i++)
        table[i] = i * i;
    uneven_loops<<<BLOCKS, THREADS>>>(100000);
    report("uneven_loops");
    rounds<<<BLOCKS, THREADS>>>(2000);
    report("rounds");
    columns<<<BLOCKS, THREADS>>>(table, 3000);
    report("columns");
    diagonals<<<BLOCKS, dim3(16, 4)>>>(1000);
    report("diagonals");
    backwards<<<BLOCKS, THREADS>>>(table + 512, 2000);
    report("backwards");
    for (int i = 0; i < 32; i++)
        locked<<<10, 7>>>();
    cudaDeviceSynchronize();
    printf("locked: %d\n", total);
    overflowing<<<dim3(BLOCKS, 40), THREADS>>>(table, -100);
    report("overflowing");
    recursive<<<BLOCKS, THREADS>>>(30);
    report("recursive");
}
