/* A 16-bit floating-point type and its pair. See instance.h. */

struct __PTXCC_RAW {
    unsigned short x;
};

struct __PTXCC_ALIGNED(4) __PTXCC_RAW2 {
    unsigned short x, y;
};

#define __PTXCC_FROM_INTEGER(Integer)                                                              \
    __PTXCC_BOTH __PTXCC_NARROW(Integer x)                                                         \
        : __x(__ptxcc::__PTXCC_FORMAT::narrow_rn(__ptxcc::__PTXCC_FORMAT::widen_integer(x)))       \
    {                                                                                              \
    }

/* It saturates, where going through float would wrap. */
#define __PTXCC_TO_INTEGER(Integer)                                                                \
    __PTXCC_BOTH operator Integer() const                                                          \
    {                                                                                              \
        return __ptxcc::round_to_integer<Integer>(operator float(), __ptxcc::Rounding::rz);        \
    }

struct __PTXCC_NARROW {
    typedef __PTXCC_RAW __Raw;
    unsigned short __x;

    __PTXCC_NARROW() = default;
    __PTXCC_BOTH constexpr __PTXCC_NARROW(__PTXCC_RAW raw) : __x(raw.x) {}
    __PTXCC_BOTH __PTXCC_NARROW(float x) : __x(__ptxcc::__PTXCC_FORMAT::narrow_rn(x)) {}
#ifdef __PTXCC_NARROW_NATIVE
    __PTXCC_BOTH __PTXCC_NARROW(double x) : __x(__ptxcc::__PTXCC_FORMAT::narrow_rn(x)) {}
#else
    __PTXCC_BOTH __PTXCC_NARROW(double x) : __PTXCC_NARROW(__ptxcc::round_to_odd(x)) {}
#endif
    __PTXCC_FROM_INTEGER(int)
    __PTXCC_FROM_INTEGER(unsigned)
    __PTXCC_FROM_INTEGER(long)
    __PTXCC_FROM_INTEGER(unsigned long)
    __PTXCC_FROM_INTEGER(long long)
    __PTXCC_FROM_INTEGER(unsigned long long)

    /* From the other 16-bit format, which may not be defined yet. */
    template <class Other, class = typename Other::__Raw>
    __PTXCC_BOTH explicit __PTXCC_NARROW(Other x) : __PTXCC_NARROW((float)x)
    {
    }

    /* Float holds every value exactly. */
    __PTXCC_BOTH operator float() const { return __ptxcc::__PTXCC_FORMAT::widen(__x); }

#ifdef __PTXCC_NARROW_TO_INTEGERS
    __PTXCC_BOTH constexpr operator bool() const { return (__x & ~__ptxcc::narrow_sign) != 0; }
    __PTXCC_TO_INTEGER(char)
    __PTXCC_TO_INTEGER(signed char)
    __PTXCC_TO_INTEGER(unsigned char)
    __PTXCC_TO_INTEGER(short)
    __PTXCC_TO_INTEGER(unsigned short)
    __PTXCC_TO_INTEGER(int)
    __PTXCC_TO_INTEGER(unsigned)
    __PTXCC_TO_INTEGER(long)
    __PTXCC_TO_INTEGER(unsigned long)
    __PTXCC_TO_INTEGER(long long)
    __PTXCC_TO_INTEGER(unsigned long long)
#endif

    /* A volatile object is read and written through its bits. */
    __PTXCC_BOTH operator __PTXCC_RAW() const { return {__x}; }
    __PTXCC_BOTH operator __PTXCC_RAW() const volatile { return {__x}; }
    __PTXCC_BOTH __PTXCC_NARROW &operator=(const __PTXCC_RAW &raw)
    {
        __x = raw.x;
        return *this;
    }
    __PTXCC_BOTH volatile __PTXCC_NARROW &operator=(const __PTXCC_RAW &raw) volatile
    {
        __x = raw.x;
        return *this;
    }
    __PTXCC_BOTH volatile __PTXCC_NARROW &operator=(const volatile __PTXCC_RAW &raw) volatile
    {
        __x = raw.x;
        return *this;
    }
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
