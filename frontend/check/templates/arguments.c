/* Template arguments: from those that are explicit or deduced, with the defaults, to the full list
 * that names a specialisation. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

enum { LONGEST_PACK = 1 << 16, LONGEST_LIST = 100000 };

static bool read_argument(struct checker *checker, struct range tokens,
                          struct written_argument *written)
{
    *written = (struct written_argument){.token = tokens.first};
    if (looks_like_type(checker, tokens, true)) {
        written->argument =
            (struct template_argument){ARGUMENT_TYPE, .type = check_type(checker, tokens)};
        return !type_is_error(written->argument.type);
    }
    const struct resolved_name *name =
        starts_name(tokens.first) ? name_resolve_quietly(checker, tokens) : NULL;
    if (name && name->kind == RESOLVED_TEMPLATE && name->end == tokens.end) {
        written->argument = (struct template_argument){
            ARGUMENT_TEMPLATE, .template = name->lookup.found.items[0]->template};
    } else if (template_mentions_placeholder(checker, tokens)) {
        written->argument = template_dependent_value(checker, tokens);
    } else {
        written->argument.kind = ARGUMENT_VALUE;
        written->expression = check_expression(checker, tokens);
        return !expression_is_error(written->expression);
    }
    return true;
}

/* GCC's `__integer_pack(N)...`, which std::make_index_sequence is built on. */
static const struct token *find_integer_pack(struct range arguments)
{
    const struct token *last = arguments.end - 1;
    if (range_is_empty(arguments) || last->kind != TOKEN_ELLIPSIS ||
        last[-1].kind != TOKEN_RIGHT_PAREN)
        return NULL;
    const struct token *name = token_partner(last - 1) - 1;
    return token_is_word(name, "__integer_pack") ? name : NULL;
}

static bool read_integer_pack(struct checker *checker, const struct token *token,
                              struct written_arguments *list)
{
    struct range operand = token_contents(token + 1);
    uint64_t count = 0;
    if (template_mentions_placeholder(checker, operand)) {
        ARRAY_PUSH(
            checker->arena, list,
            (struct written_argument){{ARGUMENT_UNDEDUCED, .is_expansion = true}, NULL, token});
        return true;
    }
    if (!check_integer_constant(checker, operand, &count))
        return false;
    if (count > LONGEST_PACK) {
        report_error(checker, token, "this sequence is too long");
        return false;
    }
    for (uint64_t i = 0; i < count; i++)
        ARRAY_PUSH(
            checker->arena, list,
            (struct written_argument){{.kind = ARGUMENT_VALUE},
                                      expression_integer(checker, type_basic(TYPE_LONG), i, token),
                                      token});
    return true;
}

const struct written_arguments *template_read_arguments(struct checker *checker,
                                                        struct range tokens)
{
    struct written_arguments *list = ARENA_NEW(checker->arena, struct written_arguments);
    const struct token *integer_pack = find_integer_pack(tokens);
    struct list_items items = list_split(
        checker, (struct range){tokens.first, integer_pack ? integer_pack - 1 : tokens.end});
    if (items.count > LONGEST_LIST) {
        report_error(checker, tokens.first, "there are too many template arguments");
        return NULL;
    }

    struct context outer = checker_enter(checker, checker->context.scope);
    bool is_good = !checker_is_too_deep(checker, tokens.first);
    for (uint32_t i = 0; is_good && i < items.count; i++) {
        struct written_argument written;
        checker->context.scope = items.items[i].part.scope;
        is_good = read_argument(checker, items.items[i].part.tokens, &written);
        written.argument.is_expansion = items.items[i].is_expansion;
        ARRAY_PUSH(checker->arena, list, written);
    }
    checker_leave(checker, outer);
    return is_good && (!integer_pack || read_integer_pack(checker, integer_pack, list)) ? list
                                                                                        : NULL;
}

/* A converted constant expression (C++17 [expr.const] 4): a number may not become a pointer, and
 * during substitution it may not narrow. */
static bool is_converted_constant(struct checker *checker, struct expression *value,
                                  const struct type *type)
{
    uint64_t number = 0;
    bool is_number = type_is_integer(value->type) && !type_is_int128(value->type);
    if (is_number && type_is_integer(type) && !expression_integer_constant(checker, value, &number))
        return false;
    bool is_lost = type->kind == TYPE_BOOL ? number > 1 : type_wrap(type, number) != number;
    if (!is_number || !(type->kind == TYPE_POINTER || (is_lost && checker->substitution_depth > 0)))
        return true;
    report_error(checker, value->token,
                 "this value does not convert to '%s' in a template's arguments",
                 checker_spell(checker, type));
    return false;
}

