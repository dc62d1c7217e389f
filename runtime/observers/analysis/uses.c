/* A backward data-flow analysis of how each register's value is used. */
#include "runtime/observers/analysis/analysis.h"

unsigned uses_of(const struct registers *registers, const struct ptx_operand *operand)
{
    unsigned uses = is_register(registers, operand) ? registers->uses[operand->symbol->index] : 0;
    ARRAY_FOR_EACH(item, &operand->items)
        uses |= uses_of(registers, *item);
    return uses;
}

/* Returns whether any register gained a use. */
static bool add_uses(struct registers *registers, const struct ptx_operand *source, unsigned uses)
{
    bool has_changed = false;
    if (is_register(registers, source)) {
        has_changed = uses & ~registers->uses[source->symbol->index];
        registers->uses[source->symbol->index] |= uses;
    }
    ARRAY_FOR_EACH(item, &source->items)
        has_changed |= add_uses(registers, *item, source->kind == PTX_ADDRESS ? USE_ANY : uses);
    return has_changed;
}

static bool converts_floats(const struct ptx_instruction *instruction)
{
    ARRAY_FOR_EACH(modifier, &instruction->modifiers) {
        if (ptx_types[ptx_find_type(*modifier)].class == PTX_FLOAT)
            return true;
    }
    return false;
}

/* The uses that an instruction makes of its source at `index`, given those of its result. */
static unsigned source_uses(const struct ptx_instruction *instruction, u32 index, unsigned later)
{
    unsigned computed = USE_ANY | (later & (USE_DECIDES | USE_RANKED));
    switch (instruction->opcode) {
    case PTX_ST:
    case PTX_SUST:
        return USE_ANY;
    case PTX_MOV:
    case PTX_PRMT:
    case PTX_OR:
        return later;
    case PTX_AND:
    case PTX_BFI:
        return later ? later | USE_MASKED : 0;
    case PTX_SHL:
    case PTX_SHR:
    case PTX_BFE:
        return index == 1 ? later : computed;

    case PTX_CVT:
        return converts_floats(instruction) ? computed : later;
    case PTX_SET:
    case PTX_SETP:
        return USE_ANY | USE_DECIDES |
               (ptx_instruction_has(instruction, "eq") || ptx_instruction_has(instruction, "ne")
                    ? 0
                    : USE_RANKED);
    case PTX_ATOM:
        return USE_ANY | (index == 2 && ptx_instruction_has(instruction, "cas") ? USE_EXPECTED : 0);
    default:
        return computed;
    }
}

void uses_find(struct registers *registers)
{
    const struct ptx_function *function = registers->function;
    ARRAY_FOR_EACH(result, &function->results)
        registers->uses[(*result)->index] = USE_ANY;

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (u32 position = function->instructions.count; position-- > 0;) {
            const struct ptx_instruction *instruction = &function->instructions.items[position];
            struct ptx_operand *const *operands = instruction->operands.items;
            bool has_result = ptx_instruction_has_result(instruction);
            unsigned later = has_result ? uses_of(registers, operands[0]) : 0;
            if (has_result && is_register(registers, operands[0]))
                registers->definitions[operands[0]->symbol->index] = instruction;
            for (u32 i = has_result; i < instruction->operands.count; i++)
                has_changed |= add_uses(registers, operands[i], source_uses(instruction, i, later));
        }
    }
}
