/* A 16-bit floating-point type and its pair. See instance.h. */

struct __PTXCC_RAW {
    unsigned short x;
};

struct __PTXCC_ALIGNED(4) __PTXCC_RAW2 {
    unsigned short x, y;
};

#define __PTXCC_FROM_INTEGER(Integer)                                                              \
    __PTXCC_BOTH __PTXCC_NARROW(Integer x)                                                         \
        : __x(__ptxcc::__PTXCC_FORMAT::narrow_rn(__ptxcc::integer_to_odd(x)))                      \
    {                                                                                              \
    }

struct __PTXCC_NARROW {
    unsigned short __x;

    __PTXCC_NARROW() = default;
    __PTXCC_BOTH constexpr __PTXCC_NARROW(__PTXCC_RAW raw) : __x(raw.x) {}
    __PTXCC_BOTH __PTXCC_NARROW(float x) : __x(__ptxcc::__PTXCC_FORMAT::narrow_rn(x)) {}
    __PTXCC_BOTH __PTXCC_NARROW(double x)
        : __x(__ptxcc::__PTXCC_FORMAT::narrow_rn(__ptxcc::round_to_odd(x)))
    {
    }
    __PTXCC_FROM_INTEGER(int)
    __PTXCC_FROM_INTEGER(unsigned)
    __PTXCC_FROM_INTEGER(long)
    __PTXCC_FROM_INTEGER(unsigned long)
    __PTXCC_FROM_INTEGER(long long)
    __PTXCC_FROM_INTEGER(unsigned long long)

    /* Float holds every value exactly, so conversions to other types can go through it. */
    __PTXCC_BOTH operator float() const { return __ptxcc::__PTXCC_FORMAT::widen(__x); }
    __PTXCC_BOTH operator __PTXCC_RAW() const { return {__x}; }
};

struct __PTXCC_ALIGNED(4) __PTXCC_NARROW2 {
    __PTXCC_NARROW x, y;

    __PTXCC_NARROW2() = default;
    __PTXCC_BOTH constexpr __PTXCC_NARROW2(__PTXCC_NARROW low, __PTXCC_NARROW high)
        : x(low), y(high)
    {
    }
    __PTXCC_BOTH constexpr __PTXCC_NARROW2(__PTXCC_RAW2 raw)
        : x(__PTXCC_RAW{raw.x}), y(__PTXCC_RAW{raw.y})
    {
    }
    __PTXCC_BOTH operator __PTXCC_RAW2() const { return {x.__x, y.__x}; }
};

namespace __ptxcc
{
namespace __PTXCC_FORMAT
{

__PTXCC_BOTH __PTXCC_NARROW with_bits(unsigned short x) { return __PTXCC_RAW{x}; }
__PTXCC_BOTH __PTXCC_NARROW2 unpack(unsigned word) { return reinterpret<__PTXCC_NARROW2>(word); }
__PTXCC_BOTH unsigned pack(__PTXCC_NARROW2 pair) { return reinterpret<unsigned>(pair); }

} // namespace __PTXCC_FORMAT
} // namespace __ptxcc
