/* The few things that a compiler cannot vectorise from plain C. */
#ifndef RUNTIME_EXECUTOR_LANES_VECTOR_H
#define RUNTIME_EXECUTOR_LANES_VECTOR_H

#include "runtime/executor/lanes/semantics.h"

#ifdef __AVX2__
#include <immintrin.h>
enum { VECTOR_LANES = 8 };
#else
enum { VECTOR_LANES = 4 };
#endif

typedef s32 vector __attribute__((vector_size(4 * VECTOR_LANES), aligned(4)));
typedef u32 unsigned_vector __attribute__((vector_size(4 * VECTOR_LANES), aligned(4)));
typedef u64 long_vector __attribute__((vector_size(4 * VECTOR_LANES), aligned(4)));

/* A result may share its register with a source, but lane by lane, which is safe to vectorise. */
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

#define FOR_EACH_LANE(lane) INDEPENDENT for (u32 lane = 0; lane < WARP_SIZE; lane++)

/* Declares `lane` as the first of each vector in a row. */
#define FOR_EACH_VECTOR(lane)                                                                      \
    _Pragma("GCC unroll 8") for (u32 lane = 0; lane < WARP_SIZE; lane += VECTOR_LANES)

/* 0, 1, 2... */
INLINE vector vector_ramp(void)
{
    static const s32 ramp[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return *(const vector *)ramp;
}

/* All ones in the lanes whose bits are set. */
INLINE vector vector_from_bits(u32 bits)
{
    vector each_bit = 1 << vector_ramp();
    return ((s32)bits & each_bit) == each_bit;
}

INLINE vector vector_select(vector mask, vector if_set, vector if_clear)
{
    return (mask & if_set) | (~mask & if_clear);
}

INLINE u32 vector_sign_bits(vector a)
{
#ifdef __AVX2__
    return (u32)_mm256_movemask_ps((__m256)a);
#else
    vector bits = (a >> 31) & (1 << vector_ramp());
    return (u32)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

INLINE vector vector_min(vector a, vector b)
{
#ifdef __AVX2__
    return (vector)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return vector_select(a < b, a, b);
#endif
}

INLINE vector vector_max(vector a, vector b)
{
#ifdef __AVX2__
    return (vector)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return vector_select(a > b, a, b);
#endif
}

INLINE vector vector_or(vector a, vector b)
{
    return a | b;
}

/* Combines all lanes into one. */
INLINE s32 vector_fold(vector a, vector (*combine)(vector, vector))
{
#ifdef __AVX2__
    a = combine(a, __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = combine(a, __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    return combine(a, __builtin_shufflevector(a, a, 1, 0, 3, 2, 5, 4, 7, 6))[0];
#else
    a = combine(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return combine(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
#endif
}

#endif
