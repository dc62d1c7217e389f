// Prints a checksum of each conversion of the 8, 6 and 4-bit floats. The inputs are every half and
// every bfloat16, the floats and doubles just beside those, and every code. With an argument, it
// prints each result of the checksum with that name.
#include <cuda_fp4.h>
#include <stdio.h>
#include <string.h>

#define BOTH __host__ __device__
enum { INPUTS = 1 << 16 };

template <class To, class From> BOTH To bits_of(From x)
{
    To result = {};
    memcpy(&result, &x, sizeof x);
    return result;
}

struct Sum {
    unsigned long long value;
    template <class Type> BOTH void operator()(Type x)
    {
        value = (value ^ value >> 29) * 0x9e3779b97f4a7c15 + bits_of<unsigned long long>(x);
    }
    BOTH void operator()(float2 v) { (*this)(v.x), (*this)(v.y); }
    BOTH void operator()(float4 v) { (*this)(v.x), (*this)(v.y), (*this)(v.z), (*this)(v.w); }
    BOTH void operator()(double x) { (*this)((float)x); }
    BOTH void operator()(float x) { (*this)(x == x ? bits_of<unsigned>(x) : 1); }
};

struct Input {
    __half2_raw halves;
    __nv_bfloat162_raw bfloats;
    float2 floats;
    double2 doubles;
    long long integer;

    BOTH explicit Input(unsigned i)
    {
        halves.x = bfloats.x = i;
        halves.y = bfloats.y = i * 40503;
        floats = {bits_of<float>((i << 16) + 1), bits_of<float>((i << 16) - 1)};
        unsigned long long wide = bits_of<unsigned long long>((double)bits_of<float>(i << 16));
        doubles = {bits_of<double>(wide + 1), bits_of<double>(wide - 1)};
        if (i % 16 == 15)
            doubles.y = bits_of<double>((unsigned long long)i << 48);
        integer =
            i < 1024 ? (int)i - 512 : (long long)(((1ULL + i / 64 % 32 * 8) << i % 64) + i % 3 - 1);
    }
};

