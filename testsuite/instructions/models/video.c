/* "Video Instructions". The models read each operand's selector from the form's text. */
#include "testsuite/instructions/models/model.h"

#include <string.h>

/* What follows an operand's dot, such as "b2" or "h10"; or an empty string. */
static const char *selector(const struct form *form, const char *operand)
{
    const char *after = strstr(form->text, operand) + strlen(operand);
    return *after == '.' ? after + 1 : "";
}

static bool is_negated(const struct form *form, const char *operand)
{
    return strstr(form->text, operand)[-1] == '-';
}

static bool is_named(const struct form *form, const char *stem)
{
    return strncmp(form->text, stem, strlen(stem)) == 0;
}

/* Whether the type of the result (0), of a (1) or of b (2) is signed. vset names no first. */
static bool is_signed(const struct form *form, int operand)
{
    int position = operand - is_named(form, "vset");
    return position >= 0 && strchr(form->text, '.')[1 + position * strlen("u32.")] == 's';
}

static wide compute(const struct form *form, wide a, wide b)
{
    if (is_named(form, "vset"))
        return has(form, "eq")   ? a == b
               : has(form, "ne") ? a != b
               : has(form, "lt") ? a < b
               : has(form, "le") ? a <= b
               : has(form, "gt") ? a > b
                                 : a >= b;
    if (is_named(form, "vsh")) {
        int count = (int)(has(form, "wrap") ? b & 31 : b > 32 ? 32 : b);
        return is_named(form, "vshl") ? a * ((wide)1 << count) : a >> count;
    }
    return is_named(form, "vadd")       ? a + b
           : is_named(form, "vsub")     ? a - b
           : is_named(form, "vavrg")    ? (a + b + (a + b >= 0)) >> 1
           : is_named(form, "vabsdiff") ? (a < b ? b - a : a - b)
           : is_named(form, "vmin")     ? (a < b ? a : b)
                                        : (a > b ? a : b);
}

/* ---- Scalar ---- */

static int width_of(const char *part)
{
    return *part == 'b' ? 8 : *part == 'h' ? 16 : 32;
}

static int start_of(const char *part)
{
    return *part ? width_of(part) * (part[1] - '0') : 0;
}

static wide selected(const struct form *form, const struct row *row, int source)
{
    const char *part = selector(form, source ? "%b" : "%a");
    return extend(row->source[source] >> start_of(part), width_of(part),
                  is_signed(form, 1 + source));
}

MODEL(scalar)
{
    const char *part = selector(form, "%d");
    wide value = compute(form, selected(form, row, 0), selected(form, row, 1));
    bool needs_high_bits = has(form, "sat") || has(form, "min") || has(form, "max");
    if (needs_high_bits && value != saturate(value, 34, true))
        return UNSPECIFIED;
    if (has(form, "sat"))
        value = saturate(value, width_of(part), is_signed(form, 0));

    wide c = extend(row->source[2], 32, is_signed(form, 0));
    if (*part) {
        wide field = (wide)low_bits(-1, width_of(part)) << start_of(part);
        return exactly((wide)low_bits(value, width_of(part)) << start_of(part) | (c & ~field));
    }
    return exactly(has(form, "add")   ? value + c
                   : has(form, "min") ? (value < c ? value : c)
                   : has(form, "max") ? (value > c ? value : c)
                                      : value);
}

MODEL(multiply_add)
{
    bool negates = is_negated(form, "%a") != is_negated(form, "%b");
    bool is_signed_result =
        is_signed(form, 1) || is_signed(form, 2) || negates || is_negated(form, "%c");
    wide product = selected(form, row, 0) * selected(form, row, 1);
    uint64_t c = is_negated(form, "%c") ? ~row->source[2] : row->source[2];
    wide sum = (negates ? ~product : product) + extend(c, 32, is_signed_result) +
               (has(form, "po") || negates || is_negated(form, "%c"));
    sum >>= has(form, "shr7") ? 7 : has(form, "shr15") ? 15 : 0;
    return exactly(has(form, "sat") ? saturate(sum, 32, is_signed_result) : sum);
}

/* ---- SIMD ---- */

