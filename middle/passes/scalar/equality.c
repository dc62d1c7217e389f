/* Two instructions are equal if they do the same to the same operands, in either order where that
 * does not matter. Flags such as nsw do not count. */
#include "middle/passes/scalar/equality.h"

#include <string.h>

static bool may_swap(const struct ir_value *value)
{
    return ir_has_trait(value, IR_COMMUTES) || value->opcode == IR_COMPARE;
}

uint32_t equality_hash(const struct ir_value *value)
{
    uint32_t hash = value->opcode * 16 + value->type;
    if (value->opcode == IR_PHI)
        hash += value->block->id * 1021;
    else if (value->opcode == IR_SPECIAL)
        hash += value->special * 1021;
    for (uint32_t i = 0; i < value->operand_count; i++)
        hash = hash * (i == 1 && may_swap(value) ? 1 : 8191) + ir_operand(value, i)->id;
    return hash;
}

static bool same_asm(const struct ir_asm *a, const struct ir_asm *b)
{
    bool is_same = a->input_count == b->input_count && strcmp(a->text, b->text) == 0;
    for (uint32_t i = 0; is_same && i < a->input_count; i++)
        is_same = a->inputs[i].type == b->inputs[i].type &&
                  a->inputs[i].tied_output == b->inputs[i].tied_output &&
                  a->inputs[i].allows_immediate == b->inputs[i].allows_immediate;
    return is_same;
}

static bool same_operands(const struct ir_value *a, const struct ir_value *b, bool swapped)
{
    for (uint32_t i = 0; i < a->operand_count; i++) {
        if (ir_operand(a, i) != ir_operand(b, swapped && i < 2 ? 1 - i : i))
            return false;
    }
    return true;
}

bool equality_holds(const struct ir_value *a, const struct ir_value *b)
{
    if (a->opcode != b->opcode || a->type != b->type || a->operand_count != b->operand_count)
        return false;
    switch (a->opcode) {
    case IR_COMPARE:
        return (a->predicate == b->predicate && same_operands(a, b, false)) ||
               (a->predicate == ir_predicate_swapped(b->predicate) && same_operands(a, b, true));
    case IR_SPECIAL:
        return a->special == b->special;
    case IR_PHI:
        return a->block == b->block && same_operands(a, b, false);
    case IR_ASM:
        return same_operands(a, b, false) && same_asm(a->assembly, b->assembly);
    default:
        return same_operands(a, b, false) || (may_swap(a) && same_operands(a, b, true));
    }
}