#define FROM_EACH(name, ...)                                                                       \
    sum(__nv_cvt_double_to_##name(in.doubles.x, __VA_ARGS__));                                     \
    sum(__nv_cvt_double2_to_##name##x2(in.doubles, __VA_ARGS__));                                  \
    sum(__nv_cvt_float_to_##name(in.floats.x, __VA_ARGS__));                                       \
    sum(__nv_cvt_float2_to_##name##x2(in.floats, __VA_ARGS__));                                    \
    sum(__nv_cvt_bfloat16raw_to_##name(__nv_bfloat16_raw{in.bfloats.x}, __VA_ARGS__))

#define BOTH_WAYS(name, kind, ...)                                                                 \
    FROM_EACH(name, __VA_ARGS__);                                                                  \
    sum(__nv_cvt_bfloat16raw2_to_##name##x2(in.bfloats, __VA_ARGS__));                             \
    sum(__nv_cvt_halfraw_to_##name(__half_raw{in.halves.x}, __VA_ARGS__));                         \
    sum(__nv_cvt_halfraw2_to_##name##x2(in.halves, __VA_ARGS__));                                  \
    sum(__nv_cvt_##name##_to_halfraw(in.halves.x, kind));                                          \
    sum(__nv_cvt_##name##x2_to_halfraw2(in.halves.x, kind))

template <__nv_fp8_interpretation_t kind> BOTH void fp8(const Input &in, Sum &sum)
{
    BOTH_WAYS(fp8, kind, __NV_NOSAT, kind);
    BOTH_WAYS(fp8, kind, __NV_SATFINITE, kind);
}

template <__nv_fp6_interpretation_t kind> BOTH void fp6(const Input &in, Sum &sum)
{
    for (int mode = 0; mode <= cudaRoundZero; mode++) {
        BOTH_WAYS(fp6, kind, kind, (cudaRoundMode)mode);
    }
}

BOTH void fp4(const Input &in, Sum &sum)
{
    for (int mode = 0; mode <= cudaRoundZero; mode++) {
        BOTH_WAYS(fp4, __NV_E2M1, __NV_E2M1, (cudaRoundMode)mode);
    }
}

template <cudaRoundMode mode> BOTH void e8m0(const Input &in, Sum &sum)
{
    for (int saturates = 0; saturates < 2; saturates++) {
        FROM_EACH(e8m0, (__nv_saturation_t)saturates, mode);
        sum(__nv_cvt_bfloat162raw_to_e8m0x2(in.bfloats, (__nv_saturation_t)saturates, mode));
    }
    sum(__nv_cvt_e8m0_to_bf16raw(in.halves.x));
    sum(__nv_cvt_e8m0x2_to_bf162raw(in.halves.x));
}

template <class One, class... Types> BOTH void through(long long integer, Sum &sum)
{
    One one = bits_of<One>((unsigned char)(integer + (integer >> 8)));
    int order[] = {(sum(One((Types)integer)), sum((Types)one), 0)...};
    (void)order;
}

template <class One, class Two, class Four> BOTH void classes(const Input &in, Sum &sum)
{
    __half2 halves = in.halves;
    __nv_bfloat162 bfloats = in.bfloats;
    sum(sizeof(One) << 16 | sizeof(Two) << 12 | alignof(Two) << 8 | sizeof(Four) << 4 |
        alignof(Four));
    sum(One(halves.x)), sum(One(bfloats.x)), sum(One(in.floats.x)), sum(One(in.doubles.x));
    sum(Two(halves)), sum(Two(bfloats)), sum(Two(in.floats)), sum(Two(in.doubles));
    sum(Four(halves, __lowhigh2highlow(halves))), sum(Four(bfloats, bfloats));
    sum(Four(float4{in.floats.x, 1, in.floats.y, -2}));
    sum(Four(double4_32a{3, in.doubles.x, -0.5, in.doubles.y}));
    through<One, short, unsigned short, int, unsigned, long, unsigned long, long long,
            unsigned long long>(in.integer, sum);

    One one;
    Two two;
    Four four;
    one.__x = in.halves.x, two.__x = in.halves.x, four.__x = bits_of<unsigned>(in.halves);
    sum((float)one), sum((double)one), sum((__half)one), sum((__nv_bfloat16)one), sum((bool)one);
    sum((char)one), sum((signed char)one), sum((unsigned char)one);
    sum((__half2)two), sum((float2)two), sum((float4)four);
}

typedef void Conversions(const Input &, Sum &);

template <Conversions *convert> BOTH unsigned long long result_of(unsigned i)
{
    Sum sum = {};
    convert(Input(i), sum);
    return sum.value;
}

template <Conversions *convert> __global__ void kernel(unsigned long long *results)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    results[i] = result_of<convert>(i);
}

template <Conversions *convert> void print(const char *name, const char *wanted)
{
    static unsigned long long results[INPUTS];
#ifdef ON_HOST
    for (unsigned i = 0; i < INPUTS; i++)
        results[i] = result_of<convert>(i);
#else
    unsigned long long *on_device;
    cudaMalloc(&on_device, sizeof results);
    kernel<convert><<<INPUTS / 256, 256>>>(on_device);
    cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost);
#endif
    Sum all = {};
    for (unsigned i = 0; i < INPUTS; i++) {
        all(results[i]);
        if (wanted && !strcmp(name, wanted))
            printf("%04x %016llx\n", i, results[i]);
    }
    printf("%s %016llx\n", name, all.value);
}

#define CLASSES(bits, format)                                                                      \
    print<classes<__nv_##bits##_##format, __nv_##bits##x2_##format, __nv_##bits##x4_##format>>(    \
        #format "_classes", argv[1])

int main(int, char **argv)
{
    print<fp8<__NV_E4M3>>("e4m3", argv[1]);
    print<fp8<__NV_E5M2>>("e5m2", argv[1]);
    print<e8m0<cudaRoundZero>>("e8m0_down", argv[1]);
    print<e8m0<cudaRoundPosInf>>("e8m0_up", argv[1]);
    print<fp6<__NV_E2M3>>("e2m3", argv[1]);
    print<fp6<__NV_E3M2>>("e3m2", argv[1]);
    print<fp4>("e2m1", argv[1]);
    CLASSES(fp8, e4m3);
    CLASSES(fp8, e5m2);
    CLASSES(fp8, e8m0);
    CLASSES(fp6, e2m3);
    CLASSES(fp6, e3m2);
    CLASSES(fp4, e2m1);
}
