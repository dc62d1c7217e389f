/* Name mangling. A name is its parts, each with its length before it, and then its parameters'
 * types:
 *
 *     void ns::scale(float *, const float *, ns::Box<float *>)
 *     _Z N 2ns 5scale E   Pf   PKf   N S_ 3Box I S0_ E E
 *
 * Each scope, template and composite type is numbered when it has been written, and from then on is
 * written as that number: S_, S0_, S1_ and so on. The ABI calls these substitutions.
 *
 * A function template is named by its pattern. Where that holds an expression, which we never
 * parse, we use the specialisation's own types. Such a name differs from g++'s, but only a kernel's
 * has to agree, and those of template kernels are taken from g++.
 */
#include "frontend/check/templates/templates.h"
#include "frontend/mangle/writer.h"

#include <inttypes.h>
#include <string.h>

const char *const mangled_basic_types[BASIC_TYPE_COUNT] = {
#define BASIC_TYPE(id, spelling, size, is_signed, code) code,
#include "frontend/model/types.def"
#undef BASIC_TYPE
};

struct substitution {
    const void *subject;
    bool is_expansion; /* of the subject, which is a pattern */
};

struct mangler {
    struct checker *checker;
    ARRAY(char) text;
    ARRAY(struct substitution) seen;
    bool is_private;
    const struct function *kernel; /* whose signature is this, with its dependent parts */
    const struct type *kernel_signature;
};

/* The last part of a name, and where it is declared. */
struct part {
    const struct scope *home;
    const struct template *template;
    const struct argument_list *arguments;
    const struct type *type; /* one of these three, or none for a template alone */
    const struct function *function;
    const struct variable *variable;
};

static void write_encoding(struct mangler *mangler, const struct function *function);
static void write_name(struct mangler *mangler, struct part part);
static void write_part(struct mangler *mangler, struct part part);
static bool is_std(const struct scope *scope);

void write_text(struct mangler *mangler, const char *text)
{
    for (; *text; text++)
        ARRAY_PUSH(mangler->checker->arena, &mangler->text, *text);
}

static void write_number(struct mangler *mangler, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    write_text(mangler, digits);
}

/* The first of a series is "_", the second "0_". */
void write_ordinal(struct mangler *mangler, uint64_t ordinal)
{
    if (ordinal > 0)
        write_number(mangler, ordinal - 1);
    write_text(mangler, "_");
}

void write_identifier(struct mangler *mangler, const char *text)
{
    write_number(mangler, strlen(text));
    write_text(mangler, text);
}

/* Substitutions */

