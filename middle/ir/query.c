/* Small questions about values and blocks that need no analysis. */
#include "middle/ir/ir.h"

#include <assert.h>

static unsigned traits_of_asm(const struct ir_value *value)
{
    unsigned traits = value->flags & IR_VOLATILE ? IR_CONVERGENT : 0;
    return value->flags & IR_CLOBBERS_MEMORY ? traits | IR_READS | IR_WRITES : traits;
}

bool ir_has_trait(const struct ir_value *value, unsigned traits)
{
    return traits &
           (value->opcode == IR_ASM ? traits_of_asm(value) : ir_opcodes[value->opcode].traits);
}

bool ir_has_effect(const struct ir_value *instruction)
{
    return instruction->flags & IR_VOLATILE ||
           ir_has_trait(instruction, IR_WRITES | IR_CONVERGENT | IR_TERMINATES);
}

bool ir_is_function_of_operands(const struct ir_value *value)
{
    return value->opcode == IR_ASM ? !value->flags && value->type != IR_TUPLE
                                   : ir_has_trait(value, IR_PURE);
}

bool ir_communicates(const struct ir_value *instruction)
{
    return instruction->opcode == IR_ATOMIC || instruction->flags & IR_VOLATILE ||
           ir_has_trait(instruction, IR_CONVERGENT);
}

uint32_t ir_block_size(const struct ir_block *block)
{
    uint32_t size = 0;
    IR_FOR_EACH_IN_BLOCK(instruction, block)
        size += instruction->opcode != IR_PHI;
    return size;
}

uint32_t ir_function_size(const struct ir_function *function)
{
    uint32_t size = 0;
    for (int opcode = 0; opcode < IR_OPCODE_COUNT; opcode++)
        size += function->opcode_counts[opcode];
    return size - function->opcode_counts[IR_PHI];
}

struct ir_function *ir_as_function(const struct ir_value *value)
{
    bool is_function = value->opcode == IR_ADDRESS && value->symbol->is_function;
    return is_function ? (struct ir_function *)value->symbol : NULL;
}

struct ir_global *ir_as_global(const struct ir_value *value)
{
    bool is_global = value->opcode == IR_ADDRESS && !value->symbol->is_function;
    return is_global ? (struct ir_global *)value->symbol : NULL;
}

static const struct {
    char letter;
    enum ir_type type;
} constraints[] = {
    {'h', IR_I16}, {'r', IR_I32}, {'l', IR_I64}, {'f', IR_F32}, {'d', IR_F64}, {'n', IR_VOID},
};

enum ir_type ir_constraint_type(char letter)
{
    for (size_t i = 0; i < COUNT_OF(constraints); i++) {
        if (constraints[i].letter == letter)
            return constraints[i].type;
    }
    return IR_VOID;
}

char ir_constraint_letter(enum ir_type type)
{
    for (size_t i = 0; i < COUNT_OF(constraints); i++) {
        if (constraints[i].type == type)
            return constraints[i].letter;
    }
    return 0;
}

enum ir_type ir_asm_type(const struct ir_asm *assembly)
{
    if (assembly->output_count == 1)
        return assembly->outputs[0];
    return assembly->output_count == 0 ? IR_VOID : IR_TUPLE;
}

struct ir_value *ir_strip_offsets(struct ir_value *pointer, int64_t *offset)
{
    while (pointer->opcode == IR_OFFSET && ir_is_constant(ir_operand(pointer, 1))) {
        *offset = (int64_t)((uint64_t)*offset + ir_signed_value(ir_operand(pointer, 1)));
        pointer = ir_operand(pointer, 0);
    }
    return pointer;
}

uint32_t ir_alignment_at(uint32_t alignment, uint64_t offset)
{
    uint64_t both = alignment | offset;
    return both & -both;
}

uint32_t ir_predecessor_index(const struct ir_block *block, const struct ir_block *predecessor)
{
    uint32_t index = block->predecessors.count, hint = predecessor->index_hint;
    if (hint < index && block->predecessors.items[hint] == predecessor)
        return hint;
    do {
        assert(index > 0);
    } while (block->predecessors.items[--index] != predecessor);
    return index;
}

struct ir_value *ir_phi_input(const struct ir_value *phi, const struct ir_block *predecessor)
{
    return ir_operand(phi, ir_predecessor_index(phi->block, predecessor));
}

struct ir_value *ir_first_after_phis(const struct ir_block *block)
{
    struct ir_value *value = block->first;
    while (value && value->opcode == IR_PHI)
        value = value->next;
    return value;
}

struct ir_block *ir_use_block(const struct ir_use *use)
{
    const struct ir_value *user = use->user;
    return user->opcode == IR_PHI ? user->block->predecessors.items[use - user->operands]
                                  : user->block;
}
