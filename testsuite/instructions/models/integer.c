/* "Integer Arithmetic Instructions" and "Extended-Precision Integer Arithmetic Instructions". */
#include "testsuite/instructions/models/model.h"

#include <string.h>

static struct expected result(const struct form *form, wide value)
{
    if (has(form, "sat"))
        value = saturate(value, 32, true);
    return exactly(value < 0 && has(form, "relu") ? 0 : value);
}

MODEL(add)
{
    return result(form, A + B);
}
MODEL(subtract)
{
    return result(form, A - B);
}
MODEL(absolute)
{
    return exactly(A < 0 ? -A : A);
}
MODEL(negate)
{
    return exactly(-A);
}
MODEL(least)
{
    return result(form, A < B ? A : B);
}
MODEL(greatest)
{
    return result(form, A > B ? A : B);
}
MODEL(sum_of_differences)
{
    return exactly(C + (A < B ? B - A : A - B));
}
MODEL(divide)
{
    return B == 0 ? UNSPECIFIED : exactly(A / B);
}

/* Division rounds towards zero on every GPU, as C needs. */
MODEL(remainder_of)
{
    return B == 0 ? UNSPECIFIED : exactly(A % B);
}

/* The product of two u64 may wrap around in 128 signed bits, which harms none of its bits. */
static wide product(const struct form *form, wide a, wide b, int high_shift)
{
    wide whole = (wide)((wide_unsigned)a * (wide_unsigned)b);
    return integer_of(form->result, (uint64_t)(has(form, "hi") ? whole >> high_shift : whole));
}

MODEL(multiply)
{
    return result(form, product(form, A, B, form->source[0]->bits) + (form->source[2] ? C : 0));
}

MODEL(multiply_24)
{
    bool is_signed = form->result->class == SIGNED;
    wide a = extend(row->source[0], 24, is_signed), b = extend(row->source[1], 24, is_signed);
    return result(form, product(form, a, b, 16) + (form->source[2] ? C : 0));
}

MODEL(dot_product)
{
    int terms = has(form, "dp4a") ? 4 : 2, width = 32 / terms, skipped = has(form, "hi") ? 2 : 0;
    wide sum = C;
    for (int i = 0; i < terms; i++)
        sum += extend(row->source[0] >> i * width, width, form->first_type->class == SIGNED) *
               extend(row->source[1] >> (i + skipped) * 8, 8, form->last_type->class == SIGNED);
    return exactly(sum);
}

/* ---- Carries. A chain's first link makes the carry from %c and %e. ---- */

static wide unsigned_source(const struct form *form, const struct row *row, int index)
{
    return low_bits(row->source[index], form->result->bits);
}

/* A chain of three gives the carry out of its second link, as 0 + 0 + carry or 0 - 0 - borrow. */
static struct expected chain_result(const struct form *form, wide value)
{
    bool has_third_link = strstr(form->text, ", 0, 0") != NULL;
    return exactly(has_third_link ? value >> form->result->bits : value);
}

static wide first_carry(const struct form *form, const struct row *row)
{
    return (unsigned_source(form, row, 2) + unsigned_source(form, row, 3)) >> form->result->bits;
}

MODEL(add_chain)
{
    return chain_result(form, unsigned_source(form, row, 0) + unsigned_source(form, row, 1) +
                                  first_carry(form, row));
}

MODEL(subtract_chain)
{
    bool borrows = unsigned_source(form, row, 2) < unsigned_source(form, row, 3);
    return chain_result(form,
                        unsigned_source(form, row, 0) - unsigned_source(form, row, 1) - borrows);
}

MODEL(multiply_chain)
{
    int bits = form->result->bits;
    wide carry = has(form, "madc") ? first_carry(form, row) : 0;
    return chain_result(form, (wide)low_bits(product(form, A, B, bits), bits) +
                                  unsigned_source(form, row, 2) + carry);
}

