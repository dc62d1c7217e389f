/* Reading a kernel's template arguments back from the name that g++ gave its stub.
 *
 * We never parse host code, so this is how we learn which specialisations it launches. Each part of
 * the name is looked up as it is read, which leads straight to our own types: `_Z3sumIN2ns3BoxIfEE
 * Li8EEv...` finds ns, finds Box in it, and specialises that for float. See mangle.c for the form.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"
#include "frontend/mangle/mangle.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 2048 };

static const char PLAIN_LAMBDA[] = "a lambda from the host must be marked __device__, stand in a "
                                   "function, capture by value, and use no pack";

/* What a name, or the start of one, stands for. */
struct meant {
    struct scope *namespace;
    const struct type *type;
    struct template *template;
    struct entity_list values;             /* variables, functions and their templates */
    const struct argument_list *arguments; /* that follow those */
    bool is_expansion;
    unsigned qualifiers; /* of a member function */
};

struct reader {
    struct checker *checker;
    const struct token *kernel;
    const char *next;
    const char *failure; /* once it is set, there is nothing more to read */
    ARRAY(struct meant) seen;
    uint32_t depth;   /* of argument lists */
    uint32_t nesting; /* of those and of types */
};

static struct meant read_type(struct reader *reader);
static const struct argument_list *read_arguments(struct reader *reader);

static struct meant fail(struct reader *reader, const char *reason)
{
    if (!reader->failure)
        reader->failure = reason;
    reader->next = "";
    return (struct meant){.type = type_basic(TYPE_ERROR)};
}

static struct meant fail_to_read(struct reader *reader)
{
    return fail(reader, "this kind of template argument is not supported");
}

static void descend(struct reader *reader)
{
    if (++reader->nesting > DEEPEST_NESTING)
        fail(reader, "its template arguments are nested too deeply");
}

static bool take(struct reader *reader, const char *text)
{
    size_t length = strlen(text);
    bool is_there = strncmp(reader->next, text, length) == 0;
    reader->next += is_there ? length : 0;
    return is_there;
}

static void expect(struct reader *reader, const char *text)
{
    if (!take(reader, text))
        fail_to_read(reader);
}

static bool goes_on(struct reader *reader)
{
    if (!*reader->next)
        fail_to_read(reader);
    return *reader->next && *reader->next != 'E';
}

static uint64_t read_number(struct reader *reader)
{
    uint64_t number = 0;
    while (isdigit((unsigned char)*reader->next))
        number = 10 * number + (uint64_t)(*reader->next++ - '0');
    return number;
}

static uint64_t read_ordinal(struct reader *reader, unsigned base)
{
    if (take(reader, "_"))
        return 0;
    uint64_t number = 0;
    for (; isdigit((unsigned char)*reader->next) || isupper((unsigned char)*reader->next);
         reader->next++)
        number =
            base * number + (uint64_t)(*reader->next - (*reader->next <= '9' ? '0' : 'A' - 10));
    expect(reader, "_");
    return number + 1;
}

static struct name *read_identifier(struct reader *reader)
{
    uint64_t length = read_number(reader);
    if (length == 0 || length > strlen(reader->next)) {
        fail_to_read(reader);
        return NULL;
    }
    reader->next += length;
    return checker_name(reader->checker, "%.*s", (int)length, reader->next - length);
}

static unsigned read_qualifiers(struct reader *reader)
{
    unsigned qualifiers = take(reader, "r") ? QUALIFIER_RESTRICT : 0;
    qualifiers |= take(reader, "V") ? QUALIFIER_VOLATILE : 0;
    return qualifiers | (take(reader, "K") ? QUALIFIER_CONST : 0);
}

static unsigned read_reference_qualifier(struct reader *reader)
{
    return take(reader, "R") ? QUALIFIER_LVALUE : take(reader, "O") ? QUALIFIER_RVALUE : 0;
}

static struct meant remember(struct reader *reader, struct meant meant)
{
    ARRAY_PUSH(reader->checker->arena, &reader->seen, meant);
    return meant;
}

/* Names */

