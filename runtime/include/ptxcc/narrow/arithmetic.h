/* Arithmetic and comparison in a 16-bit format, on the host and the device. See instance.h.
 *
 * Without an instruction of its own, an operation is done in float and rounded again. That gives
 * the correctly rounded result, since a float has more than twice the precision. Division needs
 * less than a correctly rounded float, and each format says what it does need.
 */

/* A function on pairs that applies `single` to each side. */
#define __PTXCC_EACH_OF_ONE(qualifiers, name, single)                                              \
    qualifiers __PTXCC_NARROW2 name(__PTXCC_NARROW2 a) { return {single(a.x), single(a.y)}; }
#define __PTXCC_EACH_OF_TWO(name, single)                                                          \
    __PTXCC_BOTH __PTXCC_NARROW2 name(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b)                        \
    {                                                                                              \
        return {single(a.x, b.x), single(a.y, b.y)};                                               \
    }

#define __PTXCC_IN_FLOAT(name, suffix, symbol)                                                     \
    __PTXCC_BOTH __PTXCC_NARROW __h##name##suffix(__PTXCC_NARROW a, __PTXCC_NARROW b)              \
    {                                                                                              \
        return (float)a symbol(float) b;                                                           \
    }                                                                                              \
    __PTXCC_EACH_OF_TWO(__h##name##2##suffix, __h##name)
#define __PTXCC_IN_HARDWARE(name, suffix)                                                          \
    __PTXCC_BOTH __PTXCC_NARROW __h##name##suffix(__PTXCC_NARROW a, __PTXCC_NARROW b)              \
    {                                                                                              \
        return __PTXCC_WITH_BITS(__ptxcc::__PTXCC_FORMAT::name##suffix(a.__x, b.__x));             \
    }                                                                                              \
    __PTXCC_BOTH __PTXCC_NARROW2 __h##name##2##suffix(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b)        \
    {                                                                                              \
        using namespace __ptxcc::__PTXCC_FORMAT;                                                   \
        return unpack(name##2##suffix(pack(a), pack(b)));                                          \
    }

/* _rn forbids fusing. */
#undef __PTXCC_OPERATION
#ifdef __PTXCC_NARROW_ARITHMETIC
#define __PTXCC_OPERATION(name, symbol) __PTXCC_IN_HARDWARE(name, ) __PTXCC_IN_HARDWARE(name, _rn)
#else
#define __PTXCC_OPERATION(name, symbol)                                                            \
    __PTXCC_IN_FLOAT(name, , symbol) __PTXCC_IN_FLOAT(name, _rn, symbol)
#endif
__PTXCC_OPERATION(add, +)
__PTXCC_OPERATION(sub, -)
__PTXCC_OPERATION(mul, *)

__PTXCC_BOTH __PTXCC_NARROW __hdiv(__PTXCC_NARROW a, __PTXCC_NARROW b)
{
    return __ptxcc::__PTXCC_FORMAT::rough_quotient(a, b);
}
__PTXCC_EACH_OF_TWO(__hdiv2, __hdiv)
__PTXCC_EACH_OF_TWO(__h2div, __hdiv)

__PTXCC_BOTH __PTXCC_NARROW __hneg(__PTXCC_NARROW a)
{
    return __PTXCC_WITH_BITS(a.__x ^ __ptxcc::narrow_sign);
}
__PTXCC_BOTH __PTXCC_NARROW __habs(__PTXCC_NARROW a)
{
    return __PTXCC_WITH_BITS(a.__x & ~__ptxcc::narrow_sign);
}
__PTXCC_BOTH __PTXCC_NARROW2 __hneg2(__PTXCC_NARROW2 a)
{
    return __ptxcc::__PTXCC_FORMAT::unpack(__ptxcc::__PTXCC_FORMAT::pack(a) ^ 0x80008000);
}
__PTXCC_BOTH __PTXCC_NARROW2 __habs2(__PTXCC_NARROW2 a)
{
    return __ptxcc::__PTXCC_FORMAT::unpack(__ptxcc::__PTXCC_FORMAT::pack(a) & 0x7fff7fff);
}

__PTXCC_BOTH bool __hisnan(__PTXCC_NARROW a)
{
    return __habs(a).__x > __ptxcc::narrow_infinity(__ptxcc::__PTXCC_FORMAT::fraction_bits);
}

/* -1 for minus infinity, and 1 for plus. */
__PTXCC_BOTH int __hisinf(__PTXCC_NARROW a)
{
    return ((float)a == __builtin_inff()) - ((float)a == -__builtin_inff());
}

/* One instruction on two values, and one on two pairs. */
#define __PTXCC_BY_INSTRUCTION(Result, name, Operand, Bits, register, opcode)                      \
    __PTXCC_BOTH Result name(Operand a, Operand b)                                                 \
    {                                                                                              \
        Bits d;                                                                                    \
        asm(opcode " %0, %1, %2;"                                                                  \
            : "=" register(d)                                                                      \
            : register(__builtin_bit_cast(Bits, a)), register(__builtin_bit_cast(Bits, b)));       \
        return __builtin_bit_cast(Result, d);                                                      \
    }
#define __PTXCC_ON_SINGLES(name, opcode)                                                           \
    __PTXCC_BY_INSTRUCTION(__PTXCC_NARROW, name, __PTXCC_NARROW, unsigned short, "h",              \
                           opcode __PTXCC_NARROW_PTX)
#define __PTXCC_ON_PAIRS(Result, name, opcode)                                                     \
    __PTXCC_BY_INSTRUCTION(Result, name, __PTXCC_NARROW2, unsigned, "r",                           \
                           opcode __PTXCC_NARROW_PTX "x2")

/* -0 is less than +0, which `merge` ensures. A NaN loses to a number, except in the functions named
 * _nan. */
#undef __PTXCC_EXTREME
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
#define __PTXCC_EXTREME(name, opcode, symbol, merge)                                               \
    __PTXCC_ON_SINGLES(name, opcode)                                                               \
    __PTXCC_ON_SINGLES(name##_nan, opcode ".NaN")                                                  \
    __PTXCC_ON_PAIRS(__PTXCC_NARROW2, name##2, opcode)                                             \
    __PTXCC_ON_PAIRS(__PTXCC_NARROW2, name##2_nan, opcode ".NaN")
#else
#define __PTXCC_EXTREME(name, opcode, symbol, merge)                                               \
    __PTXCC_BOTH __PTXCC_NARROW name(__PTXCC_NARROW a, __PTXCC_NARROW b)                           \
    {                                                                                              \
        float x = a, y = b;                                                                        \
        if (x != x && y != y)                                                                      \
            return __PTXCC_WITH_BITS(__ptxcc::narrow_nan);                                         \
        return x == y ? __PTXCC_WITH_BITS(a.__x merge b.__x) : x symbol y || y != y ? a : b;       \
    }                                                                                              \
    __PTXCC_BOTH __PTXCC_NARROW name##_nan(__PTXCC_NARROW a, __PTXCC_NARROW b)                     \
    {                                                                                              \
        return __hisnan(a) || __hisnan(b) ? __PTXCC_WITH_BITS(__ptxcc::narrow_nan) : name(a, b);   \
    }                                                                                              \
    __PTXCC_EACH_OF_TWO(name##2, name)                                                             \
    __PTXCC_EACH_OF_TWO(name##2_nan, name##_nan)
#endif
__PTXCC_EXTREME(__hmin, "min", <, |)
__PTXCC_EXTREME(__hmax, "max", >, &)

namespace __ptxcc
{
namespace __PTXCC_FORMAT
{
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
__PTXCC_BOTH __PTXCC_NARROW saturate(__PTXCC_NARROW a)
{
    return __hmin(__hmax(a, with_bits(0)), with_bits(one));
}
__PTXCC_BOTH __PTXCC_NARROW2 saturate(__PTXCC_NARROW2 a)
{
    return __hmin2(__hmax2(a, unpack(0)), unpack(one * 0x10001));
}
#else
__PTXCC_BOTH __PTXCC_NARROW saturate(float x) { return x > 1 ? 1.0f : x > 0 ? x : 0.0f; }
__PTXCC_EACH_OF_ONE(__PTXCC_BOTH, saturate, saturate)
#endif
} // namespace __PTXCC_FORMAT
} // namespace __ptxcc

/* _sat clamps the result to [0, 1]. */
#define __PTXCC_VARIANTS(Type, name)                                                               \
    __PTXCC_BOTH Type name##_sat(Type a, Type b)                                                   \
    {                                                                                              \
        return __ptxcc::__PTXCC_FORMAT::saturate(name(a, b));                                      \
    }
__PTXCC_VARIANTS(__PTXCC_NARROW, __hadd)
__PTXCC_VARIANTS(__PTXCC_NARROW, __hsub)
__PTXCC_VARIANTS(__PTXCC_NARROW, __hmul)
__PTXCC_VARIANTS(__PTXCC_NARROW2, __hadd2)
__PTXCC_VARIANTS(__PTXCC_NARROW2, __hsub2)
__PTXCC_VARIANTS(__PTXCC_NARROW2, __hmul2)

/* Of pairs, a comparison gives 1 or 0 on each side, a mask, or whether both sides pass. */
#undef __PTXCC_PAIR_TEST
#ifdef __PTXCC_NARROW_NATIVE
#define __PTXCC_PAIR_TEST(name)                                                                    \
    __PTXCC_ON_PAIRS(__PTXCC_NARROW2, __h##name##2, "set." #name __PTXCC_NARROW_PTX "x2")          \
    __PTXCC_ON_PAIRS(unsigned, __h##name##2_mask, "set." #name ".u32")
#else
#define __PTXCC_PAIR_TEST(name)                                                                    \
    __PTXCC_EACH_OF_TWO(__h##name##2, (float)__h##name)                                            \
    __PTXCC_BOTH unsigned __h##name##2_mask(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b)                  \
    {                                                                                              \
        return (__h##name(a.x, b.x) ? 0xffff : 0) | (__h##name(a.y, b.y) ? 0xffff0000 : 0);        \
    }
#endif
#define __PTXCC_NARROW_TEST(name, test)                                                            \
    __PTXCC_BOTH bool __h##name(__PTXCC_NARROW a, __PTXCC_NARROW b)                                \
    {                                                                                              \
        float x = a, y = b;                                                                        \
        return test;                                                                               \
    }                                                                                              \
    __PTXCC_PAIR_TEST(name)                                                                        \
    __PTXCC_BOTH bool __hb##name##2(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b)                          \
    {                                                                                              \
        return __h##name##2_mask(a, b) == 0xffffffff;                                              \
    }

/* A NaN fails each ordinary test, and passes the form whose name ends in u, for unordered. */
#define __PTXCC_OPPOSITE_TESTS(name, test, opposite)                                               \
    __PTXCC_NARROW_TEST(name, test)                                                                \
    __PTXCC_NARROW_TEST(opposite##u, !(test))
__PTXCC_OPPOSITE_TESTS(eq, x == y, ne)
__PTXCC_OPPOSITE_TESTS(ne, x<y || x> y, eq)
__PTXCC_OPPOSITE_TESTS(lt, x < y, ge)
__PTXCC_OPPOSITE_TESTS(le, x <= y, gt)
__PTXCC_OPPOSITE_TESTS(gt, x > y, le)
__PTXCC_OPPOSITE_TESTS(ge, x >= y, lt)

__PTXCC_BOTH __PTXCC_NARROW2 __hisnan2(__PTXCC_NARROW2 a) { return __hneu2(a, a); }

#define __PTXCC_BINARY_OPERATOR(Type, symbol, function)                                            \
    __PTXCC_BOTH Type operator symbol(const Type &a, const Type &b) { return function(a, b); }     \
    __PTXCC_BOTH Type &operator symbol##=(Type &a, const Type &b) { return a = function(a, b); }
#define __PTXCC_STEP_OPERATOR(Type, symbol, function, one)                                         \
    __PTXCC_BOTH Type &operator symbol(Type &a) { return a = function(a, one); }                   \
    __PTXCC_BOTH Type operator symbol(Type &a, int)                                                \
    {                                                                                              \
        Type old = a;                                                                              \
        symbol a;                                                                                  \
        return old;                                                                                \
    }
#define __PTXCC_TEST_OPERATOR(Type, symbol, function)                                              \
    __PTXCC_BOTH bool operator symbol(const Type &a, const Type &b) { return function(a, b); }
#define __PTXCC_OPERATORS(Type, tests, suffix, one)                                                \
    __PTXCC_BINARY_OPERATOR(Type, +, __hadd##suffix)                                               \
    __PTXCC_BINARY_OPERATOR(Type, -, __hsub##suffix)                                               \
    __PTXCC_BINARY_OPERATOR(Type, *, __hmul##suffix)                                               \
    __PTXCC_BINARY_OPERATOR(Type, /, __hdiv##suffix)                                               \
    __PTXCC_STEP_OPERATOR(Type, ++, __hadd##suffix, one)                                           \
    __PTXCC_STEP_OPERATOR(Type, --, __hsub##suffix, one)                                           \
    __PTXCC_BOTH Type operator+(const Type &a) { return a; }                                       \
    __PTXCC_BOTH Type operator-(const Type &a) { return __hneg##suffix(a); }                       \
    __PTXCC_TEST_OPERATOR(Type, ==, tests##eq##suffix)                                             \
    __PTXCC_TEST_OPERATOR(Type, !=, tests##neu##suffix)                                            \
    __PTXCC_TEST_OPERATOR(Type, <, tests##lt##suffix)                                              \
    __PTXCC_TEST_OPERATOR(Type, <=, tests##le##suffix)                                             \
    __PTXCC_TEST_OPERATOR(Type, >, tests##gt##suffix)                                              \
    __PTXCC_TEST_OPERATOR(Type, >=, tests##ge##suffix)

#ifdef __PTXCC_NARROW_OPERATORS
__PTXCC_OPERATORS(__PTXCC_NARROW, __h, , __PTXCC_NARROW(1.0f))
#endif
#ifdef __PTXCC_NARROW2_OPERATORS
__PTXCC_OPERATORS(__PTXCC_NARROW2, __hb, 2, __PTXCC_NARROW2(1.0f, 1.0f))
#endif
