/* cvt, between any two of the integer and floating-point types. Formats narrower than f32 go
 * through it. */
#include "runtime/executor/translate/translate.h"

#include <math.h>

#define ALL_INTEGERS (INTEGERS | BYTES)
#define SCALARS (ALL_INTEGERS | FULL_FLOATS | TYPE_SET(F16) | TYPE_SET(BF16))
#define CONVERTIBLE (SCALARS | HALVES | TYPE_SET(E4M3X2) | TYPE_SET(E5M2X2) | TYPE_SET(TF32))

enum { TF32_SPARE_BITS = 13 };

struct conversion {
    enum ptx_type to, from; /* of one element */
    enum rounding rounding;
    int integer_rounding; /* an enum rounding, or -1 */
    bool flushes, saturates, rectifies, stays_finite;
};

struct narrowing narrowing_to(enum ptx_type type, enum rounding rounding, bool stays_finite)
{
    static const struct {
        s32 exponent_bits, fraction_bits;
    } formats[PTX_TYPE_COUNT] = {[PTX_F16] = {5, 10},
                                 [PTX_BF16] = {8, 7},
                                 [PTX_TF32] = {8, 10},
                                 [PTX_E4M3] = {4, 3},
                                 [PTX_E5M2] = {5, 2}};
    s32 exponent_bits = formats[type].exponent_bits, fraction_bits = formats[type].fraction_bits;
    u32 sign_bit = 1U << (exponent_bits + fraction_bits);

    /* E4M3 has no infinity, and only one NaN. */
    u32 infinity = type == PTX_E4M3 ? sign_bit - 1 : sign_bit - (1U << fraction_bits);
    u32 largest = infinity - 1, overflow = stays_finite ? largest : infinity;
    bool is_nearest = rounding == ROUND_NEAREST || rounding == ROUND_NEAREST_AWAY;
    f32 half = rounding == ROUND_NEAREST ? 0.5F : nextafterf(0.5F, 0);
    return (struct narrowing){
        .fraction_bits = fraction_bits,
        .least_exponent = 2 - (1 << (exponent_bits - 1)),
        .ties_to_even = rounding == ROUND_NEAREST,
        .positive_threshold = is_nearest ? half : (f32)(rounding != ROUND_UP),
        .negative_threshold = is_nearest ? half : (f32)(rounding != ROUND_DOWN),
        .positive_limit = is_nearest || rounding == ROUND_UP ? overflow : largest,
        .negative_limit = is_nearest || rounding == ROUND_DOWN ? overflow : largest,
        .infinity = overflow,
        .sign_bit = sign_bit,
    };
}

static u64 largest_of(enum ptx_type type)
{
    return UINT64_MAX >> (64 - bits_of(type) + is_signed(type));
}

/* `a` is extended to its lane. */
static struct decoded_value *saturate(struct decoded_value *a, enum ptx_type from, enum ptx_type to)
{
    if (is_signed(from) && (!is_signed(to) || bits_of(to) < bits_of(from)))
        a = build_with_constant(FOR_WIDTH(MAX_S, a), a, is_signed(to) ? ~largest_of(to) : 0);
    if (largest_of(to) < largest_of(from))
        a = build_with_constant(FOR_SIGN(MIN, from, a), a, largest_of(to));
    return a;
}

static struct decoded_value *integer_from_integer(const struct conversion *conversion,
                                                  struct decoded_value *a)
{
    a = build_extend(a, conversion->from);
    if (conversion->saturates)
        a = saturate(a, conversion->from, conversion->to);
    return bits_of(conversion->to) == 64 ? build_extend_to_64(a, conversion->from)
                                         : build_extract(a, 32, 0);
}

static struct decoded_value *round_to_integer(struct decoded_value *a, enum rounding rounding)
{
    return build_unary(rounding == ROUND_NEAREST   ? FOR_WIDTH(NEAREST_F, a)
                       : rounding == ROUND_TO_ZERO ? FOR_WIDTH(TRUNCATE_F, a)
                       : rounding == ROUND_DOWN    ? FOR_WIDTH(FLOOR_F, a)
                                                   : FOR_WIDTH(CEILING_F, a),
                       a);
}

