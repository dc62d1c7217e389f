// Class templates with type and value parameters, full and partial specialisation, and functors.
#include <algorithm>
#include <cstdio>
#include <vector>

template <typename T, int Capacity> class Window
{
public:
    __device__ void push(const T &value) { items_[count_++ % Capacity] = value; }

    template <typename Op> __device__ T fold(Op op) const
    {
        T result = items_[0];
        for (int i = 1; i < Capacity && i < count_; ++i)
            result = op(result, items_[i]);
        return result;
    }

private:
    T items_[Capacity];
    int count_ = 0;
};

template <typename T> struct Code {
    static __device__ int of(T value) { return static_cast<int>(value); }
};

template <> struct Code<float> {
    static __device__ int of(float value) { return static_cast<int>(value * 4.0f); }
};

template <typename T> struct Code<T *> {
    static __device__ int of(T *pointer) { return -Code<T>::of(*pointer); }
};

template <typename T> __device__ int encode(T value)
{
    return Code<T>::of(value);
}

template <> __device__ int encode<bool>(bool value)
{
    return value ? 'T' : 'F';
}

struct Larger {
    template <typename T> __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

struct AddWithToll {
    float toll;
    __device__ float operator()(float a, float b) const { return a + b + toll; }
};

__global__ void summarise(const int *in, AddWithToll add, int *out)
{
    const int t = threadIdx.x;
    Window<short, 3> recent;
    Window<float, 5> longer;
    for (int i = 0; i <= t; ++i) {
        recent.push(static_cast<short>(in[i]));
        longer.push(in[i] * 0.5f);
    }
    float total = longer.fold(add);
    out[4 * t] = encode(recent.fold(Larger()));
    out[4 * t + 1] = encode(total);
    out[4 * t + 2] = encode(&total);
    out[4 * t + 3] = encode(longer.fold(Larger{}) > 15.0f);
}

int main()
{
    const int n = 40;
    std::vector<int> in(n), out(4 * n);
    for (int i = 0; i < n; ++i)
        in[i] = i * 37 % 101 - 50;
    int *d_in, *d_out;
    cudaMalloc(&d_in, n * sizeof(int));
    cudaMalloc(&d_out, 4 * n * sizeof(int));
    cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, 4 * n * sizeof(int));
    summarise<<<1, n>>>(d_in, AddWithToll{0.25f}, d_out);
    cudaMemcpy(out.data(), d_out, 4 * n * sizeof(int), cudaMemcpyDeviceToHost);

    for (int i = 0; i < 4 * n; ++i) {
        const auto end = in.begin() + i / 4 + 1;
        const int three = std::min(i / 4 + 1, 3), five = std::min(i / 4 + 1, 5);
        int total = five - 1;
        std::for_each(end - five, end, [&](int v) { total += 2 * v; });
        const int want[4] = {*std::max_element(end - three, end), total, -total,
                             *std::max_element(end - five, end) > 30 ? 'T' : 'F'};
        if (out[i] != want[i % 4]) {
            std::printf("thread %d, part %d: got %d, want %d\n", i / 4, i % 4, out[i], want[i % 4]);
            return 1;
        }
    }
    std::puts("PASS");
    return 0;
}
