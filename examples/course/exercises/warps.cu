// Make this finish under --schedule=lockstep too. Keep the lock, and add to `total` plainly.
extern "C" __global__ void count(volatile int *total, int *lock)
{
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    *total = *total + 1;
    __threadfence();
    atomicExch(lock, 0);
}