static struct decoded_value *read_float(const struct conversion *conversion,
                                        struct decoded_value *bits)
{
    return float_widen(bits, conversion->from, conversion->flushes && conversion->from == PTX_F32);
}

/* NaN gives zero, or the top bit alone if either type has 64 bits. */
static struct decoded_value *integer_from_float(const struct conversion *conversion,
                                                struct decoded_value *bits)
{
    enum ptx_type to = conversion->to;
    struct decoded_value *a = read_float(conversion, bits), *result;
    if (conversion->integer_rounding != ROUND_TO_ZERO)
        a = round_to_integer(a, conversion->integer_rounding);
    if (bits_of(to) == 64)
        result = build_unary(to == PTX_S64 ? OP_S64_FROM_F64 : OP_U64_FROM_F64,
                             a->width == WIDTH_64 ? a : build_unary(OP_F64_FROM_F32, a));
    else if (to == PTX_U32)
        result = build_unary(FOR_WIDTH(U32_FROM_F, a), a);
    else
        result = saturate(build_unary(FOR_WIDTH(S32_FROM_F, a), a), PTX_S32, to);

    if (conversion->from == PTX_F64 || bits_of(to) == 64)
        result = build_select(
            build_is_nan(a), build_constant_like(result, UINT64_C(1) << (bits_of(to) - 1)), result);
    return result;
}

/* Converts with `opcode` to f32 or f64, as the first of one or two roundings. */
static struct decoded_value *round_first(const struct conversion *conversion, enum opcode opcode,
                                         struct decoded_value *a)
{
    struct decoded_value *sources[3] = {a};
    return conversion->to == PTX_F32 || conversion->to == PTX_F64
               ? float_rounded(opcode, conversion->rounding, sources)
               : float_rounded_to_odd(opcode, sources);
}

static struct decoded_value *float_from_any(const struct conversion *conversion,
                                            struct decoded_value *bits)
{
    enum ptx_type to = conversion->to, from = conversion->from;
    struct decoded_value *a =
        is_float(from) ? read_float(conversion, bits) : build_extend(bits, from);
    if (conversion->integer_rounding >= 0)
        a = round_to_integer(a, conversion->integer_rounding);
    if (!is_float(from) && to == PTX_F64)
        a = round_first(conversion, FOR_SIGN(F64_FROM, from, a), a);
    else if (!is_float(from))
        a = round_first(conversion, FOR_SIGN(F32_FROM, from, a), a);
    else if (from == PTX_F64 && to != PTX_F64)
        a = round_first(conversion, OP_F32_FROM_F64, a);
    else if (from != PTX_F64 && to == PTX_F64)
        a = build_unary(OP_F64_FROM_F32, a);

    if (conversion->saturates)
        a = build_unary(FOR_WIDTH(SATURATE_F, a), a);
    if (conversion->rectifies)
        a = build_unary(OP_RECTIFY_F32, a);
    if (to == PTX_F32 || to == PTX_F64)
        return to == PTX_F32 && conversion->flushes ? build_unary(OP_FLUSH_F32, a) : a;
    a = float_narrow(a, narrowing_to(to, conversion->rounding, conversion->stays_finite));
    return to == PTX_TF32 ? build_with_constant(OP_SHL_32, a, TF32_SPARE_BITS) : a;
}

static void translate_pack(struct translator *translator)
{
    modifier_take_one(translator, "sat");
    int choice = modifier_take_one(translator, "u2 s2 u4 s4 u8 s8 u16 s16");
    u32 bits = 2U << choice / 2;
    s64 least = choice % 2 ? -(1 << (bits - 1)) : 0;
    modifier_take_type(translator, TYPE_SET(S32));

    struct decoded_value *elements[2];
    for (u32 i = 0; i < 2; i++)
        elements[i] = build_clamp_signed(operand_read(translator, 2 - i, PTX_S32), least,
                                         least + (1 << bits) - 1);
    struct decoded_value *result = build_pack(elements, bits, 2);
    if (bits < 16) {
        elements[0] = result;
        elements[1] = operand_read(translator, 3, modifier_take_type(translator, TYPE_SET(B32)));
        result = build_pack(elements, 2 * bits, 2);
    }
    operand_write_result(translator, PTX_U32, result);
}

