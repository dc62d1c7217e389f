// A __managed__ variable is one object in all contexts, and a __device__ variable one in each.
// RUN: ptxcc %s -lcuda -o program && ./program && ptxrun --check ./program
// RUN: ptxcc -rdc=true -cudart shared %s -lcuda -o program && ./program
#include <assert.h>
#include <cuda.h>

__device__ int own = 100;
__managed__ int shared = 40, seen;

__global__ void bump()
{
    shared++;
    seen = ++own;
}

static void bump_and_expect(int shared_value, int own_value)
{
    bump<<<1, 1>>>();
    assert(cudaDeviceSynchronize() == cudaSuccess);
    assert(shared == shared_value && seen == own_value);
}

static void test_library()
{
    static const char ptx[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                              ".global .attribute(.managed) .u32 m = 5; .global .u32 g;";
    CUlibrary library;
    assert(!cuLibraryLoadData(&library, ptx, NULL, NULL, 0, NULL, NULL, 0));
    CUmodule first, again, second;
    CUcontext context;
    assert(!cuLibraryGetModule(&first, library) && !cuLibraryGetModule(&again, library));
    assert(!cuCtxCreate(&context, 0, 0) && !cuLibraryGetModule(&second, library));
    assert(first == again && first != second && cuModuleUnload(second) == CUDA_ERROR_NOT_PERMITTED);

    CUdeviceptr managed, other;
    size_t size;
    assert(!cuLibraryGetManaged(&managed, &size, library, "m") && size == 4 &&
           *(int *)managed == 5);
    assert(!cuModuleGetGlobal(&other, NULL, second, "m") && other == managed);
    assert(cuLibraryGetManaged(&other, NULL, library, "g") == CUDA_ERROR_NOT_FOUND);
    assert(!cuCtxDestroy(context) && !cuLibraryUnload(library));
    assert(cuModuleGetGlobal(&other, NULL, first, "m") == CUDA_ERROR_INVALID_HANDLE);
    assert(cuLibraryUnload(library) == CUDA_ERROR_INVALID_HANDLE);
}

int main()
{
    int *volatile address = &shared;
    bump_and_expect(41, 101);
    CUcontext second;
    assert(!cuCtxCreate(&second, 0, 0));
    bump_and_expect(42, 101);
    assert(!cuCtxPopCurrent(&second));
    bump_and_expect(43, 102);

    // It outlives the first context, while another has it.
    assert(cudaDeviceReset() == cudaSuccess);
    assert(!cuCtxPushCurrent(second));
    bump_and_expect(44, 102);
    assert(!cuCtxDestroy(second));
    bump_and_expect(45, 101);
    assert(address == &shared);

    test_library();
}
