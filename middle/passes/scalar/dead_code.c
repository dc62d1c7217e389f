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

/* The walk goes backwards, so it meets most values after their users, and knows by then whether
 * they are live. Only the others, such as the inputs of a loop's phis, need a work list. */
struct marker {
    struct arena *arena;
    bool *is_live;     /* by value id */
    uint32_t position; /* the id that the walk has reached */
    struct ir_value_list work;
    struct pointer_table writes; /* from a slot to a struct ir_value_list */
};

static void mark(struct marker *marker, struct ir_value *value)
{
    if (value->id > marker->position && !marker->is_live[value->id])
        ARRAY_PUSH(marker->arena, &marker->work, value);
    marker->is_live[value->id] = true;
}

static void mark_inputs(struct marker *marker, const struct ir_value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++)
        mark(marker, ir_operand(value, i));
    const struct ir_value_list *writes =
        value->opcode == IR_SLOT ? pointer_table_find(&marker->writes, value) : NULL;
    for (uint32_t i = 0; writes && i < writes->count; i++)
        mark(marker, writes->items[i]);
}

static void note_write(struct marker *marker, const struct ir_value *slot, struct ir_value *write)
{
    void **entry = pointer_table_slot(marker->arena, &marker->writes, slot);
    if (!*entry)
        *entry = ARENA_NEW(marker->arena, struct ir_value_list);
    struct ir_value_list *writes = *entry;
    ARRAY_PUSH(marker->arena, writes, write);
}

/* Returns whether the value is known to be live by now. */
static bool visit(struct marker *marker, struct ir_value *value)
{
    marker->position = value->id;
    const struct ir_value *slot = slot_written(value);
    if (slot)
        note_write(marker, slot, value);
    bool is_live =
        slot ? marker->is_live[slot->id] : marker->is_live[value->id] || ir_has_effect(value);
    if (!is_live)
        return false;
    marker->is_live[value->id] = true;
    mark_inputs(marker, value);
    while (marker->work.count > 0)
        mark_inputs(marker, ARRAY_POP(&marker->work));
    return true;
}

bool pass_dead_code(struct ir_function *function, struct arena *scratch)
{
    struct marker marker = {.arena = scratch,
                            .is_live = ARENA_NEW_ARRAY(scratch, bool, function->value_count)};
    struct ir_value_list doubtful = {0};
    for (struct ir_block *block = function->last_block; block; block = block->previous) {
        IR_FOR_EACH_IN_BLOCK_REVERSE(value, block) {
            if (!visit(&marker, value))
                ARRAY_PUSH(scratch, &doubtful, value);
        }
    }

    bool changed = false;
    ARRAY_FOR_EACH(value, &doubtful) {
        if (!marker.is_live[(*value)->id]) {
            ir_remove(*value);
            changed = true;
        }
    }
    return changed;
}