static void write_base_36(struct mangler *mangler, uint32_t number)
{
    if (number >= 36)
        write_base_36(mangler, number / 36);
    ARRAY_PUSH(mangler->checker->arena, &mangler->text,
               "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number % 36]);
}

static bool substitute_form(struct mangler *mangler, struct substitution form)
{
    for (uint32_t i = 0; i < mangler->seen.count; i++) {
        const struct substitution *seen = &mangler->seen.items[i];
        if (seen->subject != form.subject || seen->is_expansion != form.is_expansion)
            continue;
        write_text(mangler, "S");
        if (i > 0)
            write_base_36(mangler, i - 1);
        write_text(mangler, "_");
        return true;
    }
    return false;
}

static bool substitute(struct mangler *mangler, const void *subject)
{
    return substitute_form(mangler, (struct substitution){subject, false});
}

static void remember(struct mangler *mangler, const void *subject)
{
    ARRAY_PUSH(mangler->checker->arena, &mangler->seen, (struct substitution){subject, false});
}

/* Template arguments and types */

void write_value(struct mangler *mangler, const struct template_argument *argument)
{
    const struct entity *entity = argument->entity;
    if (argument->type->kind == TYPE_RECORD) { /* g++ writes the members, and we the bytes */
        write_text(mangler, "Xtl");
        write_type(mangler, argument->type->unqualified);
        for (uint64_t i = 0; i < type_size(argument->type); i++)
            write_value(mangler, &(struct template_argument){ARGUMENT_VALUE,
                                                             .type = type_basic(TYPE_UNSIGNED_CHAR),
                                                             .value = entity->variable->bytes[i]});
        write_text(mangler, "EE");
        return;
    }
    if (!entity) {
        bool is_negative = type_is_signed(argument->type) && (int64_t)argument->value < 0;
        write_text(mangler, "L");
        write_type(mangler, argument->type->unqualified);
        write_text(mangler, is_negative ? "n" : "");
        if (argument->type->kind != TYPE_NULLPTR)
            write_number(mangler, is_negative ? -argument->value : argument->value);
        write_text(mangler, "E");
        return;
    }
    bool is_pointer = !type_is_reference(argument->type);
    write_text(mangler, is_pointer ? "XadL_Z" : "L_Z");
    if (entity->kind == ENTITY_FUNCTION)
        write_encoding(mangler, entity->function);
    else
        write_name(mangler, (struct part){entity->variable->home, .variable = entity->variable,
                                          .arguments = entity->variable->arguments});
    write_text(mangler, is_pointer ? "EE" : "E");
}

static void write_listed_type(struct mangler *mangler, const struct template_argument *argument)
{
    struct substitution expansion = {argument->type, true};
    if (!argument->is_expansion) {
        write_type(mangler, argument->type);
    } else if (!substitute_form(mangler, expansion)) {
        write_text(mangler, "Dp");
        write_type(mangler, argument->type);
        ARRAY_PUSH(mangler->checker->arena, &mangler->seen, expansion);
    }
}

void write_arguments(struct mangler *mangler, const char *opener, const struct argument_list *list)
{
    write_text(mangler, opener);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct template_argument *argument = &list->items[i];
        switch (argument->kind) {
        case ARGUMENT_TYPE:
            write_listed_type(mangler, argument);
            break;
        case ARGUMENT_VALUE:
            write_value(mangler, argument);
            break;
        case ARGUMENT_TEMPLATE:
            if (!substitute(mangler, argument->template))
                write_name(mangler,
                           (struct part){argument->template->home, .template = argument->template});
            break;
        case ARGUMENT_PACK:
            write_arguments(mangler, "J", argument->pack);
            break;
        case ARGUMENT_PARAMETER:
            write_text(mangler, argument->is_expansion ? "XspT" : "XT");
            write_ordinal(mangler, argument->value);
            write_text(mangler, "E");
            break;
        case ARGUMENT_UNDEDUCED:
            if (argument->value == DEPENDENT_VARIABLE) {
                write_expression(mangler, argument);
            } else if (argument->value != DEPENDENT_OPAQUE) {
                write_text(mangler, argument->is_expansion ? "Xsp" : "X");
                write_expression(mangler, argument);
                write_text(mangler, "E");
            }
            break;
        case ARGUMENT_NONE:
            break;
        }
    }
    write_text(mangler, "E");
}

static void write_parameters(struct mangler *mangler, const struct type *function)
{
    for (uint32_t i = 0; i < type_parameter_count(function); i++)
        write_listed_type(mangler, &function->arguments->items[i]);
    write_text(mangler, function->is_variadic ? "z" : type_parameter_count(function) ? "" : "v");
}

void write_qualifiers(struct mangler *mangler, unsigned qualifiers)
{
    write_text(mangler, qualifiers & QUALIFIER_RESTRICT ? "r" : "");
    write_text(mangler, qualifiers & QUALIFIER_VOLATILE ? "V" : "");
    write_text(mangler, qualifiers & QUALIFIER_CONST ? "K" : "");
    write_text(mangler, qualifiers & QUALIFIER_LVALUE   ? "R"
                        : qualifiers & QUALIFIER_RVALUE ? "O"
                                                        : "");
}

static struct part part_of_type(const struct type *type)
{
    if (type->kind == TYPE_ENUM)
        return (struct part){type->enumeration->home, .type = type};
    if (type->kind == TYPE_SPECIALISATION)
        return (struct part){type->template->home, type->template, type->arguments, .type = type};
    const struct record *record = type->record;
    return (struct part){record->home, record->template, record->arguments, .type = type};
}

static void write_array(struct mangler *mangler, const struct type *array)
{
    write_text(mangler, "A");
    if (array->arguments) {
        if (array->arguments->items[0].pack ||
            array->arguments->items[0].kind != ARGUMENT_UNDEDUCED)
            write_expression(mangler, &array->arguments->items[0]);
    } else if (array->length != UNKNOWN_LENGTH) {
        write_number(mangler, array->length);
    }
    write_text(mangler, "_");
    write_type(mangler, array->target);
}

