/* The calls to the C library that the compiler takes over.
 *
 * printf is the driver's vprintf, which takes its arguments in a buffer as any `...` does. A memcpy
 * or memset of a known size becomes one instruction, which the optimiser can see through.
 */
#include "frontend/lower/code/code.h"
#include "frontend/lower/constants/constants.h"

#include <string.h>

static struct ir_function *vprintf_of(struct lowering *lowering)
{
    if (!lowering->vprintf) {
        struct ir_passing parameters[] = {{.type = IR_PTR}, {.type = IR_PTR}};
        struct ir_signature signature = {{IR_I32, .is_signed = true}, 2, parameters};
        lowering->vprintf = symbols_add_function(lowering, "vprintf", &signature);
        lowering->vprintf->symbol.linkage = IR_EXTERNAL;
    }
    return lowering->vprintf;
}

static struct ir_value *lower_printf(struct emitter *emitter, struct expression_list arguments)
{
    struct ir_value *format = lower_value(emitter, arguments.items[0]);
    ARRAY_FOR_EACH(argument, &arguments) {
        if (!type_is_scalar((*argument)->type))
            emit_problem(emitter, "printf cannot print an object of a class; pass its members");
    }
    struct ir_function *vprintf = vprintf_of(emitter->lowering);
    struct ir_value *operands[] = {format, lower_varargs(emitter, arguments, 1)};
    return ir_build_call(&emitter->builder, ir_address(emitter->builder.function, &vprintf->symbol),
                         vprintf->signature, operands, NULL);
}

/* memcpy is how C reads from an address that may not be aligned, so a pointer's type is not to be
 * trusted. We trust the alignment only for the address of a variable, or of what a reference refers
 * to. */
static struct place lower_bytes(struct emitter *emitter, struct expression *pointer)
{
    struct expression *inner = pointer;
    while (inner->kind == EXPRESSION_CONVERT && inner->operand->type->kind == TYPE_POINTER)
        inner = inner->operand;
    const struct expression *whole = inner->kind == EXPRESSION_ADDRESS ? inner->operand : inner;
    while (whole->kind == EXPRESSION_MEMBER)
        whole = whole->member.object;
    bool is_reference = whole->kind == EXPRESSION_DEREFERENCE &&
                        whole->operand->kind == EXPRESSION_LOAD &&
                        whole->operand->operand->kind == EXPRESSION_VARIABLE &&
                        type_is_reference(whole->operand->operand->variable->type);
    if (inner->kind == EXPRESSION_ADDRESS && (whole->kind == EXPRESSION_VARIABLE || is_reference))
        return lower_place(emitter, inner->operand);
    return (struct place){lower_value(emitter, pointer), .alignment = 1};
}

static struct ir_value *lower_block_operation(struct emitter *emitter,
                                              struct expression **arguments, bool is_copy)
{
    struct ir_value *size = lower_if_constant(emitter, arguments[2]);
    if (!size || size->bits == 0 || size->bits > INT32_MAX)
        return NULL;
    struct place target = lower_bytes(emitter, arguments[0]);
    if (is_copy) {
        emit_copy(emitter, target, lower_bytes(emitter, arguments[1]), size->bits);
    } else {
        struct ir_value *byte = emit_conversion(emitter, lower_value(emitter, arguments[1]),
                                                arguments[1]->type, type_basic(TYPE_UNSIGNED_CHAR));
        ir_set_operand(ir_build_fill(&emitter->builder, target.address, 0, (uint32_t)size->bits,
                                     target.alignment),
                       1, byte);
    }
    return emit_address(emitter, target);
}

struct ir_value *lower_library_call(struct emitter *emitter, struct expression *call)
{
    const struct function *function = call->call.function;
    struct expression_list arguments = call->call.arguments;
    const char *name = function->name->text;
    bool is_redeclared = function->has_c_linkage && !function->definition.body;
    if (function->home->parent || !(token_is_system(function->token) || is_redeclared))
        return NULL;
    if (function->type->is_variadic && strcmp(name, "printf") == 0)
        return lower_printf(emitter, arguments);
    bool is_copy = strcmp(name, "memcpy") == 0;
    if ((is_copy || strcmp(name, "memset") == 0) && arguments.count == 3)
        return lower_block_operation(emitter, arguments.items, is_copy);
    return NULL;
}
