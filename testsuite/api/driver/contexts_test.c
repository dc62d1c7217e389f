/* Start-up, contexts, and what each context owns. What the Runtime API only passes on to the
 * driver is tested through it, in ../runtime. */
#include "testsuite/api/driver/fixture.h"

#include <signal.h>
#include <stdio.h>

Test(start, needs_cuInit)
{
    int count = 0, version = 0;
    CUdeviceptr address;
    OK(cuDriverGetVersion(&version));
    FAILS(NOT_INITIALIZED, cuDeviceGetCount(&count));
    FAILS(INVALID_VALUE, cuInit(1));
    OK(cuInit(0));
    OK(cuDeviceGetCount(&count));
    cr_assert(count == 1 && version == CUDA_VERSION);
    FAILS(INVALID_CONTEXT, cuMemAlloc(&address, 4));
}

Test(start, refuses_a_bad_setting, .init = cr_redirect_stderr)
{
    setenv("PTXCC_SCHEDULE", "fastest", true);
    FAILS(INVALID_VALUE, cuInit(0));
    fflush(stderr);
    cr_assert_stderr_eq_str("ptxcc: error: PTXCC_SCHEDULE must be independent, lockstep or random, "
                            "not 'fastest'\n");
}

Test(start, names_errors)
{
    const char *name, *text;
    OK(cuGetErrorName(CUDA_ERROR_OUT_OF_MEMORY, &name));
    OK(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text));
    cr_assert_str_eq(name, "CUDA_ERROR_OUT_OF_MEMORY");
    cr_assert_str_eq(text, "out of memory");
    FAILS(INVALID_VALUE, cuGetErrorName((CUresult)1023, &name));
}

Test(start, finds_functions_by_release)
{
    void *function;
    CUdriverProcAddressQueryResult outcome;
    OK(cuGetProcAddress("cuMemAlloc", &function, 12000, 0, &outcome));
    cr_assert(function == cuMemAlloc && outcome == CU_GET_PROC_ADDRESS_SUCCESS);
    OK(cuGetProcAddress("cuCtxCreate", &function, 11000, 0, NULL));
    cr_assert(function == cuCtxCreate_v2);
    OK(cuGetProcAddress("cuCtxCreate", &function, 13000, 0, NULL));
    cr_assert(function == cuCtxCreate_v4);
    OK(cuGetProcAddress("cuNothing", &function, 13000, 0, &outcome));
    cr_assert(!function && outcome == CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
}

Test(contexts, form_a_stack)
{
    CUcontext first = new_context(), second = new_context(), found;
    OK(cuCtxPopCurrent(&found));
    cr_assert(found == second);
    OK(cuCtxPushCurrent(second));
    OK(cuCtxDestroy(second));
    OK(cuCtxGetCurrent(&found));
    cr_assert(found == first);
    FAILS(INVALID_CONTEXT, cuCtxPushCurrent(second));
    OK(cuCtxSetCurrent(NULL));
    FAILS(INVALID_CONTEXT, cuCtxPopCurrent(&found));
    FAILS(INVALID_DEVICE, cuCtxCreate(&found, NULL, 0, 1));
}

Test(contexts, take_their_objects_with_them)
{
    new_context();
    CUdeviceptr kept = new_number(1);
    CUcontext doomed = new_context();
    CUdeviceptr lost = new_number(2);
    CUfunction add = load_kernel(ADD_PTX, "add");
    OK(cuCtxDestroy(doomed));
    cr_assert_eq(number_at(kept), 1);
    FAILS(INVALID_VALUE, cuMemFree(lost));
    FAILS(INVALID_HANDLE, launch_add(add, kept, 1));
}

Test(contexts, fail_alone, .init = cr_redirect_stderr)
{
    new_context();
    CUdeviceptr number = new_number(1);
    CUcontext faulty = new_context();
    OK(launch_add(load_kernel(ADD_PTX, "add"), 0, 1));
    FAILS(ILLEGAL_ADDRESS, cuCtxSynchronize());
    FAILS(ILLEGAL_ADDRESS, cuMemsetD8(number, 0, 1));
    OK(cuCtxDestroy(faulty));
    OK(launch_add(load_kernel(ADD_PTX, "add"), number, 1));
    cr_assert_eq(number_at(number), 11);
}

Test(contexts, the_primary_one_counts_its_users)
{
    CUcontext first, second;
    unsigned flags;
    int is_active;
    OK(cuInit(0));
    OK(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
    OK(cuDevicePrimaryCtxRetain(&first, 0));
    OK(cuDevicePrimaryCtxRetain(&second, 0));
    OK(cuDevicePrimaryCtxRelease(0));
    OK(cuDevicePrimaryCtxGetState(0, &flags, &is_active));
    cr_assert(first == second && is_active && flags == CU_CTX_SCHED_YIELD);
    FAILS(INVALID_CONTEXT, cuCtxDestroy(first));
    OK(cuDevicePrimaryCtxRelease(0));
    OK(cuDevicePrimaryCtxGetState(0, &flags, &is_active));
    cr_assert(!is_active);
    FAILS(INVALID_CONTEXT, cuDevicePrimaryCtxRelease(0));
}

Test(memory, fills_by_element)
{
    new_context();
    CUdeviceptr number = new_number(0x01020304), start;
    size_t size;
    OK(cuMemsetD16(number + 2, 0xabcd, 1));
    cr_assert_eq(number_at(number), 0xabcd0304);
    FAILS(INVALID_VALUE, cuMemsetD16(number + 1, 0, 1));
    OK(cuMemGetAddressRange(&start, &size, number + 3));
    cr_assert(start == number && size == 4);
    FAILS(NOT_FOUND, cuMemGetAddressRange(&start, &size, number + 4));
}

Test(memory, is_not_the_hosts_to_touch, .signal = SIGSEGV)
{
    new_context();
    *(volatile int *)new_number(0) = 1;
}

Test(contexts, keep_their_kernels)
{
    new_context();
    CUfunction add = load_kernel(ADD_PTX, "add");
    new_context();
    FAILS(INVALID_HANDLE, launch_add(add, new_number(0), 1));
}

Test(contexts, keep_their_events_and_are_not_peers)
{
    CUevent event;
    unsigned flags;
    CUcontext first = new_context();
    OK(cuEventCreate(&event, 0));
    CUcontext second = new_context();
    FAILS(INVALID_HANDLE, cuEventRecord(event, NULL));
    FAILS(PEER_ACCESS_UNSUPPORTED, cuCtxEnablePeerAccess(first, 0));
    FAILS(INVALID_CONTEXT, cuCtxEnablePeerAccess(second, 0));
    FAILS(INVALID_CONTEXT, cuCtxDisablePeerAccess(NULL));
    OK(cuCtxSetFlags(CU_CTX_SYNC_MEMOPS));
    OK(cuCtxGetFlags(&flags));
    cr_assert_eq(flags, CU_CTX_SYNC_MEMOPS);
}