static struct meant look_up(struct reader *reader, struct meant prefix, struct name *name,
                            enum lookup_filter filter)
{
    struct checker *checker = reader->checker;
    struct scope *scope = prefix.namespace;
    if (prefix.type && prefix.type->kind == TYPE_RECORD &&
        record_open(checker, prefix.type->record, reader->kernel))
        scope = prefix.type->record->scope;
    if (!scope || !name)
        return fail_to_read(reader);
    if (strcmp(name->text, MANGLED_UNNAMED_NAMESPACE) == 0)
        name = checker_name(checker, "<unnamed>");

    struct lookup lookup = {.name = name, .filter = filter};
    lookup_qualified(checker, scope, &lookup);
    if (lookup.found.count == 0) {
        if (lookup.failure)
            report_failure(checker, lookup.failure);
        return fail(reader,
                    arena_format(checker->arena, "device code cannot see '%s'", name->text));
    }
    const struct entity *entity = lookup.found.items[0];
    if (entity->kind == ENTITY_NAMESPACE)
        return (struct meant){.namespace = entity->namespace};
    if (entity->kind == ENTITY_TYPE)
        return (struct meant){.type = entity->type};
    if (entity->kind == ENTITY_TEMPLATE && entity->template->kind <= TEMPLATE_ALIAS)
        return (struct meant){.template = entity->template};
    return (struct meant){.values = lookup.found};
}

static struct meant read_part(struct reader *reader, struct meant prefix, enum lookup_filter filter)
{
    if (take(reader, "Ul"))
        return fail(reader, PLAIN_LAMBDA);
    if (take(reader, "Ut"))
        return fail(reader, "a type with no name is not supported");
    take(reader, "L");
    struct name *name = read_identifier(reader);
    while (take(reader, "B"))
        read_identifier(reader);

    /* The kernel itself is known already. */
    bool is_kernel = reader->depth == 0 && *reader->next == 'I';
    return is_kernel ? (struct meant){0} : look_up(reader, prefix, name, filter);
}

static struct meant look_up_word(struct reader *reader, struct meant prefix, const char *word)
{
    return look_up(reader, prefix, checker_name(reader->checker, "%s", word), LOOKUP_TYPES);
}

static struct meant read_substitution(struct reader *reader)
{
    struct meant global = {.namespace = reader->checker->global};
    if (take(reader, "t"))
        return look_up_word(reader, global, "std");
    if (take(reader, "a"))
        return look_up_word(reader, look_up_word(reader, global, "std"), "allocator");
    uint64_t index = read_ordinal(reader, 36);
    return index < reader->seen.count ? reader->seen.items[index] : fail_to_read(reader);
}

static struct meant apply_arguments(struct reader *reader, struct meant meant)
{
    const struct argument_list *arguments = read_arguments(reader);
    if (!meant.template) {
        meant.arguments = arguments;
        return meant;
    }
    if (reader->failure)
        return fail_to_read(reader);
    const struct type *type =
        template_class(reader->checker, meant.template, arguments, reader->kernel);
    if (!host_lambda_define(reader->checker, type, reader->kernel))
        return fail(reader, "device code cannot see the lambda");
    return (struct meant){.type = type};
}

/* A type's whole name is remembered, and a function's or a variable's is not. */
static struct meant read_name(struct reader *reader, bool is_type)
{
    if (take(reader, "Z"))
        return fail(reader,
                    strstr(reader->next, "Ul")
                        ? PLAIN_LAMBDA
                        : "a type that is local to a host function is not supported; define "
                          "it outside the function");
    bool is_nested = take(reader, "N"), is_new = false;
    unsigned qualifiers = is_nested ? read_qualifiers(reader) : 0;
    if (is_nested)
        qualifiers |= read_reference_qualifier(reader);
    struct meant meant = {.namespace = reader->checker->global};
    if (take(reader, "S"))
        meant = read_substitution(reader);
    while (is_nested
               ? goes_on(reader)
               : meant.namespace || (*reader->next == 'I' && !meant.type && !meant.arguments)) {
        if (is_new)
            remember(reader, meant);
        is_new = true;
        meant = take(reader, "I") ? apply_arguments(reader, meant)
                                  : read_part(reader, meant, is_type ? LOOKUP_TYPES : LOOKUP_ANY);
    }
    if (is_nested)
        expect(reader, "E");
    meant.qualifiers = qualifiers;
    return is_type && is_new ? remember(reader, meant) : meant;
}

/* Types */

