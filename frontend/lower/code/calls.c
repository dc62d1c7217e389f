/* Calls: direct, through a pointer, and through a virtual table. Arguments are evaluated from left
 * to right, as nvcc does it. */
#include "frontend/lower/code/code.h"

static struct ir_value *lower_argument(struct emitter *emitter, struct expression *argument)
{
    if (!type_is_object(argument->type))
        return emit_to_stored(emitter, lower_value(emitter, argument));
    struct place copy = lower_temporary(emitter, argument);
    return type_is_passed_indirectly(argument->type) ? emit_address(emitter, copy) : copy.address;
}

static struct ir_value *find_override(struct emitter *emitter, struct ir_value *this,
                                      const struct function *function)
{
    struct ir_builder *builder = &emitter->builder;
    struct ir_value *table = ir_build_load(builder, IR_PTR, this, POINTER_SIZE);
    struct ir_value *entry =
        ir_build_constant_offset(builder, table, POINTER_SIZE * function->vtable_slot);
    return ir_build_load(builder, IR_PTR, entry, POINTER_SIZE);
}

static const struct type *called_type(const struct expression *call)
{
    return call->call.function ? call->call.function->type : call->call.callee->type->target;
}

struct ir_value *lower_call(struct emitter *emitter, struct expression *call, struct place object)
{
    struct lowering *lowering = emitter->lowering;
    struct function *function = call->call.function;
    struct ir_value *result = function ? lower_library_call(emitter, call) : NULL;
    if (result)
        return result;

    const struct type *type = called_type(call);
    struct ir_value *callee = function ? NULL : lower_value(emitter, call->call.callee);
    struct ir_function *code = function ? symbols_function(lowering, function) : NULL;
    struct ir_signature signature =
        code ? *code->signature : lower_signature(lowering, type, false, false);
    bool has_result_address = type_is_passed_indirectly(type->target);

    struct ir_value_list arguments = {0};
    if (has_result_address || call->kind == EXPRESSION_CONSTRUCT)
        ARRAY_PUSH(lowering->arena, &arguments, emit_address(emitter, object));
    const struct expression_list *written = &call->call.arguments;
    struct ir_value *right =
        call->call.is_right_to_left ? lower_argument(emitter, ARRAY_LAST(written)) : NULL;
    ARRAY_FOR_EACH(argument, written)
        ARRAY_PUSH(lowering->arena, &arguments,
                   right && argument == &ARRAY_LAST(written) ? right
                                                             : lower_argument(emitter, *argument));
    if (call->call.is_virtual)
        callee = find_override(emitter, arguments.items[has_result_address], function);
    else if (code)
        callee = ir_address(emitter->builder.function, &code->symbol);

    /* The IR takes a result's place to be fully aligned, which in a packed class it is not. */
    bool returns_bytes = signature.result.type == IR_TUPLE;
    struct place received = returns_bytes && (object.alignment < signature.result.alignment ||
                                              type->target->record->is_empty)
                                ? emit_slot(emitter, type->target, NULL)
                                : object;
    result = ir_build_call(&emitter->builder, callee, &signature, arguments.items,
                           returns_bytes ? received.address : NULL);
    if (received.address != object.address && !type->target->record->is_empty)
        emit_copy(emitter, object, received, signature.result.size);
    return result->type == IR_VOID ? NULL : emit_from_stored(emitter, result, type->target);
}
