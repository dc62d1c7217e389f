/* Expanding an address to a polynomial. Arithmetic as wide as the address wraps as the address
 * does, so it can always be multiplied out. Narrower arithmetic can only if it does not overflow,
 * which C promises for `int` and not for `unsigned`. Whatever cannot be expanded becomes a
 * factor. */
#include "middle/analysis/values/polynomial.h"

#include <stddef.h>
#include <string.h>

enum { DEEPEST = 24 };

static bool add_term(struct polynomial *sum, const struct term *term, uint64_t scale,
                     enum ir_type width)
{
    uint32_t i = 0;
    while (i < sum->count &&
           memcmp(sum->terms[i].factors, term->factors, sizeof term->factors) != 0)
        i++;
    if (i == POLYNOMIAL_TERMS)
        return false;
    if (i == sum->count) {
        sum->terms[sum->count++] = *term;
        sum->terms[i].coefficient = 0;
    }
    struct term *found = &sum->terms[i];
    found->coefficient = ir_sign_extend(width, found->coefficient + term->coefficient * scale);
    if (found->coefficient == 0)
        *found = sum->terms[--sum->count];
    return true;
}

static bool add_terms(struct polynomial *sum, const struct polynomial *addend, uint64_t scale,
                      enum ir_type width)
{
    for (uint32_t i = 0; i < addend->count; i++) {
        if (!add_term(sum, &addend->terms[i], scale, width))
            return false;
    }
    return true;
}

static bool add(struct polynomial *sum, const struct polynomial *addend, uint64_t scale,
                enum ir_type width)
{
    sum->constant = ir_sign_extend(width, sum->constant + addend->constant * scale);
    return add_terms(sum, addend, scale, width);
}

static bool add_factor(struct term *term, struct ir_value *factor)
{
    uint32_t at = POLYNOMIAL_FACTORS - 1;
    if (term->factors[at])
        return false;
    for (; at > 0 && (!term->factors[at - 1] || term->factors[at - 1]->id > factor->id); at--)
        term->factors[at] = term->factors[at - 1];
    term->factors[at] = factor;
    return true;
}

static bool add_product(struct polynomial *sum, const struct polynomial *a,
                        const struct polynomial *b, enum ir_type width)
{
    if (!add(sum, a, b->constant, width) || !add_terms(sum, b, a->constant, width))
        return false;
    for (uint32_t i = 0; i < a->count * b->count; i++) {
        struct term term = a->terms[i / b->count];
        const struct term *other = &b->terms[i % b->count];
        for (uint32_t k = 0; k < POLYNOMIAL_FACTORS && other->factors[k]; k++) {
            if (!add_factor(&term, other->factors[k]))
                return false;
        }
        if (!add_term(sum, &term, other->coefficient, width))
            return false;
    }
    return true;
}

static const struct polynomial *expand(struct expander *expander, struct ir_value *value,
                                       enum ir_type width, int depth);

static bool can_expand(const struct ir_value *value, enum ir_type width)
{
    switch (value->opcode) {
    case IR_SHL:
        if (!ir_is_constant(ir_operand(value, 1)) ||
            ir_operand(value, 1)->bits >= ir_type_bits(value->type))
            return false;
        /* fall through */
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
        return !ir_type_is_narrower(value->type, width) || value->flags & IR_NO_SIGNED_WRAP;
    case IR_TRUNC:
        return !ir_type_is_narrower(value->type, width);
    case IR_ZEXT:
        return !ir_type_is_narrower(ir_operand(value, 0)->type, width);
    default:
        return value->opcode == IR_SEXT || value->opcode == IR_OFFSET;
    }
}

static bool expand_operation(struct expander *expander, const struct ir_value *value,
                             enum ir_type width, int depth, struct polynomial *result)
{
    const struct polynomial *a = expand(expander, ir_operand(value, 0), width, depth);
    result->root = a->root;
    if (value->operand_count == 1)
        return add(result, a, 1, width);
    if (value->opcode == IR_SHL)
        return add(result, a, UINT64_C(1) << ir_operand(value, 1)->bits, width);
    const struct polynomial *b = expand(expander, ir_operand(value, 1), width, depth);
    if (value->opcode == IR_MUL)
        return add_product(result, a, b, width);
    return add(result, a, 1, width) && add(result, b, value->opcode == IR_SUB ? -1 : 1, width);
}

static const struct polynomial *expand(struct expander *expander, struct ir_value *value,
                                       enum ir_type width, int depth)
{
    struct pointer_table *known = &expander->known[width == IR_I64];
    struct polynomial *found = pointer_table_find(known, value);
    if (found)
        return found;

    struct polynomial result = {0};
    bool is_inside =
        !expander->loop || loop_contains(expander->loops, expander->loop, value->block);
    if (depth == DEEPEST || !is_inside || !can_expand(value, width) ||
        !expand_operation(expander, value, width, depth + 1, &result)) {
        result = (struct polynomial){0};
        if (ir_type_is_pointer(value->type))
            result.root = value;
        else if (ir_is_constant(value))
            result.constant = ir_sign_extend(width, ir_signed_value(value));
        else
            result.terms[result.count++] = (struct term){1, {value}};
    }
    found = arena_copy(expander->arena, &result,
                       offsetof(struct polynomial, terms) + result.count * sizeof(struct term));
    *pointer_table_slot(expander->arena, known, value) = found;
    return found;
}

const struct polynomial *polynomial_of(struct expander *expander, struct ir_value *pointer)
{
    return expand(expander, pointer, ir_bits_type(pointer->type), 0);
}

bool polynomial_subtract(const struct polynomial *a, const struct polynomial *b,
                         struct polynomial *difference)
{
    enum ir_type width = ir_bits_type(a->root->type);
    difference->constant = difference->count = 0;
    return add(difference, a, 1, width) && add(difference, b, -1, width);
}

struct ir_value *polynomial_build_term(struct ir_builder *builder, const struct term *term,
                                       enum ir_type width)
{
    struct ir_value *product = ir_build_resize(builder, width, term->factors[0], true);
    for (uint32_t i = 1; i < POLYNOMIAL_FACTORS && term->factors[i]; i++)
        product = ir_build_binary(builder, IR_MUL, product,
                                  ir_build_resize(builder, width, term->factors[i], true));
    return ir_build_with_constant(builder, IR_MUL, product, term->coefficient);
}

uint32_t polynomial_hash(const struct polynomial *polynomial)
{
    uint32_t hash = polynomial->root->id;
    for (uint32_t i = 0; i < polynomial->count; i++) {
        const struct term *term = &polynomial->terms[i];
        uint32_t part = term->coefficient;
        for (uint32_t k = 0; k < POLYNOMIAL_FACTORS && term->factors[k]; k++)
            part = part * 8191 + term->factors[k]->id;
        hash += part * 131;
    }
    return hash;
}
