// __half and __nv_bfloat16: every value of each, against a model that rounds by searching.
//
// RUN: check_program %s
// RUN: ptxcc -arch=sm_90 %s -o program && ./program
#include "check.h"

#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

template <class Narrow> __host__ __device__ unsigned short bits(Narrow x)
{
    unsigned short result;
    memcpy(&result, &x, 2);
    return result;
}

template <class Narrow> __host__ __device__ Narrow with_bits(unsigned short x)
{
    Narrow result;
    memcpy((void *)&result, &x, 2);
    return result;
}

/* A format as the list of its non-negative values. Infinity stands where the next value would. */
class Model
{
public:
    Model(int fraction_bits, int bias)
    {
        for (int i = 0, one = 1 << fraction_bits; i <= (2 * bias + 1) * one; i++)
            values.push_back(
                ldexp(i < one ? 2 * i : one + i % one, i / one - bias - fraction_bits));
    }

    long double value(unsigned short x) const
    {
        size_t size = x & 0x7fff;
        return (x & 0x8000 ? -1 : 1) * (size < values.size() - 1 ? values[size]
                                        : size < values.size()   ? INFINITY
                                                                 : NAN);
    }

    /* The direction is 0 for nearest, or 1 or -1 for away from zero or toward it. */
    bool rounds_to(long double x, unsigned short result, int direction = 0) const
    {
        if (std::isnan(x))
            return std::isnan(value(result));
        size_t above =
            std::lower_bound(values.begin(), values.end() - 1, fabsl(x)) - values.begin();
        if (above > 0 && !std::isinf(x) &&
            (values[above] != fabsl(x) || above == values.size() - 1)) {
            long double middle = (values[above] + values[above - 1]) / 2;
            above -=
                direction ? direction < 0 : fabsl(x) < middle || (fabsl(x) == middle && above % 2);
        }
        return result == (above | (std::signbit(x) ? 0x8000 : 0));
    }

private:
    std::vector<double> values;
};

enum { NEAREST, ZERO, UP, DOWN, DOUBLE, INTEGER, ADD, SUB, MUL, DIV, MAX, HOST_RESULTS };

#define FUNCTIONS(EACH)                                                                            \
    EACH(exp)                                                                                      \
    EACH(exp2)                                                                                     \
    EACH(exp10)                                                                                    \
    EACH(log)                                                                                      \
    EACH(log2)                                                                                     \
    EACH(log10) EACH(sin) EACH(cos) EACH(tanh) EACH(rcp) EACH(rsqrt) EACH(sqrt) EACH(floor)
#define RESULT_OF(name) OF_##name,
enum { FMA = HOST_RESULTS, FUNCTIONS(RESULT_OF) RESULTS };

static double rcp(double x)
{
    return 1 / x;
}

struct Trial {
    unsigned short a, b, c;
    float wide;
    double wider;
    long long integer;
    unsigned short results[RESULTS];
};

