// A launch that cannot end is reported, with where each group of threads waits.
// RUN: ptxcc -ptx -lineinfo %s -o kernels.ptx
// RUN: ptxrun kernels.ptx lock --grid 2 --block 64 's32[2]' | FileCheck %s --check-prefix=FINISHED
// RUN: not ptxrun --schedule=lockstep kernels.ptx lock --grid 1 --block 32 's32[2]' 2>&1 | FileCheck %s --check-prefix=LOCK
// RUN: not ptxrun kernels.ptx crossed --grid 1 --block 64 2>&1 | FileCheck %s --check-prefix=CROSSED
// RUN: not ptxrun kernels.ptx absent_lane --grid 1 --block 32 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not ptxrun kernels.ptx too_many_blocks --grid 100 --block 1024 's32[1]' 2>&1 | FileCheck %s --check-prefix=RESIDENT
// RUN: not ptxrun --jobs=2 kernels.ptx ring --grid 5 --block 64 2>&1 | FileCheck %s --check-prefix=RING
// RUN: for seed in 1 2 3 4; do not ptxrun --schedule=random --seed=$seed kernels.ptx ring --grid 5 --block 64 2>&1 | FileCheck %s --check-prefix=RING; done
// RUN: not ptxrun --jobs=2 kernels.ptx some_of_a_fused_block --grid 11 --block 32 's32[1]' 2>&1 | FileCheck %s --check-prefix=FUSED

// FINISHED: 0 128
__global__ void lock(int *state)
{
    // LOCK: deadlocks.cu:[[@LINE+2]]:{{.*}} error: deadlock: no thread of kernel
    // LOCK: note: 31 threads are spinning in this loop
    while (atomicCAS(&state[0], 0, 1) != 0) {
    }
    // LOCK: note: 1 thread is waiting here for the rest of the warp
    ((volatile int *)state)[1] += 1;
    __threadfence();
    atomicExch(&state[0], 0);
}

// CROSSED: error: deadlock
// CROSSED-DAG: 32 threads are waiting at barrier 1, from block (0,0,0), thread (0,0,0)
// CROSSED-DAG: 32 threads are waiting at barrier 2, from block (0,0,0), thread (32,0,0)
__global__ void crossed()
{
    if (threadIdx.x < 32)
        asm volatile("bar.sync 1, 64;");
    else
        asm volatile("bar.sync 2, 64;");
}

// ABSENT: error: deadlock
// ABSENT-DAG: 31 threads are waiting for other lanes of the warp
// ABSENT-DAG: 1 thread is waiting at barrier 0
__global__ void absent_lane()
{
    if (threadIdx.x > 0)
        __syncwarp();
    __syncthreads();
}

// The device holds only eight such blocks at once.
// RESIDENT: error: deadlock
// RESIDENT: 1 thread is spinning
__global__ void too_many_blocks(int *arrived)
{
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (*(volatile int *)arrived < (int)gridDim.x) {
        }
    }
    __syncthreads();
}

// The lowest blocks are listed, whichever workers have them, and whatever turn they were in.
// RING: deadlocks.cu:[[@LINE+12]]:{{.*}} error: deadlock
// RING: 64 threads are spinning in this loop, from block (0,0,0)
// RING: 64 threads are spinning in this loop, from block (1,0,0)
// RING: 5 blocks wait in all
__global__ void ring()
{
    __shared__ volatile int flag;
    flag = 0;
    long start = clock64();
    while (clock64() - start < 2000000) {
    }
    __syncthreads();
    while (flag == 0) {
    }
}

// Small blocks that run as one are still reported one by one.
// FUSED: 32 threads are spinning in this loop, from block (1,0,0), thread (0,0,0)
// FUSED: 32 threads are spinning in this loop, from block (3,0,0), thread (0,0,0)
// FUSED: 5 blocks wait in all
__global__ void some_of_a_fused_block(volatile int *flag)
{
    while (blockIdx.x % 2 == 1 && *flag == 0) {
    }
}
