struct Pair {
    using Part = int;
};

template <class T> __device__ constexpr int parts(T, typename T::Part = 0) { return 2; }
__device__ constexpr int parts(double) { return 1; }

extern "C" __global__ void kernel(int *out)
{
    constexpr int total = 10 * parts(Pair()) + parts(7);
    *out = total;
}
