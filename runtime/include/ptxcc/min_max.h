/* CUDA's global min and max, for both sides. Of a number and a NaN they give the number. */
#ifndef __PTXCC_MIN_MAX_H
#define __PTXCC_MIN_MAX_H

#include "qualifiers.h"

#ifdef __CUDA_ARCH__
#define __PTXCC_LESSER(a, b) __ptxcc_min(a, b)
#define __PTXCC_GREATER(a, b) __ptxcc_max(a, b)
#else
#define __PTXCC_LESSER(a, b) (a < b || b != b ? a : b)
#define __PTXCC_GREATER(a, b) (a > b || b != b ? a : b)
#endif

#define __PTXCC_MIN_MAX(prefix, Result, Left, Right)                                               \
    __PTXCC_BOTH Result prefix##min(Left a, Right b)                                               \
    {                                                                                              \
        return __PTXCC_LESSER((Result)a, (Result)b);                                               \
    }                                                                                              \
    __PTXCC_BOTH Result prefix##max(Left a, Right b)                                               \
    {                                                                                              \
        return __PTXCC_GREATER((Result)a, (Result)b);                                              \
    }

/* Two related types and their mixtures, which take the second type as in arithmetic. */
#define __PTXCC_MIN_MAX_FAMILY(Weak, Strong)                                                       \
    __PTXCC_MIN_MAX(, Weak, Weak, Weak)                                                            \
    __PTXCC_MIN_MAX(, Strong, Weak, Strong)                                                        \
    __PTXCC_MIN_MAX(, Strong, Strong, Weak)                                                        \
    __PTXCC_MIN_MAX(, Strong, Strong, Strong)

__PTXCC_MIN_MAX_FAMILY(int, unsigned)
__PTXCC_MIN_MAX_FAMILY(long, unsigned long)
__PTXCC_MIN_MAX_FAMILY(long long, unsigned long long)
__PTXCC_MIN_MAX_FAMILY(float, double)
__PTXCC_MIN_MAX(u, unsigned, unsigned, unsigned)
__PTXCC_MIN_MAX(ll, long long, long long, long long)
__PTXCC_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)

#endif
