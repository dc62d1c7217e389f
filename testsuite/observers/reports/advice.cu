// Warnings, advice that a beginner can act on, and the ways to allow a race.
// RUN: ptxcc -g %s -o program 2>&1 | FileCheck %s --check-prefix=CHECK-COMPILER --implicit-check-not=warning:
// RUN: ptxcc -g -G -w %s -o debug && not ptxcc -Werror all-warnings -ptx %s
// RUN: for p in program debug; do for case in loop unset past; do not ptxrun --check ./$p $case 2>&1 | FileCheck %s --check-prefix=CHECK-${case^^} || exit 1; done; done
// RUN: for p in program debug; do for case in skip short comment; do ptxrun --check ./$p $case 2>&1 | FileCheck %s --check-prefix=CHECK-${case^^} || exit 1; done; done
// RUN: printf '\xef\xbb\xbf# known\r\n\r\nrace  advice.cu:*\r\n' >'my list' && ptxrun --check --suppressions 'my list' ./program loop
// RUN: echo 'race tiled' >kernel && ptxrun --check --suppressions kernel ./program loop 2>&1 | grep 'allowed by'
// RUN: printf 'race other.cu\nleak *\nrace advice.cu:1\n' >others && not ptxrun --check --suppressions others ./program loop
// RUN: printf '\nraces x\n' >wrong && not ptxrun --check --suppressions wrong ./program loop 2>&1 | grep 'wrong:2: expected a kind'
// RUN: not ptxrun --check --suppressions missing ./program loop 2>&1 | grep "cannot read 'missing'"
#include "../cases.h"

// CHECK-LOOP: note: {{.*}} the write at line [[@LINE+6]] belongs to the next iteration of the loop, so add a __syncthreads() after line [[@LINE+8]]
__global__ void tiled(int *data, int count)
{
    __shared__ int tile[64];
    int sum = 0;
    for (int i = 0; i < count; i++) {
        tile[threadIdx.x] = data[64 * i + threadIdx.x] + i;
        __syncthreads();
        sum += tile[63 - threadIdx.x];
    }
    data[threadIdx.x] = sum;
}

// CHECK-COMPILER: advice.cu:[[@LINE+7]]:{{.*}} warning: variable 'sum' is read before it is set
// CHECK-UNSET-DAG: advice.cu:[[@LINE+6]]:{{.*}} error: uninitialized: variable 'sum' is read before it is set
template <class T> __global__ void total(T *v, int n)
{
    T sum;
    int i = 0;
    for (; i < n; i++)
        sum += v[i];
    v[0] = sum;
}

// CHECK-UNSET-DAG: advice.cu:[[@LINE+6]]:{{.*}} error: uninitialized: variable 'sign' is read before it is set
__global__ void sometimes(int *v)
{
    int sign;
    if (v[1] > 0)
        sign = 1;
    v[2] = sign;
}

// CHECK-UNSET-DAG: advice.cu:[[@LINE+7]]:{{.*}} error: uninitialized: {{.*}}variable 'sums'
__global__ void tile_of_sums(float *v)
{
    float sums[4];
    for (int i = 0; i < 3; i++)
        sums[i] = 0;
    for (int i = 0; i < 4; i++)
        v[8 + i] = sums[i] + v[16 + i];
}

// CHECK-PAST: advice.cu:[[@LINE+5]]:{{.*}} error: out-of-bounds: {{.*}} past the end of local variable 'v'
__global__ void overrun(int *out, int n)
{
    int v[4];
    for (int i = 0; i <= 4; i++)
        v[i] = n + i;
    *out = v[0] + v[3];
}

// CHECK-SKIP: advice.cu:[[@LINE+6]]:{{.*}} warning: barrier-divergence: some threads of the block skip this barrier
// CHECK-SKIP: advice.cu:[[@LINE+7]]:{{.*}} note: the thread goes on to write here
__global__ void skips(int *out)
{
    if (threadIdx.x < 16) {
        out[threadIdx.x] = 1;
        __syncthreads();
    }
    out[64 + threadIdx.x] = 2;
}

// CHECK-COMMENT: ptxrun: 2 findings allowed
__global__ void any_winner(int *out)
{
    out[0] = threadIdx.x; // ptxcc: allow race
    // ptxcc: allow leak, race: any of them will do
    out[1] = threadIdx.x;
}

void run_cases(int *out)
{
    int *some = undefined<int>(100), copy[100];
    if (is_case("loop"))
        tiled<<<1, 64>>>(out, 3);
    if (is_case("unset")) {
        total<<<1, 1>>>((float *)out, 3);
        total<<<1, 1>>>(out + 64, 3);
        sometimes<<<1, 1>>>(out);
        tile_of_sums<<<1, 1>>>((float *)out);
    }
    if (is_case("past"))
        overrun<<<1, 1>>>(out, 1);
    if (is_case("skip"))
        skips<<<1, 64>>>(out);
    if (is_case("comment"))
        any_winner<<<1, 32>>>(out);
    // CHECK-SHORT: advice.cu:[[@LINE+3]]: warning: uninitialized: a copy to the host of 400 bytes takes 4 that nothing has written, from offset 396
    cudaMemset(some, 0, 99 * sizeof(int));
    if (is_case("short"))
        cudaMemcpy(copy, some, sizeof copy, cudaMemcpyDeviceToHost);
}
