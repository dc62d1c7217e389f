/* To and from a 16-bit format, and between single values and pairs. See instance.h. */

#define __PTXCC_WITH_BITS(x) __ptxcc::__PTXCC_FORMAT::with_bits(x)

/* In the names, a 2 after a type stands for "to" or for a pair: __half22float2 has both. */
__PTXCC_BOTH float __PTXCC_NAMED(__, 2float)(__PTXCC_NARROW a) { return a; }
__PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__float2, )(float x) { return x; }
__PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__double2, )(double x) { return x; }
__PTXCC_BOTH short __PTXCC_NAMED(__, _as_short)(__PTXCC_NARROW a) { return a.__x; }
__PTXCC_BOTH unsigned short __PTXCC_NAMED(__, _as_ushort)(__PTXCC_NARROW a) { return a.__x; }
__PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__short_as_, )(short x) { return __PTXCC_WITH_BITS(x); }
__PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__ushort_as_, )(unsigned short x)
{
    return __PTXCC_WITH_BITS(x);
}

#define __PTXCC_NARROW_TO_INTEGER(Integer, name, mode)                                             \
    __PTXCC_BOTH Integer __PTXCC_NAMED(__, 2##name##_##mode)(__PTXCC_NARROW a)                     \
    {                                                                                              \
        return __ptxcc::round_to_integer<Integer>(a, __ptxcc::Rounding::mode);                     \
    }
#define __PTXCC_NARROW_AND_INTEGER(Integer, name, mode)                                            \
    __PTXCC_NARROW_TO_INTEGER(Integer, name, mode)                                                 \
    __PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__##name##2, _##mode)(Integer x)                     \
    {                                                                                              \
        return __PTXCC_NAMED(__float2, _##mode)(__ptxcc::__PTXCC_FORMAT::widen_integer(x));        \
    }
#define __PTXCC_NARROW_ROUNDED(mode, rounding)                                                     \
    __PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__float2, _##mode)(float x)                          \
    {                                                                                              \
        return __PTXCC_WITH_BITS(__ptxcc::__PTXCC_FORMAT::narrow_##mode(x));                       \
    }                                                                                              \
    __PTXCC_NARROW_AND_INTEGER(short, short, mode)                                                 \
    __PTXCC_NARROW_AND_INTEGER(unsigned short, ushort, mode)                                       \
    __PTXCC_NARROW_AND_INTEGER(int, int, mode)                                                     \
    __PTXCC_NARROW_AND_INTEGER(unsigned, uint, mode)                                               \
    __PTXCC_NARROW_AND_INTEGER(long long, ll, mode)                                                \
    __PTXCC_NARROW_AND_INTEGER(unsigned long long, ull, mode)
__PTXCC_ROUNDING_MODES(__PTXCC_NARROW_ROUNDED)
__PTXCC_NARROW_TO_INTEGER(signed char, char, rz)
__PTXCC_NARROW_TO_INTEGER(unsigned char, uchar, rz)

__PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(make_, 2)(__PTXCC_NARROW low, __PTXCC_NARROW high)
{
    return {low, high};
}
__PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(__halves2, 2)(__PTXCC_NARROW low, __PTXCC_NARROW high)
{
    return {low, high};
}
__PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED_TWICE(__, 2, 2)(__PTXCC_NARROW a) { return {a, a}; }
__PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(__float2, 2_rn)(float x) { return {x, x}; }
__PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(__floats2, 2_rn)(float low, float high)
{
    return {low, high};
}
__PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(__float22, 2_rn)(float2 v) { return {v.x, v.y}; }
__PTXCC_BOTH float2 __PTXCC_NAMED(__, 22float2)(__PTXCC_NARROW2 a) { return make_float2(a.x, a.y); }
__PTXCC_BOTH __PTXCC_NARROW2 __lowhigh2highlow(__PTXCC_NARROW2 a) { return {a.y, a.x}; }

#define __PTXCC_NARROW_SIDE(side, member)                                                          \
    __PTXCC_BOTH float __##side##2float(__PTXCC_NARROW2 a) { return a.member; }                    \
    __PTXCC_BOTH __PTXCC_NARROW __PTXCC_NAMED(__##side##2, )(__PTXCC_NARROW2 a)                    \
    {                                                                                              \
        return a.member;                                                                           \
    }                                                                                              \
    __PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(__##side##2, 2)(__PTXCC_NARROW2 a)                  \
    {                                                                                              \
        return {a.member, a.member};                                                               \
    }                                                                                              \
    __PTXCC_BOTH __PTXCC_NARROW2 __PTXCC_NAMED(__##side##s2, 2)(__PTXCC_NARROW2 a,                 \
                                                                __PTXCC_NARROW2 b)                 \
    {                                                                                              \
        return {a.member, b.member};                                                               \
    }
__PTXCC_NARROW_SIDE(low, x)
__PTXCC_NARROW_SIDE(high, y)
