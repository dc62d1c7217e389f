/* Floating-point formats, described by the widths of their fields. */
#include "testsuite/instructions/numbers.h"

#include <assert.h>

wide saturate(wide value, int count, bool is_signed)
{
    wide highest = ((wide)1 << (count - is_signed)) - 1, lowest = is_signed ? -highest - 1 : 0;
    return value < lowest ? lowest : value > highest ? highest : value;
}

static int bias_of(const struct operand_type *type)
{
    return (1 << (type->exponent_bits - 1)) - 1;
}

/* Only tf32 has any. */
static int unused_bits(const struct operand_type *type)
{
    return type->bits - 1 - type->exponent_bits - type->fraction_bits;
}

/* e4m3 spends its last exponent on numbers, and keeps one pattern for NaN. */
static bool has_infinity(const struct operand_type *type)
{
    return type->exponent_bits != 4;
}

double least_normal(const struct operand_type *type)
{
    return ldexp(1, 1 - bias_of(type));
}

double greatest_finite(const struct operand_type *type)
{
    return has_infinity(type) ? ldexp(2 - ldexp(1, -type->fraction_bits), bias_of(type)) : 448;
}

double flush_subnormal(const struct operand_type *type, double value)
{
    return fabs(value) < least_normal(type) ? copysign(0, value) : value;
}

double float_of(const struct operand_type *type, uint64_t bits)
{
    double sign = bits >> (type->bits - 1) & 1 ? -1 : 1;
    bits >>= unused_bits(type);
    uint64_t fraction = low_bits(bits, type->fraction_bits);
    int exponent = (int)low_bits(bits >> type->fraction_bits, type->exponent_bits);
    if (exponent > 2 * bias_of(type) && (has_infinity(type) || fraction == 7))
        return copysign(fraction ? NAN : INFINITY, sign);
    if (exponent > 0)
        fraction |= UINT64_C(1) << type->fraction_bits;
    return sign *
           ldexp((double)fraction, exponent + !exponent - bias_of(type) - type->fraction_bits);
}

uint64_t float_bits(const struct operand_type *type, double value)
{
    if (isnan(value))
        return low_bits(-1, type->bits - 1);
    uint64_t magnitude = low_bits(-1, type->exponent_bits) << type->fraction_bits;
    if (isfinite(value)) {
        int exponent = ilogb(fmax(fabs(value), least_normal(type)));
        double significand = ldexp(fabs(value), type->fraction_bits - exponent);
        assert(significand == floor(significand));
        magnitude = ((uint64_t)(exponent + bias_of(type) - 1) << type->fraction_bits) +
                    (uint64_t)significand;
    }
    return (uint64_t)(signbit(value) != 0) << (type->bits - 1) | magnitude << unused_bits(type);
}

double floating(const struct form *form, const struct row *row, int index)
{
    double value = float_of(form->source[index], row->source[index]);
    double flushed = flush_subnormal(form->source[index], value);
    return flushed != value && has(form, "ftz") ? flushed : value;
}

mpfr_rnd_t rounding_of(const struct form *form)
{
    return has(form, "rz") || has(form, "rzi")   ? MPFR_RNDZ
           : has(form, "rm") || has(form, "rmi") ? MPFR_RNDD
           : has(form, "rp") || has(form, "rpi") ? MPFR_RNDU
                                                 : MPFR_RNDN;
}

/* MPFR's significands lie in [1/2, 1), so its exponents are one above IEEE's. */
double limit_exponent(const struct operand_type *type, mpfr_t number, int inexact,
                      mpfr_rnd_t rounding)
{
    mpfr_exp_t least = mpfr_get_emin(), greatest = mpfr_get_emax();
    mpfr_set_emin(2 - bias_of(type) - type->fraction_bits);
    mpfr_set_emax(bias_of(type) + (has_infinity(type) ? 1 : 2));
    mpfr_subnormalize(number, mpfr_check_range(number, inexact, rounding), rounding);
    mpfr_set_emin(least);
    mpfr_set_emax(greatest);
    return mpfr_get_d(number, MPFR_RNDN);
}

double round_to(const struct operand_type *type, long double value, mpfr_rnd_t rounding)
{
    mpfr_t number;
    mpfr_init2(number, type->fraction_bits + 1);
    double rounded = limit_exponent(type, number, mpfr_set_ld(number, value, rounding), rounding);
    mpfr_clear(number);
    return rounded;
}

struct expected float_result(const struct form *form, const struct operand_type *type, double value)
{
    if (has(form, "sat"))
        value = value > 0 ? fmin(value, 1) : 0;
    if (fabs(value) > greatest_finite(type) && has(form, "satfinite"))
        value = copysign(greatest_finite(type), value);

    /* The manual does not say whether -0 counts as negative. */
    if (value <= 0 && has(form, "relu"))
        return (struct expected){.is_approximate = value == 0};
    return exactly(float_bits(type, value));
}

bool is_allowed(const struct operand_type *type, const struct expected *expected, uint64_t bits)
{
    int width = register_bits(type) / type->elements;
    if (expected->is_unspecified || low_bits(expected->bits, width) == low_bits(bits, width))
        return true;
    if (type->class != FLOAT)
        return false;

    double wanted = float_of(type, expected->bits), found = float_of(type, bits);
    if (isnan(wanted) || isnan(found))
        return isnan(wanted) && isnan(found);
    if (!expected->is_approximate || isinf(wanted))
        return false;
    double ulp = ldexp(1, ilogb(fmax(fabs(wanted), least_normal(type))) - type->fraction_bits);
    double error = fabs(found - wanted);
    return error <= expected->ulps * ulp || error <= expected->absolute_error ||
           error <= expected->relative_error * fabs(wanted);
}
