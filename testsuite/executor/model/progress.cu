// A thread that waits for another never keeps it from running.
// RUN: ptxcc -ptx %s -o kernels.ptx
// RUN: for schedule in independent random; do ptxrun --schedule=$schedule kernels.ptx relay --grid 1 --block 300 's32[1]' | grep ': 300$'; done
// RUN: for schedule in independent lockstep random; do ptxrun --schedule=$schedule kernels.ptx backwards --grid 40 --block 64 's32[1]' | grep ': 40$'; done
// RUN: ptxrun --jobs=1 kernels.ptx backwards --grid 40 --block 64 's32[1]' | grep ': 40$'
// RUN: for schedule in independent lockstep random; do ptxrun --schedule=$schedule kernels.ptx pipeline --grid 1 --block 64 's32[1]' | grep ': 4950$'; done
// RUN: ptxrun kernels.ptx early_exit --grid 1 --block 600 's32[1]' | grep ': 200$'

// The last thread goes first, and each passes the turn down, across lanes, warps and gangs.
__global__ void relay(int *turn)
{
    while (atomicAdd(turn, 0) != (int)(blockDim.x - 1 - threadIdx.x)) {
    }
    atomicAdd(turn, 1);
}

// Each block waits for one that starts after it.
__global__ void backwards(volatile int *turn)
{
    if (threadIdx.x == 0) {
        while (*turn != (int)(gridDim.x - 1 - blockIdx.x)) {
        }
        *turn += 1;
    }
    __syncthreads();
}

// One warp produces and the other consumes, through named barriers.
__global__ void pipeline(int *sum)
{
    __shared__ volatile int item;
    for (int i = 0; i < 100; i++) {
        if (threadIdx.x < 32) {
            item = i;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            if (threadIdx.x == 32)
                *sum += item;
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}

// Threads that have exited are not waited for.
__global__ void early_exit(int *count)
{
    if (threadIdx.x % 3 != 0)
        return;
    *count = __syncthreads_count(1);
}
