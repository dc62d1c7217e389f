// Kernels whose names hold classes and expressions, and variables whose constructors do nothing.
// RUN: check_program %s -std=c++20
#include "../../library/check.h"

struct Policy {
    int threads, items;
};
template <Policy P> __global__ void by_policy()
{
    CHECK(P.threads == 5 && P.items == 2);
}

template <class T> struct Traits {
    using result = T;
};
template <class T> __device__ typename Traits<T>::result add(T a, decltype(a + 1) b)
{
    return a + b;
}
template <int (*F)(int, int)> __global__ void by_function()
{
    CHECK(F(3, 4) == 7);
}

struct Sphere {
    float radius;
    Sphere() {}
};
__constant__ Sphere scene[2];
__global__ void from_scene()
{
    CHECK(scene[1].radius == 4);
}

int main()
{
    Sphere spheres[2];
    spheres[0].radius = 1, spheres[1].radius = 4;
    cudaMemcpyToSymbol(scene, spheres, sizeof spheres);
    by_policy<Policy{5, 2}><<<1, 1>>>();
    by_function<add<int>><<<1, 1>>>();
    from_scene<<<1, 1>>>();
    return verdict();
}
