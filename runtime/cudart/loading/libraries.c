/* Device code that a program loads for itself. A library is a module of the current context, and
 * its kernels are that module's functions. */
#include "runtime/cudart/cudart.h"
#include "support/source.h"

/* The hints only say what the runtime may leave undone. */
cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *options, void **values, unsigned count,
                                enum cudaLibraryOption *hints, void **hint_values,
                                unsigned hint_count)
{
    return runtime_report(expect(!hint_count || (hints && hint_values)))
               ?: FORWARD(cuModuleLoadDataEx, (CUmodule *)library, image, count,
                          (CUjit_option *)options, values);
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *options, void **values, unsigned count,
                                    enum cudaLibraryOption *hints, void **hint_values,
                                    unsigned hint_count)
{
    struct arena arena = {0};
    const char *image = path ? source_read(&arena, path, NULL) : NULL;
    cudaError_t error = runtime_report(expect(path) ?: expect_else(image, cudaErrorFileNotFound));
    if (!error)
        error = cudaLibraryLoadData(library, image, options, values, count, hints, hint_values,
                                    hint_count);
    arena_release(&arena);
    return error;
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library)
{
    return FORWARD(cuModuleUnload, (CUmodule)library);
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name)
{
    cudaError_t error = FORWARD(cuModuleGetFunction, (CUfunction *)kernel, (CUmodule)library, name);
    if (!error)
        registry_adopt((CUfunction)*kernel);
    return error;
}

cudaError_t cudaLibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library,
                                 const char *name)
{
    return FORWARD(cuModuleGetGlobal, (CUdeviceptr *)address, size, (CUmodule)library, name);
}

cudaError_t cudaLibraryGetManaged(void **address, size_t *size, cudaLibrary_t library,
                                  const char *name)
{
    CUdeviceptr found = 0;
    unsigned is_managed = 0;
    cudaError_t error = expect(address || size) ?: runtime_enter();
    error = error ?: DRIVER(cuModuleGetGlobal, &found, NULL, (CUmodule)library, name);
    error =
        error ?: DRIVER(cuPointerGetAttribute, &is_managed, CU_POINTER_ATTRIBUTE_IS_MANAGED, found);
    return runtime_report(error ?: expect_else(is_managed, cudaErrorSymbolNotFound))
               ?: cudaLibraryGetGlobal(address, size, library, name);
}

cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library)
{
    return FORWARD(cuModuleGetFunctionCount, count, (CUmodule)library);
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library)
{
    unsigned total = 0;
    cudaError_t error = cudaLibraryGetKernelCount(&total, library);
    count = count < total ? count : total;
    error =
        error
            ?: FORWARD(cuModuleEnumerateFunctions, (CUfunction *)kernels, count, (CUmodule)library);
    for (unsigned i = 0; !error && i < count; i++)
        registry_adopt((CUfunction)kernels[i]);
    return error;
}

/* A kernel is on one device only: that of the context which loaded it. */
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute which,
                                            int value, int device)
{
    return runtime_report(runtime_check_device(device)
                              ?: expect_else(device == runtime_device(), cudaErrorNotSupported))
               ?: cudaFuncSetAttribute(kernel, which, value);
}
