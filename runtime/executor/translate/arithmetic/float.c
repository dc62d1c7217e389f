/* "Floating Point Instructions", in all precisions.
 *
 * Halves are computed in f32 and rounded again. For a sum, or a product of f16, that is the same as
 * rounding once, since f32 has more than twice their digits. The others are first rounded to odd,
 * which keeps in the last bit whether anything was lost (Boldo and Melquiond, 2008).
 */
#include "runtime/executor/translate/translate.h"

/* What an instruction must say of its result. */
enum precision { EXACT, MAY_ROUND, MUST_ROUND, ROUNDS_OR_APPROXIMATES, APPROXIMATES };

struct float_kind {
    u64 types;
    u32 source_count;
    enum opcode for_f32, for_f64;
    enum precision precision;
    bool saturates;
};

#define ALL_FLOATS (FULL_FLOATS | HALVES)

static const struct float_kind float_kinds[PTX_OPCODE_COUNT] = {
    [PTX_ADD] = {ALL_FLOATS, 2, OP_ADD_F32, OP_ADD_F64, MAY_ROUND, .saturates = true},
    [PTX_SUB] = {ALL_FLOATS, 2, OP_SUB_F32, OP_SUB_F64, MAY_ROUND, .saturates = true},
    [PTX_MUL] = {ALL_FLOATS, 2, OP_MUL_F32, OP_MUL_F64, MAY_ROUND, .saturates = true},
    [PTX_FMA] = {ALL_FLOATS, 3, OP_FMA_F32, OP_FMA_F64, MUST_ROUND, .saturates = true},
    [PTX_MAD] = {FULL_FLOATS, 3, OP_FMA_F32, OP_FMA_F64, MUST_ROUND, .saturates = true},
    [PTX_DIV] = {FULL_FLOATS, 2, OP_DIV_F32, OP_DIV_F64, ROUNDS_OR_APPROXIMATES},
    [PTX_RCP] = {FULL_FLOATS, 1, OP_DIV_F32, OP_DIV_F64, ROUNDS_OR_APPROXIMATES},
    [PTX_SQRT] = {FULL_FLOATS, 1, OP_SQRT_F32, OP_SQRT_F64, ROUNDS_OR_APPROXIMATES},
    [PTX_RSQRT] = {FULL_FLOATS, 1, OP_RSQRT_F32, OP_RSQRT_F64, .precision = APPROXIMATES},
    [PTX_SIN] = {TYPE_SET(F32), 1, OP_SIN_F32, .precision = APPROXIMATES},
    [PTX_COS] = {TYPE_SET(F32), 1, OP_COS_F32, .precision = APPROXIMATES},
    [PTX_LG2] = {TYPE_SET(F32), 1, OP_LOG2_F32, .precision = APPROXIMATES},
    [PTX_EX2] = {TYPE_SET(F32) | HALVES, 1, OP_EXP2_F32, .precision = APPROXIMATES},
    [PTX_TANH] = {TYPE_SET(F32) | HALVES, 1, OP_TANH_F32, .precision = APPROXIMATES},
    [PTX_MIN] = {ALL_FLOATS, 2, OP_MIN_F32, OP_MIN_F64, .precision = EXACT},
    [PTX_MAX] = {ALL_FLOATS, 2, OP_MAX_F32, OP_MAX_F64, .precision = EXACT},
    [PTX_ABS] = {ALL_FLOATS, 1, OP_AND_32, OP_AND_64, .precision = EXACT},
    [PTX_NEG] = {ALL_FLOATS, 1, OP_XOR_32, OP_XOR_64, .precision = EXACT},
};

/* One instruction's choices. */
struct float_form {
    enum ptx_opcode opcode;
    enum ptx_type element;
    enum rounding rounding;
    u32 source_count;
    bool flushes, is_approximate, saturates, rectifies;
    bool spreads_nan, uses_magnitudes, combines_signs; /* for min and max */
};

static u64 sign_bit_of(enum ptx_type type)
{
    return UINT64_C(1) << (bits_of(type) - 1);
}

