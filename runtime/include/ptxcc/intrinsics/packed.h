/* Intrinsics on the four bytes or the two halves of a word: dot products, and the __v family.
 *
 * GPUs since Maxwell have no instructions for the __v family, so these work lane by lane.
 */
#ifndef __PTXCC_INTRINSICS_PACKED_H
#define __PTXCC_INTRINSICS_PACKED_H

#include "ptxcc/instructions.h"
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

enum class Lanes { add, sub, absdiff, sad, avg, hadd, min, max, eq, ne, lt, le, gt, ge };
enum class LaneResult { wrapped, saturated, mask };

__PTXCC_DEVICE int lane_operation(Lanes operation, int a, int b)
{
    switch (operation) {
    case Lanes::add:
        return a + b;
    case Lanes::sub:
        return a - b;
    case Lanes::absdiff:
    case Lanes::sad:
        return __ptxcc_abs(a - b);
    case Lanes::avg:
        return (a + b + (a + b >= 0)) >> 1; /* halves round away from zero */
    case Lanes::hadd:
        return (a + b) >> 1;
    case Lanes::min:
        return __ptxcc_min(a, b);
    case Lanes::max:
        return __ptxcc_max(a, b);
    case Lanes::eq:
        return a == b;
    case Lanes::ne:
        return a != b;
    case Lanes::lt:
        return a < b;
    case Lanes::le:
        return a <= b;
    case Lanes::gt:
        return a > b;
    case Lanes::ge:
        return a >= b;
    }
    __builtin_unreachable();
}

template <class Lane, Lanes operation, LaneResult form>
__PTXCC_DEVICE unsigned lanewise(unsigned a, unsigned b)
{
    const int width = 8 * sizeof(Lane), ones = (1 << width) - 1;
    const int lowest = Lane(-1) < 0 ? -(1 << (width - 1)) : 0;
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += width) {
        int value = lane_operation(operation, Lane(a >> shift), Lane(b >> shift));
        if (form == LaneResult::saturated)
            value = __ptxcc_max(lowest, __ptxcc_min(value, lowest + ones));
        if (form == LaneResult::mask)
            value = -value;
        result += operation == Lanes::sad ? value : (unsigned)(value & ones) << shift;
    }
    return result;
}

} // namespace __ptxcc

/* A name's last digit is its number of lanes. `sign` is signed or unsigned. */
#define __PTXCC_LANEWISE(name, sign, operation, form, parameters, ...)                             \
    __PTXCC_DEVICE unsigned __v##name##2 parameters                                                \
    {                                                                                              \
        return __ptxcc::lanewise<sign short, __ptxcc::Lanes::operation,                            \
                                 __ptxcc::LaneResult::form>(__VA_ARGS__);                          \
    }                                                                                              \
    __PTXCC_DEVICE unsigned __v##name##4 parameters                                                \
    {                                                                                              \
        return __ptxcc::lanewise<sign char, __ptxcc::Lanes::operation, __ptxcc::LaneResult::form>( \
            __VA_ARGS__);                                                                          \
    }
#define __PTXCC_LANES_OF_ONE(name, operation, form)                                                \
    __PTXCC_LANEWISE(name, signed, operation, form, (unsigned a), 0, a)
#define __PTXCC_LANES_OF_TWO(name, sign, operation, form)                                          \
    __PTXCC_LANEWISE(name, sign, operation, form, (unsigned a, unsigned b), a, b)
#define __PTXCC_LANES_OF_EITHER_SIGN(stem, operation, form)                                        \
    __PTXCC_LANES_OF_TWO(stem##s, signed, operation, form)                                         \
    __PTXCC_LANES_OF_TWO(stem##u, unsigned, operation, form)
#define __PTXCC_LANE_EQUALITY(test)                                                                \
    __PTXCC_LANES_OF_TWO(cmp##test, unsigned, test, mask)                                          \
    __PTXCC_LANES_OF_TWO(set##test, unsigned, test, wrapped)
#define __PTXCC_LANE_ORDER(test)                                                                   \
    __PTXCC_LANES_OF_EITHER_SIGN(cmp##test, test, mask)                                            \
    __PTXCC_LANES_OF_EITHER_SIGN(set##test, test, wrapped)

__PTXCC_LANES_OF_ONE(abs, absdiff, wrapped)
__PTXCC_LANES_OF_ONE(absss, absdiff, saturated)
__PTXCC_LANES_OF_ONE(neg, sub, wrapped)
__PTXCC_LANES_OF_ONE(negss, sub, saturated)
__PTXCC_LANES_OF_TWO(add, unsigned, add, wrapped)
__PTXCC_LANES_OF_TWO(addss, signed, add, saturated)
__PTXCC_LANES_OF_TWO(addus, unsigned, add, saturated)
__PTXCC_LANES_OF_TWO(sub, unsigned, sub, wrapped)
__PTXCC_LANES_OF_TWO(subss, signed, sub, saturated)
__PTXCC_LANES_OF_TWO(subus, unsigned, sub, saturated)
__PTXCC_LANES_OF_TWO(haddu, unsigned, hadd, wrapped)
__PTXCC_LANES_OF_EITHER_SIGN(absdiff, absdiff, wrapped)
__PTXCC_LANES_OF_EITHER_SIGN(sad, sad, wrapped)
__PTXCC_LANES_OF_EITHER_SIGN(avg, avg, wrapped)
__PTXCC_LANES_OF_EITHER_SIGN(min, min, wrapped)
__PTXCC_LANES_OF_EITHER_SIGN(max, max, wrapped)
__PTXCC_LANE_EQUALITY(eq)
__PTXCC_LANE_EQUALITY(ne)
__PTXCC_LANE_ORDER(lt)
__PTXCC_LANE_ORDER(le)
__PTXCC_LANE_ORDER(gt)
__PTXCC_LANE_ORDER(ge)

#endif
