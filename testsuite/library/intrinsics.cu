// The integer, packed, rounding, conversion, fast and memory intrinsics.
// RUN: check_program %s
// RUN: ptxcc -arch=sm_90 %s -o program && ./program
#include "check.h"

__global__ void integers()
{
    unsigned word = opaque(0x00f01200U);
    unsigned long long wide = opaque(0x0000100000000100ULL);
    CHECK(__clz(word) == 8 && __clz(opaque(0)) == 32 && __clzll(wide) == 19 &&
          __clzll(opaque(0LL)) == 64);
    CHECK(__ffs(word) == 10 && __ffs(opaque(0)) == 0 && __ffsll(wide << 30) == 39 &&
          __ffsll(opaque(0LL)) == 0);
    CHECK(__popc(word) == 6 && __popcll(wide) == 2);
    CHECK(__brev(word) == 0x00480f00 && __brevll(wide) == 0x0080000000080000);
    CHECK(__byte_perm(opaque(0x33221100), 0xf7665544, 0x0f52) == 0x00f75522);
    CHECK(__mul24(opaque(0x01fffffe), 3) == -6 && __umul24(opaque(0x01000002), 3) == 6);
    CHECK(__mulhi(opaque(-2), 0x40000000) == -1 && __umulhi(opaque(0xfffffffeU), 4) == 3);
    CHECK(__mul64hi(opaque(-2LL), 1LL << 62) == -1 && __umul64hi(opaque(~0ULL), 16) == 15);
    CHECK(__sad(opaque(-3), 4, 10) == 17 && __usad(opaque(3), 0xffffffff, 1) == 0xfffffffd);
    CHECK(__hadd(opaque(INT_MAX), INT_MAX - 1) == INT_MAX - 1 && __rhadd(opaque(-3), 0) == -1);
    CHECK(__uhadd(opaque(UINT_MAX), 2) == 0x80000000 &&
          __urhadd(opaque(UINT_MAX), 2) == 0x80000001);
    CHECK(__funnelshift_l(opaque(0xa0000000), 1, 36) == 0x1a &&
          __funnelshift_lc(opaque(7), 1, 36) == 7);
    CHECK(__funnelshift_r(opaque(0x10), 0xb, 36) == 0xb0000001 &&
          __funnelshift_rc(opaque(7), 1, 36) == 1);
    CHECK(__fns(word, 0, 2) == 12);
    CHECK(min(opaque(-1), 1U) == 1 && max(opaque(-1L), 1L) == 1 && umax(opaque(-1), 1) == UINT_MAX);
    CHECK(abs(opaque(-3)) == 3 && llabs(opaque(-5000000000LL)) == 5000000000 &&
          abs(opaque(-1.5)) == 1.5);
}

__global__ void packed()
{
    unsigned a = opaque(0x80ff7f01U), b = opaque(0x7f0102ffU);
    CHECK(__dp4a((int)a, (int)b, 5) == -128 * 127 - 1 + 254 - 1 + 5);
    CHECK(__dp4a(make_uchar4(1, 2, 3, 255), make_uchar4(1, 1, 1, 2), opaque(0U)) == 516);
    CHECK(__dp2a_lo(opaque(0x0002ffff), 0x01020304, 0) == 2 &&
          __dp2a_hi(opaque(0x0002ffff), 0x01020304, 0) == 0);
}

/* Each of the __v family, against its definition on one lane. */
template <class Lane> __device__ int saturated(int x)
{
    const int ones = (1 << 8 * sizeof(Lane)) - 1, lowest = Lane(-1) < 0 ? ~(ones / 2) : 0;
    return max(lowest, min(x, lowest + ones));
}

template <class Lane, class Operation>
__device__ unsigned lanewise(unsigned a, unsigned b, Operation operation, bool sums = false)
{
    const int width = 8 * sizeof(Lane);
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += width)
        result += (operation(Lane(a >> shift), Lane(b >> shift)) & ((1U << width) - 1))
                  << (sums ? 0 : shift);
    return result;
}

#define AGREES(call, Type, ...)                                                                    \
    {                                                                                              \
        typedef Type Lane;                                                                         \
        CHECK(call == lanewise<Lane>(a, b, [](int x, int y) { return __VA_ARGS__; }));             \
    }
