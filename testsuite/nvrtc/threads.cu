// Eight threads compile programs at once, and every third is wrong. Each result must be the one
// that a single thread gets. `make sweep-nvrtc` has them compile 1,000, under TSan and LSan.
// RUN: ptxcc %s -lnvrtc -o program && ./program "${NVRTC_PROGRAMS:-48}"
#include "rtc.h"

#include <atomic>
#include <thread>

const int variants = 12;

static Compiled compile_variant(int variant)
{
    const char *const mistakes[] = {"out[0] = missing;", "#include <absent.h>", "{ (",
                                    "static_assert(N < 0, \"\");"};
    std::string source =
        std::string(variant % 4 == 1 ? "#include <cuda_fp16.h>\n" : "") +
        "#include \"step.h\"\n"
        "template <class T, int N> __global__ void k(typename Same<T>::type *out) {\n"
        "    for (int i = threadIdx.x; i < N; i += 32) out[i] = step(out[i]) + sqrtf(i);\n" +
        (variant % 3 == 2 ? mistakes[variant / 3] : "") + "\n}\n";
    std::string size = "-DSIZE=" + std::to_string(100 + variant);
    return compile(source, {size.c_str(), variant % 2 ? "-arch=sm_86" : "-G"}, {"k<float, SIZE>"},
                   {"step.h", "#warning in a header\n"
                              "template <class T> struct Same { typedef T type; };\n"
                              "template <class T> __device__ T step(T x) { return x * 1.5f; }\n"});
}

int main(int, char **argv)
{
    std::vector<Compiled> results(atoi(argv[1]));
    std::vector<std::thread> threads;
    std::atomic<size_t> next(0);
    for (int i = 0; i < 8; i++) {
        threads.emplace_back([&] {
            for (size_t job; (job = next.fetch_add(1, std::memory_order_relaxed)) < results.size();)
                results[job] = compile_variant(job % variants);
        });
    }
    for (std::thread &thread : threads)
        thread.join();

    for (int variant = 0; variant < variants; variant++) {
        Compiled alone = compile_variant(variant);
        CHECK(alone.status == (variant % 3 == 2 ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS));
        for (size_t job = variant; job < results.size(); job += variants) {
            const Compiled &got = results[job];
            CHECK(got.status == alone.status && got.log == alone.log && got.ptx == alone.ptx &&
                  got.cubin == alone.cubin && got.names == alone.names);
        }
    }
    return verdict();
}
