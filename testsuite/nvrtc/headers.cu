// CUDA's other headers under NVRTC. They need no option, and a toolkit's folder changes nothing.
// RUN: ptxcc -run %s -lnvrtc -lcuda -DINCLUDE="\"$SOURCE/runtime/include\""
#include "rtc.h"

#include <dirent.h>
#include <sys/stat.h>

static int result_of(const std::string &source, const Words &options = {},
                     int line = __builtin_LINE())
{
    Compiled compiled = accepts(source, options, {}, {}, line);
    expect(compiled.log.empty(), compiled.log, line);
    return run(compiled, 32)[0];
}

static void test_cuda_headers()
{
    CHECK(result_of(kernel("*out = cudaErrorMemoryAllocation + cudaDevAttrWarpSize;")) == 12);
    CHECK(result_of(kernel("*out = cudaStreamNonBlocking + sizeof(cudaGraphNodeType);")) == 5);

    std::string halves = "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n#include "
                         "<cuda_fp8.h>\ntypedef char int64_t;\n" +
                         kernel("*out = float(__hadd(half(1.5f), half(2)) * half(2)) + "
                                "float(nv_bfloat16(257.0f)) + float(__nv_fp8_e4m3(17.0f));");
    CHECK(result_of(halves) == 7 + 256 + 16);
    CHECK(result_of(halves, {"-arch=sm_86", "--minimal", "-std=c++11", "-I" INCLUDE}) == 279);

    mkdir("toolkit", 0777);
    for (const char *path : {"toolkit/cuda_runtime.h", "toolkit/cuda_fp16.h"}) {
        FILE *file = fopen(path, "w");
        CHECK(fputs("#error NVIDIA's\n", file) >= 0 && fclose(file) == 0);
    }
    CHECK(result_of(halves, {"-Itoolkit"}) == 279);

    CHECK(result_of("#include <cooperative_groups.h>\n#include "
                    "<cooperative_groups/reduce.h>\n#include <cooperative_groups/scan.h>\n#include "
                    "<cooperative_groups/memcpy_async.h>\nnamespace cg = cooperative_groups;\n" +
                    kernel(R"(
        auto tile = cg::tiled_partition<32>(cg::this_thread_block());
        uint32_t sum = cg::reduce(tile, tile.thread_rank(), cg::plus<unsigned>());
        *out = sum + cg::invoke_one_broadcast(tile, [] { return INT_MAX >> 30; });
    )")) == 497);
    CHECK(
        result_of(
            "#include <curand_kernel.h>\n" +
            kernel("curandStatePhilox4_32_10_t s; curand_init(0, 0, 0, &s); *out = curand(&s);")) ==
        0x6627e8d5);
    CHECK(result_of("#include <cuComplex.h>\n#include <math_constants.h>\n#include "
                    "<cuda_pipeline.h>\n#include <cuda_runtime.h>\n#include "
                    "<device_launch_parameters.h>\n" +
                    kernel("*out = cuCabsf(make_cuComplex(3, 4)) + CUDART_PI_F + "
                           "(CUDART_MAX_NORMAL_F > CUDART_MIN_DENORM);")) == 9);
}

/* Each stands alone, and says that NVIDIA's library would not find it. */
static void test_standard_headers()
{
    DIR *folder = opendir(INCLUDE "/ptxcc/freestanding");
    int count = 0;
    for (dirent *entry; (entry = readdir(folder));) {
        std::string name = entry->d_name;
        if (name[0] == '.' || name == "predefined.h")
            continue;
        expect(has(accepts("#include <" + name + ">\n", {"-minimal"}).log,
                   "NVIDIA's NVRTC has no standard headers"),
               name, __LINE__);
        count++;
    }
    closedir(folder);
    CHECK(count > 20);
}

int main()
{
    test_cuda_headers();
    test_standard_headers();
    return verdict();
}