static struct decoded_value *flush(struct decoded_value *bits, enum ptx_type type)
{
    enum { BF16_EXPONENT = 0x7f80 };
    if (type == PTX_F16 || type == PTX_F32)
        return build_unary(type == PTX_F16 ? OP_FLUSH_F16 : OP_FLUSH_F32, bits);
    u64 exponent = type == PTX_F64 ? UINT64_C(0x7ff) << 52 : BF16_EXPONENT;
    enum opcode keep = FOR_WIDTH(AND_, bits);
    return build_select(build_is_zero(build_with_constant(keep, bits, exponent)),
                        build_with_constant(keep, bits, sign_bit_of(type)), bits);
}

struct decoded_value *float_widen(struct decoded_value *bits, enum ptx_type type, bool flushes)
{
    if (flushes)
        bits = flush(bits, type);
    switch (type) {
    case PTX_F16:
        return build_unary(OP_F32_FROM_F16, bits);
    case PTX_BF16:
        return build_with_constant(OP_SHL_32, bits, 16);
    case PTX_E4M3:
        return build_unary(OP_F32_FROM_E4M3, bits);
    case PTX_E5M2:
        return build_unary(OP_F32_FROM_F16, build_with_constant(OP_SHL_32, bits, 8));
    default:
        return bits;
    }
}

struct decoded_value *float_narrow(struct decoded_value *single, struct narrowing narrowing)
{
    return op_append(single->decoder,
                     (struct micro_op){.opcode = OP_NARROW_F32,
                                       .detail.narrowing = narrowing,
                                       .sources = {single}},
                     WIDTH_32);
}

struct decoded_value *float_rounded(enum opcode opcode, enum rounding rounding,
                                    struct decoded_value *const sources[3])
{
    struct decoded_value *result = build_ternary(opcode, sources[0], sources[1], sources[2]);
    result->definition->rounding = rounding;
    return result;
}

/* Of the two neighbours of an inexact result, one is odd. */
struct decoded_value *float_rounded_to_odd(enum opcode opcode,
                                           struct decoded_value *const sources[3])
{
    return build_binary(OP_ODD_F32, float_rounded(opcode, ROUND_DOWN, sources),
                        float_rounded(opcode, ROUND_UP, sources));
}

static struct decoded_value *float_extreme(const struct float_form *form, enum opcode opcode,
                                           struct decoded_value **sources)
{
    enum { SIGN = INT32_MIN, MAGNITUDE = INT32_MAX };
    struct decoded_value *result = NULL, *any_nan = NULL;
    for (u32 i = 0; i < form->source_count; i++) {
        struct decoded_value *a = sources[i];
        if (form->uses_magnitudes)
            a = build_with_constant(OP_AND_32, a, MAGNITUDE);
        result = result ? build_binary(opcode, result, a) : a;
        any_nan =
            any_nan ? build_binary(OP_OR_PREDICATE, any_nan, build_is_nan(a)) : build_is_nan(a);
    }
    if (form->spreads_nan)
        result = build_select(any_nan, build_constant_like(result, MAGNITUDE), result);
    if (!form->combines_signs)
        return result;
    struct decoded_value *signs = build_binary(OP_XOR_32, sources[0], sources[1]);
    return build_select(
        build_is_nan(result), result,
        build_ternary(OP_MERGE_32, signs, result, build_constant_like(result, SIGN)));
}

/* div.approx multiplies by a reciprocal, which is flushed to zero for a divisor above 2^126. */
static struct decoded_value *divide_roughly(struct decoded_value *a, struct decoded_value *b)
{
    enum { TWO_TO_THE_126 = 0x7e800000 };
    struct decoded_value *is_huge =
        build_binary(OP_LESS_F32, build_constant_like(b, TWO_TO_THE_126),
                     build_with_constant(OP_AND_32, b, INT32_MAX));
    struct decoded_value *zero = build_with_constant(OP_AND_32, b, (u32)INT32_MIN);
    return build_select(is_huge, build_binary(OP_MUL_F32, a, zero), build_binary(OP_DIV_F32, a, b));
}

