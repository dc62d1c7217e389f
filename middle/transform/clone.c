/* Cloning a region takes three steps, since code may refer to what comes later: first the blocks
 * and instructions, then the edges, and then the operands. */
#include "middle/transform/clone.h"

void clone_map(struct cloner *cloner, const struct ir_value *original, struct ir_value *copy)
{
    while (cloner->values.count <= original->id)
        ARRAY_PUSH(cloner->arena, &cloner->values, NULL);
    cloner->values.items[original->id] = copy;
}

/* A value from outside the region maps to itself, but a constant must be made again in the new
 * function. */
static struct ir_value *mapped(const struct cloner *cloner, struct ir_value *value)
{
    switch (value->opcode) {
    case IR_CONSTANT:
        return ir_constant(cloner->function, value->type, value->bits);
    case IR_UNDEFINED:
        return ir_undefined(cloner->function, value->type);
    case IR_ADDRESS:
        return ir_address(cloner->function, value->symbol);
    default:
        return value->id < cloner->values.count && cloner->values.items[value->id]
                   ? cloner->values.items[value->id]
                   : value;
    }
}

static void copy_block(struct cloner *cloner, const struct ir_block *block,
                       const struct ir_block *from)
{
    struct ir_block *copy = ir_block_create(cloner->function, block->name);
    copy->unroll = from ? 0 : block->unroll;
    if (cloner->last)
        ir_block_move_after(copy, cloner->last);
    cloner->last = copy;
    while (cloner->blocks.count <= block->id)
        ARRAY_PUSH(cloner->arena, &cloner->blocks, NULL);
    cloner->blocks.items[block->id] = copy;

    IR_FOR_EACH_IN_BLOCK(value, block) {
        if (from && value->opcode == IR_PHI) {
            clone_map(cloner, value, ir_phi_input(value, from));
        } else {
            clone_map(cloner, value, ir_value_copy(cloner->function, value));
            ir_place(mapped(cloner, value), copy, NULL);
        }
    }
}

static void copy_edge(struct cloner *cloner, const struct ir_block *block, struct ir_block *to,
                      const struct ir_block *start)
{
    bool stays_inside =
        to != start && to->last->id < cloner->values.count && cloner->values.items[to->last->id];
    struct ir_block *target = stays_inside ? clone_of(cloner, to) : to;
    uint32_t index = to->first->opcode == IR_PHI ? ir_predecessor_index(to, block) : 0;
    ir_edge_add(clone_of(cloner, block), target, NULL);
    IR_FOR_EACH_PHI(phi, to) {
        ir_set_operand(stays_inside ? mapped(cloner, phi) : phi, target->predecessors.count - 1,
                       mapped(cloner, ir_operand(phi, index)));
    }
}

struct ir_block *clone_region(struct cloner *cloner, const struct ir_block_list *region,
                              const struct ir_block *from)
{
    const struct ir_block *start = region->items[0];
    ARRAY_FOR_EACH(block, region)
        copy_block(cloner, *block, *block == start ? from : NULL);
    ARRAY_FOR_EACH(block, region) {
        for (uint32_t i = 0; i < (*block)->successor_count; i++)
            copy_edge(cloner, *block, (*block)->successors[i], start);
    }
    ARRAY_FOR_EACH(block, region) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            for (uint32_t i = 0; value->opcode != IR_PHI && i < value->operand_count; i++)
                ir_add_operand(cloner->function, mapped(cloner, value),
                               mapped(cloner, ir_operand(value, i)));
        }
    }
    ARRAY_FOR_EACH(block, region) {
        IR_FOR_EACH_IN_BLOCK(value, *block)
            clone_map(cloner, value, NULL);
    }
    return clone_of(cloner, start);
}
