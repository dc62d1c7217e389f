/* make_float4 and so on: one function to build each vector type from its elements. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __PTXCC_MAKE_VECTOR(name, parameters, ...)                                                 \
    __PTXCC_BOTH name make_##name parameters                                                       \
    {                                                                                              \
        name __v = {__VA_ARGS__};                                                                  \
        return __v;                                                                                \
    }
#define __PTXCC_MAKE_FOUR(name, T, alignment)                                                      \
    __PTXCC_MAKE_VECTOR(name, (T x, T y, T z, T w), x, y, z, w)
#define __PTXCC_MAKE_FAMILY(stem, T, alignment)                                                    \
    __PTXCC_MAKE_VECTOR(stem##1, (T x), x)                                                         \
    __PTXCC_MAKE_VECTOR(stem##2, (T x, T y), x, y)                                                 \
    __PTXCC_MAKE_VECTOR(stem##3, (T x, T y, T z), x, y, z)                                         \
    __PTXCC_MAKE_FOUR(stem##4, T, alignment)

__PTXCC_VECTOR_FAMILIES(__PTXCC_MAKE_FAMILY)
__PTXCC_WIDE_VECTORS(__PTXCC_MAKE_FOUR)

#endif