static void write_function_type(struct mangler *mangler, const struct type *function)
{
    write_qualifiers(mangler, function->this_qualifiers & QUALIFIERS_CV);
    write_text(mangler, function->exceptions == THROWS_NOTHING ? "DoF" : "F");
    write_type(mangler, function->target);
    write_parameters(mangler, function);
    write_qualifiers(mangler, function->this_qualifiers & ~QUALIFIERS_CV);
    write_text(mangler, "E");
}

/* A member function's type takes a substitution number, but nothing ever refers to that. */
static void write_member_pointer(struct mangler *mangler, const struct type *pointer)
{
    write_text(mangler, "M");
    write_type(mangler, type_owner(pointer));
    if (type_is_member_offset(pointer)) {
        write_type(mangler, pointer->target);
    } else {
        write_function_type(mangler, pointer->target);
        remember(mangler, NULL);
    }
}

/* The streams of char have codes of their own (5.1.10). Returns whether the type is one. */
static bool write_stream(struct mangler *mangler, const struct type *type)
{
    static const char *const codes[][2] = {
        {"basic_istream", "Si"}, {"basic_ostream", "So"}, {"basic_iostream", "Sd"}};
    const struct record *record =
        type->kind == TYPE_RECORD && !type->qualifiers ? type->record : NULL;
    for (size_t i = 0; record && record->template && i < COUNT_OF(codes); i++) {
        if (is_std(record->home) && strcmp(record->name->text, codes[i][0]) == 0 &&
            record->arguments->items[0].type == type_basic(TYPE_CHAR)) {
            write_text(mangler, codes[i][1]);
            return true;
        }
    }
    return false;
}

void write_type(struct mangler *mangler, const struct type *type)
{
    if (type_is_basic(type) && !type->qualifiers && !type->arguments) {
        write_text(mangler, mangled_basic_types[type->kind]);
        return;
    }
    if (write_stream(mangler, type) || substitute(mangler, type))
        return;
    if (type->kind == TYPE_ARRAY) {
        write_array(mangler, type);
    } else if (type->qualifiers) {
        write_qualifiers(mangler, type->qualifiers);
        write_type(mangler, type->unqualified);
    } else if (type->kind == TYPE_FUNCTION) {
        write_function_type(mangler, type);
    } else if (type->kind == TYPE_MEMBER_POINTER) {
        write_member_pointer(mangler, type);
    } else if (type->target) {
        write_text(mangler, type->kind == TYPE_POINTER            ? "P"
                            : type->kind == TYPE_LVALUE_REFERENCE ? "R"
                                                                  : "O");
        write_type(mangler, type->target);
    } else if (type->kind == TYPE_SPECIALISATION && type->template->is_parameter) {
        write_text(mangler, "T");
        write_ordinal(mangler, type->template->index);
        remember(mangler, type->template);
        write_arguments(mangler, "I", type->arguments);
    } else if (type->kind == TYPE_RECORD && type->record->complex_element) {
        write_text(mangler, "C");
        write_type(mangler, type->record->complex_element);
    } else if (type->kind == TYPE_UNDEDUCED) {
        write_dependent_type(mangler, type);
    } else if (type->kind == TYPE_PARAMETER) {
        write_text(mangler, "T");
        write_ordinal(mangler, type->index);
    } else {
        write_name(mangler, part_of_type(type));
    }
    remember(mangler, type);
}

void write_type_as_prefix(struct mangler *mangler, const struct type *type)
{
    bool is_class = type->kind == TYPE_SPECIALISATION && !type->template->is_parameter;
    if (!is_class && type->kind != TYPE_UNDEDUCED) {
        write_type(mangler, type);
    } else if (!substitute(mangler, type)) {
        if (is_class)
            write_part(mangler, part_of_type(type));
        else
            write_dependent_parts(mangler, type);
        remember(mangler, type);
    }
}

/* Unqualified names */

