/* Changing the control-flow graph (CFG). Operand i of a phi belongs to predecessor i of its block,
 * so whatever is done to a list of predecessors is done here to the phis as well. */
#include "middle/ir/builder.h"

#include <assert.h>

static void link_block(struct ir_block *block, struct ir_block *previous)
{
    struct ir_function *function = block->function;
    function->is_numbered = false;
    block->previous = previous;
    block->next = previous ? previous->next : NULL;
    *(previous ? &previous->next : &function->entry) = block;
    *(block->next ? &block->next->previous : &function->last_block) = block;
}

static void unlink_block(struct ir_block *block)
{
    struct ir_function *function = block->function;
    *(block->previous ? &block->previous->next : &function->entry) = block->next;
    *(block->next ? &block->next->previous : &function->last_block) = block->previous;
}

struct ir_block *ir_block_create(struct ir_function *function, const char *name)
{
    struct ir_block *block = ARENA_NEW(function->module->arena, struct ir_block);
    block->function = function;
    block->name = name;
    block->id = function->block_count++;
    link_block(block, function->last_block);
    return block;
}

void ir_block_move_after(struct ir_block *block, struct ir_block *previous)
{
    if (block != previous) {
        unlink_block(block);
        link_block(block, previous);
    }
}

/* The hint saves ir_predecessor_index a search, which is quadratic over all the cases of a switch.
 * A block has only one, so it is kept for a join where the search would be long. */
static void set_predecessor(struct ir_block *block, uint32_t index, struct ir_block *predecessor)
{
    enum { SHORT_SEARCH = 8 };
    block->predecessors.items[index] = predecessor;
    if (block->predecessors.count > SHORT_SEARCH)
        predecessor->index_hint = index;
}

static void append_predecessor(struct ir_block *block, struct ir_block *predecessor)
{
    ARRAY_PUSH(block->function->module->arena, &block->predecessors, NULL);
    set_predecessor(block, block->predecessors.count - 1, predecessor);
}

static void add_predecessor(struct ir_block *block, struct ir_block *predecessor,
                            const struct ir_block *like)
{
    struct ir_function *function = block->function;
    bool has_phis = block->first && block->first->opcode == IR_PHI;
    uint32_t index = like && has_phis ? ir_predecessor_index(block, like) : 0;
    IR_FOR_EACH_PHI(phi, block)
        ir_add_operand(function, phi,
                       like ? ir_operand(phi, index) : ir_undefined(function, phi->type));
    append_predecessor(block, predecessor);
}

static void remove_predecessor(struct ir_block *block, const struct ir_block *predecessor)
{
    uint32_t index = ir_predecessor_index(block, predecessor);
    IR_FOR_EACH_PHI(phi, block)
        ir_remove_operand(phi, index);
    set_predecessor(block, index, ARRAY_LAST(&block->predecessors));
    block->predecessors.count--;
}

void ir_edge_add(struct ir_block *from, struct ir_block *to, const struct ir_block *like)
{
    assert(from->successor_count == 0 || (from->successor_count == 1 && from->successors[0] != to));
    from->successors[from->successor_count++] = to;
    add_predecessor(to, from, like);
}

void ir_edge_redirect(struct ir_block *from, struct ir_block *to, struct ir_block *target,
                      const struct ir_block *like)
{
    add_predecessor(target, from, like);
    remove_predecessor(to, from);
    from->successors[from->successors[0] != to] = target;
    assert(from->successor_count == 1 || from->successors[0] != from->successors[1]);
}

struct ir_block *ir_edge_split(struct ir_block *from, struct ir_block *to)
{
    struct ir_block *middle = ir_block_create(from->function, NULL);
    ir_block_move_after(middle, from);
    struct ir_builder builder = ir_builder_at_end(middle, from->last->location);
    ir_build(&builder, IR_JUMP, IR_VOID, 0, NULL);

    middle->successors[middle->successor_count++] = to;
    set_predecessor(to, ir_predecessor_index(to, from), middle);
    from->successors[from->successors[0] != to] = middle;
    add_predecessor(middle, from, NULL);
    return middle;
}

