/* List-initialisation: from a braced list (C++17 [dcl.init.list]). */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

#include <string.h>

const struct type *type_from_std(struct checker *checker, const char *template,
                                 const struct type *argument, const struct token *use)
{
    const struct entity *entity = lookup_in_std(checker, template);
    if (!entity || entity->kind != ENTITY_TEMPLATE)
        return NULL;
    struct template_argument only = {ARGUMENT_TYPE, .type = argument};
    return template_class(checker, entity->template, argument_list(&checker->types, &only, 1), use);
}

const struct type *type_initializer_list(struct checker *checker, const struct type *element,
                                         const struct token *use)
{
    const struct type *type = type_from_std(checker, "initializer_list", element, use);
    if (!type)
        report_error(checker, use,
                     "a braced list used as a value needs #include <initializer_list>");
    return type ? type : type_basic(TYPE_ERROR);
}

const struct type *type_initializer_list_element(const struct type *type)
{
    bool is_pattern = type->kind == TYPE_SPECIALISATION;
    const struct template *template = is_pattern                  ? type->template
                                      : type->kind == TYPE_RECORD ? type->record->template
                                                                  : NULL;
    if (!template || strcmp(template->name->text, "initializer_list") != 0 ||
        !template->home->name || strcmp(template->home->name->text, "std") != 0)
        return NULL;
    return (is_pattern ? type->arguments : type->record->arguments)->items[0].type;
}

bool string_initialises(const struct type *array, const struct expression *value)
{
    return array->kind == TYPE_ARRAY && value->kind == EXPRESSION_STRING &&
           type_is_integer(array->target) &&
           type_size(array->target) == type_size(value->type->target);
}

bool type_is_aggregate(const struct type *complete)
{
    return complete->kind == TYPE_ARRAY ||
           (complete->kind == TYPE_RECORD && complete->record->is_aggregate);
}

struct expression *initialise_item(struct checker *checker, const struct type *type,
                                   struct expression *item)
{
    struct expression *value = initialise_copy(checker, type, item);
    return expression_is_error(value) || narrowing_check(checker, type, item)
               ? value
               : expression_error(checker);
}

/* A std::initializer_list is the address and length of a temporary array. */
static struct expression *make_initializer_list(struct checker *checker, const struct type *type,
                                                const struct type *element,
                                                struct expression *braces)
{
    const struct field_list *fields = &type->record->fields;
    if (fields->count != 2 || fields->items[0]->type->kind != TYPE_POINTER)
        return expression_unsupported(checker, braces->token,
                                      "this library's initializer_list is not supported");
    if (braces->list.count == 0)
        return expression_new(checker, EXPRESSION_ZERO, type, braces->token);
    struct expression *array = initialise_aggregate(
        checker, type_array(&checker->types, element, braces->list.count), braces);
    struct expression *parts[] = {expression_value(checker, array),
                                  expression_size(checker, braces->list.count, braces->token)};
    struct expression *list = expression_new(checker, EXPRESSION_AGGREGATE, type, braces->token);
    for (uint32_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        ARRAY_PUSH(checker->arena, &list->aggregate.elements,
                   (struct element){field->offset, field,
                                    expression_converted(checker, parts[i], field->type)});
    }
    return expression_is_error(array) ? array : list;
}

static struct expression *initialise_record(struct checker *checker, const struct type *type,
                                            struct expression *braces, bool is_direct)
{
    struct record *record = type->record;
    const struct type *element = type_initializer_list_element(type);
    if (element)
        return make_initializer_list(checker, type, element, braces);
    const struct function *by_default = record->special[SPECIAL_DEFAULT_CONSTRUCTOR];
    if (braces->list.count == 0 && by_default &&
        (is_direct || !(by_default->attributes.keywords & KEYWORD_BIT(EXPLICIT))))
        return initialise_direct(checker, type, braces->list, braces->token);
    struct resolution resolution = {checker, .token = braces->token};
    resolution_add_list_constructors(&resolution, record, braces);

    /* `X{X()}` makes just one object (CWG 2311). */
    struct expression *sole = resolution.operands.count == 1 ? resolution.operands.items[0] : NULL;
    if (sole && sole->type->unqualified == type && !expression_is_glvalue(sole)) {
        sole = expression_copy(checker, sole);
        sole->type = type;
        return sole;
    }
    struct expression *converted = initialise_by_conversion_function(&resolution, type, is_direct);
    if (converted)
        return converted;
    const struct candidate *best = resolution_best(&resolution);
    if (best && !is_direct && (best->function->attributes.keywords & KEYWORD_BIT(EXPLICIT)))
        return expression_fail(checker, braces->token,
                               "this list would call an explicit constructor of '%s'",
                               checker_spell(checker, type));
    for (uint32_t i = 0;
         best && i < resolution.operands.count && i < type_parameter_count(best->function->type);
         i++) {
        if (!narrowing_check(checker, type_parameter(best->function->type, i),
                             resolution.operands.items[i]))
            return expression_error(checker);
    }
    return resolution_construct(&resolution, record);
}

struct expression *initialise_list(struct checker *checker, const struct type *type,
                                   struct expression *braces, bool is_direct)
{
    if (expression_is_error(braces) ||
        !type_complete(checker, type->kind == TYPE_ARRAY ? type->target : type, braces->token))
        return expression_error(checker);
    type = type->unqualified;
    struct expression *sole = braces->list.count == 1 ? braces->list.items[0] : NULL;
    const struct type *object = type_referred(type);
    bool is_copy =
        sole && object->kind != TYPE_ARRAY && type_base_distance(checker, sole->type, object) >= 0;
    if (sole && (string_initialises(type, sole) ||
                 (is_copy && (type_is_reference(type) || type_is_aggregate(type) ||
                              type_initializer_list_element(type)))))
        return initialise_copy(checker, type, sole);
    if (type_is_reference(type))
        return initialise_copy(checker, type, initialise_list(checker, object, braces, is_direct));
    if (type_is_aggregate(type))
        return initialise_aggregate(checker, type, braces);
    if (type->kind == TYPE_RECORD)
        return initialise_record(checker, type, braces, is_direct);

    if (sole && is_direct && type->kind == TYPE_ENUM && type_is_integer(sole->type))
        return expression_converted(checker, expression_value(checker, sole), type);
    if (sole && (!is_direct || sole->type->kind != TYPE_RECORD))
        return initialise_item(checker, type, sole);
    struct expression *value = initialise_direct(checker, type, braces->list, braces->token);
    return value->kind != EXPRESSION_CONVERT || narrowing_check(checker, type, value->operand)
               ? value
               : expression_error(checker);
}
