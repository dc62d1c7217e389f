/* The atomic functions. Each returns the old value, and comes in three scopes: atomic against the
 * device's threads, against only the block's (_block), and against the host too (_system). */
#ifndef __PTXCC_INTRINSICS_ATOMICS_H
#define __PTXCC_INTRINSICS_ATOMICS_H

#include "vector_types.h"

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

/* Each element is added atomically, but not the vector as a whole. */
#if __CUDA_ARCH__ >= 900
__PTXCC_DEVICE float2 atomicAdd(float2 *p, float2 value)
{
    return {atomicAdd(&p->x, value.x), atomicAdd(&p->y, value.y)};
}

__PTXCC_DEVICE float4 atomicAdd(float4 *p, float4 value)
{
    return {atomicAdd(&p->x, value.x), atomicAdd(&p->y, value.y), atomicAdd(&p->z, value.z),
            atomicAdd(&p->w, value.w)};
}
#endif

#endif