static const struct {
    const char *spelling, *code, *unary_code;
} operators[] = {
    {" new", "nw", NULL},      {" new[]", "na", NULL}, {" delete", "dl", NULL},
    {" delete[]", "da", NULL}, {"+", "pl", "ps"},      {"-", "mi", "ng"},
    {"*", "ml", "de"},         {"&", "an", "ad"},      {"~", "co", NULL},
    {"/", "dv", NULL},         {"%", "rm", NULL},      {"|", "or", NULL},
    {"^", "eo", NULL},         {"=", "aS", NULL},      {"+=", "pL", NULL},
    {"-=", "mI", NULL},        {"*=", "mL", NULL},     {"/=", "dV", NULL},
    {"%=", "rM", NULL},        {"&=", "aN", NULL},     {"|=", "oR", NULL},
    {"^=", "eO", NULL},        {"<<", "ls", NULL},     {">>", "rs", NULL},
    {"<<=", "lS", NULL},       {">>=", "rS", NULL},    {"==", "eq", NULL},
    {"!=", "ne", NULL},        {"<", "lt", NULL},      {">", "gt", NULL},
    {"<=", "le", NULL},        {">=", "ge", NULL},     {"!", "nt", NULL},
    {"&&", "aa", NULL},        {"||", "oo", NULL},     {"++", "pp", NULL},
    {"--", "mm", NULL},        {",", "cm", NULL},      {"->*", "pm", NULL},
    {"->", "pt", NULL},        {"()", "cl", NULL},     {"[]", "ix", NULL},
    {"<=>", "ss", NULL},
};

bool write_operator_code(struct mangler *mangler, const char *spelling, bool is_unary)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (strcmp(spelling, operators[i].spelling) == 0) {
            write_text(mangler, is_unary && operators[i].unary_code ? operators[i].unary_code
                                                                    : operators[i].code);
            return true;
        }
    }
    return false;
}

static bool write_operator(struct mangler *mangler, const struct function *function)
{
    if (strncmp(function->name->text, "operator", strlen("operator")) != 0)
        return false;
    const char *spelling = function->name->text + strlen("operator");
    if (write_operator_code(mangler, spelling,
                            type_parameter_count(function->type) + function->has_this == 1))
        return true;
    if (*spelling != '"')
        return false;
    write_text(mangler, "li");
    write_identifier(mangler, spelling + strlen("\"\""));
    return true;
}

static bool has_undeduced_part(const struct argument_list *list);

static bool is_undeduced(const struct type *type)
{
    return (type->kind == TYPE_UNDEDUCED && !type->arguments) ||
           (type->target && is_undeduced(type->target)) ||
           (type->arguments && has_undeduced_part(type->arguments));
}

static bool has_undeduced_part(const struct argument_list *list)
{
    for (uint32_t i = 0; list->is_dependent && i < list->count; i++) {
        const struct template_argument *argument = &list->items[i];
        if ((argument->kind == ARGUMENT_UNDEDUCED &&
             (!argument->pack || has_undeduced_part(argument->pack))) ||
            (argument->kind == ARGUMENT_TYPE && is_undeduced(argument->type)) ||
            (argument->kind == ARGUMENT_PACK && has_undeduced_part(argument->pack)))
            return true;
    }
    return false;
}

static const struct type *signature_of(const struct function *function)
{
    const struct type *pattern = function->template ? function->template->pattern : NULL;
    return pattern && !is_undeduced(pattern) ? pattern : function->written_type;
}

static void write_abi_tags(struct mangler *mangler, const struct token *first,
                           const struct token *end)
{
    for (const struct token *token = first; token && token < end; token++) {
        if (!token_is_word(token, "abi_tag") && !token_is_word(token, "__abi_tag__"))
            continue;
        for (token += 2; token->kind == TOKEN_STRING;
             token += token[1].kind == TOKEN_COMMA ? 2 : 1) {
            write_text(mangler, "B");
            write_identifier(mangler,
                             arena_substring(mangler->checker->arena, token->name->text + 1,
                                             token->name->length - 2));
        }
    }
}

static void write_internal_mark(struct mangler *mangler, struct part part, bool is_internal)
{
    if (!is_internal || part.home->kind != SCOPE_NAMESPACE)
        return;
    mangler->is_private = true;
    if (!mangler->checker->options.is_device_only) /* NVRTC's names have no such mark */
        write_text(mangler, part.function && part.arguments ? "" : "L");
}

