/* What only the device can do in a 16-bit format: fused multiply-add, shuffles and atomics.
 * See instance.h. */

#ifdef __PTXCC_NARROW_ARITHMETIC
__PTXCC_DEVICE __PTXCC_NARROW __hfma(__PTXCC_NARROW a, __PTXCC_NARROW b, __PTXCC_NARROW c)
{
    return __PTXCC_WITH_BITS(__ptxcc::__PTXCC_FORMAT::fused(a.__x, b.__x, c.__x));
}

__PTXCC_DEVICE __PTXCC_NARROW2 __hfma2(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b, __PTXCC_NARROW2 c)
{
    using namespace __ptxcc::__PTXCC_FORMAT;
    return unpack(fused2(pack(a), pack(b), pack(c)));
}
#else
/* Of the results rounded up and down, the odd one is the result rounded to odd. */
__PTXCC_DEVICE __PTXCC_NARROW __hfma(__PTXCC_NARROW a, __PTXCC_NARROW b, __PTXCC_NARROW c)
{
    float down = __fmaf_ieee_rd(a, b, c);
    return __float_as_uint(down) & 1 ? down : __fmaf_ieee_ru(a, b, c);
}

__PTXCC_DEVICE __PTXCC_NARROW2 __hfma2(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b, __PTXCC_NARROW2 c)
{
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
#endif

#define __PTXCC_FUSED_VARIANTS(Type, suffix, zero)                                                 \
    __PTXCC_DEVICE Type __hfma##suffix##_sat(Type a, Type b, Type c)                               \
    {                                                                                              \
        return __ptxcc::__PTXCC_FORMAT::saturate(__hfma##suffix(a, b, c));                         \
    }                                                                                              \
    __PTXCC_DEVICE Type __hfma##suffix##_relu(Type a, Type b, Type c)                              \
    {                                                                                              \
        return __hmax##suffix##_nan(__hfma##suffix(a, b, c), zero);                                \
    }
__PTXCC_FUSED_VARIANTS(__PTXCC_NARROW, , __PTXCC_WITH_BITS(0))
__PTXCC_FUSED_VARIANTS(__PTXCC_NARROW2, 2, __ptxcc::__PTXCC_FORMAT::unpack(0))

/* a * b + c, with each pair as a complex number. */
__PTXCC_DEVICE __PTXCC_NARROW2 __hcmadd(__PTXCC_NARROW2 a, __PTXCC_NARROW2 b, __PTXCC_NARROW2 c)
{
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
            __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __PTXCC_NARROW_SHUFFLE(name, Lane)                                                         \
    __PTXCC_DEVICE __PTXCC_NARROW name(unsigned mask, __PTXCC_NARROW a, Lane lane, int width = 32) \
    {                                                                                              \
        return __PTXCC_WITH_BITS(name(mask, (unsigned)a.__x, lane, width));                        \
    }                                                                                              \
    __PTXCC_DEVICE __PTXCC_NARROW2 name(unsigned mask, __PTXCC_NARROW2 a, Lane lane,               \
                                        int width = 32)                                            \
    {                                                                                              \
        using namespace __ptxcc::__PTXCC_FORMAT;                                                   \
        return unpack(name(mask, pack(a), lane, width));                                           \
    }
__PTXCC_NARROW_SHUFFLE(__shfl_sync, int)
__PTXCC_NARROW_SHUFFLE(__shfl_up_sync, unsigned)
__PTXCC_NARROW_SHUFFLE(__shfl_down_sync, unsigned)
__PTXCC_NARROW_SHUFFLE(__shfl_xor_sync, int)

#define __PTXCC_ADD_BY_INSTRUCTION(Type, Bits, suffix, register)                                   \
    __PTXCC_DEVICE Type atomicAdd(Type *p, Type value)                                             \
    {                                                                                              \
        Bits old;                                                                                  \
        asm volatile(__PTXCC_NARROW_ATOMIC suffix " %0, [%1], %2;"                                 \
                     : "=" register(old)                                                           \
                     : "l"(p), register(__ptxcc::reinterpret<Bits>(value))                         \
                     : "memory");                                                                  \
        return __ptxcc::reinterpret<Type>(old);                                                    \
    }
#define __PTXCC_ADD_BY_RETRYING(Type, Bits, add)                                                   \
    __PTXCC_DEVICE Type atomicAdd(Type *p, Type value)                                             \
    {                                                                                              \
        Bits seen = *(volatile Bits *)p, assumed;                                                  \
        do {                                                                                       \
            assumed = seen;                                                                        \
            Type sum = add(__ptxcc::reinterpret<Type>(assumed), value);                            \
            seen = atomicCAS((Bits *)p, assumed, __ptxcc::reinterpret<Bits>(sum));                 \
        } while (seen != assumed);                                                                 \
        return __ptxcc::reinterpret<Type>(seen);                                                   \
    }
#ifdef __PTXCC_NARROW_ATOMIC
__PTXCC_ADD_BY_INSTRUCTION(__PTXCC_NARROW, unsigned short, "", "h")
__PTXCC_ADD_BY_INSTRUCTION(__PTXCC_NARROW2, unsigned, "x2", "r")
#else
__PTXCC_ADD_BY_RETRYING(__PTXCC_NARROW, unsigned short, __hadd)
__PTXCC_ADD_BY_RETRYING(__PTXCC_NARROW2, unsigned, __hadd2)
#endif
