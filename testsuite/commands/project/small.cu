// Prints the architecture that its device code was compiled for.
#include <stdio.h>

__global__ void report()
{
#ifdef __CUDA_ARCH__
    printf("%d\n", __CUDA_ARCH__);
#endif
}

int main(int argc, char **argv)
{
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
    for (int i = 1; i < argc; i++)
        puts(argv[i]);
    return argc - 1;
}
