/* Load speculation, for sroa. `c ? a : b` of two variables, or std::max, which returns a reference,
 * chooses between addresses. That would keep both variables in memory. If the address is only read,
 * and before anything is written, we can choose between the values instead:
 *
 *     %p = phi [then: %a], [else: %b]           then:  %x = load %a
 *     %v = load %p                       =>     else:  %y = load %b
 *                                                      %v = phi [then: %x], [else: %y]
 */
#include "middle/ir/builder.h"
#include "middle/passes/stack/helpers.h"

enum { LONGEST_WAIT = 200, LARGEST_COPY = 256 };

/* Whether it points into a slot, or is a choice that may. */
static bool may_be_slot(struct ir_value *pointer, int depth)
{
    while (pointer->opcode == IR_SPACECAST || ir_is_with_constant(pointer, IR_OFFSET))
        pointer = ir_operand(pointer, 0);
    for (uint32_t i = 0;
         depth > 0 && pointer->opcode == IR_PHI && i < pointer->operand_count && i < 4; i++) {
        if (may_be_slot(ir_operand(pointer, i), depth - 1))
            return true;
    }
    return pointer->opcode == IR_SLOT;
}

static bool collect_reads(struct ir_value *pointer, struct ir_value_list *reads,
                          struct arena *scratch)
{
    IR_FOR_EACH_USE(use, pointer) {
        struct ir_value *user = use->user;
        bool is_read =
            (user->opcode == IR_LOAD && user->type != IR_TUPLE) ||
            (user->opcode == IR_COPY && use != user->operands && user->size <= LARGEST_COPY);
        if (is_read && !(user->flags & IR_VOLATILE))
            ARRAY_PUSH(scratch, reads, user);
        else if (!ir_is_with_constant(user, IR_OFFSET) || !collect_reads(user, reads, scratch))
            return false;
    }
    return true;
}

/* Whether the read always follows the choice, with no write between them. */
static bool follows_directly(const struct ir_value *choice, const struct ir_value *read)
{
    const struct ir_value *at = choice;
    for (int steps = 0; at != read; steps++) {
        bool falls_on = at->opcode == IR_JUMP && at->block->successors[0]->predecessors.count == 1;
        if (steps == LONGEST_WAIT || ir_has_trait(at, IR_WRITES | IR_CONVERGENT) ||
            (!at->next && !falls_on))
            return false;
        at = at->next ? at->next : at->block->successors[0]->first;
    }
    return true;
}

/* Each predecessor copies what will be read to one new slot, which the read then uses. */
static void read_in_predecessors(struct ir_value *phi, struct ir_value *read)
{
    struct ir_use *use = &read->operands[read->opcode == IR_COPY];
    struct ir_builder builder = ir_builder_before(read);
    struct ir_value *slot = ir_build_slot(&builder, read->size, read->alignment, NULL);
    int64_t offset = 0;
    ir_strip_offsets(use->value, &offset);
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        struct ir_block *from = phi->block->predecessors.items[i];
        builder.block = from->successor_count == 1 ? from : ir_edge_split(from, phi->block);
        builder.before = builder.block->last;
        ir_build_copy(&builder, slot,
                      ir_build_constant_offset(&builder, ir_operand(phi, i), offset), read->size,
                      read->alignment);
    }
    ir_use_set(use, slot);
}

static void remove_with_users(struct ir_value *pointer)
{
    while (pointer->uses)
        remove_with_users(pointer->uses->user);
    ir_remove(pointer);
}

/* Turns a select into a branch and a phi. */
static struct ir_value *as_phi(struct ir_value *select)
{
    struct ir_block *before = select->block, *after = ir_block_split(select);
    struct ir_block *side = ir_block_create(before->function, NULL);
    ir_block_move_after(side, before);
    struct ir_builder builder = ir_builder_at_end(before, select->location);
    ir_build_branch(&builder, ir_operand(select, 0), side, after);
    builder.block = side;
    ir_build_jump(&builder, after);

    struct ir_value *phi = ir_phi_create(after, select->type);
    ir_set_operand(phi, 0, ir_operand(select, 2));
    ir_set_operand(phi, 1, ir_operand(select, 1));
    ir_replace(select, phi);
    return phi;
}

static bool speculate(struct ir_value *choice, struct arena *scratch)
{
    bool has_slot = false;
    for (uint32_t i = 0; i < choice->operand_count; i++)
        has_slot |= may_be_slot(ir_operand(choice, i), 3);
    struct ir_value_list reads = {0};
    if (!has_slot || !collect_reads(choice, &reads, scratch))
        return false;
    ARRAY_FOR_EACH(read, &reads) {
        if (!follows_directly(choice, *read))
            return false;
    }

    if (choice->opcode == IR_SELECT)
        choice = as_phi(choice);
    ARRAY_FOR_EACH(read, &reads)
        read_in_predecessors(choice, *read);
    remove_with_users(choice);
    return true;
}

bool speculate_loads(struct ir_function *function, struct arena *scratch)
{
    if (!ir_contains(function, IR_PHI) && !ir_contains(function, IR_SELECT))
        return false;
    struct ir_value_list choices = {0};
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if ((value->opcode == IR_PHI || value->opcode == IR_SELECT) &&
            ir_type_is_pointer(value->type))
            ARRAY_PUSH(scratch, &choices, value);
    }
    bool changed = false;
    while (choices.count > 0)
        changed |= speculate(ARRAY_POP(&choices), scratch);
    return changed;
}
