/* Address-space inference, after Wu et al., "gpucc" (2016). CUDA's pointers do not say which memory
 * they point into, so a generic load must find out each time. Usually the compiler can tell:
 *
 *     %g = spacecast ptr @tile
 *     %p = offset ptr %g, %i        =>      %p = offset ptr.shared @tile, (trunc %i)
 *     %x = load f32 %p                      %x = load f32 %p
 *
 * A space starts at a cast from that space, or at a pointer that the host gave to a kernel, which
 * can only be to global memory. It flows through offsets, and through phis and selects whose inputs
 * agree. Each such pointer gets a clone in its space, and accesses use the clone.
 */
#include "middle/passes/passes.h"

struct inference {
    struct arena *arena;
    struct ir_function *function;
    enum ir_type *spaces;     /* by value id: IR_VOID until it is reached, IR_PTR if unknown */
    struct ir_value **clones; /* by value id */
};

static bool passes_space_on(const struct ir_value *value)
{
    return value->type == IR_PTR &&
           (value->opcode == IR_OFFSET || value->opcode == IR_PHI || value->opcode == IR_SELECT);
}

static bool comes_from_host(const struct ir_function *function, const struct ir_value *value)
{
    return function->is_kernel &&
           (value->opcode == IR_PARAMETER ||
            (value->opcode == IR_LOAD && ir_operand(value, 0)->type == IR_PTR_PARAM));
}

static enum ir_type space_of(const struct inference *inference, const struct ir_value *pointer)
{
    if (passes_space_on(pointer))
        return inference->spaces[pointer->id];
    if (pointer->opcode == IR_SPACECAST)
        return ir_operand(pointer, 0)->type;
    if (pointer->opcode == IR_UNDEFINED)
        return IR_VOID;
    return comes_from_host(inference->function, pointer) ? IR_PTR_GLOBAL : IR_PTR;
}

static bool update_space(struct inference *inference, const struct ir_value *value)
{
    enum ir_type old = inference->spaces[value->id], space = old;
    for (uint32_t i = 0; i < value->operand_count && space != IR_PTR; i++) {
        enum ir_type input = ir_operand(value, i)->type == IR_PTR
                                 ? space_of(inference, ir_operand(value, i))
                                 : IR_VOID;
        if (input != IR_VOID)
            space = space == IR_VOID || space == input ? input : IR_PTR;
    }
    inference->spaces[value->id] = space;
    return space != old;
}

static void find_spaces(struct inference *inference, const struct ir_value_list *pointers)
{
    struct ir_value_list work = {0};
    for (uint32_t i = pointers->count; i-- > 0;)
        ARRAY_PUSH(inference->arena, &work, pointers->items[i]);
    while (work.count > 0) {
        struct ir_value *value = ARRAY_POP(&work);
        if (!update_space(inference, value))
            continue;
        IR_FOR_EACH_USE(use, value) {
            if (passes_space_on(use->user))
                ARRAY_PUSH(inference->arena, &work, use->user);
        }
    }
}

static struct ir_value *clone_in_space(struct inference *inference, struct ir_value *pointer,
                                       enum ir_type space)
{
    if (space_of(inference, pointer) == IR_VOID)
        return ir_undefined(inference->function, space);
    if (pointer->opcode == IR_SPACECAST)
        return ir_operand(pointer, 0);
    if (!inference->clones[pointer->id]) {
        struct ir_builder builder = pointer->block
                                        ? ir_builder_after(pointer)
                                        : ir_builder_before(inference->function->entry->first);
        if (!pointer->block)
            builder.location = inference->function->symbol.location;
        inference->clones[pointer->id] = ir_build_convert(&builder, IR_SPACECAST, space, pointer);
        inference->clones[pointer->id]->name = pointer->name;
    }
    return inference->clones[pointer->id];
}

