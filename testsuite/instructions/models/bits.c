/* "Logic and Shift Instructions", bit fields, and the moves that pack and permute. Most are
 * modelled a bit at a time, as the manual defines them. */
#include "testsuite/instructions/models/model.h"

#include <stdlib.h>
#include <string.h>

static uint64_t bit(wide value, wide index)
{
    return value >> index & 1;
}

static int width(const struct form *form)
{
    return form->source[0]->bits;
}

MODEL(copy)
{
    return exactly(A);
}
MODEL(complement)
{
    return exactly(~A);
}
MODEL(is_zero)
{
    return exactly(A == 0);
}

MODEL(logic)
{
    wide b = strchr(form->text, '!') ? !B : B;
    return exactly(has(form, "and") ? A & b : has(form, "or") ? A | b : A ^ b);
}

MODEL(look_up)
{
    long table = strtol(strstr(form->text, "0x"), NULL, 16);
    uint64_t result = 0;
    for (int i = 0; i < 32; i++)
        result |= bit(table, 4 * bit(A, i) + 2 * bit(B, i) + bit(C, i)) << i;
    if (!form->source[3])
        return exactly(result);
    return exactly(has(form, "or") ? result || E : result && E);
}

MODEL(shift)
{
    int count = B < width(form) ? (int)B : width(form);
    return exactly(has(form, "shl") ? (wide)((wide_unsigned)A << count) : A >> count);
}

MODEL(funnel)
{
    int count = has(form, "wrap") ? (int)(C % 32) : C < 32 ? (int)C : 32;
    wide both = B << 32 | A;
    return exactly(has(form, "l") ? both << count >> 32 : both >> count);
}

MODEL(population)
{
    int count = 0;
    for (int i = 0; i < width(form); i++)
        count += (int)bit(A, i);
    return exactly(count);
}

/* Returns -1 if all bits are like the sign. */
static int highest_bit(const struct form *form, wide value)
{
    int index = width(form) - 1;
    while (index >= 0 && bit(value, index) == (value < 0))
        index--;
    return index;
}

MODEL(leading_zeros)
{
    return exactly(width(form) - 1 - highest_bit(form, A));
}

MODEL(find_highest)
{
    int index = highest_bit(form, A);
    return exactly(index >= 0 && has(form, "shiftamt") ? width(form) - 1 - index : index);
}

MODEL(find_nth)
{
    wide offset = extend(row->source[2], 32, true), left = offset < 0 ? -offset : offset;
    if (B > 31)
        return UNSPECIFIED;
    if (offset == 0)
        return exactly(bit(A, B) ? B : -1);
    for (wide position = B; position >= 0 && position < 32; position += offset < 0 ? -1 : 1) {
        if (bit(A, position) && --left == 0)
            return exactly(position);
    }
    return exactly(-1);
}

MODEL(reverse)
{
    uint64_t result = 0;
    for (int i = 0; i < width(form); i++)
        result = result << 1 | bit(A, i);
    return exactly(result);
}

/* The manual masks a field's position and length to 8 bits, but restricts them to that range too.
 * GPUs mask them for 32-bit fields alone. */
static bool is_field_unspecified(const struct form *form, wide position, wide length)
{
    return width(form) == 64 && (position > 255 || length > 255);
}

MODEL(extract)
{
    int last = width(form) - 1, position = (int)(B & 0xff), length = (int)(C & 0xff);
    int sign_index = position + length - 1 < last ? position + length - 1 : last;
    uint64_t sign = form->result->class == SIGNED && length > 0 && bit(A, sign_index), result = 0;
    for (int i = 0; i <= last; i++)
        result |= (i < length && position + i <= last ? bit(A, position + i) : sign) << i;
    return is_field_unspecified(form, B, C) ? UNSPECIFIED : exactly(result);
}

MODEL(insert)
{
    int position = (int)(C & 0xff), length = (int)(E & 0xff);
    uint64_t result = (uint64_t)B;
    for (int i = 0; i < length && position + i < width(form); i++)
        result ^= (bit(result, position + i) ^ bit(A, i)) << (position + i);
    return is_field_unspecified(form, C, E) ? UNSPECIFIED : exactly(result);
}

static int clamp_or_wrap(const struct form *form, wide count)
{
    return count >= 32 && has(form, "clamp") ? 32 : (int)(count % 32);
}

MODEL(extend_field)
{
    int count = clamp_or_wrap(form, B);
    return exactly(count ? extend(row->source[0], count, form->result->class == SIGNED) : 0);
}

MODEL(mask)
{
    return exactly((wide)low_bits(-1, clamp_or_wrap(form, B)) << clamp_or_wrap(form, A));
}

