/* The atomic functions. Each returns the old value, and comes in three scopes: atomic against the
 * device's threads, against only the block's (_block), and against the host too (_system). */
#ifndef __PTXCC_INTRINSICS_ATOMICS_H
#define __PTXCC_INTRINSICS_ATOMICS_H

#include "atomic_instructions.h"

#define __PTXCC_ATOMIC(Type, name, operation, scope)                                               \
    __PTXCC_DEVICE Type name(Type *p, Type value)                                                  \
    {                                                                                              \
        return __ptxcc_atomic_##operation(p, value, scope);                                        \
    }
#define __PTXCC_ATOMIC_CAS(Type, name, scope)                                                      \
    __PTXCC_DEVICE Type name(Type *p, Type expected, Type value)                                   \
    {                                                                                              \
        return __ptxcc_atomic_cas(p, expected, value, scope);                                      \
    }
#define __PTXCC_ATOMIC_SUB(Type, name, scope)                                                      \
    __PTXCC_DEVICE Type name(Type *p, Type value)                                                  \
    {                                                                                              \
        return __ptxcc_atomic_add(p, (Type)(0U - value), scope);                                   \
    }

#define __PTXCC_ORDERED_ATOMICS(Type, suffix, scope)                                               \
    __PTXCC_ATOMIC(Type, atomicMin##suffix, min, scope)                                            \
    __PTXCC_ATOMIC(Type, atomicMax##suffix, max, scope)                                            \
    __PTXCC_ATOMIC(Type, atomicAnd##suffix, and, scope)                                            \
    __PTXCC_ATOMIC(Type, atomicOr##suffix, or, scope)                                              \
    __PTXCC_ATOMIC(Type, atomicXor##suffix, xor, scope)
#define __PTXCC_INTEGER_ATOMICS(Type, suffix, scope)                                               \
    __PTXCC_ORDERED_ATOMICS(Type, suffix, scope)                                                   \
    __PTXCC_ATOMIC(Type, atomicAdd##suffix, add, scope)                                            \
    __PTXCC_ATOMIC(Type, atomicExch##suffix, exch, scope)                                          \
    __PTXCC_ATOMIC_CAS(Type, atomicCAS##suffix, scope)

#define __PTXCC_ATOMICS(suffix, scope)                                                             \
    __PTXCC_INTEGER_ATOMICS(int, suffix, scope)                                                    \
    __PTXCC_INTEGER_ATOMICS(unsigned, suffix, scope)                                               \
    __PTXCC_INTEGER_ATOMICS(unsigned long long, suffix, scope)                                     \
    __PTXCC_ORDERED_ATOMICS(long long, suffix, scope)                                              \
    __PTXCC_ATOMIC_SUB(int, atomicSub##suffix, scope)                                              \
    __PTXCC_ATOMIC_SUB(unsigned, atomicSub##suffix, scope)                                         \
    __PTXCC_ATOMIC(unsigned, atomicInc##suffix, inc, scope)                                        \
    __PTXCC_ATOMIC(unsigned, atomicDec##suffix, dec, scope)                                        \
    __PTXCC_ATOMIC(float, atomicAdd##suffix, add, scope)                                           \
    __PTXCC_ATOMIC(double, atomicAdd##suffix, add, scope)                                          \
    __PTXCC_ATOMIC(float, atomicExch##suffix, exch, scope)

__PTXCC_ATOMICS(_block, 0)
__PTXCC_ATOMICS(, 1)
__PTXCC_ATOMICS(_system, 2)

__PTXCC_DEVICE unsigned short atomicCAS(unsigned short *p, unsigned short expected,
                                        unsigned short value)
{
    unsigned short old;
    asm volatile("atom.cas.b16 %0, [%1], %2, %3;"
                 : "=h"(old)
                 : "l"(p), "h"(expected), "h"(value)
                 : "memory");
    return old;
}

#if __CUDA_ARCH__ >= 900
namespace __ptxcc
{
/* Wide<Type>::Itself exists only for the types that the atomics of 128 bits take. */
template <class Type,
          bool = sizeof(Type) == 16 && alignof(Type) >= 16 && __is_trivially_copyable(Type)>
struct Wide {
};
template <class Type> struct Wide<Type, true> : Same<Type> {
};
} // namespace __ptxcc

/* A vector must be in global memory. Each element is added atomically, but not the whole. */
#define __PTXCC_WIDE_ATOMICS(suffix, scope)                                                        \
    __PTXCC_DEVICE float2 atomicAdd##suffix(float2 *p, float2 v)                                   \
    {                                                                                              \
        asm volatile("atom.global.add." #scope ".v2.f32 {%0, %1}, [%2], {%0, %1};"                 \
                     : "+f"(v.x), "+f"(v.y)                                                        \
                     : "l"(__cvta_generic_to_global(p))                                            \
                     : "memory");                                                                  \
        return v;                                                                                  \
    }                                                                                              \
    __PTXCC_DEVICE float4 atomicAdd##suffix(float4 *p, float4 v)                                   \
    {                                                                                              \
        asm volatile("atom.global.add." #scope ".v4.f32 {%0, %1, %2, %3}, [%4], {%0, %1, %2, %3};" \
                     : "+f"(v.x), "+f"(v.y), "+f"(v.z), "+f"(v.w)                                  \
                     : "l"(__cvta_generic_to_global(p))                                            \
                     : "memory");                                                                  \
        return v;                                                                                  \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE typename __ptxcc::Wide<Type>::Itself atomicExch##suffix(Type *p, Type value)    \
    {                                                                                              \
        return __builtin_bit_cast(                                                                 \
            Type,                                                                                  \
            (__ptxcc::Update<__ptxcc::word::exch, __ptxcc::word::b>::run<__ptxcc::word::relaxed,   \
                                                                         __ptxcc::word::scope>(    \
                (ulonglong2 *)p, __ptxcc::bits_of(value))));                                       \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE                                                                                 \
        typename __ptxcc::Wide<Type>::Itself atomicCAS##suffix(Type *p, Type expected, Type value) \
    {                                                                                              \
        return __builtin_bit_cast(                                                                 \
            Type, (__ptxcc::CompareAndSwap::run<__ptxcc::word::relaxed, __ptxcc::word::scope>(     \
                      (ulonglong2 *)p, __ptxcc::bits_of(expected), __ptxcc::bits_of(value))));     \
    }
__PTXCC_WIDE_ATOMICS(_block, cta)
__PTXCC_WIDE_ATOMICS(, gpu)
__PTXCC_WIDE_ATOMICS(_system, sys)
#endif

#endif