static void fill_clone(struct inference *inference, const struct ir_value *pointer)
{
    struct ir_value *clone = inference->clones[pointer->id];
    struct ir_builder builder = ir_builder_before(clone);
    for (uint32_t i = 0; i < pointer->operand_count; i++) {
        struct ir_value *operand = ir_operand(pointer, i);
        if (operand->type == IR_PTR)
            operand = clone_in_space(inference, operand, clone->type);
        else if (pointer->opcode == IR_OFFSET)
            operand = ir_build_resize(&builder, ir_bits_type(clone->type), operand, true);
        ir_add_operand(inference->function, clone, operand);
    }
}

static bool can_access(const struct ir_value *access, uint32_t index, enum ir_type space)
{
    if (!ir_type_is_specific_pointer(space))
        return false;
    if (access->opcode == IR_ATOMIC)
        return space == IR_PTR_GLOBAL || space == IR_PTR_SHARED;
    return (space != IR_PTR_CONSTANT && space != IR_PTR_PARAM) || access->opcode == IR_LOAD ||
           index == 1;
}

static bool rewrite_operand(struct inference *inference, struct ir_value *access, uint32_t index)
{
    struct ir_value *pointer = ir_operand(access, index);
    if (pointer->type != IR_PTR)
        return false;
    enum ir_type space = space_of(inference, pointer);
    if (can_access(access, index, space)) {
        ir_set_operand(access, index, clone_in_space(inference, pointer, space));
        return true;
    }
    return false;
}

static bool rewrite_user(struct inference *inference, struct ir_value *user)
{
    switch (user->opcode) {
    case IR_LOAD:
    case IR_STORE:
    case IR_FILL:
    case IR_ATOMIC:
        return rewrite_operand(inference, user, 0);
    case IR_SPACECAST:
        if (user->type != IR_PTR_SHARED || space_of(inference, ir_operand(user, 0)) != user->type)
            return false;
        ir_replace_uses(user, clone_in_space(inference, ir_operand(user, 0), user->type));
        return true;
    case IR_COPY: {
        bool changed = rewrite_operand(inference, user, 0);
        return rewrite_operand(inference, user, 1) || changed;
    }
    case IR_COMPARE: {
        /* Outside global memory an array may lie near 0, and a pointer may step below it. */
        struct ir_value *a = ir_operand(user, 0), *b = ir_operand(user, 1);
        enum ir_type space = a->type == IR_PTR ? space_of(inference, a) : IR_PTR;
        if (!ir_type_is_specific_pointer(space) || space != space_of(inference, b))
            return false;
        ir_set_operand(user, 0, clone_in_space(inference, a, space));
        ir_set_operand(user, 1, clone_in_space(inference, b, space));
        if (space != IR_PTR_GLOBAL && user->predicate != IR_EQ && user->predicate != IR_NE)
            user->predicate |= IR_AS_SIGNED;
        return true;
    }
    default:
        return false;
    }
}

bool pass_infer_spaces(struct ir_function *function, struct arena *scratch)
{
    struct inference inference = {
        .arena = scratch,
        .function = function,
        .spaces = ARENA_NEW_ARRAY(scratch, enum ir_type, function->value_count),
        .clones = ARENA_NEW_ARRAY(scratch, struct ir_value *, function->value_count),
    };
    struct ir_value_list pointers = {0};
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (passes_space_on(value))
            ARRAY_PUSH(scratch, &pointers, value);
    }
    find_spaces(&inference, &pointers);

    ARRAY_FOR_EACH(pointer, &pointers) {
        if (ir_type_is_specific_pointer(space_of(&inference, *pointer))) {
            struct ir_value *clone = inference.clones[(*pointer)->id] =
                ir_value_copy(function, *pointer);
            clone->type = space_of(&inference, *pointer);
            ir_place(clone, (*pointer)->block, *pointer);
        }
    }
    ARRAY_FOR_EACH(pointer, &pointers) {
        if (inference.clones[(*pointer)->id])
            fill_clone(&inference, *pointer);
    }
    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(user, function)
        changed |= rewrite_user(&inference, user);
    pass_apply(pass_dead_code, function);
    return changed;
}
