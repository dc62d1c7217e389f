/* The rules of the simplify pass, a file for each family.
 *
 * A rule looks at one instruction. It returns NULL if it does not apply, the instruction itself if
 * it improved that in place, or else the value that replaces it. New instructions go to the
 * builder, and are simplified in their turn. No rule may undo another.
 */
#ifndef MIDDLE_PASSES_SCALAR_SIMPLIFY_H
#define MIDDLE_PASSES_SCALAR_SIMPLIFY_H

#include "middle/analysis/values/ranges.h"
#include "middle/ir/builder.h"

struct ir_value *simplify_integer(struct ir_builder *builder, struct ir_value *value);
struct ir_value *simplify_float(struct ir_builder *builder, struct ir_value *value);
struct ir_value *simplify_conversion(struct ir_builder *builder, struct ir_value *value);
struct ir_value *simplify_compare(struct ir_builder *builder, struct ir_value *compare);
struct ir_value *simplify_range_check(struct ir_builder *builder, const struct ir_value *logic,
                                      struct ir_value *a, struct ir_value *b);
struct ir_value *simplify_select(struct ir_builder *builder, struct ir_value *select);
struct ir_value *simplify_flag(struct ir_value *phi);
struct ir_value *simplify_offset(struct ir_builder *builder, struct ir_value *offset);
struct ir_value *simplify_load(struct ir_builder *builder, struct ir_value *load);

static inline struct ir_value *simplify_constant(const struct ir_builder *builder,
                                                 const struct ir_value *like, uint64_t bits)
{
    return ir_constant(builder->function, like->type, bits);
}

static inline struct ir_value *simplify_not(struct ir_builder *builder, struct ir_value *value)
{
    return ir_build_with_constant(builder, IR_XOR, value, -1);
}

/* What the value is the complement of, or NULL. */
static inline struct ir_value *simplify_match_not(const struct ir_value *value)
{
    return value->opcode == IR_XOR && ir_is_bits(ir_operand(value, 1), -1) ? ir_operand(value, 0)
                                                                           : NULL;
}

#endif
