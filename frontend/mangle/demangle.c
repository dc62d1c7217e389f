/* Demangling: reading a kernel's template arguments back from the name that g++ gave its stub.
 *
 * We never parse host code, so this is how we learn which specialisations it launches. Each part of
 * the name is looked up as it is read, which leads straight to our own types: `_Z3sumIN2ns3BoxIfEE
 * Li8EEv...` finds ns, finds Box in it, and specialises that for float. See mangle.c for the form.
 */
#include "frontend/mangle/mangle.h"
#include "frontend/mangle/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 2048 };

static const char PLAIN_LAMBDA[] = "a lambda from the host must be marked __device__, stand in a "
                                   "function, capture by value, and use no pack";

struct demangled mangled_fail(struct reader *reader, const char *reason)
{
    if (!reader->failure)
        reader->failure = reason;
    reader->next = "";
    return (struct demangled){.type = type_basic(TYPE_ERROR)};
}

struct demangled mangled_fail_to_read(struct reader *reader)
{
    return mangled_fail(reader, "this kind of template argument is not supported");
}

void mangled_descend(struct reader *reader)
{
    if (++reader->nesting > DEEPEST_NESTING)
        mangled_fail(reader, "its template arguments are nested too deeply");
}

bool mangled_take(struct reader *reader, const char *text)
{
    size_t length = strlen(text);
    bool is_there = strncmp(reader->next, text, length) == 0;
    reader->next += is_there ? length : 0;
    return is_there;
}

void mangled_expect(struct reader *reader, const char *text)
{
    if (!mangled_take(reader, text))
        mangled_fail_to_read(reader);
}

bool mangled_has_more(struct reader *reader)
{
    if (!*reader->next)
        mangled_fail_to_read(reader);
    return *reader->next && *reader->next != 'E';
}

uint64_t mangled_number(struct reader *reader)
{
    uint64_t number = 0;
    while (isdigit((unsigned char)*reader->next))
        number = 10 * number + (uint64_t)(*reader->next++ - '0');
    return number;
}

uint64_t mangled_ordinal(struct reader *reader, unsigned base)
{
    if (mangled_take(reader, "_"))
        return 0;
    uint64_t number = 0;
    for (; isdigit((unsigned char)*reader->next) || isupper((unsigned char)*reader->next);
         reader->next++)
        number =
            base * number + (uint64_t)(*reader->next - (*reader->next <= '9' ? '0' : 'A' - 10));
    mangled_expect(reader, "_");
    return number + 1;
}

struct name *mangled_identifier(struct reader *reader)
{
    uint64_t length = mangled_number(reader);
    if (length == 0 || length > strlen(reader->next)) {
        mangled_fail_to_read(reader);
        return NULL;
    }
    reader->next += length;
    return checker_name(reader->checker, "%.*s", (int)length, reader->next - length);
}

static unsigned read_qualifiers(struct reader *reader)
{
    unsigned qualifiers = mangled_take(reader, "r") ? QUALIFIER_RESTRICT : 0;
    qualifiers |= mangled_take(reader, "V") ? QUALIFIER_VOLATILE : 0;
    return qualifiers | (mangled_take(reader, "K") ? QUALIFIER_CONST : 0);
}

static unsigned read_reference_qualifier(struct reader *reader)
{
    return mangled_take(reader, "R")   ? QUALIFIER_LVALUE
           : mangled_take(reader, "O") ? QUALIFIER_RVALUE
                                       : 0;
}

static struct demangled remember(struct reader *reader, struct demangled demangled)
{
    ARRAY_PUSH(reader->checker->arena, &reader->seen, demangled);
    return demangled;
}

/* Names */

static struct demangled look_up(struct reader *reader, struct demangled prefix, struct name *name,
                                enum lookup_filter filter)
{
    struct checker *checker = reader->checker;
    if (prefix.type && prefix.type->is_dependent)
        return (struct demangled){.type = type_basic(TYPE_UNDEDUCED)};
    struct scope *scope = prefix.namespace;
    if (prefix.type && prefix.type->kind == TYPE_RECORD &&
        record_open(checker, prefix.type->record, reader->kernel))
        scope = prefix.type->record->scope;
    if (!scope || !name)
        return mangled_fail_to_read(reader);
    if (strcmp(name->text, MANGLED_UNNAMED_NAMESPACE) == 0)
        name = checker_name(checker, "<unnamed>");

