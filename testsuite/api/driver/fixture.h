/* What the Driver API's tests share. Criterion gives each test a process, and so a driver, of its
 * own. */
#ifndef TESTSUITE_API_DRIVER_FIXTURE_H
#define TESTSUITE_API_DRIVER_FIXTURE_H

#include "runtime/include/cuda.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>

#define RETURNS(wanted, call)                                                                      \
    do {                                                                                           \
        CUresult returned = call;                                                                  \
        cr_assert_eq(returned, wanted, "%s returned %d", #call, returned);                         \
    } while (0)
#define OK(call) RETURNS(CUDA_SUCCESS, call)
#define FAILS(name, call) RETURNS(CUDA_ERROR_##name, call)

#define PTX_HEADER ".version 7.0\n.target sm_75\n.address_size 64\n"

/* add(pointer, amount) adds the amount to the 32-bit number there, once in each thread. */
#define ADD_PTX                                                                                    \
    PTX_HEADER ".visible .global .u32 start = 5;\n"                                                \
               ".visible .entry add(.param .u64 pointer, .param .u32 amount) {\n"                  \
               "    .reg .u64 %p; .reg .u32 %a;\n"                                                 \
               "    ld.param.u64 %p, [pointer]; ld.param.u32 %a, [amount];\n"                      \
               "    red.add.u32 [%p], %a;\n"                                                       \
               "}\n"

static inline CUcontext new_context(void)
{
    CUcontext context;
    OK(cuInit(0));
    OK(cuCtxCreate(&context, 0, 0));
    return context;
}

static inline CUfunction load_kernel(const void *image, const char *name)
{
    CUmodule module;
    CUfunction function;
    OK(cuModuleLoadData(&module, image));
    OK(cuModuleGetFunction(&function, module, name));
    return function;
}

static inline CUdeviceptr new_number(uint32_t value)
{
    CUdeviceptr address;
    OK(cuMemAlloc(&address, sizeof value));
    OK(cuMemsetD32(address, value, 1));
    return address;
}

static inline uint32_t number_at(CUdeviceptr address)
{
    uint32_t value;
    OK(cuMemcpyDtoH(&value, address, sizeof value));
    return value;
}

static inline CUresult launch_add(CUfunction add, CUdeviceptr address, uint32_t amount)
{
    return cuLaunchKernel(add, 2, 1, 1, 5, 1, 1, 0, NULL, (void *[]){&address, &amount}, NULL);
}

#endif
