/* The types and functions of one 16-bit format. cuda_fp16.h and cuda_bf16.h each include this once,
 * having defined:
 *
 *     __PTXCC_FORMAT               its namespace in __ptxcc, with widen, widen_integer, and
 * narrow_rn to narrow_rd
 *     __PTXCC_NARROW_PTX           its type in PTX
 *     __PTXCC_NARROW, _NARROW2     the names of the type and of its pair
 *     __PTXCC_RAW, _RAW2           the names of the structs that expose their bits
 *     __PTXCC_NAMED(before, after) a name with the format's in it: (__float2, _rn) for
 *                                  __float2half_rn. __PTXCC_NAMED_TWICE has it in two places.
 *
 * and, if they apply:
 *
 *     __PTXCC_NARROW_ARITHMETIC    the namespace has add, sub, mul and fused, and add2, add_rn and
 *                                  so on
 *     __PTXCC_NARROW_NATIVE        the GPU also compares it, and makes it from a double
 *     __PTXCC_NARROW_HARD_CASES    see functions.h
 *     __PTXCC_NARROW_TO_INTEGERS   the program wants the conversions to integers
 *     __PTXCC_NARROW_ATOMIC        the instruction for atomicAdd
 *     __PTXCC_NARROW_OPERATORS, __PTXCC_NARROW2_OPERATORS     the program wants + - < and the rest
 */
#include "types.h"

#include "conversions.h"

#include "arithmetic.h"

#ifdef __CUDACC__
#include "device_functions.h"

#include "functions.h"
#endif

#undef __PTXCC_FORMAT
#undef __PTXCC_NARROW
#undef __PTXCC_NARROW2
#undef __PTXCC_RAW
#undef __PTXCC_RAW2
#undef __PTXCC_NAMED
#undef __PTXCC_NAMED_TWICE
#undef __PTXCC_NARROW_PTX
#undef __PTXCC_NARROW_ARITHMETIC
#undef __PTXCC_NARROW_NATIVE
#undef __PTXCC_NARROW_HARD_CASES
#undef __PTXCC_NARROW_TO_INTEGERS
#undef __PTXCC_NARROW_ATOMIC
#undef __PTXCC_NARROW_OPERATORS
#undef __PTXCC_NARROW2_OPERATORS
