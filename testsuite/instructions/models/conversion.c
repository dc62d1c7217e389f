/* "cvt" and "cvt.pack". The first type is the result's, and the last the source's. */
#include "testsuite/instructions/models/model.h"

#include <stdlib.h>
#include <string.h>

MODEL(integer_to_integer)
{
    const struct operand_type *to = form->first_type;
    wide value = integer_of(form->last_type, row->source[0]);
    if (has(form, "sat"))
        value = saturate(value, to->bits, to->class == SIGNED);
    return exactly(integer_of(to, (uint64_t)value));
}

MODEL(integer_to_float)
{
    return float_result(form, form->result,
                        round_to(form->result, (long double)A, rounding_of(form)));
}

/* Here .ftz "applies only to single precision inputs and results". */
static double flush_single(const struct form *form, const struct operand_type *type, double value)
{
    return type->fraction_bits == 23 && has(form, "ftz") ? flush_subnormal(type, value) : value;
}

static double source_value(const struct form *form, uint64_t bits)
{
    return flush_single(form, form->last_type, float_of(form->last_type, bits));
}

static double round_to_integer(const struct form *form, double value)
{
    mpfr_t number;
    mpfr_init2(number, 53);
    mpfr_set_d(number, value, MPFR_RNDN);
    mpfr_rint(number, number, rounding_of(form));
    value = mpfr_get_d(number, MPFR_RNDN);
    mpfr_clear(number);
    return value;
}

MODEL(float_to_integer)
{
    const struct operand_type *to = form->first_type;
    double value = round_to_integer(form, source_value(form, row->source[0]));
    if (isnan(value)) {
        bool gives_zero = form->last_type->bits != 64 && to->bits != 64;
        return exactly(gives_zero ? 0 : integer_of(to, UINT64_C(1) << (to->bits - 1)));
    }
    return exactly(
        saturate((wide)fmax(-0x1p100, fmin(value, 0x1p100)), to->bits, to->class == SIGNED));
}

MODEL(float_to_whole_float)
{
    return float_result(form, form->result,
                        round_to_integer(form, source_value(form, row->source[0])));
}

/* Of two sources, the first makes the upper element. */
MODEL(float_to_float)
{
    const struct operand_type *to = form->result;
    double exact = source_value(form, row->source[form->source[1] && lane == 0]);

    /* A source is an f32, so a nudge that only a double can hold does no more than break a tie. */
    if (has(form, "rna") && exact != 0 && isfinite(exact))
        exact = nextafter(exact, exact * INFINITY);
    double value = round_to(to, exact, rounding_of(form));
    if (fabs(value) == least_normal(to) && flush_single(form, to, exact) != exact)
        return UNSPECIFIED;
    return float_result(form, to, flush_single(form, to, value));
}

MODEL(pack_saturated)
{
    const char *name = form->text + strlen("cvt.pack.sat.");
    int bits = (int)strtol(name + 1, NULL, 10);
    wide a = low_bits(saturate(A, bits, *name == 's'), bits);
    wide b = low_bits(saturate(B, bits, *name == 's'), bits);
    return exactly(((form->source[2] ? C : 0) << bits | a) << bits | b);
}

#define INTEGERS "<u8,u16,u32,u64,s8,s16,s32,s64>"
#define TO_WHOLE "<.rni,.rzi,.rmi,.rpi>"

