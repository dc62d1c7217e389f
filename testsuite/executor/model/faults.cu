// A fault names its line, block and thread, even once the kernel runs as machine code.
// RUN: ptxcc -ptx -lineinfo %s -o kernels.ptx
// RUN: not ptxrun --jobs=1 kernels.ptx runs_off --grid 100000 --block 256 's32[4]' 2>&1 | FileCheck %s --check-prefix=RUNS-OFF
// RUN: not ptxrun kernels.ptx one_null --grid 1 --block 128 's32[128]' 2>&1 | FileCheck %s --check-prefix=NULL
// RUN: not ptxrun kernels.ptx misaligned --grid 1 --block 1 's32[8]' 2>&1 | FileCheck %s --check-prefix=MISALIGNED
// RUN: not ptxrun kernels.ptx past_shared --grid 1 --block 32 's32[32]' 1000 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: not ptxrun kernels.ptx past_column --grid 1 --block 32 's32[32]' 20 2>&1 | FileCheck %s --check-prefix=COLUMN
// RUN: not ptxrun kernels.ptx too_deep --grid 1 --block 1 's32[1]' 100000 2>&1 | FileCheck %s --check-prefix=STACK
// RUN: not ptxrun kernels.ptx wild_call --grid 1 --block 1 12345 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: not ptxrun kernels.ptx traps --grid 3 --block 40 2>&1 | FileCheck %s --check-prefix=TRAP

// As on a GPU, the rest of the allocation's 2 MiB can be reached.
__global__ void runs_off(int *data)
{
    // RUNS-OFF: faults.cu:[[@LINE+2]]:{{.*}} error: illegal address: 4-byte load
    // RUNS-OFF: block (2048,0,0), thread (0,0,0)
    data[blockIdx.x * blockDim.x + threadIdx.x] += 1;
}

__global__ void one_null(int *data)
{
    int *mine = threadIdx.x == 77 ? nullptr : data + threadIdx.x;
    // NULL: faults.cu:[[@LINE+2]]:{{.*}} 4-byte store at 0x0, which is a null pointer
    // NULL: thread (77,0,0)
    *(volatile int *)mine = 1;
}

__global__ void misaligned(int *data)
{
    // MISALIGNED: faults.cu:[[@LINE+1]]:{{.*}} misaligned address: 8-byte store
    *(volatile long *)(data + 1) = 1;
}

__global__ void past_shared(int *data, int stride)
{
    __shared__ volatile int tile[32];
    // SHARED: faults.cu:[[@LINE+2]]:{{.*}} outside the block's shared memory
    // SHARED: thread (1,0,0)
    data[threadIdx.x] = tile[threadIdx.x * stride];
}

__global__ void past_column(int *data, int rows)
{
    __shared__ volatile int tile[8][33];
    // COLUMN: faults.cu:[[@LINE+3]]:{{.*}} outside the block's shared memory
    // COLUMN: thread (16,0,0)
    if (threadIdx.x < rows)
        data[threadIdx.x] = tile[threadIdx.x][0];
}

__device__ int descend(int *data, int depth)
{
    return depth == 0 ? 0 : descend(data, depth - 1) ^ atomicAdd(data, depth);
}

// STACK: error: stack overflow: the limit is 1024 bytes
__global__ void too_deep(int *data, int depth)
{
    *data = descend(data, depth);
}

__global__ void wild_call(void (*function)())
{
    // CALL: faults.cu:[[@LINE+1]]:{{.*}} jump or call to an invalid target
    function();
}

// TRAP: error: the kernel trapped
// TRAP: block (2,0,0), thread (33,0,0)
__global__ void traps()
{
    if (blockIdx.x == 2 && threadIdx.x == 33)
        __trap();
}
