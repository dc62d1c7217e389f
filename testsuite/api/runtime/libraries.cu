// PTX that the program loads for itself, and that shares memory with its own kernels.
// RUN: ptxcc -run %s
#include "expect.h"

const char adder[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                     ".visible .global .u32 amount = 3;\n"
                     ".visible .global .attribute(.managed) .u32 shared_with_host = 5;\n"
                     ".visible .entry add(.param .u64 pointer) {\n"
                     "    .reg .u64 %p; .reg .u32 %a;\n"
                     "    ld.param.u64 %p, [pointer]; ld.global.u32 %a, [amount];\n"
                     "    red.add.u32 [%p], %a;\n"
                     "}\n";

static void use_and_unload(cudaLibrary_t library)
{
    int *number = device_zeros(1), *amount = NULL;
    void *arguments[] = {&number};
    cudaKernel_t add = NULL;
    size_t size = 0;
    OK(cudaLibraryGetKernel(&add, library, "add"));
    OK(cudaLibraryGetGlobal(&amount, &size, library, "amount"));
    append_digit<<<1, 1>>>(amount, 1);
    OK(cudaLaunchKernel((const void *)add, 1, 2, arguments, 0, 0));
    CHECK(fetch(number) == 62 && size == 4);
    cudaLaunchConfig_t one_thread = {};
    one_thread.gridDim = one_thread.blockDim = 1;
    OK(cudaLaunchKernelEx(&one_thread, add, number));
    CHECK(fetch(number) == 93);

    cudaKernel_t all[2] = {};
    unsigned count = 0;
    OK(cudaLibraryGetKernelCount(&count, library));
    OK(cudaLibraryEnumerateKernels(all, 2, library));
    CHECK(count == 1 && all[0] == add && !all[1]);
    FAILS(InvalidValue, cudaLibraryGetKernelCount(NULL, library));
    FAILS(InvalidValue, cudaLibraryEnumerateKernels(NULL, 1, library));

    cudaFuncAttributes attributes;
    const cudaFuncAttribute limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
    OK(cudaKernelSetAttributeForDevice(add, limit, 1000, 0));
    OK(cudaFuncGetAttributes(&attributes, (const void *)add));
    CHECK(attributes.maxDynamicSharedSizeBytes == 1000);
    FAILS(InvalidDevice, cudaKernelSetAttributeForDevice(add, limit, 1000, 99));

    OK(cudaLibraryGetManaged(&amount, &size, library, "shared_with_host"));
    CHECK(*amount == 5 && size == 4);
    FAILS(SymbolNotFound, cudaLibraryGetManaged(&amount, &size, library, "amount"));
    FAILS(SymbolNotFound, cudaLibraryGetKernel(&add, library, "amount"));
    FAILS(SymbolNotFound, cudaLibraryGetGlobal(NULL, &size, library, "add"));
    OK(cudaLibraryUnload(library));
    FAILS(InvalidResourceHandle, cudaLibraryUnload(NULL));
}

int main()
{
    cudaLibrary_t library = NULL;
    OK(cudaLibraryLoadData(&library, adder, NULL, NULL, 0, NULL, NULL, 0));
    use_and_unload(library);
    FAILS(InvalidPtx,
          cudaLibraryLoadData(&library, ".version 7.0 ?", NULL, NULL, 0, NULL, NULL, 0));

    FILE *file = fopen("adder.ptx", "w");
    fputs(adder, file);
    fclose(file);
    OK(cudaLibraryLoadFromFile(&library, "adder.ptx", NULL, NULL, 0, NULL, NULL, 0));
    use_and_unload(library);
    FAILS(FileNotFound, cudaLibraryLoadFromFile(&library, "absent", NULL, NULL, 0, NULL, NULL, 0));
    return verdict();
}
