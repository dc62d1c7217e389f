// Runs a test's checks on the device and on the host, so that g++ confirms what they expect.
// check_language, in tools/run-test, also builds it with DEVICE_ONLY and with IN_TEMPLATE, since
// the compiler comes to such functions by other ways.
#pragma once
#include <cstdio>

#ifdef DEVICE_ONLY
#define BOTH __device__
#else
#define BOTH __host__ __device__
#endif

#define CHECK(...)                                                                                 \
    do {                                                                                           \
        if (!(__VA_ARGS__)) {                                                                      \
            printf("%s:%d: fails: %s\n", __FILE__, __LINE__, #__VA_ARGS__);                        \
            failures++;                                                                            \
        }                                                                                          \
    } while (0)

template <class A, class B> struct Same {
    static constexpr bool value = false;
};
template <class A> struct Same<A, A> {
    static constexpr bool value = true;
};
#define HAS_TYPE(expression, ...) static_assert(Same<decltype(expression), __VA_ARGS__>::value, "")

// `one` is 1, but no compiler can know that.
#ifdef IN_TEMPLATE
#define TEST(one) template <class Int> BOTH void test(Int &failures, int one)
#else
#define TEST(one) BOTH void test(int &failures, int one)
#endif
TEST(one);

__global__ void test_on_device(int &failures, int one)
{
    test(failures, one);
}

int main(int argc, char **)
{
    int on_host = 0, *on_device;
#ifndef DEVICE_ONLY
    test(on_host, argc);
#endif
    cudaMallocManaged(&on_device, sizeof *on_device);
    *on_device = 0;
    test_on_device<<<1, 1>>>(*on_device, argc);
    bool has_run = cudaDeviceSynchronize() == cudaSuccess;
    printf("%d failures on the host, and %d on the device\n", on_host, *on_device);
    puts(has_run && on_host == 0 && *on_device == 0 ? "PASS" : "FAIL");
}
