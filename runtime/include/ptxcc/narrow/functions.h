/* The math functions of a 16-bit format, for the device. See instance.h.
 *
 * Each is correctly rounded, by rounding the result of a float function again. That goes wrong only
 * where the result is within the float's error of the middle between two values. With 65,536
 * arguments, those few can be listed: __PTXCC_NARROW_HARD_CASES has CASE(function, argument,
 * result) for each, and testsuite/library/narrow_floats.cu tries every argument and prints any that
 * are missing.
 *
 * The float functions use no approximate instruction, so a GPU has the same hard cases as the
 * executor. The exception is tanh, whose list also has each case that its instructions could spoil.
 */

#define __PTXCC_NARROW_FUNCTION(name, of_float)                                                    \
    __PTXCC_DEVICE __PTXCC_NARROW h##name(__PTXCC_NARROW a)                                        \
    {                                                                                              \
        float x = a;                                                                               \
        return of_float;                                                                           \
    }                                                                                              \
    __PTXCC_EACH_OF_ONE(__PTXCC_DEVICE, h2##name, h##name)
__PTXCC_NARROW_FUNCTION(floor, __ptxcc::floor(x))
__PTXCC_NARROW_FUNCTION(ceil, __ptxcc::ceil(x))
__PTXCC_NARROW_FUNCTION(trunc, __ptxcc::trunc(x))
__PTXCC_NARROW_FUNCTION(rint, __ptxcc::rint(x))
__PTXCC_NARROW_FUNCTION(rcp, __ptxcc::__PTXCC_FORMAT::rough_quotient(1, x))
__PTXCC_NARROW_FUNCTION(sqrt, __ptxcc::__PTXCC_FORMAT::rough_root(x))
__PTXCC_NARROW_FUNCTION(rsqrt, __ptxcc::__PTXCC_FORMAT::rough_rsqrt(x))
__PTXCC_NARROW_FUNCTION(tanh_approx, __tanhf(x))

namespace __ptxcc
{
namespace __PTXCC_FORMAT
{

enum class Function { exp, exp2, exp10, log, log2, log10, sin, cos, tanh };

#define __PTXCC_SETTLE(name, argument, result)                                                     \
    y = pick(function == Function::name && x == argument, result, y);
__PTXCC_DEVICE float settle(Function function, float x, float y)
{
    __PTXCC_NARROW_HARD_CASES(__PTXCC_SETTLE)
    return y;
}

} // namespace __PTXCC_FORMAT
} // namespace __ptxcc

#define __PTXCC_SETTLED(name, of_float, x)                                                         \
    __ptxcc::__PTXCC_FORMAT::settle(__ptxcc::__PTXCC_FORMAT::Function::name, x,                    \
                                    __ptxcc::of_float(x))
#define __PTXCC_CORRECTLY_ROUNDED(name, of_float)                                                  \
    __PTXCC_NARROW_FUNCTION(name, __PTXCC_SETTLED(name, of_float, x))
__PTXCC_CORRECTLY_ROUNDED(exp, exp)
__PTXCC_CORRECTLY_ROUNDED(exp2, exp2_by_polynomial)
__PTXCC_CORRECTLY_ROUNDED(exp10, exp10)
__PTXCC_CORRECTLY_ROUNDED(log, log)
__PTXCC_CORRECTLY_ROUNDED(log2, log2)
__PTXCC_CORRECTLY_ROUNDED(log10, log10)

/* These are symmetric, and list only positive arguments. */
#define __PTXCC_ODD_FUNCTION(name)                                                                 \
    __PTXCC_NARROW_FUNCTION(                                                                       \
        name, __ptxcc::flip_sign(__PTXCC_SETTLED(name, name, fabsf(x)), __ptxcc::bits(x)))
__PTXCC_ODD_FUNCTION(sin)
__PTXCC_ODD_FUNCTION(tanh)
__PTXCC_NARROW_FUNCTION(cos, __PTXCC_SETTLED(cos, cos, fabsf(x)))
