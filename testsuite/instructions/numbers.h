/* Numbers, as the models handle them: integers in 128 bits, where nothing overflows, and floats as
 * doubles, which hold every value of every format. All rounding is MPFR's. */
#ifndef TESTSUITE_INSTRUCTIONS_NUMBERS_H
#define TESTSUITE_INSTRUCTIONS_NUMBERS_H

#include "testsuite/instructions/forms.h"

#include <math.h>
#include <mpfr.h>

#define UNSPECIFIED ((struct expected){.is_unspecified = true})

static inline struct expected exactly(wide value)
{
    return (struct expected){.bits = (uint64_t)value};
}

static inline uint64_t low_bits(wide value, int count)
{
    return (uint64_t)(value & (((wide)1 << count) - 1));
}

static inline wide extend(uint64_t bits, int count, bool is_signed)
{
    wide value = low_bits(bits, count);
    return is_signed && value >> (count - 1) ? value - ((wide)1 << count) : value;
}

static inline wide integer_of(const struct operand_type *type, uint64_t bits)
{
    return extend(bits, type->bits, type->class == SIGNED);
}

static inline wide integer(const struct form *form, const struct row *row, int index)
{
    return integer_of(form->source[index], row->source[index]);
}

/* Clamps to the range of an integer of `count` bits. */
wide saturate(wide value, int count, bool is_signed);

/* Between one element's bits and its value. The format must hold the value. */
double float_of(const struct operand_type *type, uint64_t bits);
uint64_t float_bits(const struct operand_type *type, double value);

double least_normal(const struct operand_type *type);
double greatest_finite(const struct operand_type *type);
double flush_subnormal(const struct operand_type *type, double value);

/* A source's value, flushed if the form has .ftz. */
double floating(const struct form *form, const struct row *row, int index);

mpfr_rnd_t rounding_of(const struct form *form);

/* `number` has the precision of `type`, and `inexact` is what MPFR returned on computing it.
 * Completes the rounding by limiting the exponent. */
double limit_exponent(const struct operand_type *type, mpfr_t number, int inexact,
                      mpfr_rnd_t rounding);

/* Rounds an integer of up to 64 bits, or a double. */
double round_to(const struct operand_type *type, long double value, mpfr_rnd_t rounding);

/* Applies .sat, .relu and .satfinite to a rounded result. */
struct expected float_result(const struct form *form, const struct operand_type *type,
                             double value);

/* Whether one element of a result is allowed. */
bool is_allowed(const struct operand_type *type, const struct expected *expected, uint64_t bits);

#endif
