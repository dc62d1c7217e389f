// A hot kernel is compiled by itself, and kept in the cache. Whatever stands in the way, the
// results are the same, and the program notices nothing.
// REQUIRES: avx2 libllvm
// RUN: ptxcc %s -o program -ldl
// RUN: export PTXCC_COMPILE_LOG=log XDG_CACHE_HOME=$PWD/cache
// RUN: run() { rm -rf log; ./program "$@" | grep -x PASS; }

// A short program leaves LLVM alone.
// RUN: run briefly && test ! -e log && test ! -e cache

// RUN: run until 'ran ' && grep 'compiled in' log/log
// RUN: run until 'ran ' && grep 'found in the cache' log/log

// A damaged cache is repaired.
// RUN: for file in cache/ptxcc/kernel*; do printf 'damaged' | dd of="$file" bs=1 seek=100 conv=notrunc; done
// RUN: run until 'ran ' && grep 'compiled in' log/log

// One long block moves over while it runs.
// RUN: PTXCC_CACHE_SIZE=0 run spinning

// RUN: export PTXCC_CACHE_SIZE=0
// RUN: PTXCC_LLVM=/no/such/library run until 'not compiled: there is no LLVM 15'
// RUN: run unexecutable 'not compiled: the system allows no executable memory'
// RUN: run beside "$(/sbin/ldconfig -p | grep -o '/.*libLLVM.*' | sort | head -1)"
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <fstream>
#include <sstream>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int COUNT = 1 << 14, ITERATIONS = 100;

__managed__ unsigned values[COUNT];
__managed__ volatile bool may_stop;
static volatile bool has_seen_child, forbids_execution;

__host__ __device__ unsigned stir(unsigned value, int iterations)
{
    for (int i = 0; i < iterations; i++)
        value = value * 1664525 + (value >> 13);
    return value;
}

__global__ void fill(int iterations)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = stir(i, iterations);
}

// It leaves how many rounds it has done, and its value after them.
__global__ void spin()
{
    unsigned rounds = 0, value = 1;
    for (; !may_stop; rounds++)
        value = stir(value, 20000);
    values[0] = rounds;
    values[1] = value;
}

// As a system's policy might.
extern "C" int mprotect(void *start, size_t size, int protection) noexcept
{
    errno = EACCES;
    return forbids_execution && protection & PROT_EXEC
               ? -1
               : (int)syscall(SYS_mprotect, start, size, protection);
}

static bool log_has(const char *text)
{
    std::stringstream log;
    log << std::ifstream("log/log").rdbuf();
    return log.str().find(text) != std::string::npos;
}

static bool fills_rightly()
{
    memset(values, 0, sizeof values);
    fill<<<COUNT / 128, 128>>>(ITERATIONS);
    bool is_right = cudaDeviceSynchronize() == cudaSuccess;
    for (unsigned i = 0; i < COUNT; i += 97)
        is_right &= values[i] == stir(i, ITERATIONS);
    return is_right;
}

static bool fills_until(const char *text)
{
    while (!log_has(text)) {
        if (!fills_rightly())
            return false;
    }
    return fills_rightly();
}

static bool spins_rightly()
{
    spin<<<1, 1>>>();
    while (!log_has("compiled in"))
        usleep(1000);
    usleep(200000);
    may_stop = true;
    cudaDeviceSynchronize();
    unsigned value = 1;
    for (unsigned round = 0; round < values[0]; round++)
        value = stir(value, 20000);
    return values[1] == value && log_has("ran ");
}

int main(int count, char **arguments)
{
    alarm(120);
    signal(SIGCHLD, [](int) { has_seen_child = true; });
    std::string how = arguments[1];
    forbids_execution = how == "unexecutable";
    bool is_right = how == "briefly"    ? fills_rightly()
                    : how == "spinning" ? spins_rightly()
                    : how == "beside"
                        ? dlopen(arguments[2], RTLD_NOW | RTLD_GLOBAL) && fills_until("ran ")
                        : fills_until(arguments[2]);
    bool has_no_child = !has_seen_child && wait(nullptr) < 0 && errno == ECHILD;
    puts(is_right && has_no_child ? "PASS" : "FAIL");
}
