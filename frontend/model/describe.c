/* A C declarator reads inside out, so a type is described by wrapping the text so far in each of
 * its layers, from the outermost down to the name of a basic type or a class. */
#include "frontend/model/describe.h"

#include <inttypes.h>
#include <string.h>

static const char *const basic_spellings[] = {
#define BASIC_TYPE(id, spelling, size, is_signed, code) spelling,
#include "frontend/model/types.def"
#undef BASIC_TYPE
};

static const char *describe_arguments(struct arena *arena, const struct argument_list *list);

static const char *describe_argument(struct arena *arena, const struct template_argument *argument)
{
    switch (argument->kind) {
    case ARGUMENT_TYPE:
        return describe_type(arena, argument->type);
    case ARGUMENT_VALUE:
        if (argument->type->kind == TYPE_RECORD)
            return arena_format(arena, "%s{...}", describe_type(arena, argument->type));
        if (argument->entity)
            return argument->entity->name->text;
        if (type_is_floating(argument->type))
            return arena_format(arena, "%g", argument_floating(argument));
        if (argument->type->kind == TYPE_BOOL)
            return argument->value ? "true" : "false";
        return arena_format(arena, type_is_signed(argument->type) ? "%" PRId64 : "%" PRIu64,
                            argument->value);
    case ARGUMENT_TEMPLATE:
        return argument->template->name->text;
    case ARGUMENT_PACK:
        return describe_arguments(arena, argument->pack);
    case ARGUMENT_NONE:
    case ARGUMENT_PARAMETER:
    case ARGUMENT_UNDEDUCED:
        break;
    }
    return "?";
}

static const char *describe_arguments(struct arena *arena, const struct argument_list *list)
{
    /* Types that nest in pairs have names that double with each level. */
    enum { LONGEST_LIST = 300 };
    const char *text = "";
    for (uint32_t i = 0; i < list->count; i++) {
        const char *item = describe_argument(arena, &list->items[i]);
        text = arena_format(arena, "%s%s%s", text, *text && *item ? ", " : "", item);
        if (strlen(text) > LONGEST_LIST && i + 1 < list->count)
            return arena_format(arena, "%s, ...", text);
    }
    return text;
}

static const char *describe_name(struct arena *arena, const struct scope *home, const char *name,
                                 const struct argument_list *arguments)
{
    const char *text = arena_format(arena, "%s%s", describe_scope(arena, home), name);
    return arguments ? arena_format(arena, "%s<%s>", text, describe_arguments(arena, arguments))
                     : text;
}

const char *describe_scope(struct arena *arena, const struct scope *scope)
{
    if (scope->kind == SCOPE_CLASS)
        return arena_format(arena, "%s::", describe_type(arena, scope->record->type));
    if (scope->kind != SCOPE_NAMESPACE || !scope->parent)
        return "";
    const char *outer = describe_scope(arena, scope->parent);
    return scope->name ? arena_format(arena, "%s%s::", outer, scope->name->text) : outer;
}

static const char *describe_leaf(struct arena *arena, const struct type *type)
{
    if (type->kind == TYPE_RECORD) {
        const struct record *record = type->record;
        if (record->is_closure)
            return describe_name(arena, record->home, "<lambda>", NULL);
        return describe_name(arena, record->home,
                             record->name ? record->name->text : "<unnamed class>",
                             record->arguments);
    }
    if (type->kind == TYPE_ENUM) {
        const struct name *name = type->enumeration->name;
        return describe_name(arena, type->enumeration->home, name ? name->text : "<unnamed enum>",
                             NULL);
    }
    if (type->kind == TYPE_SPECIALISATION)
        return describe_name(arena, type->template->home, type->template->name->text,
                             type->arguments);
    return type->kind == TYPE_PARAMETER ? "<template parameter>" : basic_spellings[type->kind];
}

static const char *describe_qualifiers(unsigned qualifiers)
{
    static const char *const words[] = {"", "const ", "volatile ", "const volatile "};
    return words[qualifiers & QUALIFIERS_CV];
}