/* The types that `to` can be made from. The packed ones and tf32 have few. */
static u64 sources_for(enum ptx_type to)
{
    switch (to) {
    case PTX_F16X2:
        return TYPE_SET(F32) | TYPE_SET(E4M3X2) | TYPE_SET(E5M2X2);
    case PTX_E4M3X2:
    case PTX_E5M2X2:
        return TYPE_SET(F32) | TYPE_SET(F16X2) | TYPE_SET(BF16X2);
    case PTX_BF16X2:
    case PTX_TF32:
        return TYPE_SET(F32);
    default:
        return SCALARS;
    }
}

/* A rounding must be named wherever there may be one, except between the two kinds of half. */
static void take_rounding(struct translator *translator, struct conversion *conversion)
{
    static const char TO_INTEGERS[] = "rni rzi rmi rpi", TO_FLOATS[] = "rn rz rm rp";
    enum ptx_type to = conversion->to, from = conversion->from;
    if (!is_float(to)) {
        conversion->integer_rounding =
            is_float(from) ? modifier_take_one(translator, TO_INTEGERS) : -1;
    } else if (to == from) {
        conversion->integer_rounding = modifier_take_any(translator, TO_INTEGERS);
    } else if (bits_of(to) == 8 || (is_float(from) && bits_of(from) == 8)) {
        modifier_take_one(translator, "rn");
    } else if (to == PTX_TF32) {
        conversion->rounding = modifier_take(translator, "rna")
                                   ? ROUND_NEAREST_AWAY
                                   : modifier_take_one(translator, "rn rz");
    } else if (!is_float(from) || bits_of(to) < bits_of(from)) {
        conversion->rounding = modifier_take_one(translator, TO_FLOATS);
    } else if (to == PTX_BF16 || from == PTX_BF16) {
        int choice = modifier_take_any(translator, TO_FLOATS);
        conversion->rounding = choice < 0 ? ROUND_NEAREST : (enum rounding)choice;
    }
}

static struct conversion take_conversion(struct translator *translator, enum ptx_type to,
                                         enum ptx_type from)
{
    struct conversion conversion = {.to = to, .from = from, .integer_rounding = -1};
    take_rounding(translator, &conversion);
    if (is_float(to) && to != PTX_F32 && to != PTX_F64 &&
        (from == PTX_F32 || bits_of(to) == 8 || (is_float(from) && bits_of(from) == 8))) {
        conversion.rectifies = modifier_take(translator, "relu");
        conversion.stays_finite = bits_of(to) == 8 ? modifier_take_one(translator, "satfinite") == 0
                                                   : modifier_take(translator, "satfinite");
    }
    if (!conversion.rectifies && !conversion.stays_finite && to != PTX_TF32) {
        conversion.flushes = (to == PTX_F32 || from == PTX_F32) && modifier_take(translator, "ftz");
        conversion.saturates = to != PTX_BF16 && modifier_take(translator, "sat");
    }
    return conversion;
}

void translate_convert(struct translator *translator)
{
    if (modifier_take(translator, "pack")) {
        translate_pack(translator);
        return;
    }
    enum ptx_type to = modifier_take_type(translator, CONVERTIBLE);
    enum ptx_type from = modifier_take_type(translator, sources_for(to));
    struct conversion conversion =
        take_conversion(translator, ptx_types[to].element, ptx_types[from].element);

    /* Of two sources, the first goes to the upper element. */
    struct decoded_value *results[2];
    u32 count = is_packed(to) ? 2 : 1;
    for (u32 i = 0; i < count; i++) {
        struct decoded_value *a = is_packed(from) ? build_extract(operand_read(translator, 1, from),
                                                                  bits_of(conversion.from), i)
                                                  : operand_read(translator, count - i, from);
        results[i] = is_float(to)     ? float_from_any(&conversion, a)
                     : is_float(from) ? integer_from_float(&conversion, a)
                                      : integer_from_integer(&conversion, a);
    }
    operand_write_result(translator, to, build_pack(results, bits_of(conversion.to), count));
}