static const struct type *read_plain_type(struct reader *reader)
{
    const struct type *type = read_type(reader).type;
    return type ? type : fail_to_read(reader).type;
}

static bool ends_with_reference_qualifier(const struct reader *reader)
{
    return (reader->next[0] == 'R' || reader->next[0] == 'O') && reader->next[1] == 'E';
}

/* A function type with no result yet. */
static struct type read_parameters(struct reader *reader)
{
    struct type function = {.kind = TYPE_FUNCTION};
    struct argument_array parameters = {0};
    while (goes_on(reader) && !ends_with_reference_qualifier(reader) &&
           !(function.is_variadic = take(reader, "z"))) {
        struct meant parameter = read_type(reader);
        if (parameter.type && parameter.type->kind != TYPE_VOID)
            ARRAY_PUSH(
                reader->checker->arena, &parameters,
                (struct argument){ARGUMENT_TYPE, parameter.is_expansion, .type = parameter.type});
    }
    function.arguments = argument_list(&reader->checker->types, parameters.items, parameters.count);
    return function;
}

static const struct type *read_function_type(struct reader *reader, unsigned qualifiers)
{
    bool is_noexcept = take(reader, "Do");
    expect(reader, "F");
    const struct type *result = reader->failure ? type_basic(TYPE_ERROR) : read_plain_type(reader);
    struct type function = read_parameters(reader);
    function.target = result;
    function.exceptions = is_noexcept ? THROWS_NOTHING : THROWS_ANYTHING;
    qualifiers |= read_reference_qualifier(reader);
    function.this_qualifiers = (uint8_t)qualifiers;
    expect(reader, "E");
    return type_intern(&reader->checker->types, function);
}

static const struct type *read_composite_type(struct reader *reader)
{
    struct type_table *types = &reader->checker->types;
    unsigned qualifiers = read_qualifiers(reader);
    if (*reader->next == 'F' || strncmp(reader->next, "Do", 2) == 0)
        return read_function_type(reader, qualifiers);
    if (qualifiers)
        return type_qualified(types, read_plain_type(reader), qualifiers);
    if (take(reader, "P"))
        return type_pointer(types, read_plain_type(reader));
    if (take(reader, "R"))
        return type_reference(types, TYPE_LVALUE_REFERENCE, read_plain_type(reader));
    if (take(reader, "O"))
        return type_reference(types, TYPE_RVALUE_REFERENCE, read_plain_type(reader));
    if (take(reader, "T"))
        return type_intern(
            types, (struct type){.kind = TYPE_PARAMETER, .index = read_ordinal(reader, 10)});
    if (take(reader, "A")) {
        uint64_t length = *reader->next == '_' ? UNKNOWN_LENGTH : read_number(reader);
        expect(reader, "_");
        return type_array(types, read_plain_type(reader), length);
    }
    if (!take(reader, "M"))
        return fail_to_read(reader).type;
    const struct type *owner = read_plain_type(reader);
    return type_member_pointer(types, owner, read_plain_type(reader));
}

static struct meant read_type(struct reader *reader)
{
    for (enum type_kind kind = TYPE_VOID; kind < TYPE_UNDEDUCED; kind++) {
        if (take(reader, mangled_basic_types[kind]))
            return (struct meant){.type = type_basic(kind)};
    }
    if (isdigit((unsigned char)*reader->next) || (*reader->next && strchr("NSZ", *reader->next)))
        return read_name(reader, true);
    descend(reader);
    bool is_expansion = take(reader, "Dp");
    const struct type *type = is_expansion ? read_plain_type(reader) : read_composite_type(reader);
    reader->nesting--;
    return remember(reader, (struct meant){.type = type, .is_expansion = is_expansion});
}

/* Template arguments */

/* A function's parameters tell it from its overloads; with C linkage there are none to read. */
static struct entity *choose_value(struct reader *reader, struct meant name)
{
    struct checker *checker = reader->checker;
    bool has_parameters = goes_on(reader);
    if (has_parameters && name.arguments)
        read_type(reader);
    struct type signature = has_parameters ? read_parameters(reader) : (struct type){0};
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
        if (entity->kind != ENTITY_TEMPLATE || !entity_is_callable(entity) || !name.arguments)
            continue;
        struct trap trap;
        trap_begin(checker, &trap);
        const struct argument_list *arguments =
            template_parameters(checker, entity->template->declarations.items[0])->count ==
                    name.arguments->count
                ? template_complete(checker, entity->template, NULL, name.arguments->items,
                                    reader->kernel)
                : NULL;
        struct function *function =
            arguments ? template_specialise(checker, entity->template, arguments, reader->kernel)
                      : NULL;
        trap_end(checker, &trap);
        if (function && entity->template->pattern->arguments == signature.arguments)
            return entity_of_function(checker, function);
    }
    return NULL;
}

