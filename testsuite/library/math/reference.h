/* The true values of the functions that MPFR lacks, built from those that it has. */
#ifndef TESTSUITE_LIBRARY_MATH_REFERENCE_H
#define TESTSUITE_LIBRARY_MATH_REFERENCE_H

#include <cmath>
#include <initializer_list>
#include <mpfr.h>

const mpfr_rnd_t NEAREST = MPFR_RNDN;

/* An MPFR number that frees itself, with enough arithmetic for formulas to read as formulas. */
class Number
{
public:
    Number(double x = 0)
    {
        mpfr_init2(value, 128);
        mpfr_set_d(value, x, NEAREST);
    }
    Number(mpfr_srcptr x) : Number() { mpfr_set(value, x, NEAREST); }
    Number(const Number &other) : Number(other.value) {}
    ~Number() { mpfr_clear(value); }
    void operator=(const Number &other) { mpfr_set(value, other.value, NEAREST); }
    operator mpfr_ptr() { return value; }

    double rounded() const { return mpfr_get_d(value, NEAREST); }
    void store(mpfr_ptr result) const { mpfr_set(result, value, NEAREST); }
    Number through(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) const
    {
        Number result;
        function(result.value, value, NEAREST);
        return result;
    }

#define OPERATOR(symbol, function)                                                                 \
    friend Number operator symbol(Number a, const Number &b)                                       \
    {                                                                                              \
        function(a.value, a.value, b.value, NEAREST);                                              \
        return a;                                                                                  \
    }
    OPERATOR(+, mpfr_add)
    OPERATOR(-, mpfr_sub)
    OPERATOR(*, mpfr_mul)
    OPERATOR(/, mpfr_div)
#undef OPERATOR

private:
    mpfr_t value;
};

inline Number root_pi()
{
    return Number(-1.0).through(mpfr_acos).through(mpfr_sqrt);
}
inline Number root_two()
{
    return Number(2.0).through(mpfr_sqrt);
}

inline void reference_rsqrt(mpfr_ptr r, Number x)
{
    (1.0 / x.through(mpfr_sqrt)).store(r);
}
inline void reference_rcbrt(mpfr_ptr r, Number x)
{
    (1.0 / x.through(mpfr_cbrt)).store(r);
}

inline void reference_norm(mpfr_ptr r, std::initializer_list<mpfr_srcptr> elements, int power)
{
    mpfr_set_zero(r, 1);
    for (mpfr_srcptr element : elements)
        mpfr_hypot(r, r, element, NEAREST);
    mpfr_pow_si(r, r, power, NEAREST);
}

inline void reference_erfcx(mpfr_ptr r, Number x)
{
    if (x.rounded() > 1e4) /* e^(x^2) is beyond even MPFR, and three terms are plenty */
        ((1.0 - (0.5 - 0.75 / (x * x)) / (x * x)) / (x * root_pi())).store(r);
    else
        ((x * x).through(mpfr_exp) * x.through(mpfr_erfc)).store(r);
}

inline void reference_normcdf(mpfr_ptr r, Number x)
{
    ((-1.0 * x / root_two()).through(mpfr_erfc) / 2.0).store(r);
}

/* Two Newton steps, with the host side's function as the first guess. */
inline Number refine_inverse(Number x, Number target, decltype(mpfr_erf) *function, double sign)
{
    if (x.rounded() == 0 || !std::isfinite(x.rounded()))
        return x;
    for (int step = 0; step < 2; step++)
        x = x + sign * (target - x.through(function)) * (x * x).through(mpfr_exp) * root_pi() / 2.0;
    return x;
}

inline Number inverse_erfc(Number x)
{
    return refine_inverse(erfcinv(x.rounded()), x, mpfr_erfc, -1);
}
inline void reference_erfinv(mpfr_ptr r, Number x)
{
    refine_inverse(erfinv(x.rounded()), x, mpfr_erf, 1).store(r);
}
inline void reference_erfcinv(mpfr_ptr r, Number x)
{
    inverse_erfc(x).store(r);
}
inline void reference_normcdfinv(mpfr_ptr r, Number x)
{
    (0.0 - root_two() * inverse_erfc(2.0 * x)).store(r);
}

inline void reference_lgamma(mpfr_ptr r, mpfr_srcptr x)
{
    int sign;
    mpfr_lgamma(r, &sign, x, NEAREST);
}

inline void reference_bessel_i(mpfr_ptr r, int order, Number x)
{
    if (std::fabs(x.rounded()) > 800)
        x = x * HUGE_VAL;
    Number term = order == 0 ? Number(1.0) : x / 2.0, sum = term, ratio = x * x / 4.0;
    for (double k = 1; k < 40 + std::fmin(std::fabs(x.rounded()), 800); k++) {
        term = term * ratio / (k * (k + order));
        sum = sum + term;
    }
    sum.store(r);
}

inline void reference_logb(mpfr_ptr r, Number x)
{
    x.through(mpfr_abs).through(mpfr_log2).through(mpfr_rint_floor).store(r);
}

inline void reference_frexp(mpfr_ptr r, mpfr_srcptr x)
{
    mpfr_exp_t exponent;
    mpfr_frexp(&exponent, r, x, NEAREST);
}

inline void reference_ldexp(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y)
{
    mpfr_mul_2si(r, x, mpfr_get_si(y, MPFR_RNDZ), NEAREST);
}

inline void reference_remquo(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y)
{
    long quotient = 0;
    mpfr_remquo(r, &quotient, x, y, NEAREST);
    mpfr_set_si(r, mpfr_nan_p(r) ? 0 : quotient % 8, NEAREST);
}

#endif
