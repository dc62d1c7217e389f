/* The figures are rounded from what ptxas emits for sm_90. A GPU's registers have 32 bits and it
 * has no divider, so 64-bit arithmetic and division take several instructions. */
#include "middle/analysis/cost.h"

#include "middle/analysis/induction.h"

#include <string.h>

enum { ENOUGH_LOADS = 16 }; /* in flight at once, to hide their latency */

enum { INTEGER_DIVISION = 20, FLOAT_DIVISION = 10, CONSTANT_DIVISION = 3, CALL = 10 };

bool cost_is_absorbed(const struct ir_value *value)
{
    switch (value->opcode) {
    case IR_BITCAST:
        return true;
    case IR_SPACECAST:
        return value->type == IR_PTR_GLOBAL || ir_operand(value, 0)->type == IR_PTR_GLOBAL;
    case IR_OFFSET:
        return ir_is_constant(ir_operand(value, 1));
    case IR_SEXT:
    case IR_ZEXT:
        return ir_operand(value, 0)->type == IR_I32;
    default:
        return false;
    }
}

static uint32_t count_statements(const char *text)
{
    uint32_t count = 0;
    for (; (text = strchr(text, ';')); text++)
        count++;
    return count;
}

uint32_t cost_of_instruction(const struct ir_value *value)
{
    uint32_t words = ir_type_size(value->type) > 4 ? 2 : 1;
    if (cost_is_absorbed(value))
        return 0;
    if (ir_opcode_is_division(value->opcode))
        return words *
               (ir_is_constant(ir_operand(value, 1)) ? CONSTANT_DIVISION : INTEGER_DIVISION);
    switch (value->opcode) {
    case IR_PHI:
    case IR_PACK:
    case IR_EXTRACT:
    case IR_SLOT:
    case IR_JUMP:
        return 0;
    case IR_FDIV:
    case IR_FSQRT:
        return words * FLOAT_DIVISION;
    case IR_CALL:
        return CALL;
    case IR_ASM:
        return count_statements(value->assembly->text);
    case IR_MUL:
    case IR_SHL: /* an index is scaled by the mad that adds it */
        if (ir_is_constant(ir_operand(value, 1)) && value->uses &&
            value->uses->user->opcode == IR_OFFSET)
            return 0;
        return value->opcode == IR_MUL ? words * words : words;
    case IR_OFFSET:
        return 1;
    default:
        return ir_has_trait(value, IR_ON_INTEGERS) || value->opcode == IR_SELECT ? words : 1;
    }
}

bool cost_is_latency_bound(const struct loops *loops, const struct loop *loop)
{
    struct counter counter;
    if (loop->blocks.count > 1 || !loop->preheader ||
        !induction_find_counter(loops, loop, &counter) || counter.induction.phi->type != IR_I32)
        return false;
    uint32_t global_loads = 0, constant_loads = 0;
    IR_FOR_EACH_IN_BLOCK(value, loop->header) {
        if (ir_has_trait(value, IR_WRITES) || (value->opcode == IR_ZEXT && value->type == IR_I64))
            return false;
        enum ir_type space = value->opcode == IR_LOAD ? ir_operand(value, 0)->type : IR_VOID;
        global_loads += space == IR_PTR_GLOBAL;
        constant_loads += space == IR_PTR_CONSTANT;
    }
    return global_loads + constant_loads > 0 && global_loads < ENOUGH_LOADS;
}