/* Whether a template fits a template template parameter (C++17 [temp.arg.template] 3). We compare
 * only the number and the kinds of their parameters. */
static bool template_fits(struct checker *checker, const struct template_parameter *parameter,
                          struct template *template)
{
    const struct token *less = parameter->token + 1;
    const struct token *closer =
        skip_to_list_end(&checker->index_outliner, less, checker->tokens.all.end);
    if (!closer || template->is_parameter)
        return true;
    struct template_parameter_list wanted =
        template_read_head(checker, (struct range){less + 1, closer});
    const struct template_parameter_list *given =
        template_parameters(checker, template->declarations.items[0]);
    for (uint32_t i = 0; i < wanted.count || i < given->count; i++) {
        const struct template_parameter *a = i < wanted.count ? &wanted.items[i] : NULL,
                                        *b = i < given->count ? &given->items[i] : NULL;
        if (!a || !b)
            return a ? a->is_pack
                     : b->is_pack || b->default_value.first || template->declarations.count > 1;
        if (a->kind != b->kind || a->is_pack || b->is_pack)
            return a->kind == b->kind;
    }
    return true;
}

/* Makes an argument fit its parameter. The current scope binds the parameters before that. */
static bool convert_argument(struct checker *checker, const struct template_parameter *parameter,
                             const struct written_argument *written,
                             struct template_argument *result)
{
    *result = written->argument;
    if (result->kind == ARGUMENT_PARAMETER || result->kind == ARGUMENT_UNDEDUCED)
        return true;
    if (parameter->kind == ARGUMENT_TEMPLATE && result->kind == ARGUMENT_TYPE &&
        result->type->kind == TYPE_RECORD && result->type->record->template)
        *result = (struct template_argument){ARGUMENT_TEMPLATE,
                                             .template = result->type->record->template};
    if (result->kind != parameter->kind) {
        report_error(checker, written->token, "this template argument must be a %s",
                     parameter->kind == ARGUMENT_TYPE    ? "type"
                     : parameter->kind == ARGUMENT_VALUE ? "value"
                                                         : "template");
        return false;
    }
    if (result->kind == ARGUMENT_TEMPLATE && !template_fits(checker, parameter, result->template)) {
        report_error(checker, written->token,
                     "'%s' does not take the arguments that this parameter does",
                     result->template->name->text);
        return false;
    }
    if (result->kind != ARGUMENT_VALUE)
        return true;

    const struct type *type = NULL;
    if (checker->options.standard >= STANDARD_CXX20 && parameter->token->kind == TOKEN_IDENTIFIER)
        type = template_placeholder(checker, name_resolve_quietly(checker, parameter->declaration));
    if (!type)
        type = check_single_declaration(checker, parameter->declaration, NULL).type;
    if (type_is_error(type))
        return false;
    type = type_is_reference(type) ? type : type_decayed(&checker->types, type);
    if (!written->expression) {
        result->type = type->is_dependent ? result->type : type;
        return true;
    }
    if (type_is_placeholder(type))
        type = template_deduce_class(
            checker, type,
            &(struct initialiser){INITIALISER_EQUALS, written->token,
                                  expression_pair(checker, written->expression, NULL)});
    else if (type->is_dependent)
        type = checker->context.scope->in_pattern
                   ? type_decayed(&checker->types, written->expression->type)
                   : deduce_auto(checker, type, written->expression);
    if (type->kind == TYPE_LONG_DOUBLE || type_is_int128(type)) {
        report_unsupported(checker, written->token, "a template cannot take a value of type '%s'",
                           checker_spell(checker, type));
        return false;
    }
    if (!is_converted_constant(checker, written->expression, type))
        return false;
    result->type = type;
    return constant_argument(checker, initialise_copy(checker, type, written->expression), result);
}

/* Any of a template's declarations may hold the default argument, written with that declaration's
 * parameter names. */