/* rcp and rsqrt.approx.ftz.f64 read and write only the high word. */
static struct decoded_value *compute_on_high_word(enum opcode opcode,
                                                  struct decoded_value **sources, u32 last)
{
    const u64 high_word = (u64)UINT32_MAX << 32;
    sources[last] = build_with_constant(OP_AND_64, sources[last], high_word);
    struct decoded_value *result = float_rounded(opcode, ROUND_NEAREST, sources);
    return build_with_constant(
        OP_AND_64,
        build_select(build_is_nan(result), build_constant_like(result, INT64_MAX), result),
        high_word);
}

static struct decoded_value *compute(const struct float_form *form, struct decoded_value **sources)
{
    const struct float_kind *kind = &float_kinds[form->opcode];
    bool is_double = form->element == PTX_F64, is_half = bits_of(form->element) == 16;
    enum opcode opcode = is_double ? kind->for_f64 : kind->for_f32;
    if (form->opcode == PTX_RCP) {
        sources[1] = sources[0];
        sources[0] = build_constant_like(sources[1], is_double ? 0x3ff0000000000000 : 0x3f800000);
    }

    if (form->opcode == PTX_MIN || form->opcode == PTX_MAX)
        return float_extreme(form, opcode, sources);
    if (form->opcode == PTX_DIV && form->is_approximate)
        return divide_roughly(sources[0], sources[1]);
    if (is_double && form->flushes)
        return compute_on_high_word(opcode, sources, form->opcode == PTX_RCP);
    if (is_half && (opcode == OP_FMA_F32 || (opcode == OP_MUL_F32 && form->element == PTX_BF16)))
        return float_rounded_to_odd(opcode, sources);
    return float_rounded(opcode, form->rounding, sources);
}

static struct decoded_value *compute_element(const struct float_form *form,
                                             struct decoded_value **sources)
{
    enum ptx_type type = form->element;
    if (form->opcode == PTX_ABS || form->opcode == PTX_NEG) {
        const struct float_kind *kind = &float_kinds[form->opcode];
        return build_with_constant(type == PTX_F64 ? kind->for_f64 : kind->for_f32,
                                   form->flushes ? flush(sources[0], type) : sources[0],
                                   sign_bit_of(type) - (form->opcode == PTX_ABS));
    }

    for (u32 i = 0; i < form->source_count; i++)
        sources[i] = float_widen(sources[i], type, form->flushes);
    struct decoded_value *result = compute(form, sources);
    if (form->saturates)
        result = build_unary(OP_SATURATE_F32, result);
    if (form->rectifies)
        result = build_unary(OP_RECTIFY_F32, result);
    if (bits_of(type) == 16)
        result = float_narrow(result, narrowing_to(type, ROUND_NEAREST, false));
    return form->flushes ? flush(result, type) : result;
}

/* Up to PTX 3.1, a mad need not name its rounding. */
static void take_precision(struct translator *translator, struct float_form *form)
{
    enum precision precision = float_kinds[form->opcode].precision;
    bool is_double = form->element == PTX_F64;
    const char *roundings = bits_of(form->element) == 16 ? "rn" : "rn rz rm rp";
    if (form->opcode == PTX_MAD && translator->function->symbol->module->version <= 31)
        precision = MAY_ROUND;

    if (precision == APPROXIMATES) {
        modifier_take_one(translator, "approx");
        form->is_approximate = true;
    } else if (precision == MAY_ROUND) {
        int choice = modifier_take_any(translator, roundings);
        form->rounding = choice < 0 ? ROUND_NEAREST : (enum rounding)choice;
    } else if (precision == ROUNDS_OR_APPROXIMATES && (!is_double || form->opcode == PTX_RCP)) {
        enum { APPROXIMATE = ROUND_UP + 1 };
        int choice = modifier_take_one(
            translator, form->opcode == PTX_DIV ? "rn rz rm rp approx full" : "rn rz rm rp approx");
        form->is_approximate = choice == APPROXIMATE;
        form->rounding = choice < APPROXIMATE ? (enum rounding)choice : ROUND_NEAREST;
    } else if (precision != EXACT) {
        form->rounding = modifier_take_one(translator, roundings);
    }
}

/* ex2 always flushes bfloat16, and no other instruction does. In f64, only those of
 * compute_on_high_word flush. */