    struct lookup lookup = {.name = name, .filter = filter};
    lookup_qualified(checker, scope, &lookup);
    if (lookup.found.count == 0) {
        if (lookup.failure)
            report_failure(checker, lookup.failure);
        return mangled_fail(
            reader, arena_format(checker->arena, "device code cannot see '%s'", name->text));
    }
    const struct entity *entity = lookup.found.items[0];
    if (entity->kind == ENTITY_NAMESPACE)
        return (struct demangled){.namespace = entity->namespace};
    if (entity->kind == ENTITY_TYPE)
        return (struct demangled){.type = entity->type};
    if (entity_is_type_template(entity))
        return (struct demangled){.template = entity->template};
    return (struct demangled){.values = lookup.found};
}

static struct demangled read_part(struct reader *reader, struct demangled prefix,
                                  enum lookup_filter filter)
{
    if (mangled_take(reader, "Ul"))
        return mangled_fail(reader, PLAIN_LAMBDA);
    if (mangled_take(reader, "Ut"))
        return mangled_fail(reader, "a type with no name is not supported");
    mangled_take(reader, "L");
    struct name *name = mangled_identifier(reader);
    while (mangled_take(reader, "B"))
        mangled_identifier(reader);

    /* The kernel itself is known already. */
    bool is_kernel = reader->depth == 0 && *reader->next == 'I';
    return is_kernel ? (struct demangled){0} : look_up(reader, prefix, name, filter);
}

static struct demangled look_up_word(struct reader *reader, struct demangled prefix,
                                     const char *word)
{
    return look_up(reader, prefix, checker_name(reader->checker, "%s", word), LOOKUP_TYPES);
}

static struct demangled read_substitution(struct reader *reader)
{
    struct demangled global = {.namespace = reader->checker->global};
    if (mangled_take(reader, "t"))
        return look_up_word(reader, global, "std");
    if (mangled_take(reader, "a"))
        return look_up_word(reader, look_up_word(reader, global, "std"), "allocator");
    uint64_t index = mangled_ordinal(reader, 36);
    return index < reader->seen.count ? reader->seen.items[index] : mangled_fail_to_read(reader);
}

static struct demangled apply_arguments(struct reader *reader, struct demangled demangled)
{
    const struct argument_list *arguments = mangled_arguments(reader);
    if (!demangled.template) {
        demangled.arguments = arguments;
        return demangled;
    }
    if (reader->failure)
        return mangled_fail_to_read(reader);
    const struct type *type =
        template_class(reader->checker, demangled.template, arguments, reader->kernel);
    if (!host_lambda_define(reader->checker, type, reader->kernel))
        return mangled_fail(reader, "device code cannot see the lambda");
    return (struct demangled){.type = type};
}

/* A type's whole name is a substitution candidate, but a function's or a variable's is not. */
struct demangled mangled_name(struct reader *reader, bool is_type)
{
    if (mangled_take(reader, "Z"))
        return mangled_fail(
            reader, strstr(reader->next, "Ul")
                        ? PLAIN_LAMBDA
                        : "a type that is local to a host function is not supported; define "
                          "it outside the function");
    bool is_nested = mangled_take(reader, "N"), is_new = false;
    unsigned qualifiers = is_nested ? read_qualifiers(reader) : 0;
    if (is_nested)
        qualifiers |= read_reference_qualifier(reader);
    struct demangled demangled = {.namespace = reader->checker->global};
    if (mangled_take(reader, "S"))
        demangled = read_substitution(reader);
    else if (is_nested && (*reader->next == 'T' || *reader->next == 'D'))
        demangled = mangled_type(reader);
    while (is_nested ? mangled_has_more(reader)
                     : demangled.namespace ||
                           (*reader->next == 'I' && !demangled.type && !demangled.arguments)) {
        if (is_new)
            remember(reader, demangled);
        is_new = true;
        demangled = mangled_take(reader, "I")
                        ? apply_arguments(reader, demangled)
                        : read_part(reader, demangled, is_type ? LOOKUP_TYPES : LOOKUP_ANY);
    }
    if (is_nested)
        mangled_expect(reader, "E");
    demangled.qualifiers = qualifiers;
    return is_type && is_new ? remember(reader, demangled) : demangled;
}

/* Types */

const struct type *mangled_plain_type(struct reader *reader)
{
    const struct type *type = mangled_type(reader).type;
    return type ? type : mangled_fail_to_read(reader).type;
}

static bool ends_with_reference_qualifier(const struct reader *reader)
{
    return (reader->next[0] == 'R' || reader->next[0] == 'O') && reader->next[1] == 'E';
}

