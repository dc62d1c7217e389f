// expect: use-after-free
// Memory of each kind that is used, or freed again, after it was freed.
// RUN: %S/../expect-faults %s
#include "../cases.h"

__global__ void reallocated(int *old)
{
    old[threadIdx.x] = 1; // <-- reallocated
}

__global__ void managed(int *counter)
{
    atomicAdd(counter, 1); // <-- managed
}

__global__ void through_table(int **table, int *out)
{
    const int *row = table[0];
    out[threadIdx.x] = row[threadIdx.x]; // <-- through_table
}

__global__ void heap(int *out)
{
    volatile int *number = (int *)malloc(sizeof(int));
    *number = 1;
    free((void *)number);
    out[threadIdx.x] = *number; // <-- heap
}

__global__ void heap_twice(int times)
{
    volatile int *number = (int *)malloc(sizeof(int));
    *number = 1;
    for (int i = 0; i < times; i++)
        free((void *)number); // <-- heap_twice
}

void run_cases(int *out)
{
    int *freed = zeroed<int>(32), *shared_with_host, on_host[32];
    cudaMallocManaged(&shared_with_host, sizeof(int));
    int **table = undefined<int *>(1);
    cudaMemcpy(table, &freed, sizeof freed, cudaMemcpyHostToDevice);
    cudaFree(freed);
    cudaFree(shared_with_host);
    zeroed<int>(32);

    if (is_case("reallocated"))
        reallocated<<<1, 32>>>(freed);
    if (is_case("managed"))
        managed<<<1, 1>>>(shared_with_host);
    if (is_case("through_table"))
        through_table<<<1, 32>>>(table, out);
    if (is_case("heap"))
        heap<<<1, 4>>>(out);
    if (is_case("heap_twice"))
        heap_twice<<<1, 1>>>(2);
    if (is_case("copy"))
        cudaMemcpy(on_host, freed, sizeof on_host, cudaMemcpyDeviceToHost); // <-- copy
    if (is_case("twice"))
        cudaFree(freed); // <-- twice
}
