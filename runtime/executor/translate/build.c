/* Builders for small computations that many translations use. Each picks the operation that suits
 * the width of its values. */
#include "runtime/executor/translate/translate.h"

/* ---- Integers ---- */

struct decoded_value *build_constant_like(const struct decoded_value *model, u64 bits)
{
    return build_constant(model->decoder, model->width, bits);
}

struct decoded_value *build_extend(struct decoded_value *a, enum ptx_type type)
{
    if (bits_of(type) == 8)
        return build_unary(is_signed(type) ? OP_FROM_S8 : OP_FROM_U8, a);
    if (bits_of(type) == 16)
        return build_unary(is_signed(type) ? OP_FROM_S16 : OP_FROM_U16, a);
    return a;
}

struct decoded_value *build_extend_to_64(struct decoded_value *a, enum ptx_type type)
{
    if (a->width == WIDTH_64)
        return a;
    return build_unary(is_signed(type) ? OP_FROM_S32 : OP_FROM_U32, build_extend(a, type));
}

struct decoded_value *build_add(struct decoded_value *a, struct decoded_value *b)
{
    return build_binary(FOR_WIDTH(ADD_, a), a, b);
}

struct decoded_value *build_subtract(struct decoded_value *a, struct decoded_value *b)
{
    return build_binary(FOR_WIDTH(SUB_, a), a, b);
}

struct decoded_value *build_clamp_signed(struct decoded_value *a, s64 least, s64 most)
{
    return build_with_constant(FOR_WIDTH(MIN_S, a),
                               build_with_constant(FOR_WIDTH(MAX_S, a), a, least), most);
}

struct decoded_value *build_min_or_max(bool is_least, enum ptx_type type, struct decoded_value *a,
                                       struct decoded_value *b)
{
    return build_binary(is_least ? FOR_SIGN(MIN, type, a) : FOR_SIGN(MAX, type, a), a, b);
}

struct decoded_value *build_distance(enum ptx_type type, struct decoded_value *a,
                                     struct decoded_value *b)
{
    return build_subtract(build_min_or_max(false, type, a, b), build_min_or_max(true, type, a, b));
}

/* ---- Predicates ---- */

struct decoded_value *build_not(struct decoded_value *predicate)
{
    return build_with_constant(OP_XOR_PREDICATE, predicate, true);
}

struct decoded_value *build_is_zero(struct decoded_value *a)
{
    return build_with_constant(FOR_WIDTH(EQUAL_, a), a, 0);
}

struct decoded_value *build_is_nan(struct decoded_value *a)
{
    return build_binary(FOR_WIDTH(UNORDERED_F, a), a, a);
}

struct decoded_value *build_select(struct decoded_value *predicate, struct decoded_value *if_true,
                                   struct decoded_value *if_false)
{
    return build_ternary(if_true->width == WIDTH_PREDICATE ? OP_SELECT_PREDICATE
                                                           : FOR_WIDTH(SELECT_, if_true),
                         if_true, if_false, predicate);
}

struct decoded_value *build_one_if(struct decoded_value *predicate)
{
    struct decoder *decoder = predicate->decoder;
    return build_select(predicate, build_constant(decoder, WIDTH_32, 1),
                        build_constant(decoder, WIDTH_32, 0));
}

/* ---- Packed values ---- */

struct decoded_value *build_extract(struct decoded_value *packed, u32 bits, u32 index)
{
    u32 start = bits * index;
    if (packed->width == WIDTH_64 && bits < 64)
        packed = build_unary(start < 32 ? OP_LOW_WORD : OP_HIGH_WORD, packed);
    return start % 32 ? build_with_constant(OP_SHR_U32, packed, start % 32) : packed;
}

struct decoded_value *build_pack(struct decoded_value **elements, u32 bits, u32 count)
{
    if (count == 1)
        return elements[0];
    u32 half = count / 2;
    struct decoded_value *low = build_pack(elements, bits, half);
    struct decoded_value *high = build_pack(elements + half, bits, half);
    if (bits * half == 32)
        return build_binary(OP_JOIN_WORDS, low, high);
    return build_ternary(OP_MERGE_32, low, build_with_constant(OP_SHL_32, high, bits * half),
                         build_constant_like(low, (1U << bits * half) - 1));
}