MODEL(permute)
{
    static const struct {
        const char *mode;
        uint16_t selectors[4];
    } modes[] = {
        {"f4e", {0x3210, 0x4321, 0x5432, 0x6543}}, {"b4e", {0x5670, 0x6701, 0x7012, 0x0123}},
        {"rc8", {0x0000, 0x1111, 0x2222, 0x3333}}, {"ecl", {0x3210, 0x3211, 0x3222, 0x3333}},
        {"ecr", {0x0000, 0x1110, 0x2210, 0x3210}}, {"rc16", {0x1010, 0x3232, 0x1010, 0x3232}},
    };
    wide selectors = C, result = 0;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (has(form, modes[i].mode))
            selectors = modes[i].selectors[C & 3];
    }
    for (int i = 0; i < 4; i++, selectors >>= 4) {
        wide byte = (B << 32 | A) >> 8 * (selectors & 7) & 0xff;
        result |= (selectors & 8 ? bit(byte, 7) * 0xff : byte) << 8 * i;
    }
    return exactly(result);
}

MODEL(pack)
{
    wide result = 0;
    for (int i = 0; i < SOURCES && form->source[i]; i++)
        result |= integer(form, row, i) << i * width(form);
    return exactly(result);
}

/* The result is the element whose place in the braces it has. */
MODEL(unpack)
{
    int index = 0;
    for (const char *at = strchr(form->text, '{'); strncmp(at, "%d", 2) != 0; at++)
        index += *at == ',';
    return exactly(A >> index * form->result->bits);
}

#define TABLES "<0x00,0x01,0x1a,0x80,0x96,0xca,0xe8,0xfe,0xff>"

const struct family bit_families[] = {
    {"<and,or,xor>.<pred,b16,b32,b64> %d, %a, %b", logic, 0},
    {"<and,or,xor>.pred %d, %a, !%b", logic, 0},
    {"not.<pred,b16,b32,b64> %d, %a", complement, 0},
    {"cnot." BIT_TYPES " %d, %a", is_zero, 0},
    {"lop3.b32 %d, %a, %b, %c, " TABLES, look_up, 0},
    {"lop3.<and,or>.b32 <_,%word1>|%d:pred, %a, %b, %c, <0x80,0x1a>, %e:pred", look_up, 0},
    {"shl." BIT_TYPES " %d, %a, %b:count", shift, 0},
    {"shr.<b,u,s><16,32,64> %d, %a, %b:count", shift, 0},
    {"shf.<l,r>.<clamp,wrap>.b32 %d, %a, %b, %c:count", funnel, 0},
    {"popc.<b32,b64> %d:u32, %a", population, 0},
    {"clz.<b32,b64> %d:u32, %a", leading_zeros, 0},
    {"bfind<,.shiftamt>.<u32,s32,u64,s64> %d:u32, %a", find_highest, 0},
    {"fns.b32 %d, %a, %b:count, %c:count", find_nth, 0},
    {"brev.<b32,b64> %d, %a", reverse, 0},
    {"bfe.<u32,s32,u64,s64> %d, %a, %b:count, %c:count", extract, 0},
    {"bfi.<b32,b64> %d, %a, %b, %c:count, %e:count", insert, 0},
    {"szext.<clamp,wrap>.<u32,s32> %d, %a, %b:count", extend_field, 0},
    {"bmsk.<clamp,wrap>.b32 %d, %a:count, %b:count", mask, 0},
    {"prmt.b32<,.f4e,.b4e,.rc8,.ecl,.ecr,.rc16> %d, %a, %b, %c", permute, 0},
    {"mov.<pred,b16,b32,b64,u16,u32,u64,s16,s32,s64,f32,f64> %d, %a", copy, 0},
    {"mov.b32 %d, {%a:b16, %b:b16}", pack, 0},
    {"mov.b64 %d, {%a:b32, %b:b32}", pack, 0},
    {"mov.b64 %d, {%a:b16, %b:b16, %c:b16, %e:b16}", pack, 0},
    {".reg .v2 .b32 pair; mov.v2.b32 pair, {%a, %b}; mov.b64 %d, pair", pack, NO_GUARD},
    {"mov.b32 {%d:b16, <_,%half1>}, %a", unpack, 0},
    {"mov.b32 {<_,%half1>, %d:b16}, %a", unpack, 0},
    {"mov.b64 {%d:b32, _}, %a", unpack, 0},
    {"mov.b64 {%word1, %d:b32}, %a", unpack, 0},
    {"mov.b64 {%half0, %half1, %d:b16, %half3}, %a", unpack, 0},
    {0},
};
