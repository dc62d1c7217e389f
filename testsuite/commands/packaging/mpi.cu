// Two ranks each run a kernel, and add up their results.
//
// REQUIRES: mpicxx ompi_info
// RUN: ptxcc -ccbin mpicxx %s -o program
// RUN: export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
// RUN: mpirun --host localhost:2 --oversubscribe ./program | grep -x PASS
#include <mpi.h>
#include <stdio.h>

__global__ void count(int *total, int rank)
{
    atomicAdd(total, rank + 1);
}

int main(int argc, char **argv)
{
    int rank, mine = 0, all = 0, *total;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    cudaMalloc(&total, sizeof *total);
    cudaMemset(total, 0, sizeof *total);
    count<<<2, 50>>>(total, rank);
    cudaMemcpy(&mine, total, sizeof mine, cudaMemcpyDeviceToHost);
    MPI_Reduce(&mine, &all, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        puts(all == 300 ? "PASS" : "FAIL");
    MPI_Finalize();
}