#define LANES(name, arguments, sign, value)                                                        \
    AGREES(name##2 arguments, sign short, value) AGREES(name##4 arguments, sign char, value)
#define EITHER_SIGN(name, value)                                                                   \
    LANES(name##s, (a, b), signed, value) LANES(name##u, (a, b), unsigned, value)
#define ORDER(name, symbol)                                                                        \
    EITHER_SIGN(__vcmp##name, -(x symbol y)) EITHER_SIGN(__vset##name, x symbol y)

/* Each byte is one of those where a carry or a sign changes. */
__device__ unsigned edgy_word(unsigned random)
{
    return __byte_perm(0x7f7e0100, 0xfffe8180, random * 2654435761U >> 13);
}

__global__ void lanes()
{
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned a = edgy_word(index), b = edgy_word(index * index + 7);
    // clang-format off
    LANES(__vabs, (a), signed, abs(x))
    LANES(__vabsss, (a), signed, saturated<Lane>(abs(x)))
    LANES(__vneg, (a), signed, -x)
    LANES(__vnegss, (a), signed, saturated<Lane>(-x))
    LANES(__vadd, (a, b), unsigned, x + y)
    LANES(__vaddss, (a, b), signed, saturated<Lane>(x + y))
    LANES(__vaddus, (a, b), unsigned, saturated<Lane>(x + y))
    LANES(__vsub, (a, b), unsigned, x - y)
    LANES(__vsubss, (a, b), signed, saturated<Lane>(x - y))
    LANES(__vsubus, (a, b), unsigned, saturated<Lane>(x - y))
    LANES(__vhaddu, (a, b), unsigned, (x + y) / 2)
    LANES(__vcmpeq, (a, b), unsigned, -(x == y))
    LANES(__vcmpne, (a, b), unsigned, -(x != y))
    LANES(__vseteq, (a, b), unsigned, x == y)
    LANES(__vsetne, (a, b), unsigned, x != y)
    EITHER_SIGN(__vabsdiff, abs(x - y))
    EITHER_SIGN(__vavg, (x + y + (x + y >= 0)) >> 1)
    EITHER_SIGN(__vmin, min(x, y))
    EITHER_SIGN(__vmax, max(x, y))
    ORDER(lt, <) ORDER(le, <=) ORDER(gt, >) ORDER(ge, >=)
        // clang-format on
        auto distance = [](int x, int y) { return abs(x - y); };
    CHECK(__vsads2(a, b) == lanewise<short>(a, b, distance, true) &&
          __vsadu2(a, b) == lanewise<unsigned short>(a, b, distance, true));
    CHECK(__vsads4(a, b) == lanewise<signed char>(a, b, distance, true) &&
          __vsadu4(a, b) == lanewise<unsigned char>(a, b, distance, true));
}

__global__ void roundings()
{
    float one = opaque(1.0f), tiny = 0x1p-30f, above = 1 + 0x1p-23f, below = 1 - 0x1p-24f;
    CHECK(__fadd_rn(one, tiny) == 1 && __fadd_ru(one, tiny) == above &&
          __fsub_rd(one, tiny) == below);
    CHECK(__fadd_rz(-one, tiny) == -below && __fmul_ru(above * one, above) == 1 + 0x3p-23f);
    CHECK(__fdiv_ru(one, 3) == 0x1.555556p-2f && __frcp_rd(3 * one) == 0x1.555554p-2f);
    CHECK(__fsqrt_rd(2 * one) == 0x1.6a09e6p0f && __fsqrt_ru(2 * one) == 0x1.6a09e8p0f);
    CHECK(__fmaf_rd(tiny, -tiny, one) == below && __frsqrt_rn(2 * one) == 0x1.6a09e6p-1f);
    CHECK(__fmul_rn(above * one, above) - (1 + 0x1p-22f) == 0); /* fused, this would be 2^-46 */
    CHECK(__dadd_ru(one, 1e-30) == 1 + 0x1p-52 && __ddiv_rd(-one, 3) == -0x1.5555555555556p-2);
    CHECK(__fma_rz(tiny, -tiny, one) == 1 - 0x1p-53 && __dsqrt_rz(2 * one) == 0x1.6a09e667f3bccp0);
    CHECK(__saturatef(3 * one) == 1 && __saturatef(-one) == 0 && __saturatef(opaque(NAN)) == 0);
}

__global__ void conversions()
{
    float x = opaque(-2.5f);
    CHECK(__float2int_rn(x) == -2 && __float2int_rz(x) == -2 && __float2int_ru(x) == -2 &&
          __float2int_rd(x) == -3);
    CHECK(__float2uint_rn(x) == 0 && __float2int_rn(x * 1e20f) == INT_MIN &&
          __float2ull_ru(-x) == 3);
    CHECK(__double2ll_rd(x * 0x1p40) == -(5LL << 39) && __double2uint_rn(-x + 1) == 4);
    CHECK(__int2float_rn(opaque(16777217)) == 16777216 &&
          __int2float_ru(opaque(16777217)) == 16777218);
    CHECK(__ull2float_rz(opaque(~0ULL)) == 0x1.fffffep63f &&
          __ll2double_rd(opaque(LLONG_MAX)) == 0x1p63 - 1024);
    CHECK(__double2float_rd(opaque(0.1)) == 0x1.999998p-4f &&
          __double2float_ru(opaque(1e-60)) == 0x1p-149f);
    CHECK(__float_as_uint(x) == 0xc0200000 && __int_as_float(opaque(0x3f800000)) == 1);
    CHECK(__double2hiint(x) == (int)0xc0040000 && __double2loint(opaque(0.1)) == (int)0x9999999a);
    CHECK(__hiloint2double(opaque(0x3fb99999), 0x9999999a) == 0.1);
    CHECK(lroundf(x) == -3 && lrintf(x) == -2 && llround(-x * 1.0) == 3 && ilogbf(x) == 1);
    CHECK(nextafterf(x, 0) == -2.5f + 0x1p-22f && nextafter(opaque(0.0), -1.0) == -0x1p-1074);
}

__device__ bool near(float value, double exact)
{
    return fabs(value - exact) <= 2e-6 * fabs(exact);
}

__global__ void fast_functions()
{
    float x = opaque(0.75f), sine, cosine;
    __sincosf(x, &sine, &cosine);
    CHECK(near(sine, 0.68163876) && near(cosine, 0.73168887) && near(__tanf(x), 0.93159646));
    CHECK(near(__expf(x), 2.1170000) && near(__exp10f(x), 5.6234133) &&
          near(__powf(x, 3), 0.421875));
    CHECK(near(__logf(x), -0.28768207) && near(__log2f(x), -0.41503750) &&
          near(__log10f(x), -0.12493874));
    CHECK(near(__fdividef(x, 7), 0.10714286) && fabsf(__tanhf(x) - 0.63514895f) < 1e-3f);
}

__device__ float4 vectors[2] = {{1, 2, 3, 4}};
__device__ signed char bytes[2] = {-5};
__device__ double doubles[2] = {0.1};
__constant__ int constant;

__global__ void memory()
{
    __stcs(&vectors[1], __ldcs(&vectors[0]));
    __stcg(&bytes[1], __ldca(&bytes[0]));
    __stwt(&doubles[1], __ldlu(&doubles[0]));
    CHECK(__ldcv(&vectors[1]).w == 4 && __ldcg(&bytes[1]) == -5 && __ldcv(&doubles[1]) == 0.1);
    CHECK(__ldg(&vectors[0]).y == 2 && __ldg(&bytes[0]) == -5);

    __shared__ int shared;
    int local;
    CHECK(__isShared(opaque(&shared)) && !__isGlobal(opaque(&shared)) && __isGlobal(opaque(bytes)));
    CHECK(__isLocal(opaque(&local)) && __isConstant(opaque(&constant)));
    CHECK(__cvta_shared_to_generic(opaque(__cvta_generic_to_shared(&shared))) == &shared);
}

int main()
{
    integers<<<1, 1>>>();
    packed<<<1, 1>>>();
    lanes<<<8, 256>>>();
    roundings<<<1, 1>>>();
    conversions<<<1, 1>>>();
    fast_functions<<<1, 1>>>();
    memory<<<1, 1>>>();
    return verdict();
}
