// The random schedule repeats from its seed, and other seeds give other orders.
// RUN: ptxcc -ptx %s -o kernels.ptx
// RUN: order() { ptxrun "$@" kernels.ptx take_tickets --grid 4 --block 128 's32[17]'; }
// RUN: test "$(order --schedule=random --seed=1)" = "$(order --schedule=random --seed=1)"
// RUN: test "$(order --schedule=random --seed=1)" != "$(order --schedule=random --seed=2)"
// RUN: test "$(order --jobs=1)" = "$(order --jobs=1)"
// RUN: order --jobs=1 --schedule=lockstep | grep ': 16 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15$'
// RUN: for schedule in independent lockstep; do ptxrun --schedule=$schedule kernels.ptx meet_again --grid 1 --block 32 'u32[1]' | grep ': 4294967295$'; done

__global__ void take_tickets(int *tickets)
{
    if (threadIdx.x % 32 == 0)
        tickets[1 + blockIdx.x * 4 + threadIdx.x / 32] = atomicAdd(tickets, 1);
}

// Lanes that skip part of an iteration, or leave a loop early, wait for the others.
__global__ void meet_again(volatile unsigned *mask)
{
    unsigned together = ~0U;
    for (int iteration = 0; iteration < 5; iteration++) {
        together &= __activemask();
        if ((threadIdx.x + iteration) % 3 == 0)
            continue;
        for (unsigned i = 0; i < threadIdx.x; i++)
            *mask = i;
    }
    *mask = together & __activemask();
}
