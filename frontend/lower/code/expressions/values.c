/* Expressions that are lowered for a scalar value, or for their effects alone. */
#include "frontend/lower/code/code.h"
#include "frontend/lower/constants/constants.h"

/* A derived class may keep its own members in the tail padding of the target. */
static uint64_t assigned_size(const struct type *type)
{
    const struct record *record = type->kind == TYPE_RECORD ? type->record : NULL;
    if (record && record->is_empty)
        return 0;
    return record && !record->is_pod ? record->data_size : type_size(type);
}

static struct place lower_assignment(struct emitter *emitter, struct expression *assignment,
                                     struct ir_value **value)
{
    struct expression *left = assignment->operation.left, *right = assignment->operation.right;
    if (type_is_object(left->type)) {
        struct place source =
            lower_place(emitter, right->kind == EXPRESSION_LOAD ? right->operand : right);
        struct place target = lower_place(emitter, left);
        emit_copy(emitter, target, source, assigned_size(left->type));
        return target;
    }
    *value = lower_value(emitter, right);
    struct place target = lower_place(emitter, left);
    *value = emit_store(emitter, target, left->type, *value);
    return target;
}

/* The two variables of an update are only ever read, so they need no slots. */
static void hold(struct emitter *emitter, struct variable *variable, struct ir_value *value)
{
    ARRAY_PUSH(emitter->lowering->arena, &emitter->held, (struct held_value){variable, value});
}

static struct place lower_update(struct emitter *emitter, struct expression *update,
                                 struct ir_value **value)
{
    struct expression *target = update->update.target;
    struct ir_value *operand =
        update->update.operand ? lower_value(emitter, update->update.operand) : NULL;
    struct place place = lower_place(emitter, target);
    struct ir_value *old = emit_load(emitter, place, target->type);
    hold(emitter, update->update.saved_operand, operand);
    hold(emitter, update->update.old, old);
    struct ir_value *stored =
        emit_store(emitter, place, target->type, lower_value(emitter, update->update.value));
    emitter->held.count -= 2;
    *value = expression_is_glvalue(update) ? stored : old;
    return place;
}

struct place lower_modification(struct emitter *emitter, struct expression *expression,
                                struct ir_value **value)
{
    return (expression->kind == EXPRESSION_ASSIGN ? lower_assignment
                                                  : lower_update)(emitter, expression, value);
}

static struct ir_value *known_value(struct emitter *emitter, struct variable *variable)
{
    ARRAY_FOR_EACH(held, &emitter->held) {
        if (held->variable == variable)
            return held->value;
    }
    return variable->address_owner == emitter->builder.function
               ? NULL
               : lower_constant_variable(emitter, variable);
}

static struct ir_value *read(struct emitter *emitter, struct expression *glvalue)
{
    struct ir_value *value = lower_index(emitter, glvalue);
    if (!value && glvalue->kind == EXPRESSION_VARIABLE)
        value = known_value(emitter, glvalue->variable);
    return value ? value : emit_load(emitter, lower_place(emitter, glvalue), glvalue->type);
}

static struct ir_value *lower_conversion(struct emitter *emitter, struct expression *conversion)
{
    struct expression *operand = conversion->operand;
    if (conversion->type->kind != TYPE_VOID)
        return emit_conversion(emitter, lower_value(emitter, operand), operand->type,
                               conversion->type);
    lower_effects(emitter, operand);
    return NULL;
}

static void lower_lifetime(struct emitter *emitter, struct expression *expression)
{
    struct expression *object = expression->operation.left, *right = expression->operation.right;
    struct place place = lower_place(emitter, object);
    if (expression->kind == EXPRESSION_INITIALISE)
        lower_initialiser(emitter, right, place);
    else
        emit_destroy(emitter, place, object->type, right ? lower_value(emitter, right) : NULL);
}

static struct ir_value *compute(struct emitter *emitter, struct expression *expression)
{
    enum ir_type type = lower_type(expression->type);
    struct ir_value *value = NULL;
    switch (expression->kind) {
    case EXPRESSION_STRING:
    case EXPRESSION_VARIABLE:
    case EXPRESSION_FUNCTION:
    case EXPRESSION_MEMBER:
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_TEMPORARY:
        return read(emitter, expression);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE:
        lower_modification(emitter, expression, &value);
        return value;
    case EXPRESSION_INTEGER:
        return emit_integer(emitter, expression->type, expression->integer);
    case EXPRESSION_FLOATING:
        return ir_float_constant(emitter->builder.function, type, expression->floating);
    case EXPRESSION_ZERO:
        return type == IR_VOID
                   ? NULL
                   : emit_integer(emitter, expression->type,
                                  type_is_member_offset(expression->type) ? UINT64_MAX : 0);
    case EXPRESSION_LOAD:
        return lower_value(emitter, expression->operand);
    case EXPRESSION_ADDRESS:
        spaces_check_address(emitter, expression->operand);
        return emit_address(emitter, lower_place(emitter, expression->operand));
    case EXPRESSION_CONVERT:
        return lower_conversion(emitter, expression);
    case EXPRESSION_UNARY:
        return lower_unary(emitter, expression);
    case EXPRESSION_BINARY:
        return lower_binary(emitter, expression);
    case EXPRESSION_CALL:
        return lower_call(emitter, expression, (struct place){0});
    case EXPRESSION_BUILTIN:
        return lower_builtin(emitter, expression);
    case EXPRESSION_CONDITIONAL:
    case EXPRESSION_COMMA:
    case EXPRESSION_LET:
    case EXPRESSION_BLOCK:
        return lower_compound(emitter, expression, type == IR_VOID ? WANT_EFFECTS : WANT_VALUE,
                              NULL);
    case EXPRESSION_INITIALISE:
    case EXPRESSION_DESTROY:
        lower_lifetime(emitter, expression);
        return NULL;
    case EXPRESSION_NOTHING:
        return NULL;
    case EXPRESSION_PROBLEM:
        emit_problem(emitter, expression->problem);
        return NULL;
    case EXPRESSION_ERROR:
        emit_problem(emitter, NULL);
        return NULL;
    case EXPRESSION_CONSTRUCT:
    case EXPRESSION_AGGREGATE:
    case EXPRESSION_REPEAT:
    case EXPRESSION_BRACES:
    case EXPRESSION_DESIGNATED:
    case EXPRESSION_OVERLOADS:
    case EXPRESSION_BOUND:
        break;
    }
    emit_problem(emitter, "this expression has no value that can be used here");
    return NULL;
}

struct ir_value *lower_value(struct emitter *emitter, struct expression *expression)
{
    struct location outer = emitter_locate(emitter, expression->token);
    const struct type *type = expression->type;
    struct ir_value *value = compute(emitter, expression);
    if (type->is_dependent || (value ? value->type : IR_VOID) != lower_type(type)) {
        if (expression->kind != EXPRESSION_NOTHING)
            emit_internal_error(emitter, "an expression's value does not have its type");
        value = ir_undefined(emitter->builder.function, lower_type(type));
    }
    emitter->builder.location = outer;
    return value;
}

void lower_effects(struct emitter *emitter, struct expression *expression)
{
    if (expression->kind == EXPRESSION_VARIABLE)
        return;
    if (expression_is_compound(expression))
        lower_compound(emitter, expression, WANT_EFFECTS, NULL);
    else if (expression_is_glvalue(expression) || type_is_object(expression->type))
        lower_place(emitter, expression);
    else
        lower_value(emitter, expression);
}
