// The __nv_atomic_ functions, the atomics on vectors, and dependent launches.
// RUN: check_program %s
// RUN: check_program %s -arch=sm_90
// RUN: ptxcc -arch=sm_90 %s -o program && ptxrun --check ./program
// RUN: check_with_nvcc %s -arch=compute_90
// RUN: ptxcc -arch=sm_90 -ptx %s -o - | FileCheck %s --check-prefix=PTX
#include "check.h"

#define RELAXED __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE

// PTX-LABEL: .entry spell
// PTX: ld.acquire.cta.b32
// PTX: fence.sc.sys
// PTX-NEXT: st.relaxed.sys.b32
// PTX: atom.min.release.cluster.s32
// PTX: fence.sc.gpu
// PTX-NEXT: atom.xor.acquire.gpu.b32
// PTX: atom.exch.acq_rel.gpu.b32
extern "C" __global__ void spell(int *p)
{
    int x = __nv_atomic_load_n(p, __NV_ATOMIC_CONSUME, __NV_THREAD_SCOPE_THREAD);
    __nv_atomic_store_n(p, x, __NV_ATOMIC_SEQ_CST);
    __nv_atomic_min(p, x, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_CLUSTER);
    __nv_atomic_xor(p, x, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_exchange_n(p, x, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
}

template <class Type> __device__ void arithmetic(void *memory)
{
    Type *p = (Type *)memory, start = 12, end;
    __nv_atomic_store(p, &start, RELAXED);
    CHECK(__nv_atomic_fetch_add(p, 3, RELAXED) == 12);
    __nv_atomic_sub(p, 5, RELAXED);
    __nv_atomic_load(p, &end, RELAXED);
    CHECK(end == 10);
}

template <class Type> __device__ void integers(void *memory, bool is_signed)
{
    Type *p = (Type *)memory, expected = 1;
    __nv_atomic_store_n(p, 12, RELAXED);
    CHECK(__nv_atomic_fetch_and(p, 10, RELAXED) == 12 && __nv_atomic_fetch_or(p, 3, RELAXED) == 8);
    CHECK(__nv_atomic_fetch_xor(p, 1, RELAXED) == 11 &&
          __nv_atomic_fetch_min(p, -1, RELAXED) == 10);
    CHECK(__nv_atomic_fetch_max(p, 20, RELAXED) == (is_signed ? -1 : 10));
    CHECK(!__nv_atomic_compare_exchange_n(p, &expected, 5, false, __NV_ATOMIC_RELEASE, RELAXED));
    CHECK(expected == 20 && __nv_atomic_exchange_n(p, 21, RELAXED) == 20);
    expected = 21;
    CHECK(__nv_atomic_compare_exchange_n(p, &expected, 5, true, __NV_ATOMIC_SEQ_CST, RELAXED));
    CHECK(__nv_atomic_load_n(p, RELAXED) == 5);
}

__device__ float4 cell;

__global__ void each_type()
{
    arithmetic<int>(&cell);
    arithmetic<unsigned long long>(&cell);
    arithmetic<float>(&cell);
    arithmetic<double>(&cell);
    integers<int>(&cell, true);
    integers<unsigned>(&cell, false);
    integers<long long>(&cell, true);
    integers<unsigned long>(&cell, false);

    __nv_atomic_store_n((short *)&cell, -2, RELAXED);
    CHECK(__nv_atomic_load_n((signed char *)&cell, RELAXED) == -2);
    float4 value = {1, 2, 3, 4}, old;
    __nv_atomic_store(&cell, &value, RELAXED);
    __nv_atomic_load(&cell, &old, RELAXED);
    CHECK(old.x == 1 && old.w == 4);
#if __CUDA_ARCH__ >= 900
    CHECK(atomicAdd(&cell, value).z == 3 && atomicAdd_block((float2 *)&cell, float2{1, 1}).y == 4);
    CHECK(!__nv_atomic_compare_exchange(&cell, &old, &value, false, __NV_ATOMIC_RELAXED, RELAXED));
    CHECK(old.x == 3 && old.y == 5 && old.z == 6 && old.w == 8);
#endif
}

__device__ int lock, total;

__global__ void count_under_lock()
{
    while (__nv_atomic_exchange_n(&lock, 1, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE)) {
    }
    total++;
    __nv_atomic_store_n(&lock, 0, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
#endif
}

__global__ void check_total(int expected)
{
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    CHECK(total == expected);
#endif
}

int main()
{
    each_type<<<1, 1>>>();
    count_under_lock<<<10, 7>>>();

    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t configuration = {1, 1, 0, 0, &early, 1};
    CHECK(cudaLaunchKernelEx(&configuration, check_total, 70) == cudaSuccess);
    return verdict();
}