struct ir_block *ir_block_split_predecessors(struct ir_block *block,
                                             const struct ir_block_list *sources)
{
    struct ir_function *function = block->function;
    struct ir_block *gate = ir_edge_split(sources->items[0], block);
    if (sources->count == 1)
        return gate;

    IR_FOR_EACH_PHI(phi, block) {
        uint32_t alike = 1;
        while (alike < sources->count &&
               ir_phi_input(phi, sources->items[alike]) == ir_phi_input(phi, gate))
            alike++;
        if (alike == sources->count)
            continue;
        struct ir_value *gathered = ir_value_copy(function, phi);
        ir_add_operand(function, gathered, ir_phi_input(phi, gate));
        for (uint32_t i = 1; i < sources->count; i++)
            ir_add_operand(function, gathered, ir_phi_input(phi, sources->items[i]));
        ir_place(gathered, gate, gate->last);
        ir_set_operand(phi, ir_predecessor_index(block, gate), gathered);
    }
    for (uint32_t i = 1; i < sources->count; i++) {
        struct ir_block *source = sources->items[i];
        remove_predecessor(block, source);
        source->successors[source->successors[0] != block] = gate;
        append_predecessor(gate, source);
    }
    return gate;
}

void ir_remove_terminator(struct ir_block *block)
{
    while (block->successor_count > 0)
        remove_predecessor(block->successors[--block->successor_count], block);
    if (block->last && ir_has_trait(block->last, IR_TERMINATES))
        ir_remove(block->last);
}

void ir_branch_to_jump(struct ir_block *block, struct ir_block *kept)
{
    remove_predecessor(block->successors[block->successors[0] == kept], block);
    block->successors[0] = kept;
    block->successor_count = 1;
    ir_remove_operand(block->last, 0);
    ir_set_opcode(block->last, IR_JUMP);
}

static void move_successors(struct ir_block *from, struct ir_block *to)
{
    for (uint32_t i = 0; i < from->successor_count; i++) {
        struct ir_block *successor = to->successors[i] = from->successors[i];
        set_predecessor(successor, ir_predecessor_index(successor, from), to);
    }
    to->successor_count = from->successor_count;
    from->successor_count = 0;
}

struct ir_block *ir_block_split(struct ir_value *first)
{
    struct ir_block *block = first->block;
    struct ir_block *rest = ir_block_create(block->function, NULL);
    ir_block_move_after(rest, block);
    while (first->block == block)
        ir_place(block->last, rest, rest->first);
    move_successors(block, rest);

    /* Slots stay in the first block. */
    IR_FOR_EACH_IN_BLOCK(value, rest) {
        if (value->opcode == IR_SLOT)
            ir_place(value, block, block->first);
    }
    return rest;
}

void ir_block_merge(struct ir_block *block)
{
    struct ir_block *next = block->successors[0];
    assert(block->successor_count == 1 && next->predecessors.count == 1 && next != block);
    IR_FOR_EACH_PHI(phi, next)
        ir_replace(phi, ir_operand(phi, 0));
    ir_remove_terminator(block);
    while (next->first)
        ir_place(next->first, block, NULL);
    move_successors(next, block);
    ir_block_remove(next);
}

void ir_block_remove(struct ir_block *block)
{
    assert(block->predecessors.count == 0);
    ir_remove_terminator(block);
    IR_FOR_EACH_IN_BLOCK_REVERSE(instruction, block) {
        if (instruction->uses)
            ir_replace_uses(instruction, ir_undefined(block->function, instruction->type));
        ir_remove(instruction);
    }
    unlink_block(block);
    block->function = NULL;
}

bool ir_remove_unreachable_blocks(struct ir_function *function)
{
    struct arena scratch = {0};
    bool *is_reached = ARENA_NEW_ARRAY(&scratch, bool, function->block_count);
    struct ir_block_list work = {0};
    is_reached[function->entry->id] = true;
    ARRAY_PUSH(&scratch, &work, function->entry);
    while (work.count > 0) {
        struct ir_block *block = ARRAY_POP(&work);
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (!is_reached[block->successors[i]->id])
                ARRAY_PUSH(&scratch, &work, block->successors[i]);
            is_reached[block->successors[i]->id] = true;
        }
    }

    /* Edges go first, since unreachable blocks may lead to each other. */
    IR_FOR_EACH_BLOCK(block, function) {
        if (!is_reached[block->id]) {
            ir_remove_terminator(block);
            ARRAY_PUSH(&scratch, &work, block);
        }
    }
    ARRAY_FOR_EACH(block, &work)
        ir_block_remove(*block);
    arena_release(&scratch);
    return work.count > 0;
}
