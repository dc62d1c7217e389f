// constexpr, if constexpr, auto, enum class, using, and named casts including float4 accesses.
#include <iostream>
#include <vector>

enum class Mode : unsigned char { Scale = 1, Reverse = 7, Truncate = 200 };

using Vector = float4;
template <typename T> using ReadOnly = const T *__restrict__;

__host__ __device__ constexpr int power(int base, int exponent)
{
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

constexpr int kThreads = power(2, 5);
constexpr int kLanes = sizeof(Vector) / sizeof(float);
constexpr int kCount = kThreads * kLanes;
static_assert(kCount == 128, "constant expressions are evaluated");

template <Mode M> __device__ auto apply(const Vector &v)
{
    if constexpr (M == Mode::Scale) {
        constexpr float factor = power(3, 2);
        return make_float4(v.x * factor, v.y * factor, v.z * factor, v.w * factor);
    } else if constexpr (M == Mode::Reverse) {
        return Vector{v.w, v.z, v.y, v.x};
    } else {
        return make_int4(static_cast<int>(v.x), static_cast<int>(v.y), static_cast<int>(v.z),
                         static_cast<int>(v.w));
    }
}

__global__ void transform(ReadOnly<float> in, Mode mode, const void *destination)
{
    const auto v = reinterpret_cast<const Vector *>(in)[threadIdx.x];
    auto *out = static_cast<float *>(const_cast<void *>(destination));
    auto &slot = reinterpret_cast<float4 *>(out)[threadIdx.x];
    switch (mode) {
    case Mode::Scale:
        slot = apply<Mode::Scale>(v);
        break;
    case Mode::Reverse:
        slot = apply<Mode::Reverse>(v);
        break;
    case Mode::Truncate: {
        const auto whole = apply<Mode::Truncate>(v);
        const decltype(whole.x) tag = static_cast<int>(mode);
        slot =
            make_float4(whole.x / 2 + tag, whole.y / 2 + tag, whole.z / 2 + tag, whole.w / 2 + tag);
        break;
    }
    }
}

int main()
{
    std::vector<float> in(kCount), out(kCount);
    for (int i = 0; i < kCount; ++i)
        in[i] = (3 * i - 150) / 4.0f;
    constexpr auto bytes = kCount * sizeof(float);
    float *d_in, *d_out;
    cudaMalloc(reinterpret_cast<void **>(&d_in), bytes);
    cudaMalloc(reinterpret_cast<void **>(&d_out), bytes);
    cudaMemcpy(d_in, in.data(), bytes, cudaMemcpyHostToDevice);

    for (auto mode : {Mode::Scale, Mode::Reverse, Mode::Truncate}) {
        cudaMemset(d_out, 0xff, bytes);
        transform<<<1, kThreads>>>(d_in, mode, d_out);
        cudaMemcpy(out.data(), d_out, bytes, cudaMemcpyDeviceToHost);
        for (int i = 0; i < kCount; ++i) {
            const float want = mode == Mode::Scale     ? 9 * in[i]
                               : mode == Mode::Reverse ? in[i ^ 3]
                                                       : (3 * i - 150) / 8 + 200;
            if (out[i] != want) {
                std::cout << "mode " << static_cast<int>(mode) << ", element " << i << ": got "
                          << out[i] << ", want " << want << "\n";
                return 1;
            }
        }
    }
    std::cout << "PASS" << std::endl;
    return 0;
}
