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

void ir_set_opcode(struct ir_value *instruction, enum ir_opcode opcode)
{
    uint32_t *counts = instruction->block->function->opcode_counts;
    counts[instruction->opcode]--;
    counts[opcode]++;
    instruction->opcode = opcode;
}

static void unlink_instruction(struct ir_value *instruction)
{
    struct ir_block *block = instruction->block;
    *(instruction->previous ? &instruction->previous->next : &block->first) = instruction->next;
    *(instruction->next ? &instruction->next->previous : &block->last) = instruction->previous;
    block->function->opcode_counts[instruction->opcode]--;
    instruction->block = NULL;
}

void ir_place(struct ir_value *instruction, struct ir_block *block, struct ir_value *before)
{
    assert(instruction != before && (!before || before->block == block));
    if (instruction->block)
        unlink_instruction(instruction);
    block->function->is_numbered = false;
    block->function->opcode_counts[instruction->opcode]++;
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
    instruction->block->function->gap_count++;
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
    uint32_t values = 0, blocks = 0, gaps = 0;
    for (uint32_t i = 0; i < function->signature->parameter_count; i++)
        function->parameters[i]->id = values++;
    ARRAY_FOR_EACH(constant, &function->constant_list)
        (*constant)->id = values++;
    uintptr_t end = 0; /* of the instruction before */
    IR_FOR_EACH_BLOCK(block, function) {
        block->id = blocks++;
        IR_FOR_EACH_IN_BLOCK(instruction, block) {
            instruction->id = values++;
            gaps += (uintptr_t)instruction - end >= sizeof *instruction;
            end = (uintptr_t)(instruction->operands + instruction->operand_count);
        }
    }
    function->gap_count = gaps;
    function->value_count = values;
    function->block_count = blocks;
}

/* As in a copying garbage collector, two semispaces take turns, since new memory from the system
 * costs more than the copying. A new one has room to grow, which is free until it is touched. */
static void flip_semispaces(struct ir_function *function)
{
    enum { TYPICAL_SIZE = sizeof(struct ir_value) + 2 * sizeof(struct ir_use), GROWTH = 4 };
    size_t estimate = (size_t)function->value_count * TYPICAL_SIZE;
    struct ir_semispace empty = function->old_code;
    if (empty.size < estimate / 2) {
        empty.size = GROWTH * estimate;
        empty.bytes = arena_allocate(function->module->arena, empty.size);
    }
    empty.used = 0;
    function->old_code = function->code;
    function->code = empty;
}

/* The memory is not zeroed. What does not fit in the semispace goes in the arena. */
static void *take_memory(struct ir_function *function, size_t size)
{
    struct ir_semispace *space = &function->code;
    if (size > space->size - space->used)
        return arena_allocate(function->module->arena, size);
    space->used += size;
    return space->bytes + space->used - size;
}

/* Each old block's `previous` is left as a forwarding pointer to its copy. */
static void compact_blocks(struct ir_function *function)
{
    struct ir_block *last = NULL;
    IR_FOR_EACH_BLOCK(old, function) {
        size_t list_size = old->predecessors.count * sizeof *old->predecessors.items;
        struct ir_block *moved = take_memory(function, sizeof *old + list_size);
        *moved = *old;
        struct ir_block_list *from = &moved->predecessors;
        from->items = (struct ir_block **)(moved + 1);
        for (uint32_t i = 0; i < from->count; i++)
            from->items[i] = old->predecessors.items[i];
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
    }
}

/* Copies the instruction to new memory, and redirects every pointer to it or to its operands. */
static void relocate(struct ir_value *old, struct ir_block *block)
{
    struct ir_value *moved =
        take_memory(block->function, sizeof *old + old->operand_count * sizeof(struct ir_use));
    *moved = *old;
    moved->block = block;
    *(moved->previous ? &moved->previous->next : &block->first) = moved;
    *(moved->next ? &moved->next->previous : &block->last) = moved;
    if (moved->uses)
        moved->uses->link = &moved->uses;
    IR_FOR_EACH_USE(use, moved)
        use->value = moved;

    moved->operands = (struct ir_use *)(moved + 1);
    moved->operand_capacity = moved->operand_count;
    for (uint32_t i = 0; i < moved->operand_count; i++) {
        struct ir_use *use = &moved->operands[i];
        *use = old->operands[i];
        use->user = moved;
        *use->link = use;
        if (use->next)
            use->next->link = &use->next;
    }
}

void ir_compact(struct ir_function *function)
{
    enum { FITS_IN_CACHE = 16384 }; /* values, of about 150 bytes each */
    ir_renumber(function);
    if (function->value_count < FITS_IN_CACHE || function->gap_count < function->value_count / 10)
        return;
    flip_semispaces(function);
    compact_blocks(function);
    IR_FOR_EACH_BLOCK(block, function) {
        IR_FOR_EACH_IN_BLOCK(instruction, block)
            relocate(instruction, block);
    }
    function->gap_count = 0;
}
