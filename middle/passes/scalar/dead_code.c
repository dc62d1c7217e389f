/* Dead code elimination (DCE), by mark and sweep. An instruction is live if it has a side effect,
 * or if a live one uses it. Marking from that side also removes dead cycles, such as a counter that
 * only itself reads. A store to a slot counts as a side effect only if something may read the slot,
 * or if the user's code may be writing past its end, which `ptxrun --check` must see. */
#include "middle/passes/passes.h"

static bool may_overrun(const struct ir_value *write, const struct ir_value *slot)
{
    int64_t offset = 0;
    return location_is_users(write->location) &&
           (ir_strip_offsets(ir_operand(write, 0), &offset) != slot || offset < 0 ||
            offset + write->size > slot->size);
}

/* The slot that an instruction writes, if that is its only side effect; or NULL. */
static struct ir_value *slot_written(const struct ir_value *value)
{
    if ((value->opcode != IR_STORE && value->opcode != IR_FILL && value->opcode != IR_COPY) ||
        value->flags & IR_VOLATILE)
        return NULL;
    struct ir_value *root = ir_operand(value, 0);
    while (root->opcode == IR_OFFSET)
        root = ir_operand(root, 0);
    return root->opcode == IR_SLOT && !may_overrun(value, root) ? root : NULL;
}

struct marker {
    struct arena *arena;
    bool *is_live; /* by value id */
    struct ir_value_list work;
};

static void mark(struct marker *marker, struct ir_value *value)
{
    if (!marker->is_live[value->id]) {
        marker->is_live[value->id] = true;
        ARRAY_PUSH(marker->arena, &marker->work, value);
    }
}

bool pass_dead_code(struct ir_function *function, struct arena *scratch)
{
    struct marker marker = {scratch, ARENA_NEW_ARRAY(scratch, bool, function->value_count), {0}};
    struct ir_value_list *writes =
        ARENA_NEW_ARRAY(scratch, struct ir_value_list, function->value_count);
    IR_FOR_EACH_INSTRUCTION(value, function) {
        const struct ir_value *slot = slot_written(value);
        if (slot)
            ARRAY_PUSH(scratch, &writes[slot->id], value);
        else if (ir_has_effect(value))
            mark(&marker, value);
    }
    while (marker.work.count > 0) {
        const struct ir_value *value = ARRAY_POP(&marker.work);
        for (uint32_t i = 0; i < value->operand_count; i++)
            mark(&marker, ir_operand(value, i));
        ARRAY_FOR_EACH(write, &writes[value->id])
            mark(&marker, *write);
    }

    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (!marker.is_live[value->id]) {
            ir_remove(value);
            changed = true;
        }
    }
    return changed;
}