static void write_function_name(struct mangler *mangler, struct part part)
{
    const struct function *function = part.function;
    if (function->role != FUNCTION_ORDINARY) {
        write_text(mangler, function->role == FUNCTION_CONSTRUCTOR ? "C1" : "D1");
    } else if (function->name == mangler->checker->names.conversion) {
        write_text(mangler, "cv");
        write_type(mangler, signature_of(function)->target);
    } else if (function->inherited && function->has_this) { /* a class may have several `_FUN`s */
        write_identifier(mangler,
                         arena_format(mangler->checker->arena, "%s%s", function->name->text,
                                      mangle_function(mangler->checker, function->inherited).text));
    } else if (!write_operator(mangler, function)) {
        write_internal_mark(mangler, part, function->attributes.keywords & KEYWORD_BIT(STATIC));
        write_identifier(mangler, function->name->text);
    }
    mangler->is_private |= !function->record && function->attributes.keywords & KEYWORD_BIT(STATIC);
    write_abi_tags(mangler, function->definition.all.first, function->definition.body);
}

/* Internal linkage (C++17 [basic.link] 3). */
static bool variable_is_internal(const struct variable *variable)
{
    keyword_set keywords = variable->attributes.keywords;
    return keywords & KEYWORD_BIT(STATIC) ||
           ((variable->type->qualifiers & QUALIFIERS_CV) == QUALIFIER_CONST &&
            !variable->arguments && !(keywords & (KEYWORD_BIT(EXTERN) | KEYWORD_BIT(INLINE))));
}

static void write_closure_name(struct mangler *mangler, const struct record *record)
{
    const struct binding *binding =
        scope_find(record->scope, checker_operator_name(mangler->checker, TOKEN_LEFT_PAREN));
    const struct entity *call =
        binding && binding->meanings.count > 0 ? binding->meanings.items[0].entity : NULL;
    const struct type *type = !call                           ? NULL
                              : call->kind == ENTITY_FUNCTION ? call->function->type
                                                              : call->template->pattern;
    write_text(mangler, "Ul");
    if (type)
        write_parameters(mangler, type);
    write_text(mangler, type ? "E" : "vE");
    write_ordinal(mangler, record->number);
}

static void write_type_name(struct mangler *mangler, const struct type *type)
{
    const struct record *record = type->kind == TYPE_RECORD ? type->record : NULL;
    const struct name *name = record ? record->name : type->enumeration->name;
    if (record && record->is_closure && !name) {
        write_closure_name(mangler, record);
    } else if (!name) {
        write_text(mangler, "Ut");
        write_ordinal(mangler, record ? record->number : type->enumeration->number);
    } else {
        write_identifier(mangler, name->text);
    }
    mangler->is_private |= !name || (record && record->is_closure);
    if (record && record->tag)
        write_abi_tags(mangler, record->tag->key, record->tag->body);
}

static void write_unqualified(struct mangler *mangler, struct part part)
{
    if (part.function) {
        write_function_name(mangler, part);
    } else if (part.variable) {
        write_internal_mark(mangler, part, variable_is_internal(part.variable));
        write_identifier(mangler, part.variable->name ? part.variable->name->text : "temporary");
    } else if (part.template) {
        write_identifier(mangler, part.template->name->text);
    } else {
        write_type_name(mangler, part.type);
    }
}

/* Whole names */

static bool is_std(const struct scope *scope)
{
    return scope->kind == SCOPE_NAMESPACE && scope->name && !scope->parent->parent &&
           strcmp(scope->name->text, "std") == 0;
}

static const struct scope *named_scope(const struct scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE || scope->kind == SCOPE_ENUM)
        scope = scope->parent;
    return scope;
}

/* The block that holds the scope, through any classes; or NULL. */
static const struct scope *enclosing_block(const struct scope *scope)
{
    for (scope = named_scope(scope); scope->record; scope = named_scope(scope->record->home))
        ;
    return scope->kind == SCOPE_BLOCK ? scope : NULL;
}

static void write_part(struct mangler *mangler, struct part part)
{
    if (part.template && is_std(part.home) && strcmp(part.template->name->text, "allocator") == 0) {
        write_text(mangler, "Sa");
    } else if (!part.template || !substitute(mangler, part.template)) {
        write_prefix(mangler, part.home);
        write_unqualified(mangler, part);
        if (part.template || part.arguments)
            remember(mangler, part.template);
    }
    if (part.arguments)
        write_arguments(mangler, "I", part.arguments);
}

