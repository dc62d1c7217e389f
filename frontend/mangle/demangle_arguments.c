/* Reading template arguments from a mangled name: types, numbers, addresses and objects. */
#include "frontend/mangle/reader.h"

#include <ctype.h>
#include <string.h>

/* A function's parameters tell it from its overloads; with C linkage there are none to read. */
static struct entity *choose_value(struct reader *reader, struct demangled name)
{
    struct checker *checker = reader->checker;
    bool has_parameters = mangled_has_more(reader);
    reader->signature_depth++;
    if (has_parameters && name.arguments)
        mangled_type(reader);
    struct type signature = has_parameters ? mangled_parameters(reader) : (struct type){0};
    reader->signature_depth--;
    struct function_list specialised = {0};
    ARRAY_FOR_EACH(candidate, &name.values) {
        struct entity *entity = *candidate;
        if (entity->kind == ENTITY_FUNCTION &&
            entity->function->type->this_qualifiers != name.qualifiers)
            continue;
        if (entity->kind == ENTITY_VARIABLE || entity->kind == ENTITY_FIELD ||
            (entity->kind == ENTITY_FUNCTION && !name.arguments &&
             (has_parameters ? entity->function->type->arguments == signature.arguments
                             : entity->function->has_c_linkage)))
            return entity;
        if (entity->kind != ENTITY_TEMPLATE || !entity_is_callable(entity) || !name.arguments ||
            !has_parameters)
            continue;
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        const struct argument_list *arguments =
            template_parameters(checker, entity->template->declarations.items[0])->count ==
                    name.arguments->count
                ? template_complete(checker, entity->template, NULL, name.arguments->items,
                                    reader->kernel)
                : NULL;
        struct function *function =
            arguments ? template_specialise(checker, entity->template, arguments, reader->kernel)
                      : NULL;
        error_trap_end_sfinae(checker, &trap);
        if (function && entity->template->pattern->arguments == signature.arguments)
            return entity_of_function(checker, function);
        if (function &&
            type_parameter_count(entity->template->pattern) == signature.arguments->count &&
            (specialised.count == 0 || ARRAY_LAST(&specialised) != function))
            ARRAY_PUSH(checker->arena, &specialised, function);
    }
    /* We and g++ write a signature's dependent parts in different ways. */
    return specialised.count == 1 ? entity_of_function(checker, specialised.items[0]) : NULL;
}

static struct template_argument member_argument(struct reader *reader, struct entity *member)
{
    struct expression *pointer = member_pointer_to(reader->checker, member, reader->kernel);
    struct template_argument argument = {ARGUMENT_VALUE, .type = pointer->type};
    if (!constant_argument(reader->checker, pointer, &argument))
        mangled_fail_to_read(reader);
    return argument;
}

static struct template_argument read_address(struct reader *reader, bool is_pointer)
{
    struct type_table *types = &reader->checker->types;
    struct entity *entity = choose_value(reader, mangled_name(reader, false));
    mangled_expect(reader, is_pointer ? "EE" : "E");
    if (!entity)
        return (struct template_argument){ARGUMENT_TYPE, .type = mangled_fail_to_read(reader).type};
    if (entity->kind == ENTITY_FIELD ||
        (entity->kind == ENTITY_FUNCTION && entity->function->has_this))
        return member_argument(reader, entity);
    const struct type *type = entity->kind == ENTITY_FUNCTION
                                  ? function_value_type(reader->checker, entity->function)
                                  : entity->variable->type;
    type = !is_pointer                ? type_reference(types, TYPE_LVALUE_REFERENCE, type)
           : type->kind == TYPE_ARRAY ? type_decayed(types, type)
                                      : type_pointer(types, type);
    return (struct template_argument){ARGUMENT_VALUE, .type = type, .entity = entity};
}

/* Its bits, in hexadecimal. Returns those of the same value as a double. */
static uint64_t read_floating(struct reader *reader, const struct type *type)
{
    uint64_t bits = 0;
    for (char digit;
         isdigit((unsigned char)(digit = *reader->next)) || (digit >= 'a' && digit <= 'f');
         reader->next++)
        bits = 16 * bits + (uint64_t)(digit - (digit <= '9' ? '0' : 'a' - 10));
    if (type->kind != TYPE_FLOAT)
        return bits;
    float narrow;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&bits, &(double){narrow}, sizeof bits);
    return bits;
}