#define DIRECTED_ROUNDINGS(Narrow, prefix)                                                         \
    __host__ __device__ void round_directed(Trial &t, Narrow)                                      \
    {                                                                                              \
        t.results[ZERO] = bits(prefix##_rz(t.wide));                                               \
        t.results[UP] = bits(prefix##_ru(t.wide));                                                 \
        t.results[DOWN] = bits(prefix##_rd(t.wide));                                               \
    }
DIRECTED_ROUNDINGS(half, __float2half)
DIRECTED_ROUNDINGS(nv_bfloat16, __float2bfloat16)

template <class Narrow> __host__ __device__ void compute(Trial &t)
{
    Narrow a = with_bits<Narrow>(t.a), b = with_bits<Narrow>(t.b);
    round_directed(t, a);
    t.results[NEAREST] = bits(Narrow(t.wide));
    t.results[DOUBLE] = bits(Narrow(t.wider));
    t.results[INTEGER] = bits(Narrow(t.integer));
    t.results[ADD] = bits(a + b);
    t.results[SUB] = bits(a - b);
    t.results[MUL] = bits(a * b);
    t.results[DIV] = bits(a / b);
    t.results[MAX] = bits(__hmax(a, b));
}

template <class Narrow> __global__ void compute_all(Trial *trials)
{
    Trial &t = trials[blockIdx.x * blockDim.x + threadIdx.x];
    compute<Narrow>(t);
    Narrow a = with_bits<Narrow>(t.a);
    t.results[FMA] = bits(__hfma(a, with_bits<Narrow>(t.b), with_bits<Narrow>(t.c)));
#define COMPUTE(name) t.results[OF_##name] = bits(h##name(a));
    FUNCTIONS(COMPUTE)
}

static void check_common(const Model &model, const Trial &t)
{
    long double a = model.value(t.a), b = model.value(t.b);
    int outward = std::signbit(t.wide) ? -1 : 1;
    CHECK(model.rounds_to(t.wide, t.results[NEAREST]) &&
          model.rounds_to(t.wide, t.results[ZERO], -1));
    CHECK(model.rounds_to(t.wide, t.results[UP], outward) &&
          model.rounds_to(t.wide, t.results[DOWN], -outward));
    CHECK(model.rounds_to(t.wider, t.results[DOUBLE]) &&
          model.rounds_to(t.integer, t.results[INTEGER]));
    CHECK(model.rounds_to(a + b, t.results[ADD]) && model.rounds_to(a - b, t.results[SUB]));
    CHECK(model.rounds_to(a * b, t.results[MUL]) && model.rounds_to(a / b, t.results[DIV]));
    CHECK(model.rounds_to(fmaxl(a, b), t.results[MAX]) || (a == 0 && b == 0));
}

/* A misrounded result is printed as a line for the format's list of hard cases. */
static void check_function(const Model &model, const char *name, double x, double y,
                           unsigned short result)
{
    if (model.rounds_to(y, result))
        return;
    for (int step : {-1, 1}) {
        if (model.rounds_to(y, result + step))
            printf("CASE(%s, %af, %af)\n", name, x, (double)model.value(result + step));
    }
    CHECK(model.rounds_to(y, result));
}

static void check_device(const Model &model, const Trial &t)
{
    long double a = model.value(t.a), product = a * model.value(t.b), c = model.value(t.c);
    /* Of a tiny addend only the sign matters, and that must survive. */
    if (fabsl(c) < fabsl(product) * 0x1p-40 && c != 0 && std::isfinite(product))
        c = copysignl(product * 0x1p-40, c);
    CHECK(model.rounds_to(product + c, t.results[FMA]));
#define COMPARE(name) check_function(model, #name, a, name((double)a), t.results[OF_##name]);
    FUNCTIONS(COMPARE)
}

/* The wider inputs lie on, or just to either side of, the middle between two values. */
template <class Narrow> static void sweep(const Model &model)
{
    Trial *trials;
    cudaMallocManaged(&trials, 65536 * sizeof *trials);
    for (unsigned i = 0, random = 1; i < 65536; i++) {
        random = random * 1664525 + 1013904223;
        int hair = (int)(random >> 8 & 0xff) % 3 - 1;
        double middle = (model.value(i) + model.value(i + 1)) / 2;
        Trial &t = trials[i] = {(unsigned short)i, (unsigned short)(random >> 16),
                                (unsigned short)(random >> 5)};
        t.b = i % 3 == 0 ? i ^ (t.b & 0x83ff) : t.b;
        t.wide = i % 16 == 0 ? model.value(i) * 1.5 : middle * (1 + hair * 0x1p-23);
        t.wider = middle * (1 + hair * 0x1p-52);
        t.integer = (fabs(middle) < 0x1p62 ? (long long)middle : 0) + hair;
        compute<Narrow>(t);
        check_common(model, t);
        CHECK(model.rounds_to((float)with_bits<Narrow>(i), i));
    }
    compute_all<Narrow><<<256, 256>>>(trials);
    cudaDeviceSynchronize();
    for (int i = 0; i < 65536; i++) {
        check_common(model, trials[i]);
        check_device(model, trials[i]);
    }
    cudaFree(trials);
}

template <class Narrow2> __device__ bool is(Narrow2 pair, float low, float high)
{
    return __low2float(pair) == low && __high2float(pair) == high;
}

template <class Narrow, class Narrow2> __global__ void pairs(Narrow2 a, Narrow2 b)
{
    CHECK(is(a + b, 3.5f, 1) && is(__hmul2(a, b), 3, -12) && is(__hfma2(a, b, a), 4.5f, -15) &&
          is(-a, -1.5f, 3));
    CHECK(is(__h2div(a, b), 0.75f, -0.75f) && is(__hsub2_sat(b, a), 0.5f, 1) &&
          is(__hfma2_relu(a, b, b), 5, 0));
    CHECK(is(__hmin2(a, b), 1.5f, -3) && is(__habs2(a), 1.5f, 3) &&
          is(__lowhigh2highlow(a), -3, 1.5f));
    CHECK(is(__hcmadd(a, b, a), 16.5f, -3) && is(h2exp2(b), 4, 16) && is(__hgt2(b, a * a), 0, 0));
    CHECK(a < b && a != b && __hlt2_mask(-a, b) == 0xffffffff &&
          __hle2_mask(a * a, b + b) == 0xffff);

    Narrow nan = with_bits<Narrow>(0x7fff), x = a.x;
    CHECK(__hisnan(nan) && !__hne(nan, x) && __hneu(nan, x) && __hgeu(nan, x) &&
          __hisnan(__hmax_nan(x, nan)));
    CHECK(__hisinf(-x / Narrow(0)) == -1 && (float)x++ == 1.5f && (float)(x *= Narrow(2)) == 5 &&
          (int)x == 5);
    CHECK((float)__shfl_xor_sync(0xffffffff, Narrow(threadIdx.x), 1) == (threadIdx.x ^ 1));

    __shared__ Narrow2 sums[2];
    sums[0] = sums[1] = b;
    __syncthreads();
    atomicAdd(&sums[0], a);
    atomicAdd(&sums[1].y, a.x);
    __syncthreads();
    CHECK(is(sums[0], 50, -92) && is(sums[1], 2, 52));
}

__host__ __device__ void names()
{
    half x = __float2half(opaque(-2.5f));
    CHECK(__half2int_rn(x) == -2 && __half2int_rd(x) == -3 && __half2uint_rz(x) == 0 &&
          __half2ll_ru(x) == -2);
    CHECK(__half2short_rz(__float2half(60000)) == SHRT_MAX &&
          __half2float(__int2half_ru(2049)) == 2050);
    CHECK(__half_as_ushort(x) == 0xc100 && __half22float2(__floats2half2_rn(1, 2)).y == 2);
    CHECK(__high2float(__half2half2(x)) == -2.5f &&
          __low2float(__highs2half2(make_half2(1, 2), make_half2(3, 4))) == 2);
    CHECK(__bfloat162float(__ushort_as_bfloat16(0x4040)) == 3 &&
          __bfloat162int_rn(__float2bfloat16(3e38f)) == INT_MAX);
    CHECK(__bfloat1622float2(__halves2bfloat162(1.0f, 2.0f)).x == 1 &&
          __hisinf(CUDART_INF_BF16) == 1);
}

__global__ void names_on_device()
{
    names();
}

int main()
{
    static_assert(sizeof(half2) == 4 && alignof(half2) == 4 && alignof(nv_bfloat16) == 2, "");
    sweep<half>(Model(10, 15));
    sweep<nv_bfloat16>(Model(7, 127));
    pairs<half><<<1, 32>>>(make_half2(1.5f, -3.0f), make_half2(2.0f, 4.0f));
    pairs<nv_bfloat16><<<1, 32>>>(make_bfloat162(1.5f, -3.0f), make_bfloat162(2.0f, 4.0f));
    names();
    names_on_device<<<1, 1>>>();
    return verdict();
}