static struct argument member_argument(struct reader *reader, struct entity *member)
{
    struct expression *pointer = member_pointer_to(reader->checker, member, reader->kernel);
    struct argument argument = {ARGUMENT_VALUE, .type = pointer->type};
    if (!constant_argument(reader->checker, pointer, &argument))
        fail_to_read(reader);
    return argument;
}

static struct argument read_address(struct reader *reader, bool is_pointer)
{
    struct type_table *types = &reader->checker->types;
    struct entity *entity = choose_value(reader, read_name(reader, false));
    expect(reader, is_pointer ? "EE" : "E");
    if (!entity)
        return (struct argument){ARGUMENT_TYPE, .type = fail_to_read(reader).type};
    if (entity->kind == ENTITY_FIELD ||
        (entity->kind == ENTITY_FUNCTION && entity->function->has_this))
        return member_argument(reader, entity);
    const struct type *type = entity->kind == ENTITY_FUNCTION
                                  ? function_value_type(reader->checker, entity->function)
                                  : entity->variable->type;
    type = !is_pointer                ? type_reference(types, TYPE_LVALUE_REFERENCE, type)
           : type->kind == TYPE_ARRAY ? type_decayed(types, type)
                                      : type_pointer(types, type);
    return (struct argument){ARGUMENT_VALUE, .type = type, .entity = entity};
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

static struct argument read_argument(struct reader *reader)
{
    if (take(reader, "J"))
        return (struct argument){ARGUMENT_PACK, .pack = read_arguments(reader)};
    if (take(reader, "XadL_Z"))
        return read_address(reader, true);
    if (take(reader, "L_Z"))
        return read_address(reader, false);
    if (take(reader, "Xtl"))
        return (struct argument){
            ARGUMENT_TYPE,
            .type = fail(reader, "a template cannot take a value of class type").type};
    if (take(reader, "XT")) {
        struct argument parameter = {ARGUMENT_PARAMETER, .value = read_ordinal(reader, 10)};
        expect(reader, "E");
        return parameter;
    }
    if (take(reader, "L")) {
        struct argument number = {ARGUMENT_VALUE, .type = read_plain_type(reader)};
        number.value = type_is_floating(number.type) ? read_floating(reader, number.type)
                       : take(reader, "n")           ? -read_number(reader)
                                                     : read_number(reader);
        if (type_is_member_offset(number.type))
            number.value = UINT64_MAX; /* null */
        expect(reader, "E");
        return number;
    }
    struct meant meant = read_type(reader);
    if (meant.template)
        return (struct argument){ARGUMENT_TEMPLATE, .template = meant.template};
    return (struct argument){ARGUMENT_TYPE, meant.is_expansion,
                             .type = meant.type ? meant.type : fail_to_read(reader).type};
}

static const struct argument_list *read_arguments(struct reader *reader)
{
    struct argument_array arguments = {0};
    descend(reader);
    reader->depth++;
    while (goes_on(reader))
        ARRAY_PUSH(reader->checker->arena, &arguments, read_argument(reader));
    reader->depth--;
    reader->nesting--;
    expect(reader, "E");
    return argument_list(&reader->checker->types, arguments.items, arguments.count);
}

const struct argument_list *template_arguments_of_symbol(struct checker *checker,
                                                         const char *symbol,
                                                         const struct token *kernel)
{
    struct reader reader = {checker, kernel, symbol, .failure = NULL};
    expect(&reader, "_Z");
    const struct argument_list *arguments = read_name(&reader, false).arguments;
    if (!arguments)
        fail_to_read(&reader);
    if (!reader.failure)
        return arguments;
    report_error(checker, kernel, "this kernel cannot be instantiated as the host asks: %s",
                 reader.failure);
    report_note(checker, kernel, "the host's name for it is '%s'", symbol);
    return NULL;
}
