// Lambdas that host functions pass to kernels. Both sides must agree on what each one captures, and
// where in the object that lies.
//
// RUN: ptxcc --extended-lambda -Xcompiler -Wall,-Wextra,-Werror %s -o program
// RUN: ./program | grep -x PASS
// RUN: ptxcc --extended-lambda -G -O2 -std=c++20 %s -o program
// RUN: ./program | grep -x PASS
#include <cstdio>
#include <utility>
#include <vector>

template <class F> __global__ void each(int count, F f, int after)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && after == 77)
        f(i);
}

template <class F> void for_each(int count, F &&f)
{
    each<<<2, 4>>>(count, f, 77);
}

static double *results;
static int failures;

static void expect(double first, double second, int line = __builtin_LINE())
{
    cudaError_t status = cudaDeviceSynchronize();
    if (status != cudaSuccess || results[0] != first || results[1] != second) {
        printf("line %d: %g %g, %s\n", line, results[0], results[1], cudaGetErrorName(status));
        failures++;
    }
    results[0] = results[1] = -1;
}

struct Padded {
    double wide;
    char narrow;
    __host__ __device__ Padded(double wide, char narrow) : wide(wide), narrow(narrow) {}
};

struct Nothing {
    __device__ int one() const { return 1; }
};

template <int N> __device__ int constant()
{
    return N;
}

[[maybe_unused]] constexpr int hidden = 1000;

static void captures(char small, const short &by_reference)
{
    double *out = results, scale(0.5);
    float table[3] = {1, 2, 3};
    Padded padded{10, 20};
    Nothing nothing;
    float4 aligned = make_float4(1, 2, 3, 4);
    int hidden = 7;
    for_each(2, [=] __device__(int i) {
        out[i] = small + padded.narrow + padded.wide + by_reference + table[i] * scale +
                 nothing.one() + aligned.w + hidden;
    });
    expect(45.5, 46);

    auto [left, right] = std::pair<int, float>(3, 4);
    for_each(2, [out, sum = left + right, twice{2 * left}] __device__(int i) mutable {
        twice += i;
        out[i] = sum + twice;
    });
    expect(13, 14);
}

// None of the host's vectors may be captured.
static void scopes()
{
    std::vector<int> i(1), values{5, 6}, w, wide;
    double *out = results;
    Padded padded{1, 2};
    {
        std::vector<int> out;
    }
    for (std::vector<int> padded; !padded.empty();)
        padded.clear();
    for (int step : values) {
        if (int odd = step % 2) {
            for_each(2, [=] __device__(int i) {
                int values = step, *w = &values;
                float2 pair = {1.0f * step * odd, 0};
                out[i] = *w + pair.x + padded.wide + [&](int wide) { return wide + odd; }(i);
            });
        }
    }
    expect(12, 13);
}

namespace library
{
__device__ int offset()
{
    return 100;
}
template <class T, int N, bool Negate> void fill(T value);
} // namespace library

template <class T, int N, bool Negate> void library::fill(T value)
{
    using Wide = decltype(value + 1L);
    typedef unsigned char Byte;
    double *out = results;
    const int size = N + 1, unknown = failures * 0 + 2;
    constexpr float half = 0.5f;
    for_each(2, [=] __device__(int i) {
        T copies[size] = {value};
        constexpr int four = 2 / half;
        if constexpr (Negate)
            copies[0] = -value;
        out[i] =
            copies[0] + sizeof(Wide) + Byte(256 + i) + constant<size + four>() + offset() + unknown;
    });
}

static void local_declarations()
{
    using namespace library;
    namespace short_name = library;
    enum { COUNT = 3 };
    struct Local {
        int value;
    };
    double *out = results;
    for_each(2, [=] __device__(int i) {
        out[i] = offset() + short_name::offset() + constant<COUNT>() + Local{i}.value;
    });
    expect(203, 204);
}

template <class T> class Solver
{
public:
    using Index = int;
    static constexpr int bias = 5;
    explicit Solver(T factor) : out(results), factor{factor} {}
    void run()
    {
        for_each(2, [=, *this] __device__(Index i) { out[i] = scaled(T(i)) + bias; });
    }
    void run_in_place() const;
    static void run_alone(double *out);
    __device__ T scaled(T x) const { return factor * x; }

private:
    double *out;
    T factor;
};

template <class U> void Solver<U>::run_in_place() const
{
    for_each(2, [this] __device__(Index i) { out[i] = factor + U(i); });
}

template <class U> void Solver<U>::run_alone(double *out)
{
    for_each(2, [=] __device__(Index i) { out[i] = bias + i; });
}

static void members()
{
    Solver<float>(1.5f).run();
    expect(5, 6.5);
    Solver<int> *managed;
    cudaMallocManaged(&managed, sizeof *managed);
    *managed = Solver<int>(3);
    managed->run_in_place();
    expect(3, 4);
    Solver<char>::run_alone(results);
    expect(5, 6);
}

template <class F, class G> struct Composed {
    F f;
    char between;
    G g;
    __device__ void operator()(int i) const { g(i, f(i) + between); }
};

static void combinations()
{
    double *out = results;
    char bias = 3;
    auto on_both = [=] __host__ __device__(int x) { return x * x + bias; };
    auto store = [=] __device__(int i, auto value) { out[i] = value; };
    for_each(2, [=] __device__(int i) { store(i, on_both(i + 1)); });
    expect(on_both(1), 7);
    for_each(2, Composed<decltype(on_both), decltype(store)>{on_both, 10, store});
    expect(13, 14);

    auto typed = [] __device__(int x) -> float { return x * 0.5f; };
    static_assert(sizeof(decltype(typed(0))) == sizeof(float), "the host knows a written result");
    auto launch = [&](auto amount) {
        for_each(2, [=] __device__(int i) { out[i] = typed(i) + amount; });
    };
    launch(2);
    expect(2, 2.5);
    launch(0.25);
    expect(0.25, 0.75);

#define SET(value) for_each(2, [=] __device__(int i) { out[i] = value; })
#define SET_TWICE SET(1), SET(out[i] + i + 1)
    SET_TWICE;
    expect(2, 3);
}

int main()
{
    cudaMallocManaged(&results, 2 * sizeof *results);
    captures(1, 2);
    scopes();
    library::fill<float, 2, true>(1.5f);
    expect(111.5, 112.5);
    library::fill<char, 3, false>(1);
    expect(119, 120);
    local_declarations();
    members();
    combinations();
    puts(failures ? "FAIL" : "PASS");
}
