/* The few things that a compiler cannot vectorise from plain C, for each set of instructions. A
 * set of lanes is given as bits, of which those past the vector's length are ignored. */
#ifndef RUNTIME_EXECUTOR_LANES_VECTOR_H
#define RUNTIME_EXECUTOR_LANES_VECTOR_H

#include "runtime/executor/lanes/semantics.h"

#if defined __AVX512F__
#define VECTOR_LANES 16
#elif defined __AVX2__
#define VECTOR_LANES 8
#else
#define VECTOR_LANES 4
#endif

#ifdef __x86_64__
#include <immintrin.h>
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
#define UNROLLED _Pragma("GCC unroll 16")

#define FOR_EACH_LANE(lane) INDEPENDENT for (u32 lane = 0; lane < WARP_SIZE; lane++)

/* Declares `lane` as the first of each vector in a row. */
#define FOR_EACH_VECTOR(lane) UNROLLED for (u32 lane = 0; lane < WARP_SIZE; lane += VECTOR_LANES)

enum { WHOLE_VECTOR = (1 << VECTOR_LANES) - 1 };

/* 0, 1, 2... */
INLINE vector vector_ramp(void)
{
    static const s32 ramp[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const vector *)ramp;
}

INLINE vector vector_of(s32 value)
{
    return value + (vector){0};
}

INLINE vector vector_or(vector a, vector b)
{
    return a | b;
}

/* Each set of instructions defines:
 *
 *     vector_from_bits     all ones in the lanes whose bits are set
 *     vector_sign_bits     its inverse
 *     vector_blend         one vector in the lanes that a row has from `first` on, else the other
 *     vector_load_some     and vector_store_some, which leave the other lanes' memory alone
 *     vector_min           and vector_max
 */
#if VECTOR_LANES == 16

INLINE vector vector_from_bits(u32 bits)
{
    return (vector)_mm512_movm_epi32((__mmask16)bits);
}

INLINE u32 vector_sign_bits(vector a)
{
    return _mm512_movepi32_mask((__m512i)a);
}

INLINE vector vector_blend(u32 lanes, u32 first, vector a, vector b)
{
    return (vector)_mm512_mask_mov_epi32((__m512i)b, (__mmask16)(lanes >> first), (__m512i)a);
}

INLINE vector vector_load_some(u32 lanes, const void *memory)
{
    return (vector)_mm512_maskz_loadu_epi32((__mmask16)lanes, memory);
}

INLINE void vector_store_some(u32 lanes, void *memory, vector a)
{
    _mm512_mask_storeu_epi32(memory, (__mmask16)lanes, (__m512i)a);
}

INLINE vector vector_min(vector a, vector b)
{
    return (vector)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

INLINE vector vector_max(vector a, vector b)
{
    return (vector)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

#else

INLINE vector vector_from_bits(u32 bits)
{
    vector each_bit = 1 << vector_ramp();
    return ((s32)bits & each_bit) == each_bit;
}

INLINE vector vector_select(vector mask, vector if_set, vector if_clear)
{
    return (mask & if_set) | (~mask & if_clear);
}

/* A row's vectors share one broadcast of its lanes. */
INLINE vector vector_blend(u32 lanes, u32 first, vector a, vector b)
{
    unsigned_vector numbers = (unsigned_vector)vector_ramp() + first;
#if VECTOR_LANES == 8
    return (vector)_mm256_blendv_ps((__m256)b, (__m256)a, (__m256)(lanes << (31 - numbers)));
#else
    return vector_select((lanes & 1U << numbers) == 0, b, a);
#endif
}

#endif
#if VECTOR_LANES == 8

INLINE u32 vector_sign_bits(vector a)
{
    return (u32)_mm256_movemask_ps((__m256)a);
}

INLINE vector vector_load_some(u32 lanes, const void *memory)
{
    return (vector)_mm256_maskload_epi32(memory, (__m256i)vector_from_bits(lanes));
}

INLINE void vector_store_some(u32 lanes, void *memory, vector a)
{
    _mm256_maskstore_epi32(memory, (__m256i)vector_from_bits(lanes), (__m256i)a);
}

INLINE vector vector_min(vector a, vector b)
{
    return (vector)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

INLINE vector vector_max(vector a, vector b)
{
    return (vector)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

#elif VECTOR_LANES == 4

INLINE u32 vector_sign_bits(vector a)
{
#ifdef __x86_64__
    return (u32)_mm_movemask_ps((__m128)a);
#else
    vector bits = (a >> 31) & (1 << vector_ramp());
    return (u32)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

INLINE vector vector_load_some(u32 lanes, const void *memory)
{
    vector words = {0};
    FOR_EACH_BIT(i, lanes & WHOLE_VECTOR)
        words[i] = ((const s32 *)memory)[i];
    return words;
}

INLINE void vector_store_some(u32 lanes, void *memory, vector a)
{
    FOR_EACH_BIT(i, lanes & WHOLE_VECTOR)
        ((s32 *)memory)[i] = a[i];
}

INLINE vector vector_min(vector a, vector b)
{
    return vector_select(a < b, a, b);
}

INLINE vector vector_max(vector a, vector b)
{
    return vector_select(a > b, a, b);
}

#endif

INLINE void set_lanes(u32 lanes, u32 first, u32 *words, vector new)
{
    *(vector *)&words[first] = vector_blend(lanes, first, new, *(vector *)&words[first]);
}

/* Consecutive values of one or two bytes, each with a lane to itself. */
typedef u8 byte_vector __attribute__((vector_size(VECTOR_LANES), aligned(1)));
typedef u16 short_vector __attribute__((vector_size(2 * VECTOR_LANES), aligned(2)));

INLINE vector vector_load_narrow(const void *memory, size_t size)
{
#if VECTOR_LANES == 16
    return (vector)(size == 1 ? _mm512_cvtepu8_epi32(_mm_loadu_si128(memory))
                              : _mm512_cvtepu16_epi32(_mm256_loadu_si256(memory)));
#elif VECTOR_LANES == 8
    return (vector)(size == 1 ? _mm256_cvtepu8_epi32(_mm_loadl_epi64(memory))
                              : _mm256_cvtepu16_epi32(_mm_loadu_si128(memory)));
#else
    return size == 1 ? __builtin_convertvector(*(const byte_vector *)memory, vector)
                     : __builtin_convertvector(*(const short_vector *)memory, vector);
#endif
}

INLINE void vector_store_narrow(void *memory, vector a, size_t size)
{
    short_vector shorts = __builtin_convertvector(a, short_vector);
    if (size == 1)
        *(byte_vector *)memory = __builtin_convertvector(shorts, byte_vector);
    else
        *(short_vector *)memory = shorts;
}

/* Each lane gets the lane of `table` that its index names. */
INLINE vector vector_shuffle(vector table, vector indices)
{
#if VECTOR_LANES == 16
    return (vector)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)table);
#elif VECTOR_LANES == 8
    return (vector)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)indices);
#else
    return (vector){table[indices[0]], table[indices[1]], table[indices[2]], table[indices[3]]};
#endif
}

/* Combines all lanes into one. */
INLINE s32 vector_fold(vector a, vector (*combine)(vector, vector))
{
    vector lanes = vector_ramp();
    UNROLLED for (s32 distance = VECTOR_LANES / 2; distance > 0; distance /= 2) a =
        combine(a, vector_shuffle(a, lanes ^ distance));
    return a[0];
}

#endif
