/* "Floating-Point Instructions" and "Half Precision Floating-Point Instructions". */
#include "testsuite/instructions/models/model.h"

static int compute(const struct form *form, mpfr_t d, mpfr_t a, mpfr_t b, mpfr_t c,
                   mpfr_rnd_t rounding)
{
    static const struct {
        const char *name;
        int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
        int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    } functions[] = {
        {"add", NULL, mpfr_add},  {"sub", NULL, mpfr_sub},   {"mul", NULL, mpfr_mul},
        {"div", NULL, mpfr_div},  {"sqrt", mpfr_sqrt, NULL}, {"rsqrt", mpfr_rec_sqrt, NULL},
        {"sin", mpfr_sin, NULL},  {"cos", mpfr_cos, NULL},   {"lg2", mpfr_log2, NULL},
        {"ex2", mpfr_exp2, NULL}, {"tanh", mpfr_tanh, NULL}, {"neg", mpfr_neg, NULL},
        {"abs", mpfr_abs, NULL},
    };
    if (form->source[2])
        return mpfr_fma(d, a, b, c, rounding);

    /* MPFR's reciprocal root of -0 is +infinity, where PTX's is -infinity. */
    if (has(form, "rcp") || (mpfr_zero_p(a) && has(form, "rsqrt")))
        return mpfr_ui_div(d, 1, a, rounding);
    size_t i = 0;
    while (!has(form, functions[i].name))
        i++;
    return functions[i].unary ? functions[i].unary(d, a, rounding)
                              : functions[i].binary(d, a, b, rounding);
}

MODEL(arithmetic)
{
    const struct operand_type *type = form->result;
    mpfr_rnd_t rounding = rounding_of(form);
    mpfr_t result, sources[3];
    mpfr_init2(result, type->fraction_bits + 1);
    for (int i = 0; i < 3; i++) {
        mpfr_init2(sources[i], 53);
        mpfr_set_d(sources[i], form->source[i] ? floating(form, row, i) : 0, MPFR_RNDN);
    }
    int inexact = compute(form, result, sources[0], sources[1], sources[2], rounding);
    double value = limit_exponent(type, result, inexact, rounding);
    mpfr_clears(result, sources[0], sources[1], sources[2], NULL);

    /* The manual does not say whether flushing comes before rounding or after. */
    if (has(form, "ftz")) {
        if (inexact && fabs(value) == least_normal(type))
            return UNSPECIFIED;
        value = flush_subnormal(type, value);
    }
    return float_result(form, type, value);
}

/* The bounds are the manual's. Its tables of zeros, infinities and NaNs hold exactly. */
MODEL(approximation)
{
    struct expected expected = arithmetic(form, row, lane);
    double a = fabs(floating(form, row, 0));
    bool is_half = form->result->bits == 16, is_bfloat = form->result->fraction_bits == 7;
    expected.is_approximate = a != 0 && isfinite(a);
    expected.ulps = 1;
    if (has(form, "div") || (has(form, "ex2") && !is_half))
        expected.ulps = 2;
    else if (has(form, "ex2"))
        expected.relative_error = is_bfloat ? 0x1p-7 : exp2(-9.9);
    else if (has(form, "tanh") && is_half)
        expected.absolute_error = is_bfloat ? 0x1p-8 : exp2(-10.987);
    else if (has(form, "tanh"))
        expected.relative_error = 0x1p-11;
    else if (has(form, "lg2"))
        expected.absolute_error = expected.relative_error = 0x1p-22;
    else if (has(form, "rsqrt"))
        expected.relative_error = exp2(-22.9);
    else if (has(form, "sin") || has(form, "cos"))
        expected.absolute_error = a <= 2 * M_PI     ? exp2(-20.5)
                                  : a <= 100 * M_PI ? exp2(-14.7)
                                                    : INFINITY;
    return expected;
}

MODEL(fast_division)
{
    double a = floating(form, row, 0), b = floating(form, row, 1);
    if (fabs(b) > 0x1p126 && isfinite(b))
        return float_result(form, form->result, a * copysign(0, b));
    return b != 0 && fabs(b) < 0x1p-126 ? UNSPECIFIED : approximation(form, row, lane);
}

/* These two look only at the upper word of their source, and fill only that of their result. */
MODEL(gross_approximation)
{
    struct row upper = {{row->source[0] >> 32 << 32}};
    struct expected expected = approximation(form, &upper, lane);
    expected.relative_error = 0x1p-19;
    return expected;
}

MODEL(lower_word)
{
    return exactly(0);
}

