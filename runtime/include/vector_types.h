/* CUDA's vector types, char1 to double4, and dim3. For C and C++, on the host and the device.
 *
 * A vector of two or four is aligned to its size, up to 16 bytes, so that one instruction can load
 * it. A vector of three is aligned like its element.
 */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "ptxcc/qualifiers.h"

/* Each family: the stem of its names, its element, and the alignment of its vector of four. */
#define __PTXCC_VECTOR_FAMILIES(FAMILY)                                                            \
    FAMILY(char, signed char, 4)                                                                   \
    FAMILY(uchar, unsigned char, 4)                                                                \
    FAMILY(short, short, 8)                                                                        \
    FAMILY(ushort, unsigned short, 8)                                                              \
    FAMILY(int, int, 16)                                                                           \
    FAMILY(uint, unsigned, 16)                                                                     \
    FAMILY(long, long, 16)                                                                         \
    FAMILY(ulong, unsigned long, 16)                                                               \
    FAMILY(longlong, long long, 16)                                                                \
    FAMILY(ulonglong, unsigned long long, 16)                                                      \
    FAMILY(float, float, 16)                                                                       \
    FAMILY(double, double, 16)

/* The vectors of 32 bytes also come with their alignment in their name. */
#define __PTXCC_WIDE_VECTORS(VECTOR)                                                               \
    VECTOR(long4_16a, long, 16)                                                                    \
    VECTOR(long4_32a, long, 32)                                                                    \
    VECTOR(ulong4_16a, unsigned long, 16)                                                          \
    VECTOR(ulong4_32a, unsigned long, 32)                                                          \
    VECTOR(longlong4_16a, long long, 16)                                                           \
    VECTOR(longlong4_32a, long long, 32)                                                           \
    VECTOR(ulonglong4_16a, unsigned long long, 16)                                                 \
    VECTOR(ulonglong4_32a, unsigned long long, 32)                                                 \
    VECTOR(double4_16a, double, 16)                                                                \
    VECTOR(double4_32a, double, 32)

#ifdef __cplusplus
#define __PTXCC_STRUCT(name, alignment, ...)                                                       \
    struct alignment name {                                                                        \
        __VA_ARGS__;                                                                               \
    };
#else
#define __PTXCC_STRUCT(name, alignment, ...)                                                       \
    typedef struct alignment name {                                                                \
        __VA_ARGS__;                                                                               \
    } name;
#endif

#define __PTXCC_VECTOR_OF_FOUR(name, T, alignment)                                                 \
    __PTXCC_STRUCT(name, __PTXCC_ALIGNED(alignment), T x, y, z, w)
#define __PTXCC_VECTOR_FAMILY(stem, T, alignment)                                                  \
    __PTXCC_STRUCT(stem##1, , T x)                                                                 \
    __PTXCC_STRUCT(stem##2, __PTXCC_ALIGNED(2 * sizeof(T)), T x, y)                                \
    __PTXCC_STRUCT(stem##3, , T x, y, z)                                                           \
    __PTXCC_VECTOR_OF_FOUR(stem##4, T, alignment)

__PTXCC_VECTOR_FAMILIES(__PTXCC_VECTOR_FAMILY)
__PTXCC_WIDE_VECTORS(__PTXCC_VECTOR_OF_FOUR)

/* The extent of a grid or a block. A dimension that is left out is 1. */
#ifdef __cplusplus
struct dim3 {
    unsigned x, y, z;

    __PTXCC_BOTH constexpr dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1)
        : x(__x), y(__y), z(__z)
    {
    }
    __PTXCC_BOTH constexpr dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
    __PTXCC_BOTH constexpr operator uint3() const { return uint3{x, y, z}; }
};
#else
__PTXCC_STRUCT(dim3, , unsigned x, y, z)
#endif

#endif
