/* Small computations that many translations build on. Each picks the operation that suits the width
 * of its values. */
#include "runtime/executor/translate/translate.h"

/* ---- Integers ---- */

struct decoded_value *like(const struct decoded_value *model, u64 bits)
{
    return constant(model->decoder, model->width, bits);
}

struct decoded_value *extend(struct decoded_value *a, enum ptx_type type)
{
    if (bits_of(type) == 8)
        return unary(is_signed(type) ? OP_FROM_S8 : OP_FROM_U8, a);
    if (bits_of(type) == 16)
        return unary(is_signed(type) ? OP_FROM_S16 : OP_FROM_U16, a);
    return a;
}

struct decoded_value *extend_to_64(struct decoded_value *a, enum ptx_type type)
{
    if (a->width == WIDTH_64)
        return a;
    return unary(is_signed(type) ? OP_FROM_S32 : OP_FROM_U32, extend(a, type));
}

struct decoded_value *add(struct decoded_value *a, struct decoded_value *b)
{
    return binary(FOR_WIDTH(ADD_, a), a, b);
}

struct decoded_value *subtract(struct decoded_value *a, struct decoded_value *b)
{
    return binary(FOR_WIDTH(SUB_, a), a, b);
}

struct decoded_value *clamp_signed(struct decoded_value *a, s64 least, s64 most)
{
    return with_constant(FOR_WIDTH(MIN_S, a), with_constant(FOR_WIDTH(MAX_S, a), a, least), most);
}

struct decoded_value *extreme(bool is_least, enum ptx_type type, struct decoded_value *a,
                              struct decoded_value *b)
{
    return binary(is_least ? FOR_SIGN(MIN, type, a) : FOR_SIGN(MAX, type, a), a, b);
}

struct decoded_value *distance(enum ptx_type type, struct decoded_value *a, struct decoded_value *b)
{
    return subtract(extreme(false, type, a, b), extreme(true, type, a, b));
}

/* ---- Predicates ---- */

struct decoded_value *negation(struct decoded_value *predicate)
{
    return with_constant(OP_XOR_PREDICATE, predicate, true);
}

struct decoded_value *is_zero(struct decoded_value *a)
{
    return with_constant(FOR_WIDTH(EQUAL_, a), a, 0);
}

struct decoded_value *is_nan(struct decoded_value *a)
{
    return binary(FOR_WIDTH(UNORDERED_F, a), a, a);
}

struct decoded_value *choose(struct decoded_value *predicate, struct decoded_value *if_true,
                             struct decoded_value *if_false)
{
    return ternary(if_true->width == WIDTH_PREDICATE ? OP_SELECT_PREDICATE
                                                     : FOR_WIDTH(SELECT_, if_true),
                   if_true, if_false, predicate);
}

struct decoded_value *one_if(struct decoded_value *predicate)
{
    struct decoder *decoder = predicate->decoder;
    return choose(predicate, constant(decoder, WIDTH_32, 1), constant(decoder, WIDTH_32, 0));
}

/* ---- Packed values ---- */

struct decoded_value *element_of(struct decoded_value *packed, u32 bits, u32 index)
{
    u32 start = bits * index;
    if (packed->width == WIDTH_64 && bits < 64)
        packed = unary(start < 32 ? OP_LOW_WORD : OP_HIGH_WORD, packed);
    return start % 32 ? with_constant(OP_SHR_U32, packed, start % 32) : packed;
}

struct decoded_value *pack_elements(struct decoded_value **elements, u32 bits, u32 count)
{
    if (count == 1)
        return elements[0];
    u32 half = count / 2;
    struct decoded_value *low = pack_elements(elements, bits, half);
    struct decoded_value *high = pack_elements(elements + half, bits, half);
    if (bits * half == 32)
        return binary(OP_JOIN_WORDS, low, high);
    return ternary(OP_MERGE_32, low, with_constant(OP_SHL_32, high, bits * half),
                   like(low, (1U << bits * half) - 1));
}
