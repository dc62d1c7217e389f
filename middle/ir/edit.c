/* Making, moving and removing values. A value's uses (its def-use chain) form a doubly linked list
 * that runs through its users' operand arrays, so changing one operand takes constant time. */
#include "middle/ir/edit.h"

#include <assert.h>

struct ir_value *ir_value_create(struct ir_function *function, enum ir_opcode opcode,
                                 enum ir_type type, uint32_t capacity)
{
    struct ir_value *value =
        arena_allocate(function->module->arena, sizeof *value + capacity * sizeof(struct ir_use));
    value->opcode = opcode;
    value->type = type;
    value->id = function->value_count++;
    value->operands = (struct ir_use *)(value + 1);
    value->operand_capacity = capacity;
    return value;
}

struct ir_value *ir_value_copy(struct ir_function *function, const struct ir_value *original)
{
    struct ir_value *copy =
        ir_value_create(function, original->opcode, original->type, original->operand_count);
    copy->flags = original->flags;
    copy->name = original->name;
    copy->location = original->location;
    copy->bits = original->bits;
    return copy;
}

void ir_use_set(struct ir_use *use, struct ir_value *value)
{
    if (use->value) {
        *use->link = use->next;
        if (use->next)
            use->next->link = use->link;
    }
    use->value = value;
    if (value) {
        use->next = value->uses;
        use->link = &value->uses;
        if (use->next)
            use->next->link = &use->next;
        value->uses = use;
    }
}

static void grow_operands(struct arena *arena, struct ir_value *user)
{
    struct ir_use *old = user->operands;
    user->operand_capacity = 2 * user->operand_capacity + 2;
    user->operands = ARENA_NEW_ARRAY(arena, struct ir_use, user->operand_capacity);
    for (uint32_t i = 0; i < user->operand_count; i++) {
        user->operands[i].user = user;
        ir_set_operand(user, i, old[i].value);
        ir_use_set(&old[i], NULL);
    }
}

void ir_add_operand(struct ir_function *function, struct ir_value *user, struct ir_value *operand)
{
    if (user->operand_count == user->operand_capacity)
        grow_operands(function->module->arena, user);
    user->operands[user->operand_count].user = user;
    ir_set_operand(user, user->operand_count++, operand);
}

void ir_remove_operand(struct ir_value *user, uint32_t index)
{
    uint32_t last = --user->operand_count;
    ir_set_operand(user, index, ir_operand(user, last));
    ir_set_operand(user, last, NULL);
}

static void unlink_instruction(struct ir_value *instruction)
{
    struct ir_block *block = instruction->block;
    *(instruction->previous ? &instruction->previous->next : &block->first) = instruction->next;
    *(instruction->next ? &instruction->next->previous : &block->last) = instruction->previous;
    instruction->block = NULL;
}

void ir_place(struct ir_value *instruction, struct ir_block *block, struct ir_value *before)
{
    assert(instruction != before && (!before || before->block == block));
    if (instruction->block)
        unlink_instruction(instruction);
    block->function->is_numbered = false;
    instruction->block = block;
    instruction->next = before;
    instruction->previous = before ? before->previous : block->last;
    *(instruction->previous ? &instruction->previous->next : &block->first) = instruction;
    *(before ? &before->previous : &block->last) = instruction;
}

void ir_remove(struct ir_value *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        ir_set_operand(instruction, i, NULL);
    instruction->operand_count = 0;
    instruction->block->function->removed_count++;
    unlink_instruction(instruction);
}

void ir_replace_uses(struct ir_value *value, struct ir_value *replacement)
{
    assert(value != replacement);
    while (value->uses)
        ir_use_set(value->uses, replacement);
}

void ir_replace(struct ir_value *instruction, struct ir_value *replacement)
{
    if (replacement->block && !replacement->name)
        replacement->name = instruction->name;
    ir_replace_uses(instruction, replacement);
    ir_remove(instruction);
}

struct ir_value *ir_phi_create(struct ir_block *block, enum ir_type type)
{
    struct ir_function *function = block->function;
    struct ir_value *phi = ir_value_create(function, IR_PHI, type, block->predecessors.count);
    struct ir_value *undefined = ir_undefined(function, type);
    for (uint32_t i = 0; i < block->predecessors.count; i++)
        ir_add_operand(function, phi, undefined);
    ir_place(phi, block, block->first);
    return phi;
}

void ir_renumber(struct ir_function *function)
{
    if (function->is_numbered)
        return;
    function->is_numbered = true;
    uint32_t values = 0, blocks = 0;
    for (uint32_t i = 0; i < function->signature->parameter_count; i++)
        function->parameters[i]->id = values++;
    ARRAY_FOR_EACH(constant, &function->constant_list)
        (*constant)->id = values++;
    IR_FOR_EACH_BLOCK(block, function) {
        block->id = blocks++;
        IR_FOR_EACH_IN_BLOCK(instruction, block)
            instruction->id = values++;
    }
    function->value_count = values;
    function->block_count = blocks;
}

/* Each old block's `previous` is left as a forwarding pointer to its copy. */
static void compact_blocks(struct ir_function *function)
{
    struct arena *arena = function->module->arena;
    struct ir_block *last = NULL;
    IR_FOR_EACH_BLOCK(old, function) {
        struct ir_block *moved = arena_copy(arena, old, sizeof *old);
        struct ir_block_list *from = &moved->predecessors;
        from->items = arena_copy(arena, from->items, from->count * sizeof *from->items);
        from->capacity = from->count;
        moved->previous = last;
        *(last ? &last->next : &function->entry) = moved;
        last = old->previous = moved;
    }
    function->last_block = last;
    IR_FOR_EACH_BLOCK(block, function) {
        for (uint32_t i = 0; i < block->successor_count; i++)
            block->successors[i] = block->successors[i]->previous;
        ARRAY_FOR_EACH(from, &block->predecessors)
            *from = (*from)->previous;
        IR_FOR_EACH_IN_BLOCK(instruction, block)
            instruction->block = block;
    }
}

void ir_compact(struct ir_function *function)
{
    enum { FITS_IN_CACHE = 4096 };
    if (function->removed_count < FITS_IN_CACHE ||
        function->removed_count < function->value_count / 3)
        return;
    IR_FOR_EACH_INSTRUCTION(old, function) {
        struct ir_value *moved = ir_value_copy(function, old);
        for (uint32_t i = 0; i < old->operand_count; i++)
            ir_add_operand(function, moved, ir_operand(old, i));
        ir_place(moved, old->block, old);
        ir_replace(old, moved);
    }
    compact_blocks(function);
    function->removed_count = 0;
}
