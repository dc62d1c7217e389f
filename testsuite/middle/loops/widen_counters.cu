// Narrow counters are widened, and then unrolled, unless they may wrap.
// RUN: ptxcc --emit=ir %s -o - | FileCheck %s
// RUN: check_program %s
#include <cstdio>

// CHECK-LABEL: @up_to_an_int
// CHECK-NOT: phi i16
// CHECK: unrolled
extern "C" __global__ void up_to_an_int(const int *p, int *sum, int n)
{
    int total = 0;
    for (short i = 0; i < n; i++)
        total += p[i];
    *sum = total;
}

// CHECK-LABEL: @down_from_a_byte
// CHECK-NOT: phi i8
extern "C" __global__ void down_from_a_byte(const int *p, int *sum, unsigned char n)
{
    int total = 0;
    for (unsigned char i = n; i > 0; i--)
        total += p[i];
    *sum = total;
}

// CHECK-LABEL: @leaves_after_wrapping
// CHECK: phi i8
extern "C" __global__ void leaves_after_wrapping(const int *p, int *sum, int n)
{
    int total = 0;
    for (unsigned char i = 250; i < n; i++) {
        if (p[i] == 2)
            break;
        total += p[i];
    }
    *sum = total;
}

// CHECK-LABEL: @steps_over_the_end
// CHECK: phi i8
extern "C" __global__ void steps_over_the_end(const int *p, int *sum, int n)
{
    int total = 0;
    for (unsigned char i = 2; i < n; i += 3)
        total += p[i];
    *sum = total;
}

// CHECK-LABEL: @starts_at_the_end
// CHECK: phi i8
extern "C" __global__ void starts_at_the_end(const int *p, int *sum, unsigned char i, int n)
{
    int total = 0;
    do
        total += p[i];
    while (++i < n);
    *sum = total;
}

int main()
{
    int *p, *sums;
    cudaMallocManaged(&p, 256 * sizeof *p);
    cudaMallocManaged(&sums, 5 * sizeof *sums);
    for (int i = 0; i < 256; i++)
        p[i] = i;
    up_to_an_int<<<1, 1>>>(p, sums, 11);
    down_from_a_byte<<<1, 1>>>(p, sums + 1, 255);
    leaves_after_wrapping<<<1, 1>>>(p, sums + 2, 1000);
    steps_over_the_end<<<1, 1>>>(p, sums + 3, 255);
    starts_at_the_end<<<1, 1>>>(p, sums + 4, 255, 3);
    bool is_right = cudaDeviceSynchronize() == cudaSuccess && sums[0] == 55 && sums[1] == 32640 &&
                    sums[2] == 1516 && sums[3] == 32385 && sums[4] == 258;
    puts(is_right ? "PASS" : "FAIL");
}
