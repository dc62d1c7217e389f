/* Calls of the functions in builtins.def. Some become nodes for lowering, and the rest are
 * evaluated here. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

#include <math.h>
#include <string.h>

enum shape {
    SHAPE_FLOATING, /* operands and a result of one floating type */
    SHAPE_NUMBERS,  /* or of any one arithmetic type */
    SHAPE_INTEGERS,
    SHAPE_ACTION,   /* no operands and no result */
    SHAPE_ATOMIC,   /* a pointer, values of the type that it points to, and a scope */
    SHAPE_LOAD,     /* a pointer; gives what it points to */
    SHAPE_QUESTION, /* is it a constant? */
    SHAPE_IGNORED,
    SHAPE_FIRST, /* gives its first operand */
    SHAPE_ADDRESS,
    SHAPE_POINTER,  /* takes sizes, and gives a pointer to void */
    SHAPE_OFFSET,   /* takes a pointer, and gives an unsigned */
    SHAPE_INFINITY, /* these two have the type that the end of the name says */
    SHAPE_NAN,
    SHAPE_SITE, /* the source location; in a default argument, that of the call */
};

static const struct {
    const char *name;
    enum shape shape;
    uint32_t argument_count;
} builtins[] = {
#define BUILTIN(id, name, shape, argument_count) {name, SHAPE_##shape, argument_count},
#include "frontend/model/builtins.def"
#undef BUILTIN
};

enum builtin builtin_named(const struct name *name)
{
    enum builtin id = name->text[0] == '_' ? 0 : BUILTIN_COUNT;
    while (id < BUILTIN_COUNT && strcmp(builtins[id].name, name->text) != 0)
        id++;
    return id;
}

const char *builtin_name(enum builtin id)
{
    return builtins[id].name;
}

void builtin_find_substitute(struct checker *checker, struct lookup *lookup)
{
    static const char prefix[] = "__builtin_";
    const struct name *name = lookup->name;
    if (strncmp(name->text, prefix, strlen(prefix)) != 0 || builtin_named(name) != BUILTIN_COUNT)
        return;
    const char *plain = name->text + strlen(prefix);
    struct lookup other = {.name = checker_name(checker, "__ptxcc_builtin_%s", plain)};
    lookup_qualified(checker, checker->global, &other);
    if (other.found.count == 0) {
        other.name = checker_name(checker, "%s", plain);
        lookup_qualified(checker, checker->global, &other);
    }
    /* Take only device functions: the system's version would call the built-in again. */
    ARRAY_FOR_EACH(entity, &other.found) {
        if ((*entity)->kind == ENTITY_FUNCTION && function_is_for_device((*entity)->function))
            ARRAY_PUSH(checker->arena, &lookup->found, *entity);
    }
}

/* Converts the operands to their common type, and returns it; NULL if that does not fit the
 * shape. */
static const struct type *unify(struct checker *checker, enum shape shape,
                                struct expression_list operands)
{
    const struct type *type = common_type(checker, operands.items[0], ARRAY_LAST(&operands));
    if (!type || !type_is_arithmetic(type) ||
        (shape == SHAPE_FLOATING && !type_is_floating(type)) ||
        (shape == SHAPE_INTEGERS && !type_is_integer(type)))
        return NULL;
    ARRAY_FOR_EACH(operand, &operands)
        *operand = initialise_copy(checker, type, *operand);
    return type;
}

/* Converts the operands after the pointer, and returns the type that it points to, or NULL. */
static const struct type *access(struct checker *checker, struct expression_list operands)
{
    const struct type *pointer = operands.items[0]->type;
    bool loads_class =
        operands.count == 1 && pointer->kind == TYPE_POINTER &&
        pointer->target->kind == TYPE_RECORD &&
        record_complete(checker, pointer->target->record, operands.items[0]->token) &&
        pointer->target->record->is_trivial_to_copy;
    if (pointer->kind != TYPE_POINTER || !(type_is_scalar(pointer->target) || loads_class) ||
        (operands.count > 1 && ARRAY_LAST(&operands)->kind != EXPRESSION_INTEGER))
        return NULL;
    for (uint32_t i = 1; i + 1 < operands.count; i++)
        operands.items[i] =
            initialise_copy(checker, pointer->target->unqualified, operands.items[i]);
    return pointer->target->unqualified;
}

