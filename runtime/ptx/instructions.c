/* Small questions about an instruction as it was written. */
#include "runtime/ptx/syntax.h"

#include <string.h>

bool ptx_instruction_has(const struct ptx_instruction *instruction, const char *modifier)
{
    size_t length = strlen(modifier);
    for (const char *dot = instruction->text; (dot = strchr(dot, '.')); dot++) {
        if (strncmp(dot + 1, modifier, length) == 0 && strchr(".:", dot[1 + length]))
            return true;
    }
    return false;
}

bool ptx_instruction_has_result(const struct ptx_instruction *instruction)
{
    if (instruction->operands.count == 0)
        return false;
    enum ptx_operand_kind first = instruction->operands.items[0]->kind;
    switch (instruction->opcode) {
    case PTX_CALL:
        return first == PTX_LIST;
    case PTX_BAR:
    case PTX_BARRIER:
        return ptx_instruction_has(instruction, "red");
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
