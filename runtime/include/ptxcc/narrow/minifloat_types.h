/* The classes of one minifloat format: a single value, a pair and a vector of four. They only store
 * and convert. This is included once for each format, having defined:
 *
 *     __PTXCC_MINI(count)        a class's name, where count is nothing, x2 or x4
 *     __PTXCC_MINI_BITS(count)   the type of its bits
 *     __PTXCC_MINI_WIDTH         how many bits apart a vector's elements are
 *     __PTXCC_MINI_ENCODE(x)     the code for a float, a double, or a raw half or bfloat16
 *     __PTXCC_MINI_DECODE(code)  the float that a code stands for
 *
 * and, unless the program has switched them off, __PTXCC_MINI_CONSTRUCTORS and
 * __PTXCC_MINI_OPERATORS. __PTXCC_MINI_SCALE marks E8M0.
 */

#define __PTXCC_MINI_FROM(Type, Unpackable)                                                        \
    __PTXCC_BOTH explicit __PTXCC_MINI()(Type __value)                                             \
        : __x(__PTXCC_MINI_ENCODE((Unpackable)__value))                                            \
    {                                                                                              \
    }
#define __PTXCC_MINI_FROM_INTEGER(Integer)                                                         \
    __PTXCC_BOTH explicit __PTXCC_MINI()(Integer __value)                                          \
        : __PTXCC_MINI()(__ptxcc::integer_to_odd(__value))                                         \
    {                                                                                              \
    }
#define __PTXCC_MINI_TO_INTEGER(Integer)                                                           \
    __PTXCC_BOTH explicit operator Integer() const                                                 \
    {                                                                                              \
        return __ptxcc::round_to_integer<Integer>(operator float(), __ptxcc::Rounding::rz);        \
    }
#define __PTXCC_MINI_INTEGERS(EACH)                                                                \
    EACH(short)                                                                                    \
    EACH(unsigned short)                                                                           \
    EACH(int)                                                                                      \
    EACH(unsigned)                                                                                 \
    EACH(long)                                                                                     \
    EACH(unsigned long)                                                                            \
    EACH(long long)                                                                                \
    EACH(unsigned long long)

struct __PTXCC_MINI() {
    __PTXCC_MINI_BITS() __x;

    __PTXCC_MINI()() = default;
#ifdef __PTXCC_MINI_CONSTRUCTORS
    __PTXCC_MINI_FROM(__half, __half_raw)
    __PTXCC_MINI_FROM(__nv_bfloat16, __nv_bfloat16_raw)
    __PTXCC_MINI_FROM(float, float)
    __PTXCC_MINI_FROM(double, double)
    __PTXCC_MINI_INTEGERS(__PTXCC_MINI_FROM_INTEGER)
#ifdef __PTXCC_MINI_OPERATORS
    __PTXCC_BOTH explicit operator float() const { return __PTXCC_MINI_DECODE(__x); }
    __PTXCC_BOTH explicit operator double() const { return operator float(); }
    __PTXCC_BOTH explicit operator __half() const { return __half(operator float()); }
    __PTXCC_BOTH explicit operator __nv_bfloat16() const { return __nv_bfloat16(operator float()); }
    __PTXCC_BOTH explicit operator bool() const
    {
        return __ptxcc::reinterpret<unsigned>(operator float()) << 1 != 0;
    }
    __PTXCC_MINI_TO_INTEGER(char)
    __PTXCC_MINI_TO_INTEGER(signed char)
    __PTXCC_MINI_TO_INTEGER(unsigned char)
    __PTXCC_MINI_INTEGERS(__PTXCC_MINI_TO_INTEGER)
#endif
#endif
};

#define __PTXCC_MINI_PLACE(value, index)                                                           \
    ((unsigned)__PTXCC_MINI()(value).__x << index * __PTXCC_MINI_WIDTH)
