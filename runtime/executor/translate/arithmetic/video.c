/* "Video Instructions", which work on the bytes and halves of 32-bit registers.
 *
 * The scalar ones have 34 bits between their steps, so we compute them in 64. The SIMD ones are
 * computed an element at a time, in 32.
 */
#include "runtime/executor/translate/translate.h"

#include <ctype.h>
#include <string.h>

enum computation { ADD, SUBTRACT, AVERAGE, DISTANCE, LEAST, GREATEST, COMPARE, SHIFT_EITHER_WAY };

/* One instruction's choices. */
struct video_form {
    enum computation computation;
    int comparison;
    enum ptx_type result_type, source_types[2];
    bool saturates;
};

static enum computation computation_of(enum ptx_opcode opcode)
{
    static const char *const stems[] = {"vadd", "vsub", "vavrg", "vabsdiff",
                                        "vmin", "vmax", "vset"};
    size_t i = 0;
    while (i < COUNT_OF(stems) &&
           strncmp(ptx_opcode_names[opcode], stems[i], strlen(stems[i])) != 0)
        i++;
    return (enum computation)i;
}

static struct video_form take_form(struct translator *translator)
{
    struct video_form form = {.computation = computation_of(opcode_of(translator))};
    if (form.computation == COMPARE) {
        form.comparison = compare_take_signed(translator);
        form.result_type = PTX_U32;
    } else {
        form.result_type = modifier_take_type(translator, TYPES_OF_32_BITS);
        form.saturates = modifier_take(translator, "sat");
    }
    form.source_types[0] = modifier_take_type(translator, TYPES_OF_32_BITS);
    form.source_types[1] = modifier_take_type(
        translator, form.computation == SHIFT_EITHER_WAY ? TYPE_SET(U32) : TYPES_OF_32_BITS);
    return form;
}

/* The manual's intermediate result has 34 bits. */
static struct decoded_value *shift(struct translator *translator, struct decoded_value *a,
                                   struct decoded_value *b)
{
    enum { SPARE_BITS = 64 - 34 };
    bool clamps = modifier_take_one(translator, "wrap clamp");
    struct decoded_value *count = build_with_constant(
        clamps ? OP_MIN_U32 : OP_AND_32, build_unary(OP_LOW_WORD, b), clamps ? 32 : 31);
    if (opcode_of(translator) == PTX_VSHR)
        return build_binary(OP_SHR_S64, a, count);
    return build_with_constant(
        OP_SHR_S64, build_binary(OP_SHL_64, a, build_with_constant(OP_ADD_32, count, SPARE_BITS)),
        SPARE_BITS);
}

/* Half of a sum, rounded away from zero. */
static struct decoded_value *halve(struct decoded_value *sum)
{
    struct decoded_value *is_natural =
        build_with_constant(OP_ADD_32, build_with_constant(OP_SHR_S32, sum, 31), 1);
    return build_with_constant(OP_SHR_S32, build_add(sum, is_natural), 1);
}

/* The sources are signed, and far from overflowing. */
static struct decoded_value *compute(struct translator *translator, const struct video_form *form,
                                     struct decoded_value *a, struct decoded_value *b)
{
    switch (form->computation) {
    case ADD:
        return build_add(a, b);
    case SUBTRACT:
        return build_subtract(a, b);
    case AVERAGE:
        return halve(build_add(a, b));
    case DISTANCE:
        return build_distance(PTX_S64, a, b);
    case LEAST:
    case GREATEST:
        return build_min_or_max(form->computation == LEAST, PTX_S64, a, b);
    case COMPARE:
        return build_select(compare_signed(form->comparison, a, b), build_constant_like(a, 1),
                            build_constant_like(a, 0));
    case SHIFT_EITHER_WAY:
        break;
    }
    return shift(translator, a, b);
}

static struct decoded_value *saturate(struct decoded_value *a, u32 bits, bool to_signed)
{
    s64 range = INT64_C(1) << bits, least = to_signed ? -range / 2 : 0;
    return build_clamp_signed(a, least, least + range - 1);
}

/* ---- Operands ---- */

