/* Points-to analysis: where each address comes from.
 *
 *     mov.u32    %r1, tile;            %r1: {tile}
 *     ld.u32     %r2, [%rd1];          %r2: {unknown}, since memory may hold any address
 *     shl.b32    %r3, %r2, 2;          %r3: {}, since nobody scales an address
 *     add.s32    %r4, %r1, %r3;        %r4: {tile}
 *
 * So an access at %r4 must lie within `tile`, even if the bytes beyond belong to another array. */
#include "runtime/observers/analysis/analysis.h"

static bool is_dynamic_shared(const struct ptx_symbol *symbol)
{
    return symbol && symbol->variable.space == PTX_SHARED && symbol->variable.size == 0;
}

/* All dynamic shared arrays are one. */
static u64 intern(struct origins *origins, struct address_origin wanted)
{
    u32 index = 0;
    for (; index < origins->count; index++) {
        const struct address_origin *known = &origins->items[index];
        if ((known->variable == wanted.variable && known->offset == wanted.offset) ||
            (is_dynamic_shared(known->variable) && is_dynamic_shared(wanted.variable)))
            return UINT64_C(1) << index;
    }
    if (index == MOST_ORIGINS)
        return UNKNOWN_ORIGIN;
    origins->items[origins->count++] = wanted;
    if (!wanted.variable)
        origins->parameters |= UINT64_C(1) << index;
    else if (wanted.variable->variable.space == PTX_SHARED)
        origins->shared |= UINT64_C(1) << index;
    return UINT64_C(1) << index;
}

u64 origins_of(struct origins *origins, const struct registers *registers,
               const struct ptx_operand *operand)
{
    if (is_register(registers, operand))
        return registers->origins[operand->symbol->index];
    if (operand->kind == PTX_NAME && operand->symbol && operand->symbol->kind == PTX_VARIABLE) {
        const struct ptx_symbol *variable = operand->symbol->definition;
        return variable->variable.space == PTX_PARAM
                   ? UNKNOWN_ORIGIN
                   : intern(origins, (struct address_origin){.variable = variable});
    }
    u64 set = 0;
    ARRAY_FOR_EACH(item, &operand->items)
        set |= origins_of(origins, registers, *item);
    return set;
}

static u64 loaded_origins(struct origins *origins, const struct program_kernel *kernel,
                          const struct ptx_instruction *load)
{
    const struct ptx_operand *address = instruction_address(load, false);
    const struct ptx_symbols *parameters = &kernel->symbol->function.parameters;
    bool is_wide = ptx_instruction_has(load, "u64") || ptx_instruction_has(load, "b64") ||
                   ptx_instruction_has(load, "s64");
    for (u32 i = 0; address && i < parameters->count; i++) {
        if (address->symbol != parameters->items[i])
            continue;
        u32 offset = kernel->kernel.parameters[i].offset + (u32)address->bits;
        if (!is_wide)
            return 0;
        u64 set = intern(origins, (struct address_origin){NULL, i, offset});
        return set | (ptx_instruction_has(load, "v2")
                          ? intern(origins, (struct address_origin){NULL, i, offset + 8})
                          : 0);
    }
    return UNKNOWN_ORIGIN;
}

static u64 result_origins(struct origins *origins, const struct program_kernel *kernel,
                          const struct registers *registers,
                          const struct ptx_instruction *instruction)
{
    u64 set = 0, last = 0;
    for (u32 i = 1; i < instruction->operands.count; i++) {
        set |= last;
        last = origins_of(origins, registers, instruction->operands.items[i]);
    }
    switch (instruction->opcode) {
    case PTX_LD:
        return loaded_origins(origins, kernel, instruction);
    case PTX_LDU:
    case PTX_ATOM:
    case PTX_CALL:
    case PTX_ALLOCA:
    case PTX_TEX:
    case PTX_TLD4:
    case PTX_SULD:
        return UNKNOWN_ORIGIN;
    case PTX_SET:
    case PTX_SETP:
    case PTX_ISSPACEP:
    case PTX_MBARRIER:
    case PTX_TXQ:
    case PTX_SUQ:
        return 0;
    case PTX_MUL:
    case PTX_SHL:
    case PTX_CVT:
        return (set | last) & ~UNKNOWN_ORIGIN;
    case PTX_MAD:
        return (set & ~UNKNOWN_ORIGIN) | last;
    default:
        return set | last;
    }
}

/* Returns whether any register gained an origin. */
static bool add_origins(struct registers *registers, const struct ptx_operand *result, u64 set)
{
    bool has_changed = false;
    if (is_register(registers, result)) {
        has_changed = set & ~registers->origins[result->symbol->index];
        registers->origins[result->symbol->index] |= set;
    }
    ARRAY_FOR_EACH(item, &result->items)
        has_changed |= add_origins(registers, *item, set);
    return has_changed;
}

void origins_find(struct origins *origins, const struct program_kernel *kernel,
                  struct registers *registers)
{
    ARRAY_FOR_EACH(parameter, &registers->function->parameters)
        registers->origins[(*parameter)->index] = UNKNOWN_ORIGIN;

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_FOR_EACH(instruction, &registers->function->instructions) {
            if (ptx_instruction_has_result(instruction))
                has_changed |= add_origins(registers, instruction->operands.items[0],
                                           result_origins(origins, kernel, registers, instruction));
        }
    }
}

u64 shared_origins(const struct origins *origins, const struct operation *access, u64 set)
{
    enum ptx_space space = access->detail.access.space;
    if (space != PTX_SHARED && space != PTX_GENERIC)
        return 0;
    if (set & UNKNOWN_ORIGIN || !set || (space == PTX_SHARED && !(set & origins->shared)))
        return UINT64_MAX;
    return set & origins->shared;
}