static bool read_default(struct checker *checker, const struct template *template,
                         const struct template_argument *arguments, uint32_t index,
                         struct written_argument *written)
{
    struct declaration *class = template->declarations.items[0]->guided;
    if (class && index < template_parameters(checker, class)->count)
        template = class->entities.items[0]->template;
    ARRAY_FOR_EACH(declaration, &template->declarations) {
        const struct template_parameter_list *parameters =
            template_parameters(checker, *declaration);
        if (index >= parameters->count || !parameters->items[index].default_value.first)
            continue;
        struct context outer =
            checker_enter(checker, template_partial_scope(checker, *declaration, arguments, index));
        bool is_good = !checker_is_too_deep(checker, written->token) &&
                       read_argument(checker, parameters->items[index].default_value, written);
        checker_leave(checker, outer);
        return is_good;
    }
    const struct name *name =
        template_parameters(checker, template->declarations.items[0])->items[index].name;
    report_error(checker, written->token, "the template argument '%s' of '%s' is %s",
                 name ? name->text : "(unnamed)", template->name->text,
                 template->kind == TEMPLATE_FUNCTION ? "neither given nor deduced" : "missing");
    return false;
}

struct completion {
    struct template *template;
    struct written_arguments written; /* those not used yet */
    const struct template_argument *deduced;
    struct template_argument *arguments;
    const struct token *use;
};

static struct written_argument take_written(struct completion *completion)
{
    completion->written.count--;
    return *completion->written.items++;
}

static bool complete_pack(struct checker *checker, struct completion *completion,
                          const struct template_parameter *parameter, uint32_t index)
{
    const struct template_argument *deduced =
        completion->deduced ? &completion->deduced[index] : NULL;
    uint32_t deduced_count = deduced && deduced->kind == ARGUMENT_PACK ? deduced->pack->count : 0;
    struct argument_array elements = {0};
    while (completion->written.count > 0 || elements.count < deduced_count) {
        struct written_argument source =
            completion->written.count > 0
                ? take_written(completion)
                : (struct written_argument){deduced->pack->items[elements.count], NULL,
                                            completion->use};
        struct template_argument element;
        if (!convert_argument(checker, parameter, &source, &element))
            return false;
        ARRAY_PUSH(checker->arena, &elements, element);
    }
    completion->arguments[index] = (struct template_argument){
        ARGUMENT_PACK, .pack = argument_list(&checker->types, elements.items, elements.count)};
    return true;
}

static bool complete_one(struct checker *checker, struct completion *completion,
                         const struct template_parameter *parameter, uint32_t index)
{
    if (parameter->is_pack)
        return complete_pack(checker, completion, parameter, index);
    struct written_argument source = {.token = completion->use};
    if (completion->written.count > 0 && completion->written.items->argument.is_expansion) {
        /* `Alias<Ts...>` in a pattern: this parameter and all later ones cannot be deduced. */
        completion->arguments[index] = (struct template_argument){.kind = ARGUMENT_UNDEDUCED};
        return true;
    }
    if (completion->written.count > 0)
        source = take_written(completion);
    else if (completion->deduced && completion->deduced[index].kind != ARGUMENT_NONE)
        source.argument = completion->deduced[index];
    else if (!read_default(checker, completion->template, completion->arguments, index, &source))
        return false;
    return convert_argument(checker, parameter, &source, &completion->arguments[index]);
}

const struct argument_list *template_complete(struct checker *checker, struct template *template,
                                              const struct written_arguments *written,
                                              const struct template_argument *deduced,
                                              const struct token *use)
{
    struct declaration *declaration = template->declarations.items[0];
    const struct template_parameter_list *parameters = template_parameters(checker, declaration);
    struct completion completion = {
        .template = template,
        .written = written ? *written : (struct written_arguments){0},
        .deduced = deduced,
        .arguments = ARENA_NEW_ARRAY(checker->arena, struct template_argument, parameters->count),
        .use = use,
    };
    for (uint32_t i = 0; i < parameters->count; i++) {
        /* `Pair<Ts...>` in a pattern: the expansion stands for all the arguments that are left. */
        const struct written_argument *next = completion.written.items;
        if (template->kind == TEMPLATE_CLASS && completion.written.count == 1 &&
            next->argument.is_expansion && !parameters->items[i].is_pack) {
            completion.arguments[i] = next->argument;
            return argument_list(&checker->types, completion.arguments, i + 1);
        }
        struct scope *scope = declaration->scope;
        if (parameters->items[i].kind == ARGUMENT_VALUE)
            scope = template_partial_scope(checker, declaration, completion.arguments, i);
        struct context outer = checker_enter(checker, scope);
        bool is_good = complete_one(checker, &completion, &parameters->items[i], i);
        checker_leave(checker, outer);
        if (!is_good)
            return NULL;
    }
    if (completion.written.count > 0 && !completion.written.items->argument.is_expansion) {
        report_error(checker, completion.written.items->token,
                     "too many template arguments for '%s'", template->name->text);
        return NULL;
    }
    return argument_list(&checker->types, completion.arguments, parameters->count);
}
