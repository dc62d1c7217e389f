extern "C" __global__ void count(volatile int *total, int *lock)
{
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    *total = *total + 1;
    __threadfence();
    atomicExch(lock, 0);
}