MODEL(extreme)
{
    double a = floating(form, row, 0), b = floating(form, row, 1);
    bool is_negative = !signbit(a) != !signbit(b);
    if (has(form, "abs"))
        a = fabs(a), b = fabs(b);
    bool is_less = a < b || (a == b && signbit(a));
    double value = isnan(a) ? b : isnan(b) ? a : is_less == has(form, "min") ? a : b;
    if ((isnan(a) || isnan(b)) && has(form, "NaN"))
        value = NAN;
    return float_result(form, form->result, is_negative && has(form, "xorsign") ? -value : value);
}

MODEL(copy_sign)
{
    return float_result(form, form->result,
                        copysign(floating(form, row, 1), floating(form, row, 0)));
}

/* "As a special case, positive and negative zero are considered normal numbers." */
MODEL(classify)
{
    double a = floating(form, row, 0);
    bool is_subnormal = a != 0 && fabs(a) < least_normal(form->source[0]);
    return exactly(has(form, "finite")       ? isfinite(a) != 0
                   : has(form, "infinite")   ? isinf(a) != 0
                   : has(form, "number")     ? !isnan(a)
                   : has(form, "notanumber") ? isnan(a) != 0
                   : has(form, "normal")     ? isfinite(a) && !is_subnormal
                                             : is_subnormal);
}

#define HALVES "<f16,f16x2>"
#define BFLOATS "<bf16,bf16x2>"

const struct family float_families[] = {
    {"<add,sub,mul><,.rn,.rz,.rm,.rp><,.ftz><,.sat>.f32 %d, %a, %b", arithmetic, 0},
    {"<add,sub,mul><,.rn,.rz,.rm,.rp>.f64 %d, %a, %b", arithmetic, 0},
    {"<fma,mad>" ROUNDINGS "<,.ftz><,.sat>.f32 %d, %a, %b, %c", arithmetic, 0},
    {"<fma,mad>" ROUNDINGS ".f64 %d, %a, %b, %c", arithmetic, 0},
    {"div" ROUNDINGS ".<f32,ftz.f32,f64> %d, %a, %b", arithmetic, 0},
    {"<rcp,sqrt>" ROUNDINGS ".<f32,ftz.f32,f64> %d, %a", arithmetic, 0},
    {"<abs,neg>.<f32,ftz.f32,f64> %d, %a", arithmetic, 0},
    {"div.full<,.ftz>.f32 %d, %a, %b", approximation, 0},
    {"div.approx<,.ftz>.f32 %d, %a, %b", fast_division, 0},
    {"<rcp,sqrt,rsqrt,sin,cos,lg2,ex2>.approx<,.ftz>.f32 %d, %a", approximation, 0},
    {"<tanh.approx.f32,rsqrt.approx.f64> %d, %a", approximation, 0},
    {"<rcp,rsqrt>.approx.ftz.f64 %d, %a", gross_approximation, 0},
    {"<rcp,rsqrt>.approx.ftz.f64 %long0, %a; cvt.u32.u64 %d:u32, %long0", lower_word, 0},
    {"<min,max><,.ftz><,.NaN><,.xorsign.abs>.<f32,f16,f16x2> %d, %a, %b", extreme, PER_ELEMENT},
    {"<min,max><,.NaN><,.xorsign.abs>." BFLOATS " %d, %a, %b", extreme, PER_ELEMENT},
    {"<min,max>.f64 %d, %a, %b", extreme, 0},
    {"copysign.<f32,f64> %d, %a, %b", copy_sign, 0},
    {"testp.<finite,infinite,number,notanumber,normal,subnormal>.<f32,f64> %d:pred, %a", classify,
     0},

    {"<add,sub,mul><,.rn><,.ftz><,.sat>." HALVES " %d, %a, %b", arithmetic, PER_ELEMENT},
    {"<add,sub,mul><,.rn>." BFLOATS " %d, %a, %b", arithmetic, PER_ELEMENT},
    {"fma.rn<,.ftz><,.sat,.relu>." HALVES " %d, %a, %b, %c", arithmetic, PER_ELEMENT},
    {"fma.rn<,.relu>." BFLOATS " %d, %a, %b, %c", arithmetic, PER_ELEMENT},
    {"<abs,neg>.<f16,ftz.f16,bf16><,x2> %d, %a", arithmetic, PER_ELEMENT},
    {"tanh.approx.<f16,bf16><,x2> %d, %a", approximation, PER_ELEMENT},
    {"ex2.approx.<f16,ftz.bf16><,x2> %d, %a", approximation, PER_ELEMENT},
    {0},
};
