/* Small questions about instructions as they were written. */
#include "runtime/observers/analysis/analysis.h"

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

size_t instruction_number(const struct ptx_function *function,
                          const struct ptx_instruction *instruction)
{
    size_t number =
        ((uintptr_t)instruction - (uintptr_t)function->instructions.items) / sizeof *instruction;
    return number < function->instructions.count ? number : SIZE_MAX;
}

bool is_aligned_barrier(const struct ptx_instruction *barrier)
{
    return barrier->opcode == PTX_BAR || ptx_instruction_has(barrier, "aligned");
}

bool is_collective_barrier(const struct ptx_instruction *barrier)
{
    const struct ptx_operand *number = barrier->operands.items[ptx_instruction_has_result(barrier)];
    return is_aligned_barrier(barrier) && number->kind == PTX_INTEGER && number->bits == 0;
}
