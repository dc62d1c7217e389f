// PTX that launches runs under ptxrun, and through the Driver API's linker, as a JIT would use it.
// RUN: ptxcc -rdc=true -ptx %s -o kernels.ptx
// RUN: ptxrun kernels.ptx parent --grid 1 --block 1 's32[3]' | grep '1 2 3'
// RUN: ptxcc -x c++ %s -lcuda -o program
// RUN: ./program "$BUILD/lib/ptxcc/lib/libcudadevrt.a"
#ifdef __CUDACC__
__global__ void child(int *out)
{
    out[threadIdx.x] = threadIdx.x + 1;
}
extern "C" __global__ void parent(int *out)
{
    child<<<1, 3>>>(out);
}
#else
#include <cuda.h>

int main(int, char **arguments)
{
    CUcontext context;
    CUlinkState link;
    CUmodule module;
    CUfunction parent;
    CUdeviceptr out;
    void *image, *parameters[] = {&out};
    size_t size;
    int got[3];
    return cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) ||
           cuLinkCreate(0, NULL, NULL, &link) ||
           cuLinkAddFile(link, CU_JIT_INPUT_LIBRARY, arguments[1], 0, NULL, NULL) ||
           cuLinkAddFile(link, CU_JIT_INPUT_PTX, "kernels.ptx", 0, NULL, NULL) ||
           cuLinkComplete(link, &image, &size) || cuModuleLoadData(&module, image) ||
           cuModuleGetFunction(&parent, module, "parent") || cuMemAlloc(&out, sizeof got) ||
           cuLaunchKernel(parent, 1, 1, 1, 1, 1, 1, 0, NULL, parameters, NULL) ||
           cuMemcpyDtoH(got, out, sizeof got) || got[0] != 1 || got[2] != 3;
}
#endif
