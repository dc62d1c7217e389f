/* Calls: direct, through a pointer, and through a vtable. Arguments are evaluated from left to
 * right, as nvcc does it. PTX has no `...`, so variadic arguments are put into a buffer, each at
 * its own alignment, and the function gets the address. */
#include "frontend/lower/code/code.h"

static struct ir_value *lower_argument(struct emitter *emitter, struct expression *argument)
{
    if (!type_is_object(argument->type))
        return emit_to_stored(emitter, lower_value(emitter, argument));
    const struct expression *source = argument->kind == EXPRESSION_LOAD ? argument->operand : NULL;
    if (source && source->kind == EXPRESSION_VARIABLE && source->variable->is_forwarded)
        return emit_address(emitter, lower_place(emitter, argument->operand));
    struct place copy = lower_temporary(emitter, argument);
    return type_is_passed_indirectly(argument->type) ? emit_address(emitter, copy) : copy.address;
}

static struct ir_value *find_override(struct emitter *emitter, struct ir_value *this,
                                      const struct function *function)
{
    struct ir_builder *builder = &emitter->builder;
    struct ir_value *table =
        ir_build_load(builder, IR_PTR, this, vtable_pointer_alignment(function->record));
    return vtables_read(builder, table, IR_PTR, function->vtable_slot);
}

static const struct type *called_type(const struct expression *call)
{
    return call->call.function ? call->call.function->type : call->call.callee->type->target;
}

/* Calls a function that returns an aggregate. The result goes through a temporary if the
 * destination cannot take it directly: a member of a packed class is misaligned, an empty class may
 * have no byte of its own, and an __int128 has no destination. */
static struct ir_value *call_for_bytes(struct emitter *emitter, struct ir_value *callee,
                                       const struct ir_signature *signature,
                                       struct ir_value *const *arguments, const struct type *type,
                                       struct place object)
{
    bool has_bytes = type->kind == TYPE_RECORD && !type->record->is_empty;
    bool is_direct = has_bytes && object.alignment >= signature->result.alignment;
    struct place received = is_direct ? object : emit_slot(emitter, type, NULL);
    ir_build_call(&emitter->builder, callee, signature, arguments, received.address);
    if (has_bytes && !is_direct)
        emit_copy(emitter, object, received, signature->result.size);
    return type_is_int128(type) ? emit_address(emitter, received) : NULL;
}

struct ir_value *lower_varargs(struct emitter *emitter, struct expression_list arguments,
                               uint32_t first)
{
    if (first == arguments.count)
        return emit_constant(emitter, IR_PTR, 0);
    struct ir_value *buffer = ir_build_slot(&emitter->builder, 0, POINTER_SIZE, "arguments");
    for (uint32_t i = first; i < arguments.count; i++) {
        uint32_t alignment = type_alignment(arguments.items[i]->type);
        uint32_t offset = (buffer->size + alignment - 1) / alignment * alignment;
        buffer->size = offset + (uint32_t)type_size(arguments.items[i]->type);
        buffer->alignment = alignment > buffer->alignment ? alignment : buffer->alignment;
        lower_initialiser(
            emitter, arguments.items[i],
            place_at(emitter, (struct place){buffer, .alignment = alignment}, offset));
    }
    return ir_build_generic(&emitter->builder, buffer);
}

static struct ir_value *make_call(struct emitter *emitter, struct expression *call,
                                  struct place object)
{
    struct lowering *lowering = emitter->lowering;
    struct function *function = call->call.function;
    struct ir_value *result = function ? lower_library_call(emitter, call) : NULL;
    if (result)
        return result;

    const struct type *type = called_type(call);
    struct ir_value *callee = function ? NULL : lower_value(emitter, call->call.callee);
    struct ir_function *code = function ? symbols_function(lowering, function) : NULL;
    bool has_this =
        function ? function->has_this : call->call.callee->type->kind == TYPE_MEMBER_POINTER;
    struct ir_signature signature = lower_signature(lowering, type, has_this);
    if (code && !ir_signatures_match(&signature, code->signature))
        emit_internal_error(emitter, "a call does not match its function's signature");
    bool has_result_address = type_is_passed_indirectly(type->target);

    struct ir_value_list arguments = {0};
    if (has_result_address || call->kind == EXPRESSION_CONSTRUCT)
        ARRAY_PUSH(lowering->arena, &arguments, emit_address(emitter, object));
    const struct expression_list *written = &call->call.arguments;
    uint32_t named = signature.parameter_count - type->is_variadic - arguments.count;
    struct ir_value *right =
        call->call.is_right_to_left ? lower_argument(emitter, ARRAY_LAST(written)) : NULL;
    for (uint32_t i = 0; i < named; i++)
        ARRAY_PUSH(lowering->arena, &arguments,
                   right && i + 1 == named ? right : lower_argument(emitter, written->items[i]));
    if (type->is_variadic)
        ARRAY_PUSH(lowering->arena, &arguments, lower_varargs(emitter, *written, named));
    if (call->call.is_virtual)
        callee = find_override(emitter, arguments.items[has_result_address], function);
    else if (code)
        callee = ir_address(emitter->builder.function, &code->symbol);

    if (signature.result.type == IR_TUPLE)
        return call_for_bytes(emitter, callee, &signature, arguments.items, type->target, object);
    result = ir_build_call(&emitter->builder, callee, &signature, arguments.items, NULL);
    return result->type == IR_VOID ? NULL : emit_from_stored(emitter, result, type->target);
}

struct ir_value *lower_call(struct emitter *emitter, struct expression *call, struct place object)
{
    struct expression *outer = emitter->consumer;
    emitter->consumer = call;
    spaces_check_call(emitter, call);
    struct ir_value *result = make_call(emitter, call, object);
    emitter->consumer = outer;
    return result;
}