#define __PTXCC_MINI_ELEMENT(index)                                                                \
    __PTXCC_MINI_DECODE((unsigned char)(__x >> index * __PTXCC_MINI_WIDTH))
#define __PTXCC_MINI_FROM_TWO(Pair)                                                                \
    __PTXCC_BOTH explicit __PTXCC_MINI(x2)(Pair __v)                                               \
        : __x((__PTXCC_MINI_BITS(x2))(__PTXCC_MINI_PLACE(__v.x, 0) |                               \
                                      __PTXCC_MINI_PLACE(__v.y, 1)))                               \
    {                                                                                              \
    }
#define __PTXCC_MINI_FROM_FOUR(first, second, third, fourth, ...)                                  \
    __PTXCC_BOTH explicit __PTXCC_MINI(x4)(__VA_ARGS__)                                            \
        : __x((__PTXCC_MINI_BITS(x4))(                                                             \
              __PTXCC_MINI_PLACE(first, 0) | __PTXCC_MINI_PLACE(second, 1) |                       \
              __PTXCC_MINI_PLACE(third, 2) | __PTXCC_MINI_PLACE(fourth, 3)))                       \
    {                                                                                              \
    }
#define __PTXCC_MINI_FROM_PAIRS(Pair)                                                              \
    __PTXCC_MINI_FROM_FOUR(__low.x, __low.y, __high.x, __high.y, Pair __low, Pair __high)
#define __PTXCC_MINI_FROM_VECTOR(Vector)                                                           \
    __PTXCC_MINI_FROM_FOUR(__v.x, __v.y, __v.z, __v.w, Vector __v)
#define __PTXCC_MINI_TO_TWO(Pair)                                                                  \
    __PTXCC_BOTH explicit operator Pair() const                                                    \
    {                                                                                              \
        return {__PTXCC_MINI_ELEMENT(0), __PTXCC_MINI_ELEMENT(1)};                                 \
    }

struct __PTXCC_MINI(x2) {
    __PTXCC_MINI_BITS(x2) __x;

    __PTXCC_MINI(x2)() = default;
#ifdef __PTXCC_MINI_CONSTRUCTORS
    __PTXCC_MINI_FROM_TWO(__half2)
    __PTXCC_MINI_FROM_TWO(__nv_bfloat162)
    __PTXCC_MINI_FROM_TWO(float2)
    __PTXCC_MINI_FROM_TWO(double2)
#ifdef __PTXCC_MINI_OPERATORS
    __PTXCC_MINI_TO_TWO(__half2)
    __PTXCC_MINI_TO_TWO(float2)
#ifdef __PTXCC_MINI_SCALE
    __PTXCC_MINI_TO_TWO(__nv_bfloat162)
#endif
#endif
#endif
};

struct __PTXCC_MINI(x4) {
    __PTXCC_MINI_BITS(x4) __x;

    __PTXCC_MINI(x4)() = default;
#ifdef __PTXCC_MINI_CONSTRUCTORS
    __PTXCC_MINI_FROM_PAIRS(__half2)
    __PTXCC_MINI_FROM_PAIRS(__nv_bfloat162)
    __PTXCC_MINI_FROM_VECTOR(float4)
    __PTXCC_MINI_FROM_VECTOR(double4)
    __PTXCC_MINI_FROM_VECTOR(double4_16a)
    __PTXCC_MINI_FROM_VECTOR(double4_32a)
#ifdef __PTXCC_MINI_OPERATORS
    __PTXCC_BOTH explicit operator float4() const
    {
        return {__PTXCC_MINI_ELEMENT(0), __PTXCC_MINI_ELEMENT(1), __PTXCC_MINI_ELEMENT(2),
                __PTXCC_MINI_ELEMENT(3)};
    }
#endif
#endif
};

#undef __PTXCC_MINI
#undef __PTXCC_MINI_SCALE
#undef __PTXCC_MINI_ENCODE
#undef __PTXCC_MINI_DECODE
