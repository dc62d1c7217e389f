// usage: launch FILE.ptx KERNEL...
//
// Runs kernels from generate.c, whoever compiled them, and prints a hash of each one's output.
#include <cuda.h>

#include <stdio.h>
#include <stdlib.h>

enum { BLOCKS = 2, THREADS = 64, INPUTS = 8192, OUTPUTS = BLOCKS * THREADS * 16 };

static void check(CUresult result, const char *what)
{
    if (result != CUDA_SUCCESS) {
        fprintf(stderr, "%s: CUDA error %d\n", what, result);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    static unsigned input[INPUTS], output[OUTPUTS];
    unsigned state = 1;
    for (unsigned &word : input) {
        state = state * 1664525 + 1013904223;
        word = state >> (state >> 8 & 16) ^ state >> 27;
    }

    CUcontext context;
    CUmodule module;
    CUdeviceptr in, out;
    check(cuInit(0), "start");
    check(cuDevicePrimaryCtxRetain(&context, 0), "context");
    check(cuCtxSetCurrent(context), "context");
    check(cuModuleLoad(&module, argv[1]), argv[1]);
    check(cuMemAlloc(&in, sizeof input), "input");
    check(cuMemAlloc(&out, sizeof output), "output");
    check(cuMemcpyHtoD(in, input, sizeof input), "input");

    for (int i = 2; i < argc; i++) {
        CUfunction kernel;
        int n = 11;
        void *arguments[] = {&in, &out, &n, input};
        check(cuModuleGetFunction(&kernel, module, argv[i]), argv[i]);
        check(cuMemcpyHtoD(out, input, sizeof output), argv[i]);
        check(cuLaunchKernel(kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, nullptr, arguments, nullptr),
              argv[i]);
        check(cuMemcpyDtoH(output, out, sizeof output), argv[i]);
        unsigned long long hash = 0;
        for (unsigned word : output)
            hash = (hash ^ hash >> 29 ^ word) * 0x100000001b3;
        printf("%s %016llx\n", argv[i], hash);
    }
}
