// Threads that wait at an mbarrier yield, and the checkers know what it orders.
// RUN: ptxcc -arch=sm_80 -ptx -lineinfo %s -o kernels.ptx
// RUN: for how in --schedule={independent,lockstep,random} --check '--check --schedule=random'; do ptxrun $how kernels.ptx pipeline --grid 3 --block 96 's32[3]' 1 | FileCheck %s --check-prefix=SUMS; done
// RUN: not ptxrun --check kernels.ptx pipeline --grid 1 --block 96 's32[3]' 0 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: not ptxrun kernels.ptx one_too_few --grid 1 --block 64 2>&1 | FileCheck %s --check-prefix=STUCK

struct Barrier {
    unsigned long long object;

    __device__ void initialize(int count)
    {
        asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(&object), "r"(count) : "memory");
    }

    __device__ void arrive()
    {
        asm volatile("mbarrier.arrive.b64 _, [%0];" ::"l"(&object) : "memory");
    }

    __device__ void wait(int phase)
    {
        for (int is_over = 0; !is_over;)
            asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.b64 p, [%1], %2;"
                         "selp.b32 %0, 1, 0, p; }"
                         : "=r"(is_over)
                         : "l"(&object), "r"(phase % 2)
                         : "memory");
    }
};

// The last warp fills a buffer forty times, and the two before it add up what they find there.
// SUMS: 815600 815600 815600
// RACE: error: race: {{.*}} 'buffer'
__global__ void pipeline(int *sums, int waits_until_read)
{
    __shared__ Barrier filled, read;
    __shared__ int buffer[32];
    int lane = threadIdx.x % 32, sum = 0;
    if (threadIdx.x == 0) {
        filled.initialize(32);
        read.initialize(64);
    }
    __syncthreads();

    for (int round = 0; round < (waits_until_read ? 40 : 1); round++) {
        if (threadIdx.x >= 64) {
            buffer[lane] = 16 * round + lane % 15;
            filled.arrive();
            if (waits_until_read)
                read.wait(round);
            else
                buffer[lane] = 0;
        } else {
            filled.wait(round);
            sum += buffer[31 - lane];
            read.arrive();
        }
    }
    atomicAdd(&sums[blockIdx.x], sum);
}

// STUCK: error: deadlock
// STUCK: 64 threads are spinning in this loop
__global__ void one_too_few()
{
    __shared__ Barrier barrier;
    if (threadIdx.x == 0)
        barrier.initialize(65);
    __syncthreads();
    barrier.arrive();
    barrier.wait(0);
}
