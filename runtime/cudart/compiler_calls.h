/* The calls that compilers put into host code. nvcc, clang and ptxcc agree on most of them, and no
 * public header declares them. A module is named by the handle that registering it returned. */
#ifndef RUNTIME_CUDART_COMPILER_CALLS_H
#define RUNTIME_CUDART_COMPILER_CALLS_H

#include "runtime/include/cuda_runtime_api.h"

/* Made by a constructor in each object. */
void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFunction(void **module, const char *stub, char *name, const char *entry,
                            int thread_limit, uint3 *thread, uint3 *block, dim3 *block_size,
                            dim3 *grid_size, int *warp_size);
void __cudaRegisterVar(void **module, char *shadow, char *name, const char *variable, int is_extern,
                       size_t size, int is_constant, int is_global);
void __cudaRegisterManagedVar(void **module, void **slot, char *name, const char *variable,
                              int is_extern, size_t size, int is_constant, int is_global);
void __cudaRegisterFatBinaryEnd(void **module);
void __cudaUnregisterFatBinary(void **module);

/* In place of __cudaRegisterFatBinary for ptxcc's -rdc. All such modules of one executable or
 * shared library are linked together when one of them is first needed. */
void **__ptxccRegisterRelocatable(void *wrapper);

/* Stores the address of each managed variable in its slot. Returns 0 on failure. */
char __cudaInitModule(void **module);

/* <<<...>>> pushes, and the kernel's stub pops and launches. */
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size,
                                     cudaStream_t stream);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_size, void *stream);

/* After a push, ptxcc says where the launch is, in case it is refused. */
void __ptxccLocateLaunch(const char *file, int line);

/* nvcc's stubs launch with these. */
cudaError_t __cudaGetKernel(cudaKernel_t *kernel, const void *stub);
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_size, cudaStream_t stream);
__typeof__(__cudaLaunchKernel) __cudaLaunchKernel_ptsz;

/* clang uses these when it finds no toolkit. */
cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream);
cudaError_t cudaSetupArgument(const void *argument, size_t size, size_t offset);
cudaError_t cudaLaunch(const void *stub);

#endif