static const char *describe_declarator(struct arena *arena, const struct type *type,
                                       const char *inner)
{
    const char *qualifiers = describe_qualifiers(type->qualifiers);
    if (!type->target)
        return arena_format(arena, "%s%s%s%s", qualifiers, describe_leaf(arena, type),
                            *inner && *inner != '[' ? " " : "", inner);

    if (type->kind == TYPE_ARRAY && type->length != UNKNOWN_LENGTH) {
        inner = arena_format(arena, "%s[%" PRIu64 "]", inner, type->length);
    } else if (type->kind == TYPE_ARRAY) {
        inner = arena_format(arena, "%s[]", inner);
    } else if (type->kind == TYPE_FUNCTION) {
        inner =
            arena_format(arena, "%s(%s%s)%s%s", inner, describe_arguments(arena, type->arguments),
                         type->is_variadic ? ", ..." : "",
                         type->this_qualifiers & QUALIFIER_CONST ? " const" : "",
                         type->exceptions == THROWS_NOTHING ? " noexcept" : "");
    } else {
        const char *sign =
            type->kind == TYPE_MEMBER_POINTER
                ? arena_format(arena, "%s::*", describe_type(arena, type_owner(type)))
            : type->kind == TYPE_POINTER          ? "*"
            : type->kind == TYPE_LVALUE_REFERENCE ? "&"
                                                  : "&&";
        int length = (int)strlen(qualifiers) - (*qualifiers && !*inner);
        inner = arena_format(arena, "%s%.*s%s", sign, length, qualifiers, inner);
        if (type->target->kind == TYPE_ARRAY || type->target->kind == TYPE_FUNCTION)
            inner = arena_format(arena, "(%s)", inner);
    }
    return describe_declarator(arena, type->target, inner);
}

const char *describe_type(struct arena *arena, const struct type *type)
{
    return describe_declarator(arena, type, "");
}

const char *describe_plain_name(struct arena *arena, const struct function *function)
{
    if (strcmp(function->name->text, "<conversion>") == 0)
        return arena_format(arena, "operator %s", describe_type(arena, function->type->target));
    if (function->role == FUNCTION_ORDINARY || !function->record->name)
        return function->name->text;
    return arena_format(arena, "%s%s", function->role == FUNCTION_DESTRUCTOR ? "~" : "",
                        function->record->name->text);
}

const char *describe_function_name(struct arena *arena, const struct function *function)
{
    return describe_name(arena, function->home, describe_plain_name(arena, function),
                         function->arguments);
}

static const char *describe_signature(struct arena *arena, const struct function *function,
                                      const char *name)
{
    const char *text = describe_declarator(arena, function->type, name);
    return function->role == FUNCTION_ORDINARY ? text : text + strlen("void ");
}

/* Lists the template parameters that the scope binds: `T`, or with values `T = int`. */
static const char *describe_bindings(struct arena *arena, const struct scope *scope,
                                     bool with_values)
{
    const char *text = "";
    ARRAY_FOR_EACH(binding, &scope->bindings) {
        const struct entity *entity = scope->kind == SCOPE_TEMPLATE && (*binding)->name
                                          ? (*binding)->meanings.items[0].entity
                                          : NULL;
        if (!entity)
            continue;
        const char *value = entity->kind == ENTITY_TYPE ? describe_type(arena, entity->type)
                            : entity->kind == ENTITY_CONSTANT
                                ? describe_argument(arena, &entity->constant)
                            : entity->kind == ENTITY_TEMPLATE ? entity->template->name->text
                                                              : "{...}";
        text = with_values
                   ? arena_format(arena, "%s%s%s = %s", text, *text ? "; " : "", entity->name->text,
                                  value)
                   : arena_format(arena, "%s%s%s", text, *text ? ", " : "", entity->name->text);
    }
    return text;
}

const char *describe_function_with_arguments(struct arena *arena, const struct function *function)
{
    const struct record *record = function->record;
    const char *owner = describe_scope(arena, function->home), *values = "";
    if (record && record->template && record->tag_scope && record->bound == record->arguments) {
        owner =
            arena_format(arena, "%s%s<%s>::", describe_scope(arena, record->home),
                         record->name->text, describe_bindings(arena, record->tag_scope, false));
        values = describe_bindings(arena, record->tag_scope, true);
    }
    if (function->template && function->definition.prototype) {
        const char *own =
            describe_bindings(arena, function->definition.prototype->scope->parent, true);
        values = arena_format(arena, "%s%s%s", own, *own && *values ? "; " : "", values);
    }
    const char *text = describe_signature(
        arena, function, arena_format(arena, "%s%s", owner, describe_plain_name(arena, function)));
    return *values ? arena_format(arena, "%s [with %s]", text, values) : text;
}

const char *describe_function(struct arena *arena, const struct function *function)
{
    return describe_signature(arena, function, describe_function_name(arena, function));
}