/* An operand without its selector or its minus sign. */
static struct ptx_operand bare(const struct ptx_operand *operand)
{
    struct ptx_operand copy = *operand;
    copy.component = NULL;
    copy.is_negated = false;
    return copy;
}

static struct decoded_value *read_bare(struct translator *translator, u32 index)
{
    struct ptx_operand operand = bare(operand_at(translator, index));
    if (operand_at(translator, index)->is_negated && opcode_of(translator) != PTX_VMAD)
        translator_reject(translator, operand.where, "only vmad negates its operands");
    return operand_value(translator, &operand, PTX_B32);
}

static void write_bare(struct translator *translator, struct decoded_value *value)
{
    struct ptx_operand operand = bare(operand_at(translator, 0));
    operand_write(translator, &operand, PTX_B32, value);
}

static struct decoded_value *extended_element(struct decoded_value *word, u32 bits, u32 index,
                                              enum ptx_type type)
{
    if (bits < 32)
        type = is_signed(type) ? (bits == 8 ? PTX_S8 : PTX_S16) : (bits == 8 ? PTX_U8 : PTX_U16);
    return build_extend(build_extract(word, bits, index), type);
}

static _Noreturn void reject_selector(struct translator *translator,
                                      const struct ptx_operand *operand)
{
    translator_reject(translator, operand->where, "'%s' does not take the selector '.%s' here",
                      translator->instruction->text, operand->component);
}

/* Returns the digits of a selector of elements of this size, which are all below `limit`. */
static const char *digits_of(struct translator *translator, const struct ptx_operand *operand,
                             u32 bits, u32 limit)
{
    const char *digits = operand->component + 1;
    if (operand->component[0] != (bits == 8 ? 'b' : 'h') || !*digits)
        reject_selector(translator, operand);
    for (const char *digit = digits; *digit; digit++) {
        if (!isdigit((unsigned char)*digit) || (u32)(*digit - '0') >= limit)
            reject_selector(translator, operand);
    }
    return digits;
}

/* ---- "Scalar Video Instructions" ---- */

/* What .b0 to .b3, .h0 or .h1 selects of an operand. */
struct selection {
    u32 bits, index;
};

static struct selection selection_of(struct translator *translator, u32 index)
{
    const struct ptx_operand *operand = operand_at(translator, index);
    if (!operand->component)
        return (struct selection){32, 0};
    u32 bits = operand->component[0] == 'b' ? 8 : 16;
    const char *digits = digits_of(translator, operand, bits, 32 / bits);
    if (digits[1])
        reject_selector(translator, operand);
    return (struct selection){bits, digits[0] - '0'};
}

static struct decoded_value *read_selected(struct translator *translator, u32 index,
                                           enum ptx_type type)
{
    struct selection part = selection_of(translator, index);
    return build_extend_to_64(
        extended_element(read_bare(translator, index), part.bits, part.index, type), type);
}

void translate_video(struct translator *translator)
{
    struct video_form form = take_form(translator);
    enum ptx_type type = form.result_type;
    struct decoded_value *a = read_selected(translator, 1, form.source_types[0]);
    struct decoded_value *b = read_selected(translator, 2, form.source_types[1]);
    struct decoded_value *result = compute(translator, &form, a, b);

    struct selection part = selection_of(translator, 0);
    if (form.saturates)
        result = saturate(result, part.bits, is_signed(type));
    int second = part.bits == 32 ? modifier_take_any(translator, "add min max") : -1;
    if (second >= 0) {
        struct decoded_value *c = build_extend_to_64(operand_read(translator, 3, PTX_B32), type);
        result =
            second == 0 ? build_add(result, c) : build_min_or_max(second == 1, PTX_S64, result, c);
    }
    result = build_unary(OP_LOW_WORD, result);
    u32 start = part.bits * part.index;
    if (part.bits < 32)
        result = build_ternary(OP_MERGE_32, build_with_constant(OP_SHL_32, result, start),
                               operand_read(translator, 3, PTX_B32),
                               build_constant_like(result, ((1U << part.bits) - 1) << start));
    write_bare(translator, result);
}