const struct family conversion_families[] = {
    {"cvt." INTEGERS "." INTEGERS " %d:$1, %a", integer_to_integer, 0},
    {"cvt.<u8,s8,u16,s16>.<u32,s64> %d:<b32,b64>, %a", integer_to_integer, 0},
    {"cvt.<u32,s32,s64>.<u8,s8,u16,s16> %d:$1, %a:<b32,b64>", integer_to_integer, 0},
    {"cvt.<u32,s32>.<u16,s16,u32,s32> %d:b64, %a", integer_to_integer, 0},
    {"cvt.sat.<u8,u16,u32,u64>.<s8,s16,s32,s64> %d:$1, %a", integer_to_integer, 0},
    {"cvt.sat.s8.<u8,u16,u32,u64,s16,s32,s64> %d:s8, %a", integer_to_integer, 0},
    {"cvt.sat.s16.<u16,u32,u64,s32,s64> %d:s16, %a", integer_to_integer, 0},
    {"cvt.sat.s32.<u32,u64,s64> %d:s32, %a", integer_to_integer, 0},
    {"cvt.sat.<u8,u16,u32,s64>.u64 %d:$1, %a", integer_to_integer, 0},
    {"cvt.sat.<u8,u16>.u32 %d:$1, %a", integer_to_integer, 0},
    {"cvt.sat.u8.u16 %d:u8, %a", integer_to_integer, 0},

    {"cvt" ROUNDINGS ".<f16,f32,f64>." INTEGERS " %d:$2, %a", integer_to_float, 0},
    {"cvt" ROUNDINGS ".bf16." INTEGER_TYPES " %d:bf16, %a", integer_to_float, 0},
    {"cvt.rn.sat.<f16,f32,f64>.<s16,u32,s64> %d:$1, %a", integer_to_float, 0},
    {"cvt.rz.ftz.f32.<s32,u64> %d:f32, %a", integer_to_float, 0},

    {"cvt" TO_WHOLE "." INTEGERS ".<f16,f32,f64> %d:$2, %a", float_to_integer, 0},
    {"cvt" TO_WHOLE "." INTEGER_TYPES ".bf16 %d:$2, %a", float_to_integer, 0},
    {"cvt" TO_WHOLE "<.ftz,.sat>.<u8,s32,u64>.f32 %d:$3, %a", float_to_integer, 0},

    {"cvt" TO_WHOLE "<,.sat>.<f16,f32,f64>.$3 %d, %a", float_to_whole_float, 0},
    {"cvt" TO_WHOLE ".<ftz.f32.f32,bf16.bf16> %d, %a", float_to_whole_float, 0},

    {"cvt<,.sat>.<f16,f32,f64>.$2 %d, %a", float_to_float, PER_ELEMENT},
    {"cvt.ftz<,.sat>.<f32,f64>.f32 %d:$2, %a", float_to_float, PER_ELEMENT},
    {"cvt<,.sat>.<f32,f64>.f16 %d:$2, %a", float_to_float, PER_ELEMENT},
    {"cvt.ftz.f32.<f16,bf16> %d:f32, %a", float_to_float, PER_ELEMENT},
    {"cvt.<f32,f64>.bf16 %d:$1, %a", float_to_float, PER_ELEMENT},
    {"cvt.f64.f32 %d:f64, %a", float_to_float, PER_ELEMENT},
    {"cvt" ROUNDINGS "<,.ftz><,.sat>.f32.f64 %d:f32, %a", float_to_float, PER_ELEMENT},
    {"cvt" ROUNDINGS "<,.ftz><,.sat>.f16.f32 %d:f16, %a", float_to_float, PER_ELEMENT},
    {"cvt" ROUNDINGS ".f16.<f64,bf16> %d:f16, %a", float_to_float, PER_ELEMENT},
    {"cvt" ROUNDINGS ".bf16.<f16,f32,f64> %d:bf16, %a", float_to_float, PER_ELEMENT},
    {"cvt<.rn,.rz><.relu,.satfinite,.relu.satfinite>.<f16,bf16>.f32 %d:$3, %a", float_to_float,
     PER_ELEMENT},
    {"cvt<.rn,.rz><,.relu><,.satfinite>.<f16x2,bf16x2>.f32 %d:$4, %a, %b", float_to_float,
     PER_ELEMENT},
    {"cvt.<rna,rna.satfinite,rn,rz,rn.relu,rz.relu>.tf32.f32 %d:tf32, %a", float_to_float,
     PER_ELEMENT},
    {"cvt.rn.satfinite<,.relu>.<e4m3x2,e5m2x2>.f32 %d:$2, %a, %b", float_to_float, PER_ELEMENT},
    {"cvt.rn.satfinite<,.relu>.<e4m3x2,e5m2x2>.f16x2 %d:$2, %a", float_to_float, PER_ELEMENT},
    {"cvt.rn<,.relu>.f16x2.<e4m3x2,e5m2x2> %d:f16x2, %a", float_to_float, PER_ELEMENT},

    {"cvt.pack.sat.<u16,s16>.s32 %d:u32, %a, %b", pack_saturated, 0},
    {"cvt.pack.sat.<u2,s2,u4,s4,u8,s8>.s32.b32 %d, %a:s32, %b:s32, %c", pack_saturated, 0},
    {0},
};