static struct expression *special_value(struct checker *checker, enum builtin id,
                                        const struct token *token)
{
    bool is_float =
        id == BUILTIN_INFF || id == BUILTIN_HUGE_VALF || id == BUILTIN_NANF || id == BUILTIN_NANSF;
    bool is_long = id == BUILTIN_INFL || id == BUILTIN_HUGE_VALL || id == BUILTIN_NANL;
    return expression_floating(checker,
                               type_basic(is_float  ? TYPE_FLOAT
                                          : is_long ? TYPE_LONG_DOUBLE
                                                    : TYPE_DOUBLE),
                               builtins[id].shape == SHAPE_NAN ? NAN : INFINITY, token);
}

static struct expression *describe_site(struct checker *checker, enum builtin id,
                                        const struct token *token)
{
    const struct function *function = checker->context.scope->function;
    struct location site =
        (checker->context.call_site ? checker->context.call_site : token)->location;
    if (id == BUILTIN_LINE)
        return expression_integer(checker, type_basic(TYPE_INT), site.line, token);
    const char *text = id == BUILTIN_FILE ? site.file->path
                       : function         ? describe_plain_name(checker->arena, function)
                                          : "";
    return expression_value(checker, expression_string(checker, text, token));
}

static bool is_known(struct checker *checker, struct expression *value)
{
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    enum expression_kind kind = type_is_arithmetic(value->type)
                                    ? expression_folded(checker, value)->kind
                                    : EXPRESSION_ERROR;
    error_trap_end_deferred(checker, &trap);
    return kind == EXPRESSION_INTEGER || kind == EXPRESSION_FLOATING;
}

struct expression *builtin_call(struct checker *checker, enum builtin id,
                                struct expression_list arguments, const struct token *token)
{
    enum shape shape = builtins[id].shape;
    uint32_t count = builtins[id].argument_count;
    if (arguments.count != count && !(shape == SHAPE_FIRST && arguments.count > count))
        return expression_fail(checker, token, "'%s' takes %u argument%s", builtins[id].name, count,
                               count == 1 ? "" : "s");
    if (shape == SHAPE_ADDRESS)
        return expression_address(checker, expression_materialised(checker, arguments.items[0]));
    ARRAY_FOR_EACH(argument, &arguments)
        *argument = expression_value(checker, *argument);
    if (expression_list_has_error(arguments))
        return expression_error(checker);

    const struct type *type = type_basic(TYPE_VOID);
    switch (shape) {
    case SHAPE_FLOATING:
    case SHAPE_NUMBERS:
    case SHAPE_INTEGERS:
        type = unify(checker, shape, arguments);
        break;
    case SHAPE_ATOMIC:
    case SHAPE_LOAD:
        type = access(checker, arguments);
        break;
    case SHAPE_ACTION:
    case SHAPE_ADDRESS:
        break;
    case SHAPE_POINTER:
        ARRAY_FOR_EACH(size, &arguments)
            *size = initialise_copy(checker, type_basic(TYPE_UNSIGNED_LONG), *size);
        type = type_pointer(&checker->types, type);
        break;
    case SHAPE_OFFSET:
        arguments.items[0] =
            initialise_copy(checker, type_pointer(&checker->types, type), arguments.items[0]);
        type = type_basic(TYPE_UNSIGNED);
        break;
    case SHAPE_QUESTION:
        type = type_basic(TYPE_BOOL);
        if (id != BUILTIN_IS_CONSTANT)
            return expression_integer(checker, type, is_known(checker, arguments.items[0]), token);
        break;
    case SHAPE_IGNORED:
        return expression_void(checker, token);
    case SHAPE_FIRST:
        if (id == BUILTIN_ASSUME_ALIGNED)
            return expression_converted(checker, arguments.items[0],
                                        type_pointer(&checker->types, type));
        return arguments.items[0];
    case SHAPE_INFINITY:
    case SHAPE_NAN:
        return special_value(checker, id, token);
    case SHAPE_SITE:
        return describe_site(checker, id, token);
    }
    if (!type)
        return expression_fail(checker, token, "'%s' cannot take these types", builtins[id].name);
    return expression_builtin(checker, id, type, arguments, token);
}
