/* Small questions about instructions as they were written. */
#include "runtime/observers/analysis/analysis.h"

#include <string.h>

bool instruction_has(const struct ptx_instruction *instruction, const char *modifier)
{
    size_t length = strlen(modifier);
    for (const char *dot = instruction->text; (dot = strchr(dot, '.')); dot++) {
        if (strncmp(dot + 1, modifier, length) == 0 && strchr(".:", dot[1 + length]))
            return true;
    }
    return false;
}

bool instruction_has_result(const struct ptx_instruction *instruction)
{
    if (instruction->operands.count == 0)
        return false;
    enum ptx_operand_kind first = instruction->operands.items[0]->kind;
    switch (instruction->opcode) {
    case PTX_CALL:
        return first == PTX_LIST;
    case PTX_BAR:
    case PTX_BARRIER:
        return instruction_has(instruction, "red");
    case PTX_BRA:
    case PTX_BRX:
    case PTX_NANOSLEEP:
    case PTX_PMEVENT:
    case PTX_STACKRESTORE:
        return false;
    default:
        return first != PTX_ADDRESS && first != PTX_INTEGER;
    }
}

bool is_register(const struct registers *registers, const struct ptx_operand *operand)
{
    const struct ptx_symbol *symbol = operand->kind == PTX_NAME ? operand->symbol : NULL;
    return symbol && symbol->owner == registers->function && symbol->kind == PTX_VARIABLE &&
           symbol->variable.space == PTX_REG;
}

/* Only an asynchronous copy has two addresses, of which it writes the first. */
const struct ptx_operand *instruction_address(const struct ptx_instruction *instruction,
                                              bool writes)
{
    const struct ptx_operand *found = NULL;
    ARRAY_FOR_EACH(operand, &instruction->operands) {
        if ((*operand)->kind == PTX_ADDRESS && !(found && writes))
            found = (*operand)->items.items[0];
    }
    return found;
}

bool is_collective_barrier(const struct ptx_instruction *barrier)
{
    const struct ptx_operand *number = barrier->operands.items[instruction_has_result(barrier)];
    return (barrier->opcode == PTX_BAR || instruction_has(barrier, "aligned")) &&
           number->kind == PTX_INTEGER && number->bits == 0;
}
