/* The calling convention: the IR's types for those of C++, and how parameters and results are
 * passed. It is nvcc's: a class goes as bytes, unless it is non-trivial for calls, and then by the
 * address of a copy that the caller makes (Itanium C++ ABI, 3.1.2.3). A kernel's parameters are
 * always bytes. */
#include "frontend/check/statements/statements.h"
#include "frontend/lower/module/module.h"
#include "frontend/model/search.h"

enum ir_type lower_stored_type(const struct type *type)
{
    type = type_underlying(type);
    if (type_is_integer(type) && !type_is_int128(type))
        return ir_integer_type((unsigned)type_size(type));
    if (type_is_floating(type))
        return type->kind == TYPE_FLOAT ? IR_F32 : IR_F64;
    if (type_is_member_offset(type))
        return IR_I64;
    return type->kind == TYPE_VOID ? IR_VOID : IR_PTR;
}

enum ir_type lower_type(const struct type *type)
{
    return type_underlying(type)->kind == TYPE_BOOL ? IR_I1 : lower_stored_type(type);
}

static bool reaches_long_double(struct arena *arena, struct pointer_table *seen,
                                const struct type *type)
{
    while (type->target && type->kind != TYPE_FUNCTION)
        type = type->target;
    if (type->kind != TYPE_RECORD || pointer_table_find(seen, type->record))
        return type->kind == TYPE_LONG_DOUBLE;
    *pointer_table_slot(arena, seen, type->record) = type->record;
    bool reaches = false;
    ARRAY_FOR_EACH(base, &type->record->bases)
        reaches |= reaches_long_double(arena, seen, base->record->type);
    ARRAY_FOR_EACH(field, &type->record->fields)
        reaches |= reaches_long_double(arena, seen, (*field)->type);
    return reaches;
}

bool type_reaches_long_double(struct lowering *lowering, const struct type *type)
{
    return reaches_long_double(lowering->arena, &(struct pointer_table){0}, type);
}

bool type_is_passed_indirectly(const struct type *type)
{
    return type->kind == TYPE_RECORD && type->record->is_non_trivial_for_calls;
}

static struct ir_passing passing_as_bytes(const struct type *type)
{
    return (struct ir_passing){IR_TUPLE, .size = type_size(type) ? (uint32_t)type_size(type) : 1,
                               .alignment = type_alignment(type)};
}

static struct ir_passing passing_of(const struct type *type, bool is_kernel)
{
    if (type->kind != TYPE_RECORD && !type_is_int128(type))
        return (struct ir_passing){lower_stored_type(type),
                                   .is_signed = type_is_signed(type) && !type_is_floating(type)};
    if (type_is_passed_indirectly(type) && !is_kernel)
        return (struct ir_passing){.type = IR_PTR};
    return passing_as_bytes(type);
}

static struct ir_signature make_signature(struct lowering *lowering, const struct type *type,
                                          bool has_this, bool is_kernel)
{
    bool has_result_address = type_is_passed_indirectly(type->target);
    uint32_t hidden = has_result_address + has_this, named = hidden + type_parameter_count(type);
    uint32_t count = named + type->is_variadic;
    struct ir_signature signature = {
        .result = passing_of(has_result_address ? type_basic(TYPE_VOID) : type->target, false),
        .parameter_count = count,
        .parameters = ARENA_NEW_ARRAY(lowering->arena, struct ir_passing, count),
    };
    for (uint32_t i = 0; i < count; i++)
        signature.parameters[i] = i < hidden || i == named
                                      ? (struct ir_passing){.type = IR_PTR}
                                      : passing_of(type_parameter(type, i - hidden), is_kernel);
    return signature;
}

struct ir_signature lower_signature(struct lowering *lowering, const struct type *type,
                                    bool has_this)
{
    return make_signature(lowering, type, has_this, false);
}

static bool takes_address(const struct expression *node, void *variable)
{
    return node->kind == EXPRESSION_ADDRESS && node->operand->kind == EXPRESSION_VARIABLE &&
           node->operand->variable == variable;
}

/* For __grid_constant__. A scalar is faster in a register, so it is shared only if its address is
 * taken. */
bool parameter_is_shared_by_grid(struct lowering *lowering, struct function *function,
                                 struct variable *parameter)
{
    return (parameter->attributes.keywords & KEYWORD_BIT(GRID_CONSTANT)) &&
           function_is_kernel(function) &&
           (parameter->type->kind == TYPE_RECORD ||
            (type_is_scalar(parameter->type) && function_check_body(lowering->checker, function) &&
             statement_search(function->body, (struct search){takes_address, parameter})));
}

struct ir_signature lower_function_signature(struct lowering *lowering, struct function *function)
{
    struct ir_signature signature =
        make_signature(lowering, function->type, function->has_this, function_is_kernel(function));
    const struct prototype *prototype = function->definition.prototype;
    for (uint32_t i = 0; prototype && i < prototype->parameters.count; i++) {
        if (parameter_is_shared_by_grid(lowering, function, prototype->parameters.items[i]))
            signature.parameters[i] = passing_as_bytes(prototype->parameters.items[i]->type);
    }
    return signature;
}
