/* Intrinsics on the four bytes or the two halves of a word: dot products, and the __v family.
 *
 * GPUs since Maxwell have few instructions for the __v family, so these work on all the lanes with
 * ordinary arithmetic, and set each lane's top bit aside so that no carry leaves it (SWAR; Warren,
 * "Hacker's Delight", 2-18).
 */
#ifndef __PTXCC_INTRINSICS_PACKED_H
#define __PTXCC_INTRINSICS_PACKED_H

#include "dynamic_programming.h"
#include "integer.h"
#include "vector_types.h"

#define __PTXCC_DOT_PRODUCT(name, opcode, type, Left, Right)                                       \
    __PTXCC_TERNARY(type, name, type, opcode "." #type "." #type)                                  \
    __PTXCC_DEVICE __PTXCC_TYPE_##type name(Left a, Right b, __PTXCC_TYPE_##type c)                \
    {                                                                                              \
        return name(__builtin_bit_cast(__PTXCC_TYPE_##type, a),                                    \
                    __builtin_bit_cast(__PTXCC_TYPE_##type, b), c);                                \
    }
__PTXCC_DOT_PRODUCT(__dp4a, "dp4a", s32, char4, char4)
__PTXCC_DOT_PRODUCT(__dp4a, "dp4a", u32, uchar4, uchar4)
__PTXCC_DOT_PRODUCT(__dp2a_lo, "dp2a.lo", s32, short2, char4)
__PTXCC_DOT_PRODUCT(__dp2a_lo, "dp2a.lo", u32, ushort2, uchar4)
__PTXCC_DOT_PRODUCT(__dp2a_hi, "dp2a.hi", s32, short2, char4)
__PTXCC_DOT_PRODUCT(__dp2a_hi, "dp2a.hi", u32, ushort2, uchar4)

namespace __ptxcc
{

__PTXCC_TERNARY(u32, byte_distances, u32, "vabsdiff4.u32.u32.u32")
__PTXCC_TERNARY(u32, sum_of_byte_distances, u32, "vabsdiff4.u32.u32.u32.add")

template <int count, bool is_signed> struct Lanes {
    typedef unsigned Word;
    static constexpr int width = 32 / count;
    static constexpr Word ones = count == 4 ? 0x01010101 : 0x00010001, tops = ones << (width - 1);
    /* Flipping these bits puts signed lanes in the order of unsigned ones. */
    static constexpr Word bias = is_signed ? tops : 0;
    static constexpr bool has_instructions = count == 2 && __CUDA_ARCH__ >= 900;

    /* Each lane's top bit, copied into all of its bits, and as 0 or 1. */
    __device__ static Word mask(Word a)
    {
        return permute_bytes(a, 0, count == 4 ? 0xba98 : 0xbb99);
    }
    __device__ static Word flag(Word a) { return a >> (width - 1) & ones; }
    __device__ static Word choose(Word test, Word a, Word b)
    {
        return (a & mask(test)) | (b & ~mask(test));
    }

    __device__ static Word add(Word a, Word b)
    {
        return has_instructions ? add_16x2(a, b) : ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
    }
    __device__ static Word low_difference(Word a, Word b) { return (a | tops) - (b & ~tops); }
    __device__ static Word sub(Word a, Word b)
    {
        return has_instructions ? ~add(~a, b) : low_difference(a, b) ^ ((a ^ ~b) & tops);
    }

    /* Tests leave their answers in the top bits. */
    __device__ static Word ne(Word a, Word b) { return (((a ^ b) & ~tops) + ~tops) | (a ^ b); }
    __device__ static Word ge(Word a, Word b)
    {
        return (is_signed ? ~a & b : a & ~b) | (~(a ^ b) & low_difference(a, b));
    }
    __device__ static Word eq(Word a, Word b) { return ~ne(a, b); }
    __device__ static Word lt(Word a, Word b) { return ~ge(a, b); }
    __device__ static Word le(Word a, Word b) { return ge(b, a); }
    __device__ static Word gt(Word a, Word b) { return ~ge(b, a); }

    __device__ static Word min(Word a, Word b)
    {
        if (has_instructions)
            return is_signed ? min_s16x2(a, b) : min_u16x2(a, b);
        return choose(ge(a, b), b, a);
    }
    __device__ static Word max(Word a, Word b)
    {
        if (has_instructions)
            return is_signed ? max_s16x2(a, b) : max_u16x2(a, b);
        return choose(ge(a, b), a, b);
    }

    /* An unsigned sum saturates if b is above ~a. A signed result has overflowed if it has not the
     * sign that its operands call for, and then goes to the end of the range on the side of a. */
    __device__ static Word saturated_add(Word a, Word b)
    {
        if (!is_signed)
            return a + min(b, ~a);
        return choose(~(a ^ b) & (a ^ add(a, b)), mask(a) ^ ~tops, add(a, b));
    }
    __device__ static Word saturated_sub(Word a, Word b)
    {
        if (!is_signed)
            return a - min(a, b);
        return choose((a ^ b) & (a ^ sub(a, b)), mask(a) ^ ~tops, sub(a, b));
    }

    __device__ static Word distance(Word a, Word b)
    {
        return count == 4 ? byte_distances(a ^ bias, b ^ bias, 0)
                          : (max(a, b) ^ bias) - (min(a, b) ^ bias);
    }
    __device__ static Word saturated_distance(Word a, Word b)
    {
        return distance(a, b) - flag(distance(a, b)); /* from zero, only 0x80 is too far */
    }
    __device__ static Word sum_of_distances(Word a, Word b)
    {
        return count == 4 ? sum_of_byte_distances(a ^ bias, b ^ bias, 0)
                          : (distance(a, b) & 0xffff) + (distance(a, b) >> 16);
    }

    /* Half the sum, rounded down, and rounded away from zero. */
    __device__ static Word half_sum(Word a, Word b)
    {
        return (((a ^ bias) & (b ^ bias)) + ((a ^ b) >> 1 & ~tops)) ^ bias;
    }
    __device__ static Word average(Word a, Word b)
    {
        if (!is_signed)
            return (a | b) - ((a ^ b) >> 1 & ~tops);
        return half_sum(a, b) + ((a ^ b) & flag(~half_sum(a, b)));
    }
};

} // namespace __ptxcc

/* A name's last digit is its number of lanes. `value` may use the members of L. */
#define __PTXCC_ON_LANES(name, count, is_signed, parameters, value)                                \
    __PTXCC_DEVICE unsigned __v##name##count parameters                                            \
    {                                                                                              \
        typedef __ptxcc::Lanes<count, is_signed> L;                                                \
        return value;                                                                              \
    }
#define __PTXCC_LANES_OF_ONE(name, operation)                                                      \
    __PTXCC_ON_LANES(name, 2, true, (unsigned a), L::operation(0, a))                              \
    __PTXCC_ON_LANES(name, 4, true, (unsigned a), L::operation(0, a))
#define __PTXCC_LANES_OF_TWO(name, is_signed, value)                                               \
    __PTXCC_ON_LANES(name, 2, is_signed, (unsigned a, unsigned b), value)                          \
    __PTXCC_ON_LANES(name, 4, is_signed, (unsigned a, unsigned b), value)
#define __PTXCC_LANES_OF_EITHER_SIGN(stem, value)                                                  \
    __PTXCC_LANES_OF_TWO(stem##s, true, value)                                                     \
    __PTXCC_LANES_OF_TWO(stem##u, false, value)
#define __PTXCC_LANE_EQUALITY(test)                                                                \
    __PTXCC_LANES_OF_TWO(cmp##test, false, L::mask(L::test(a, b)))                                 \
    __PTXCC_LANES_OF_TWO(set##test, false, L::flag(L::test(a, b)))
#define __PTXCC_LANE_ORDER(test)                                                                   \
    __PTXCC_LANES_OF_EITHER_SIGN(cmp##test, L::mask(L::test(a, b)))                                \
    __PTXCC_LANES_OF_EITHER_SIGN(set##test, L::flag(L::test(a, b)))

__PTXCC_LANES_OF_ONE(abs, distance)
__PTXCC_LANES_OF_ONE(absss, saturated_distance)
__PTXCC_LANES_OF_ONE(neg, sub)
__PTXCC_LANES_OF_ONE(negss, saturated_sub)
__PTXCC_LANES_OF_TWO(add, false, L::add(a, b))
__PTXCC_LANES_OF_TWO(addss, true, L::saturated_add(a, b))
__PTXCC_LANES_OF_TWO(addus, false, L::saturated_add(a, b))
__PTXCC_LANES_OF_TWO(sub, false, L::sub(a, b))
__PTXCC_LANES_OF_TWO(subss, true, L::saturated_sub(a, b))
__PTXCC_LANES_OF_TWO(subus, false, L::saturated_sub(a, b))
__PTXCC_LANES_OF_TWO(haddu, false, L::half_sum(a, b))
__PTXCC_LANES_OF_EITHER_SIGN(absdiff, L::distance(a, b))
__PTXCC_LANES_OF_EITHER_SIGN(sad, L::sum_of_distances(a, b))
__PTXCC_LANES_OF_EITHER_SIGN(avg, L::average(a, b))
__PTXCC_LANES_OF_EITHER_SIGN(min, L::min(a, b))
__PTXCC_LANES_OF_EITHER_SIGN(max, L::max(a, b))
__PTXCC_LANE_EQUALITY(eq)
__PTXCC_LANE_EQUALITY(ne)
__PTXCC_LANE_ORDER(lt)
__PTXCC_LANE_ORDER(le)
__PTXCC_LANE_ORDER(gt)
__PTXCC_LANE_ORDER(ge)

#endif
