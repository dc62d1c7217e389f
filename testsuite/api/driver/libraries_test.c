/* Libraries and their kernels, which belong to no context. */
#include "testsuite/api/driver/fixture.h"

#define SHARED_SIZE CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES

static CUkernel load_add(CUlibrary *library)
{
    CUkernel kernel;
    OK(cuInit(0));
    OK(cuLibraryLoadData(library, ADD_PTX, NULL, NULL, 0, NULL, NULL, 0));
    OK(cuLibraryGetKernel(&kernel, *library, "add"));
    return kernel;
}

Test(libraries, describe_kernels_without_a_context)
{
    CUlibrary library, owner;
    CUkernel add = load_add(&library), listed[2] = {0};
    unsigned count;
    const char *name;
    size_t offset, size;
    OK(cuLibraryGetKernelCount(&count, library));
    OK(cuLibraryEnumerateKernels(listed, 2, library));
    OK(cuKernelGetName(&name, add));
    OK(cuKernelGetLibrary(&owner, add));
    OK(cuKernelGetParamInfo(add, 1, &offset, &size));
    cr_assert(count == 1 && listed[0] == add && !listed[1] && owner == library);
    cr_assert(offset == 8 && size == 4);
    cr_assert_str_eq(name, "add");

    FAILS(NOT_FOUND, cuLibraryGetKernel(listed, library, "start"));
    FAILS(INVALID_CONTEXT, cuKernelGetFunction(&(CUfunction){0}, add));
    FAILS(FILE_NOT_FOUND, cuLibraryLoadFromFile(&owner, "/absent", NULL, NULL, 0, NULL, NULL, 0));
    OK(cuLibraryUnload(library));
    FAILS(INVALID_HANDLE, cuKernelGetName(&name, add));
}

Test(libraries, launch_a_kernel_in_each_context)
{
    CUlibrary library;
    CUkernel add = load_add(&library);
    for (int i = 0; i < 2; i++) {
        CUdeviceptr start;
        int blocks;
        new_context();
        OK(cuLibraryGetGlobal(&start, NULL, library, "start"));
        OK(launch_add((CUfunction)add, start, 2));
        cr_assert_eq(number_at(start), 25);
        OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (CUfunction)add, 512, 0));
        cr_assert_eq(blocks, 3);
    }
}

Test(libraries, functions_inherit_what_they_have_not_set)
{
    CUlibrary library;
    CUkernel add = load_add(&library);
    CUfunction first, second;
    int size;
    new_context();
    OK(cuKernelGetFunction(&first, add));
    OK(cuKernelSetAttribute(SHARED_SIZE, 60000, add, 0));
    OK(cuFuncGetAttribute(&size, SHARED_SIZE, first));
    cr_assert_eq(size, 60000);

    OK(cuFuncSetAttribute(first, SHARED_SIZE, 100));
    OK(cuKernelSetAttribute(SHARED_SIZE, 70000, add, 0));
    OK(cuFuncGetAttribute(&size, SHARED_SIZE, first));
    cr_assert_eq(size, 100);

    new_context();
    OK(cuKernelGetFunction(&second, add));
    OK(cuFuncGetAttribute(&size, SHARED_SIZE, second));
    cr_assert_eq(size, 70000);
    FAILS(INVALID_VALUE, cuKernelSetAttribute(SHARED_SIZE, 1 << 20, add, 0));
    FAILS(INVALID_DEVICE, cuKernelGetAttribute(&size, SHARED_SIZE, add, 9));
}

Test(libraries, modules_list_their_functions)
{
    new_context();
    CUfunction add = load_kernel(ADD_PTX, "add"), listed;
    CUfunctionLoadingState state;
    CUmodule module;
    unsigned count;
    OK(cuFuncGetModule(&module, add));
    OK(cuModuleGetFunctionCount(&count, module));
    OK(cuModuleEnumerateFunctions(&listed, 1, module));
    OK(cuFuncIsLoaded(&state, add));
    cr_assert(count == 1 && listed == add && state == CU_FUNCTION_LOADING_STATE_LOADED);
}

Test(libraries, green_contexts_are_refused, .init = cr_redirect_stderr)
{
    CUcontext context = new_context(), found;
    CUgreenCtx green = (CUgreenCtx)&found;
    __typeof__(cuStreamGetCtx_v2) *ask;
    OK(cuGetProcAddress("cuStreamGetCtx", (void **)&ask, 12050, 0, NULL));
    OK(ask(NULL, &found, &green));
    cr_assert(found == context && !green);
    FAILS(NOT_SUPPORTED, cuGreenCtxCreate(&green, NULL, 0, CU_GREEN_CTX_DEFAULT_STREAM));
}

Test(libraries, a_stream_implies_its_context)
{
    CUcontext context = new_context();
    CUfunction add = load_kernel(ADD_PTX, "add");
    CUstream stream;
    CUevent event;
    CUdeviceptr number;
    uint32_t amount = 2, result = 0;
    OK(cuStreamCreate(&stream, 0));
    OK(cuEventCreate(&event, 0));
    OK(cuCtxPopCurrent(&context));

    OK(cuMemAllocAsync(&number, sizeof result, stream));
    OK(cuMemsetD32Async(number, 5, 1, stream));
    OK(cuLaunchKernel(add, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&number, &amount}, NULL));
    OK(cuMemcpyDtoHAsync(&result, number, sizeof result, stream));
    OK(cuEventRecord(event, stream));
    OK(cuEventSynchronize(event));
    OK(cuCtxGetCurrent(&context));
    cr_assert(result == 7 && !context);
    FAILS(INVALID_CONTEXT, cuStreamSynchronize(NULL));
}