/* The place of the next base, field or element that has a value; false at the end. */
static bool find_part(const struct type *type, uint64_t *index, struct element *part)
{
    if (type->kind == TYPE_ARRAY) {
        *part = (struct element){.offset = *index * type_size(type->target)};
        return *index < type->length;
    }
    const struct record *record = type->record;
    if (*index < record->bases.count) {
        *part = (struct element){.offset = record->bases.items[*index].offset};
        return true;
    }
    for (; *index - record->bases.count < record->fields.count; ++*index) {
        const struct field *field = record->fields.items[*index - record->bases.count];
        *part = (struct element){field->offset, .field = field};
        if (field->name || !field->is_bit_field)
            return true;
    }
    return false;
}

/* An object is its type and the values of its parts, without any zeros at the end. */
static struct expression *read_object(struct reader *reader)
{
    struct checker *checker = reader->checker;
    if (!mangled_take(reader, "tl")) {
        struct template_argument number = mangled_argument(reader);
        if (number.kind != ARGUMENT_VALUE || number.entity || !type_is_scalar(number.type))
            number = (struct template_argument){.type = mangled_fail_to_read(reader).type};
        return type_is_floating(number.type)
                   ? expression_floating(checker, number.type, argument_floating(&number),
                                         reader->kernel)
                   : expression_integer(checker, number.type, number.value, reader->kernel);
    }
    mangled_descend(reader);
    const struct type *type = mangled_plain_type(reader);
    if ((type->kind != TYPE_RECORD && type->kind != TYPE_ARRAY) || type->is_dependent ||
        !type_complete(checker, type, reader->kernel))
        type = mangled_fail_to_read(reader).type;
    struct expression *object = expression_new(checker, EXPRESSION_AGGREGATE, type, reader->kernel);
    struct element part;
    for (uint64_t i = 0; mangled_has_more(reader) && find_part(type, &i, &part); i++) {
        part.value = read_object(reader);
        if (!reader->failure &&
            part.offset +
                    (part.field && part.field->is_bit_field ? 0 : type_size(part.value->type)) >
                type_size(type))
            mangled_fail_to_read(reader);
        ARRAY_PUSH(checker->arena, &object->aggregate.elements, part);
    }
    mangled_expect(reader, "E");
    reader->nesting--;
    return object;
}

static struct template_argument read_expression_argument(struct reader *reader)
{
    struct template_argument argument = {.kind = ARGUMENT_UNDEDUCED};
    if (reader->signature_depth == 0 && strncmp(reader->next, "tl", 2) == 0) {
        struct expression *object = read_object(reader);
        argument = (struct template_argument){ARGUMENT_VALUE, .type = object->type};
        if (reader->failure || object->type->kind != TYPE_RECORD ||
            !constant_argument(reader->checker, object, &argument))
            argument = (struct template_argument){ARGUMENT_TYPE,
                                                  .type = mangled_fail_to_read(reader).type};
    } else if (reader->signature_depth == 0) {
        mangled_fail_to_read(reader);
    } else if (mangled_take(reader, "T")) {
        argument =
            (struct template_argument){ARGUMENT_PARAMETER, .value = mangled_ordinal(reader, 10)};
    } else {
        mangled_skip_expression(reader);
    }
    mangled_expect(reader, "E");
    return argument;
}

struct template_argument mangled_argument(struct reader *reader)
{
    if (mangled_take(reader, "J"))
        return (struct template_argument){ARGUMENT_PACK, .pack = mangled_arguments(reader)};
    if (mangled_take(reader, "XadL_Z"))
        return read_address(reader, true);
    if (mangled_take(reader, "L_Z"))
        return read_address(reader, false);
    if (mangled_take(reader, "X"))
        return read_expression_argument(reader);
    if (mangled_take(reader, "L")) {
        struct template_argument number = {ARGUMENT_VALUE, .type = mangled_plain_type(reader)};
        number.value = type_is_floating(number.type) ? read_floating(reader, number.type)
                       : mangled_take(reader, "n")   ? -mangled_number(reader)
                                                     : mangled_number(reader);
        if (type_is_member_offset(number.type))
            number.value = UINT64_MAX; /* null */
        mangled_expect(reader, "E");
        return number;
    }
    struct demangled demangled = mangled_type(reader);
    if (demangled.template)
        return (struct template_argument){ARGUMENT_TEMPLATE, .template = demangled.template};
    return (struct template_argument){ARGUMENT_TYPE, demangled.is_expansion,
                                      .type = demangled.type ? demangled.type
                                                             : mangled_fail_to_read(reader).type};
}

const struct argument_list *mangled_arguments(struct reader *reader)
{
    struct argument_array arguments = {0};
    mangled_descend(reader);
    reader->depth++;
    while (mangled_has_more(reader))
        ARRAY_PUSH(reader->checker->arena, &arguments, mangled_argument(reader));
    reader->depth--;
    reader->nesting--;
    mangled_expect(reader, "E");
    return argument_list(&reader->checker->types, arguments.items, arguments.count);
}
