/* Copy forwarding: reading the original instead of a copy. A function may change a struct that is
 * passed by value, so the front end copies it to a slot, as it does a local array's initial value.
 * If the copy is only read, the original will do, even at an index that is not known until the
 * kernel runs:
 *
 *     %s = slot size 64
 *     copy %s, %filter size 64            =>      %w = load f32 (offset ptr.param %filter, %i)
 *     %w = load f32 (offset %s, %i)
 */
#include "middle/ir/builder.h"
#include "middle/passes/stack/helpers.h"

struct reading {
    struct ir_value *copy;         /* the one write */
    struct ir_value_list pointers; /* the slot, and then each pointer after the one it comes from */
};

static bool is_only_read(struct reading *reading, struct ir_value *slot, struct arena *arena)
{
    reading->copy = NULL;
    reading->pointers.count = 0;
    ARRAY_PUSH(arena, &reading->pointers, slot);
    for (uint32_t i = 0; i < reading->pointers.count; i++) {
        IR_FOR_EACH_USE(use, reading->pointers.items[i]) {
            struct ir_value *user = use->user;
            bool is_copy = user->opcode == IR_COPY, is_target = is_copy && use == user->operands;
            if (user->flags & IR_VOLATILE ||
                (is_target && (reading->copy || user->size != slot->size)))
                return false;
            if (is_target)
                reading->copy = user;
            else if (user->opcode == IR_OFFSET || user->opcode == IR_SPACECAST)
                ARRAY_PUSH(arena, &reading->pointers, user);
            else if (!is_copy && user->opcode != IR_LOAD)
                return false;
        }
    }
    return reading->copy;
}

/* The constant object that the copy reads, and how far into it; or NULL. Only a kernel's
 * parameters can be indexed. */
static struct ir_value *find_original(const struct ir_value *copy, const struct ir_value *slot,
                                      int64_t *offset)
{
    const struct ir_function *function = copy->block->function;
    struct ir_value *object = ir_strip_offsets(ir_operand(copy, 1), offset);
    while (object->opcode == IR_SPACECAST)
        object = ir_strip_offsets(ir_operand(object, 0), offset);

    const struct ir_global *global = ir_as_global(object);
    uint32_t alignment = 0;
    if (global && global->is_read_only && global->space != IR_PTR_SHARED)
        alignment = global->alignment;
    else if (object->opcode == IR_PARAMETER && object->type == IR_PTR_PARAM && function->is_kernel)
        alignment = function->signature->parameters[object->index].alignment;
    return alignment && ir_alignment_at(alignment, *offset) >= slot->alignment ? object : NULL;
}

static bool forward(struct reading *reading, struct ir_value *slot, struct arena *arena)
{
    int64_t offset = 0;
    struct ir_value *original =
        is_only_read(reading, slot, arena) ? find_original(reading->copy, slot, &offset) : NULL;
    if (!original)
        return false;
    ir_remove(reading->copy);
    struct ir_builder builder = ir_builder_before(slot);
    ir_replace(slot, ir_build_constant_offset(&builder, original, offset));
    for (uint32_t i = 1; i < reading->pointers.count; i++) {
        struct ir_value *pointer = reading->pointers.items[i];
        if (pointer->opcode == IR_SPACECAST)
            ir_replace(pointer, ir_operand(pointer, 0));
        else
            pointer->type = original->type;
    }
    return true;
}

bool read_in_place(struct ir_function *function, struct arena *scratch)
{
    struct ir_value_list slots = {0};
    IR_FOR_EACH_IN_BLOCK(value, function->entry) {
        if (value->opcode == IR_SLOT && value->size > 8)
            ARRAY_PUSH(scratch, &slots, value);
    }
    struct reading reading = {0};
    bool changed = false;
    while (slots.count > 0)
        changed |= forward(&reading, ARRAY_POP(&slots), scratch);
    return changed;
}
