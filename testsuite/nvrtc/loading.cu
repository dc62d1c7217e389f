// Both kinds of output load through each of the driver's and the runtime's calls, and run.
// RUN: check_program %s -lnvrtc -lcuda
// RUN: ! can_use cuobjdump || cuobjdump -ptx kernel.cubin | grep -F '.entry _ZN4demo5table'
#include "rtc.h"

const Words headers = {
    "poly.h",
    "#include \"detail/square.h\"\n"
    "template <class T> __device__ T poly(T x) { return square(x) + OFFSET; }\n",
    "detail/square.h",
    "#pragma once\ntemplate <class T> __device__ T square(T x) { return x * x; }\n"};

const char source[] = R"(
#include "poly.h"
#include <detail/square.h>
namespace demo {
__constant__ int bias = 100;
template <class T, int Factor> __global__ void table(int *out)
{
    out[threadIdx.x] = Factor * poly(T(threadIdx.x) / 2) + bias;
}
})";

static const char *kernel_name, *variable_name;

static void check_kernel(CUfunction function, int bias)
{
    CHECK(launch(function, 4) == std::vector<int>{28 + bias, 29 + bias, 32 + bias, 37 + bias});
}

static void check_variable(CUfunction function, CUdeviceptr address, size_t size)
{
    check_kernel(function, 100);
    CHECK(size == sizeof(int));
    OK(cuMemsetD32(address, 1000, 1));
    check_kernel(function, 1000);
}

static void check_module(CUresult loaded, CUmodule &module)
{
    CUfunction function;
    CUdeviceptr address;
    size_t size;
    OK(loaded);
    OK(cuModuleGetFunction(&function, module, kernel_name));
    OK(cuModuleGetGlobal(&address, &size, module, variable_name));
    check_variable(function, address, size);
    int blocks = 0, threads = 0;
    OK(cuOccupancyMaxPotentialBlockSizeWithFlags(&blocks, &threads, function, NULL, 0, 128, 0));
    CHECK(blocks > 0 && threads == 128);
    OK(cuModuleUnload(module));
}

static void check_library(CUresult loaded, CUlibrary &library)
{
    CUkernel kernel;
    CUdeviceptr address;
    size_t size;
    OK(loaded);
    OK(cuLibraryGetKernel(&kernel, library, kernel_name));
    OK(cuLibraryGetGlobal(&address, &size, library, variable_name));
    check_variable((CUfunction)kernel, address, size);
    OK(cuLibraryUnload(library));
}

static void check_runtime_library(cudaError_t loaded, cudaLibrary_t &library)
{
    cudaKernel_t kernel;
    int *out = NULL;
    void *arguments[] = {&out};
    OK(loaded);
    OK(cudaLibraryGetKernel(&kernel, library, kernel_name));
    OK(cudaMallocManaged(&out, sizeof *out));
    OK(cudaLaunchKernel((const void *)kernel, 1, 1, arguments, 0, 0));
    OK(cudaDeviceSynchronize());
    CHECK(*out == 128);
    OK(cudaFree(out));
    OK(cudaLibraryUnload(library));
}

static void check_image(std::string image, CUjitInputType type, const char *path)
{
    FILE *file = fopen(path, "w");
    CHECK(fwrite(image.data(), image.size(), 1, file) == 1 && fclose(file) == 0);
    CUmodule module;
    CUlibrary library;
    check_module(cuModuleLoadData(&module, image.c_str()), module);
    check_module(cuModuleLoadDataEx(&module, image.c_str(), 0, NULL, NULL), module);
    check_module(cuModuleLoadFatBinary(&module, image.c_str()), module);
    check_module(cuModuleLoad(&module, path), module);
    check_library(cuLibraryLoadData(&library, image.c_str(), NULL, NULL, 0, NULL, NULL, 0),
                  library);
    check_library(cuLibraryLoadFromFile(&library, path, NULL, NULL, 0, NULL, NULL, 0), library);
    check_runtime_library(
        cudaLibraryLoadData(&library, image.c_str(), NULL, NULL, 0, NULL, NULL, 0), library);
    check_runtime_library(cudaLibraryLoadFromFile(&library, path, NULL, NULL, 0, NULL, NULL, 0),
                          library);

    for (bool is_file : {false, true}) {
        CUlinkState linker;
        void *linked;
        OK(cuLinkCreate(0, NULL, NULL, &linker));
        OK(is_file ? cuLinkAddFile(linker, type, path, 0, NULL, NULL)
                   : cuLinkAddData(linker, type, &image[0], image.size(), path, 0, NULL, NULL));
        OK(cuLinkComplete(linker, &linked, NULL));
        check_module(cuModuleLoadData(&module, linked), module);
        OK(cuLinkDestroy(linker));
    }
}

/* Each has a private function and a private variable of the same name. */
static void test_linking()
{
    const std::string own = "static __device__ int base = BASE;\nstatic __device__ __noinline__ "
                            "int own() { return base++; }\n";
    Compiled parts[] = {
        accepts(own + "__device__ int other();\n" + kernel("*out = other() + own();"),
                {"-dc", "-arch=sm_80", "-DBASE=1"}),
        accepts(own + "__device__ int other() { return own(); }",
                {"-dc", "-arch=sm_80", "-DBASE=20"})};
    CUlinkState linker;
    CUmodule module;
    CUfunction function;
    void *linked;
    OK(cuLinkCreate(0, NULL, NULL, &linker));
    for (Compiled &part : parts)
        OK(cuLinkAddData(linker, CU_JIT_INPUT_CUBIN, &part.cubin[0], part.cubin.size(), "part", 0,
                         NULL, NULL));
    OK(cuLinkComplete(linker, &linked, NULL));
    OK(cuModuleLoadData(&module, linked));
    OK(cuModuleGetFunction(&function, module, "k"));
    CHECK(launch(function)[0] == 21);
    OK(cuModuleUnload(module));
    OK(cuLinkDestroy(linker));
}

static void test_nested_launch()
{
    CHECK(run(accepts("template <int N> __global__ void child(int *out) { *out += N; }\n" +
                          kernel("*out = 1; child<4><<<1, 1, 0, cudaStreamTailLaunch>>>(out);"),
                      {"-rdc=true"}))[0] == 5);
}

int main()
{
    Compiled compiled = accepts(
        source, {"-arch=sm_80", "-DOFFSET=7", "-maxrregcount=40", "-Xptxas=-O2,--fmad=false"},
        {"demo::table<double, 1 + 3>", "&demo::bias"}, headers);
    kernel_name = compiled.names[0].c_str();
    variable_name = compiled.names[1].c_str();
    CHECK(compiled.names[0] == "_ZN4demo5tableIdLi4EEEvPi");
    CHECK(has(compiled.cubin, "maxrregcount") && has(compiled.cubin, "fmad false"));
    enter_context();
    check_image(compiled.ptx, CU_JIT_INPUT_PTX, "kernel.ptx");
    check_image(compiled.cubin, CU_JIT_INPUT_CUBIN, "kernel.cubin");
    test_linking();
    test_nested_launch();
    return verdict();
}