/* A product may need 65 bits with its sign, but past 2^62 any saturates alike. */
void translate_video_multiply(struct translator *translator)
{
    const s64 ample = INT64_C(1) << 62;
    modifier_take_type(translator, TYPES_OF_32_BITS);
    enum ptx_type a_type = modifier_take_type(translator, TYPES_OF_32_BITS);
    enum ptx_type b_type = modifier_take_type(translator, TYPES_OF_32_BITS);
    bool adds_one = modifier_take(translator, "po"), saturates = modifier_take(translator, "sat");
    int scale = modifier_take_any(translator, "shr7 shr15");
    bool negates_c = operand_at(translator, 3)->is_negated;
    bool negates_product =
        operand_at(translator, 1)->is_negated != operand_at(translator, 2)->is_negated;
    if (adds_one + negates_c + negates_product > 1 || operand_at(translator, 0)->component ||
        operand_at(translator, 3)->component)
        translator_reject(translator, translator->instruction->where,
                          "vmad takes one of .po, -(a * b) and -c, and selectors only on a and b");

    bool has_signed_factor = is_signed(a_type) || is_signed(b_type);
    bool is_result_signed = has_signed_factor || negates_product || negates_c;
    struct decoded_value *a = read_selected(translator, 1, a_type);
    struct decoded_value *product =
        build_binary(OP_MUL_64, a, read_selected(translator, 2, b_type));
    if (saturates)
        product = has_signed_factor ? build_clamp_signed(product, -ample, ample)
                                    : build_with_constant(OP_MIN_U64, product, ample);

    struct decoded_value *c =
        build_extend_to_64(read_bare(translator, 3), is_result_signed ? PTX_S32 : PTX_U32);
    struct decoded_value *result =
        negates_product ? build_subtract(c, product)
        : negates_c     ? build_subtract(product, c)
                        : build_add(build_add(product, c), build_constant_like(c, adds_one));
    if (scale >= 0)
        result = build_with_constant(OP_SHR_S64, result, scale ? 15 : 7);
    if (saturates)
        result = saturate(result, 32, is_result_signed);
    write_bare(translator, build_unary(OP_LOW_WORD, result));
}

/* ---- "SIMD Video Instructions". A selector names the highest element first. ---- */

/* The elements of a and then of b are numbered together, and either source may pick any. */
static struct decoded_value *read_element(struct translator *translator,
                                          const struct video_form *form, u32 source, u32 count,
                                          u32 element)
{
    const struct ptx_operand *operand = operand_at(translator, 1 + source);
    u32 bits = 32 / count, number = source * count + element;
    if (operand->component) {
        const char *digits = digits_of(translator, operand, bits, 2 * count);
        if (strlen(digits) != count)
            reject_selector(translator, operand);
        number = digits[count - 1 - element] - '0';
    }
    return extended_element(read_bare(translator, 1 + number / count), bits, number % count,
                            form->source_types[source]);
}

static bool is_in_mask(struct translator *translator, u32 count, u32 element)
{
    const struct ptx_operand *result = operand_at(translator, 0);
    return !result->component ||
           strchr(digits_of(translator, result, 32 / count, count), (int)('0' + element));
}

static void translate_elements(struct translator *translator, u32 count)
{
    struct video_form form = take_form(translator);
    bool accumulates = !form.saturates && modifier_take(translator, "add");
    struct decoded_value *total = operand_read(translator, 3, PTX_B32), *elements[4];
    u32 bits = 32 / count;
    for (u32 i = 0; i < count; i++) {
        struct decoded_value *a = read_element(translator, &form, 0, count, i);
        struct decoded_value *b = read_element(translator, &form, 1, count, i);
        struct decoded_value *result = compute(translator, &form, a, b);
        if (form.saturates)
            result = saturate(result, bits, is_signed(form.result_type));
        bool is_wanted = is_in_mask(translator, count, i);
        if (!accumulates)
            elements[i] = is_wanted ? result : build_extract(total, bits, i);
        else if (is_wanted)
            total = build_add(total, result);
    }
    write_bare(translator, accumulates ? total : build_pack(elements, bits, count));
}

void translate_video_pairs(struct translator *translator)
{
    translate_elements(translator, 2);
}

void translate_video_quads(struct translator *translator)
{
    translate_elements(translator, 4);
}