#define CARRY_TYPES "<u32,s32,u64,s64>"

const struct family integer_families[] = {
    {"add." INTEGER_TYPES " %d, %a, %b", add, 0},
    {"add.<u16x2,s16x2,sat.s32> %d, %a, %b", add, PER_ELEMENT},
    {"sub." INTEGER_TYPES " %d, %a, %b", subtract, 0},
    {"sub.sat.s32 %d, %a, %b", subtract, 0},
    {"mul.<lo,hi>." INTEGER_TYPES " %d, %a, %b", multiply, 0},
    {"mul.wide.<u,s>16 %d:$132, %a, %b", multiply, 0},
    {"mul.wide.<u,s>32 %d:$164, %a, %b", multiply, 0},
    {"mad.<lo,hi>." INTEGER_TYPES " %d, %a, %b, %c", multiply, 0},
    {"mad.hi.sat.s32 %d, %a, %b, %c", multiply, 0},
    {"mad.wide.<u,s>16 %d:$132, %a, %b, %c:$132", multiply, 0},
    {"mad.wide.<u,s>32 %d:$164, %a, %b, %c:$164", multiply, 0},
    {"mul24.<lo,hi>.<u32,s32> %d, %a, %b", multiply_24, 0},
    {"mad24.<lo.u32,lo.s32,hi.u32,hi.s32,hi.sat.s32> %d, %a, %b, %c", multiply_24, 0},
    {"sad." INTEGER_TYPES " %d, %a, %b, %c", sum_of_differences, 0},
    {"div." INTEGER_TYPES " %d, %a, %b", divide, 0},
    {"rem." INTEGER_TYPES " %d, %a, %b", remainder_of, 0},
    {"abs.<s16,s32,s64> %d, %a", absolute, 0},
    {"neg.<s16,s32,s64> %d, %a", negate, 0},
    {"min." INTEGER_TYPES " %d, %a, %b", least, 0},
    {"max." INTEGER_TYPES " %d, %a, %b", greatest, 0},
    {"min.<u16x2,s16x2,relu.s16x2,relu.s32> %d, %a, %b", least, PER_ELEMENT},
    {"max.<u16x2,s16x2,relu.s16x2,relu.s32> %d, %a, %b", greatest, PER_ELEMENT},
    {"dp<4a,2a.lo,2a.hi>.<u32,s32>.<u32,s32> %d, %a, %b, %c", dot_product, 0},

    {"add.cc." CARRY_TYPES " %d, %a, %b", add, 0},
    {"sub.cc." CARRY_TYPES " %d, %a, %b", subtract, 0},
    {"add.cc." CARRY_TYPES " %d, %c, %e; addc<,.cc>.$1 %d, %a, %b", add_chain, 0},
    {"add.cc." CARRY_TYPES " %d, %c, %e; addc.cc.$1 %d, %a, %b; addc.$1 %d, 0, 0", add_chain, 0},
    {"sub.cc." CARRY_TYPES " %d, %c, %e; subc<,.cc>.$1 %d, %a, %b", subtract_chain, 0},
    {"sub.cc." CARRY_TYPES " %d, %c, %e; subc.cc.$1 %d, %a, %b; subc.$1 %d, 0, 0", subtract_chain,
     0},
    {"mad.<lo,hi>.cc." CARRY_TYPES " %d, %a, %b, %c", multiply_chain, 0},
    {"mad.<lo,hi>.cc." CARRY_TYPES " %d, %a, %b, %c; addc.$2 %d, 0, 0", multiply_chain, 0},
    {"add.cc." CARRY_TYPES " %d, %c, %e; madc.<lo,hi><,.cc>.$1 %d, %a, %b, %c", multiply_chain, 0},
    {"add.cc." CARRY_TYPES " %d, %c, %e; madc.<lo,hi>.cc.$1 %d, %a, %b, %c; addc.$1 %d, 0, 0",
     multiply_chain, 0},
    {0},
};