void write_prefix(struct mangler *mangler, const struct scope *scope)
{
    scope = named_scope(scope);
    const void *subject = scope->record ? (const void *)scope->record->type : scope;
    if (!scope->parent || scope->kind == SCOPE_BLOCK || substitute(mangler, subject))
        return;
    if (is_std(scope)) {
        write_text(mangler, "St");
        return;
    }
    if (scope->record) {
        write_part(mangler, part_of_type(scope->record->type));
    } else {
        write_prefix(mangler, scope->parent);
        write_identifier(mangler, scope->name ? scope->name->text : MANGLED_UNNAMED_NAMESPACE);
        mangler->is_private |= !scope->name;
    }
    remember(mangler, subject);
}

static void write_name(struct mangler *mangler, struct part part)
{
    part.home = named_scope(part.home);
    const struct scope *block = enclosing_block(part.home);
    if (block && block->function) {
        write_text(mangler, "Z");
        write_encoding(mangler, block->function);
        write_text(mangler, "E");
    }
    mangler->is_private |= block && !part.variable;

    bool is_nested = part.home->parent && part.home != block && !is_std(part.home);
    write_text(mangler, is_nested ? "N" : "");
    if (part.function)
        write_qualifiers(mangler, part.function->type->this_qualifiers);
    write_part(mangler, part);
    write_text(mangler, is_nested ? "E" : "");
}

static bool keeps_plain_name(const struct function *function)
{
    return function->has_c_linkage && !function->record && !function->template;
}

static void write_encoding(struct mangler *mangler, const struct function *function)
{
    if (keeps_plain_name(function)) {
        mangler->is_private |= (function->attributes.keywords & KEYWORD_BIT(STATIC)) != 0;
        write_identifier(mangler, function->name->text);
        return;
    }
    const struct scope *home =
        function->home->kind == SCOPE_BLOCK ? scope_namespace(function->home) : function->home;
    write_name(mangler,
               (struct part){home, function->template, function->arguments, .function = function});
    const struct type *type =
        function == mangler->kernel ? mangler->kernel_signature : signature_of(function);
    if (function->template && function->role == FUNCTION_ORDINARY &&
        function->name != mangler->checker->names.conversion)
        write_type(mangler, type->target);
    write_parameters(mangler, type);
}

static struct mangled finish(struct mangler *mangler)
{
    return (struct mangled){
        arena_substring(mangler->checker->arena, mangler->text.items, mangler->text.count),
        mangler->is_private};
}

struct mangled mangle_function(struct checker *checker, const struct function *function)
{
    struct mangler mangler = {.checker = checker};
    write_text(&mangler, "_Z");
    write_encoding(&mangler, function);
    return keeps_plain_name(function) ? (struct mangled){function->name->text, mangler.is_private}
                                      : finish(&mangler);
}

struct mangled mangle_kernel(struct checker *checker, const struct function *kernel)
{
    const struct template *template = kernel->template;
    const struct type *signature = template && template->pattern && is_undeduced(template->pattern)
                                       ? dependent_signature(checker, template)
                                       : NULL;
    if (!signature || is_undeduced(signature))
        return mangle_function(checker, kernel);
    struct mangler mangler = {.checker = checker, .kernel = kernel, .kernel_signature = signature};
    write_text(&mangler, "_Z");
    write_encoding(&mangler, kernel);
    return finish(&mangler);
}

struct mangled mangle_variable(struct checker *checker, const struct variable *variable)
{
    const struct scope *home = variable->home;
    if (home->kind == SCOPE_BLOCK && variable->attributes.keywords & KEYWORD_BIT(EXTERN))
        home = scope_namespace(variable->home);
    bool is_internal = home->kind == SCOPE_NAMESPACE && variable_is_internal(variable);
    if (variable->name && !variable->arguments &&
        (!is_internal || checker->options.is_device_only) &&
        (variable->has_c_linkage || !home->parent))
        return (struct mangled){variable->name->text, is_internal};

    struct mangler mangler = {.checker = checker};
    write_text(&mangler, "_Z");
    write_name(&mangler,
               (struct part){home, .arguments = variable->arguments, .variable = variable});
    return finish(&mangler);
}

const char *mangle_vtable(struct checker *checker, const struct record *record)
{
    struct mangler mangler = {.checker = checker};
    write_text(&mangler, "_ZTV");
    write_type(&mangler, record->type);
    return finish(&mangler).text;
}
