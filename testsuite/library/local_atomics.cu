// Atomics on a thread's own variables, as libcu++ makes them. Those that GPUs get right work.
// RUN: check_program %s -arch=sm_90
// RUN: ptxcc -arch=sm_90 %s -o program && ptxrun --check ./program
// RUN: not ./program together 2>&1 | grep 'several threads of a warp make this atomic on local memory'
#include "check.h"

#define RELAXED __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE

__global__ void swap()
{
    unsigned long long numbers[2] = {threadIdx.x, 1ULL << 40};
    unsigned short small = 7, expected = 7;
    ulonglong2 wide = {threadIdx.x, 2};
    CHECK(__nv_atomic_exchange_n(&numbers[threadIdx.x % 2], 5, RELAXED) ==
          (threadIdx.x % 2 ? 1ULL << 40 : threadIdx.x));
    CHECK(
        __nv_atomic_compare_exchange_n(&small, &expected, 9, false, __NV_ATOMIC_RELAXED, RELAXED));
    CHECK(atomicCAS(&wide, ulonglong2{threadIdx.x, 2}, ulonglong2{3, 4}).x == threadIdx.x);
    CHECK(numbers[threadIdx.x % 2] == 5 && small == 9 && wide.x == 3 && wide.y == 4);
}

__global__ void add()
{
    int number = 4;
    CHECK(__nv_atomic_fetch_add(&number, 3, RELAXED) == 4 && number == 7);
}

int main(int count, char **)
{
    swap<<<2, 40>>>();
    add<<<2, count>>>();
    return verdict();
}