struct type mangled_parameters(struct reader *reader)
{
    struct type function = {.kind = TYPE_FUNCTION};
    struct argument_array parameters = {0};
    while (mangled_has_more(reader) && !ends_with_reference_qualifier(reader) &&
           !(function.is_variadic = mangled_take(reader, "z"))) {
        struct demangled parameter = mangled_type(reader);
        if (parameter.type && parameter.type->kind != TYPE_VOID)
            ARRAY_PUSH(reader->checker->arena, &parameters,
                       (struct template_argument){ARGUMENT_TYPE, parameter.is_expansion,
                                                  .type = parameter.type});
    }
    function.arguments = argument_list(&reader->checker->types, parameters.items, parameters.count);
    return function;
}

static const struct type *read_function_type(struct reader *reader, unsigned qualifiers)
{
    bool is_noexcept = mangled_take(reader, "Do");
    mangled_expect(reader, "F");
    const struct type *result =
        reader->failure ? type_basic(TYPE_ERROR) : mangled_plain_type(reader);
    struct type function = mangled_parameters(reader);
    function.target = result;
    function.exceptions = is_noexcept ? THROWS_NOTHING : THROWS_ANYTHING;
    qualifiers |= read_reference_qualifier(reader);
    function.this_qualifiers = (uint8_t)qualifiers;
    mangled_expect(reader, "E");
    return type_intern(&reader->checker->types, function);
}

static const struct type *read_composite_type(struct reader *reader)
{
    struct type_table *types = &reader->checker->types;
    unsigned qualifiers = read_qualifiers(reader);
    if (*reader->next == 'F' || strncmp(reader->next, "Do", 2) == 0)
        return read_function_type(reader, qualifiers);
    if (qualifiers)
        return type_qualified(types, mangled_plain_type(reader), qualifiers);
    if (mangled_take(reader, "P"))
        return type_pointer(types, mangled_plain_type(reader));
    if (mangled_take(reader, "R"))
        return type_reference(types, TYPE_LVALUE_REFERENCE, mangled_plain_type(reader));
    if (mangled_take(reader, "O"))
        return type_reference(types, TYPE_RVALUE_REFERENCE, mangled_plain_type(reader));
    if (mangled_take(reader, "T"))
        return type_intern(
            types, (struct type){.kind = TYPE_PARAMETER, .index = mangled_ordinal(reader, 10)});
    if (mangled_take(reader, "A")) {
        bool is_computed = *reader->next != '_' && !isdigit((unsigned char)*reader->next);
        if (is_computed)
            mangled_skip_expression(reader);
        uint64_t length = *reader->next == '_' ? UNKNOWN_LENGTH : mangled_number(reader);
        mangled_expect(reader, "_");
        return type_array(types, mangled_plain_type(reader), length);
    }
    if (mangled_take(reader, "DT") || mangled_take(reader, "Dt")) { /* decltype */
        mangled_skip_expression(reader);
        mangled_expect(reader, "E");
        return type_basic(TYPE_UNDEDUCED);
    }
    if (!mangled_take(reader, "M"))
        return mangled_fail_to_read(reader).type;
    const struct type *owner = mangled_plain_type(reader);
    return type_member_pointer(types, owner, mangled_plain_type(reader));
}

struct demangled mangled_type(struct reader *reader)
{
    for (enum type_kind kind = TYPE_VOID; kind < TYPE_UNDEDUCED; kind++) {
        if (mangled_take(reader, mangled_basic_types[kind]))
            return (struct demangled){.type = type_basic(kind)};
    }
    if (isdigit((unsigned char)*reader->next) || (*reader->next && strchr("NSZ", *reader->next)))
        return mangled_name(reader, true);
    mangled_descend(reader);
    bool is_expansion = mangled_take(reader, "Dp");
    const struct type *type =
        is_expansion ? mangled_plain_type(reader) : read_composite_type(reader);
    if (type->kind == TYPE_PARAMETER && !is_expansion &&
        mangled_take(reader, "I")) { /* it is a template */
        remember(reader, (struct demangled){.type = type});
        mangled_arguments(reader);
        type = type_basic(TYPE_UNDEDUCED);
    }
    reader->nesting--;
    return remember(reader, (struct demangled){.type = type, .is_expansion = is_expansion});
}

const struct argument_list *template_arguments_of_symbol(struct checker *checker,
                                                         const char *symbol,
                                                         const struct token *kernel)
{
    struct reader reader = {checker, kernel, symbol, .failure = NULL};
    mangled_expect(&reader, "_Z");
    const struct argument_list *arguments = mangled_name(&reader, false).arguments;
    if (!arguments)
        mangled_fail_to_read(&reader);
    if (!reader.failure)
        return arguments;
    report_error(checker, kernel, "this kernel cannot be instantiated as the host asks: %s",
                 reader.failure);
    report_note(checker, kernel, "the host's name for it is '%s'", symbol);
    return NULL;
}