static bool take_flushing(struct translator *translator, const struct float_form *form)
{
    bool is_double = form->element == PTX_F64;
    if ((form->opcode == PTX_EX2 && form->element == PTX_BF16) ||
        (form->opcode == PTX_RCP && is_double && form->is_approximate))
        return modifier_take_one(translator, "ftz") == 0;
    bool may_flush = is_double ? form->is_approximate
                               : form->element != PTX_BF16 && form->opcode != PTX_TANH &&
                                     (form->opcode != PTX_EX2 || form->element == PTX_F32);
    return may_flush && modifier_take(translator, "ftz");
}

static struct float_form take_form(struct translator *translator, enum ptx_type element)
{
    enum ptx_opcode opcode = opcode_of(translator);
    const struct float_kind *kind = &float_kinds[opcode];
    struct float_form form = {
        .opcode = opcode, .element = element, .source_count = kind->source_count};
    take_precision(translator, &form);
    form.flushes = take_flushing(translator, &form);
    form.saturates = kind->saturates && (element == PTX_F32 || element == PTX_F16) &&
                     modifier_take(translator, "sat");
    form.rectifies = opcode == PTX_FMA && bits_of(element) == 16 && !form.saturates &&
                     modifier_take(translator, "relu");

    if ((opcode == PTX_MIN || opcode == PTX_MAX) && element != PTX_F64) {
        form.source_count += element == PTX_F32 && operand_exists(translator, 3);
        form.spreads_nan = modifier_take(translator, "NaN");
        form.uses_magnitudes = modifier_take(translator, "abs");
        form.combines_signs = form.uses_magnitudes && form.source_count == 2 &&
                              modifier_take_one(translator, "xorsign") == 0;
    }
    return form;
}

static struct decoded_value *negated_if(bool condition, struct decoded_value *a, enum ptx_type type)
{
    u64 signs = sign_bit_of(type) | sign_bit_of(ptx_types[type].element);
    return condition ? build_with_constant(FOR_WIDTH(XOR_, a), a, signs) : a;
}

/* Keeps the factors of a product, or turns a sum into an fma of them: see contraction.c. */
static void contract(struct translator *translator, struct float_form *form, enum ptx_type type,
                     struct decoded_value *operands[3])
{
    struct contraction *own =
        &translator->contractions[translator->instruction - translator->source->instructions.items];
    for (u32 i = 0; own->is_absorbed && i < COUNT_OF(own->factors); i++) {
        own->factors[i] = value_new_variable(translator->decoder, width_of(type));
        variable_write(own->factors[i], operands[i]);
    }
    if (!own->product)
        return;

    bool subtracts = form->opcode == PTX_SUB;
    operands[2] = negated_if(subtracts && own->side == 0, operands[!own->side], type);
    operands[1] = variable_read(own->product->factors[1]);
    operands[0] = negated_if((subtracts && own->side == 1) != own->is_negated,
                             variable_read(own->product->factors[0]), type);
    form->opcode = PTX_FMA;
    form->source_count = 3;
}

void translate_float(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, float_kinds[opcode_of(translator)].types);
    if (modifier_peek_type(translator) != PTX_NO_TYPE)
        translator_refuse(translator, "arithmetic in mixed precision");
    struct float_form form = take_form(translator, ptx_types[type].element);
    struct decoded_value *operands[3], *results[2];
    for (u32 i = 0; i < form.source_count; i++)
        operands[i] = operand_read(translator, 1 + i, type);
    contract(translator, &form, type, operands);

    u32 bits = bits_of(form.element), count = bits_of(type) / bits;
    for (u32 element = 0; element < count; element++) {
        struct decoded_value *sources[3] = {0};
        for (u32 i = 0; i < form.source_count; i++)
            sources[i] = build_extract(operands[i], bits, element);
        results[element] = compute_element(&form, sources);
    }
    operand_write_result(translator, type, build_pack(results, bits, count));
}

void translate_copy_sign(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, FULL_FLOATS);
    struct decoded_value *sign = operand_read(translator, 1, type);
    operand_write_result(translator, type,
                         build_ternary(FOR_WIDTH(MERGE_, sign), sign,
                                       operand_read(translator, 2, type),
                                       build_constant_like(sign, sign_bit_of(type))));
}