static bool is_in_mask(const struct form *form, int element)
{
    const char *mask = selector(form, "%d");
    return !*mask || memchr(mask, '0' + element, strcspn(mask, ","));
}

MODEL(elements)
{
    int count = strchr(form->text, '.')[-1] - '0', width = 32 / count;
    uint64_t both = row->source[1] << 32 | row->source[0], merged = 0;
    wide total = row->source[2];
    for (int i = 0; i < count; i++) {
        wide sources[2];
        for (int source = 0; source < 2; source++) {
            const char *picks = selector(form, source ? "%b" : "%a");
            int pick = *picks ? picks[count - i] - '0' : source * count + i;
            sources[source] = extend(both >> pick * width, width, is_signed(form, 1 + source));
        }
        wide value = compute(form, sources[0], sources[1]);
        if (has(form, "sat"))
            value = saturate(value, width, is_signed(form, 0));
        total += is_in_mask(form, i) ? value : 0;
        merged |= low_bits(is_in_mask(form, i) ? value : row->source[2] >> i * width, width)
                  << i * width;
    }
    return exactly(has(form, "add") ? total : merged);
}

#define SIGN ".<u32,s32>"
#define SOME_SIGNS ".<u32.s32.u32,s32.u32.s32>"
#define ARITHMETIC "v<add,sub,absdiff,min,max>"
#define SIMD "v<add,sub,avrg,absdiff,min,max>"
#define RELATIONS ".<eq,ne,lt,le,gt,ge>"

const struct family video_families[] = {
    {ARITHMETIC SIGN SIGN SIGN "<,.sat> %d, %a, %b", scalar, 0},
    {ARITHMETIC SOME_SIGNS "<,.sat>.<add,min,max> %d, %a, %b.h1, %c", scalar, 0},
    {"vadd" SOME_SIGNS " %d, %a.<b0,b1,b2,b3,h0,h1>, %b.<b3,h0>", scalar, 0},
    {"vsub" SOME_SIGNS "<,.sat> %d.<b0,b1,b2,b3,h0,h1>, %a.h0, %b.b1, %c", scalar, 0},
    {"vsh<l,r>" SIGN SIGN ".u32<,.sat>.<clamp,wrap> %d, %a<,.b1>, %b:count", scalar, 0},
    {"vsh<l,r>.s32.s32.u32.clamp.<add,min> %d, %a.h1, %b.b0, %c", scalar, 0},
    {"vset" SIGN SIGN RELATIONS " %d, %a, %b", scalar, 0},
    {"vset.s32.u32.lt.<add,min,max> %d, %a.b2, %b.h1, %c", scalar, 0},
    {"vset.u32.s32.ge %d.<b1,h1>, %a, %b, %c", scalar, 0},
    {"vmad.s32" SIGN SIGN "<,.po><,.sat><,.shr7,.shr15> %d, %a, %b, %c", multiply_add, 0},
    {"vmad.u32" SIGN SIGN "<,.sat,.sat.shr7> %d, -%a, <,->%b<,.h1>, %c", multiply_add, 0},
    {"vmad.s32" SIGN SIGN "<,.sat,.shr15> %d, %a<,.b2>, %b, -%c", multiply_add, 0},

    {SIMD "<2,4>.<u32.u32.u32,s32.s32.s32,u32.s32.u32,s32.u32.s32><,.sat,.add> %d, %a, %b, %c",
     elements, 0},
    {"vsub2" SOME_SIGNS "<,.add> %d.<h0,h1,h10>, %a.<h02,h33>, %b.h21, %c", elements, 0},
    {"vsub4" SOME_SIGNS "<.sat,.add> %d.<b0,b20,b31,b321>, %a.<b0246,b7711>, %b.b5302, %c",
     elements, 0},
    {"vset<2,4>.<u32.u32,s32.u32,s32.s32>" RELATIONS " %d, %a, %b, %c", elements, 0},
    {"vset2.u32.s32.le<,.add> %d.h1, %a.h20, %b, %c", elements, 0},
    {"vset4.s32.s32.gt<,.add> %d.b310, %a, %b.b0167, %c", elements, 0},
    {0},
};
