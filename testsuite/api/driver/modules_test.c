/* Loading and linking PTX, in each container, and launching it. */
#include "support/fat_binary.h"
#include "testsuite/api/driver/fixture.h"

#include <lz4.h>
#include <string.h>
#include <zstd.h>

static void start(void)
{
    cr_redirect_stderr();
    new_context();
}

TestSuite(modules, .init = start);

static void expect_adding(CUfunction add)
{
    CUdeviceptr number = new_number(1);
    OK(launch_add(add, number, 2));
    cr_assert_eq(number_at(number), 21);
}

Test(modules, have_kernels_and_variables)
{
    CUmodule module;
    CUfunction add;
    CUdeviceptr variable;
    size_t offset, size;
    OK(cuModuleLoadData(&module, ADD_PTX));
    OK(cuModuleGetFunction(&add, module, "add"));
    OK(cuModuleGetGlobal(&variable, &size, module, "start"));
    OK(launch_add(add, variable, 3));
    cr_assert(size == 4 && number_at(variable) == 35);
    OK(cuFuncGetParamInfo(add, 1, &offset, &size));
    cr_assert(offset == 8 && size == 4);

    FAILS(NOT_FOUND, cuModuleGetFunction(&add, module, "start"));
    FAILS(NOT_FOUND, cuModuleGetGlobal(&variable, &size, module, "add"));
    FAILS(FILE_NOT_FOUND, cuModuleLoad(&module, "no/such/file.ptx"));
    OK(cuModuleUnload(module));
    FAILS(INVALID_HANDLE, launch_add(add, variable, 3));
}

Test(modules, take_parameters_in_one_buffer)
{
    CUfunction add = load_kernel(ADD_PTX, "add");
    struct {
        CUdeviceptr number;
        uint32_t amount;
    } parameters = {new_number(1), 4};
    size_t size = sizeof parameters;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &parameters, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &size, CU_LAUNCH_PARAM_END};
    OK(cuLaunchKernel(add, 1, 1, 1, 2, 1, 1, 0, NULL, NULL, extra));
    cr_assert_eq(number_at(parameters.number), 9);
    FAILS(INVALID_VALUE, cuLaunchKernel(add, 1, 1, 1, 2, 1, 1, 0, NULL, NULL, NULL));
    FAILS(INVALID_VALUE, cuLaunchKernel(add, 1, 1, 1, 1025, 1, 1, 0, NULL, NULL, extra));
}

Test(modules, log_their_errors)
{
    CUmodule module;
    char log[200];
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    FAILS(INVALID_PTX, cuModuleLoadDataEx(&module, PTX_HEADER "what;", 2, options, values));
    cr_assert(strstr(log, ":4:1: error") && (size_t)values[1] == strlen(log));
}

static CUresult link_texts(char *first, char *second, CUfunction *function)
{
    CUlinkState link;
    void *image;
    OK(cuLinkCreate(0, NULL, NULL, &link));
    OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, first, strlen(first) + 1, "first", 0, NULL, NULL));
    OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, second, strlen(second), NULL, 0, NULL, NULL));
    CUresult error = cuLinkComplete(link, &image, NULL);
    if (!error)
        *function = load_kernel(image, "add");
    OK(cuLinkDestroy(link));
    return error;
}

Test(modules, link_together)
{
    char caller[] = PTX_HEADER ".extern .func bump(.param .u64 p);\n"
                               ".visible .entry add(.param .u64 pointer, .param .u32 unused) {\n"
                               "    .reg .u64 %p; .param .u64 p;\n"
                               "    ld.param.u64 %p, [pointer]; st.param.u64 [p], %p;\n"
                               "    call bump, (p);\n"
                               "}\n";
    char callee[] = PTX_HEADER ".visible .func bump(.param .u64 p) {\n"
                               "    .reg .u64 %p; ld.param.u64 %p, [p]; red.add.u32 [%p], 2;\n"
                               "}\n";
    CUfunction add = NULL;
    OK(link_texts(caller, callee, &add));
    expect_adding(add);
    FAILS(INVALID_PTX, link_texts(caller, PTX_HEADER, &add));
    FAILS(INVALID_PTX, link_texts(callee, callee, &add));
}

struct fat_binary {
    struct fat_header header;
    struct fat_entry entry;
    char payload[1024];
};

static struct fat_binary fat_binary(uint64_t compression)
{
    struct fat_binary made = {
        {FAT_BINARY_MAGIC, 1, sizeof made.header, sizeof made - sizeof made.header},
        {FAT_ENTRY_PTX, .header_size = sizeof made.entry, .padded_size = sizeof made.payload,
         .architecture = 75, .flags = compression, .uncompressed_size = sizeof ADD_PTX},
        ADD_PTX,
    };
    if (compression == FAT_FLAG_ZSTD)
        made.entry.compressed_size =
            ZSTD_compress(made.payload, sizeof made.payload, ADD_PTX, sizeof ADD_PTX, 1);
    if (compression == FAT_FLAG_LZ4)
        made.entry.compressed_size =
            LZ4_compress_default(ADD_PTX, made.payload, sizeof ADD_PTX, sizeof made.payload);
    return made;
}

Test(modules, come_in_fat_binaries)
{
    const uint64_t compressions[] = {0, FAT_FLAG_ZSTD, FAT_FLAG_LZ4};
    for (int i = 0; i < 3; i++) {
        CUmodule module;
        struct fat_binary image = fat_binary(compressions[i]);
        expect_adding(load_kernel(&image, "add"));
        if (compressions[i])
            image.entry.compressed_size--;
        else
            image.entry.padded_size++;
        FAILS(INVALID_IMAGE, cuModuleLoadFatBinary(&module, &image));
    }
}

Test(modules, need_ptx)
{
    CUmodule module;
    struct fat_binary image = fat_binary(0);
    image.entry.kind++;
    FAILS(NO_BINARY_FOR_GPU, cuModuleLoadData(&module, &image));
}

Test(modules, launch_with_attributes, .init = cr_redirect_stderr)
{
    new_context();
    CUmodule module;
    CUfunction add = load_kernel(ADD_PTX, "add"), again;
    OK(cuFuncGetModule(&module, add));
    OK(cuModuleGetFunction(&again, module, "add"));

    CUdeviceptr number = new_number(0);
    void *arguments[] = {&number, &(uint32_t){3}};
    CUlaunchAttribute attribute = {CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = true};
    CUlaunchConfig configuration = {2, 1, 1, 4, 1, 1, .attrs = &attribute, .numAttrs = 1};
    OK(cuLaunchKernelEx(&configuration, again, arguments, NULL));
    cr_assert_eq(number_at(number), 24);
    attribute =
        (CUlaunchAttribute){CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value.clusterDim = {2, 1, 1}};
    FAILS(NOT_SUPPORTED, cuLaunchKernelEx(&configuration, add, arguments, NULL));
}
