/* Dependent types and expressions in a kernel template's signature, which its mangled name spells
 * out (Itanium C++ ABI, 5.1.6):
 *
 *     template <class T, int N> __global__ void k(typename T::type, Array<T, N + 1>);
 *                                                 NT_4typeE                  XplT0_Li1EE
 *
 * Deduction has no use for them, so an ordinary pattern has one opaque value in their place. For
 * the mangler we parse the signature once more, and keep them as trees: see enum dependent_form.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

#define OPAQUE ((struct template_argument){.kind = ARGUMENT_UNDEDUCED})
#define LIST(...)                                                                                  \
    argument_list(&checker->types, (struct template_argument[]){__VA_ARGS__},                      \
                  COUNT_OF(((struct template_argument[]){__VA_ARGS__})))

static struct template_argument node(enum dependent_form form, const struct argument_list *operands)
{
    return (struct template_argument){ARGUMENT_UNDEDUCED, .value = form, .pack = operands};
}

static struct template_argument of_type(const struct type *type)
{
    return (struct template_argument){ARGUMENT_TYPE, .type = type};
}

static struct template_argument of_name(const struct name *name)
{
    return (struct template_argument){ARGUMENT_NONE, .name = name};
}

static const struct type *dependent_type(struct checker *checker, const struct argument_list *parts)
{
    return type_intern(&checker->types, (struct type){.kind = TYPE_UNDEDUCED, .arguments = parts});
}

static struct template_argument evaluated(struct checker *checker, struct expression *expression)
{
    expression = expression_value(checker, expression);
    struct template_argument constant = {ARGUMENT_VALUE, .type = expression->type->unqualified};
    return constant_argument(checker, expression, &constant) ? constant : OPAQUE;
}

static struct template_argument read_template_arguments(struct checker *checker,
                                                        struct range tokens)
{
    const struct written_arguments *written = template_read_arguments(checker, tokens);
    if (!written)
        return OPAQUE;
    struct argument_array arguments = {0};
    ARRAY_FOR_EACH(each, written)
        ARRAY_PUSH(checker->arena, &arguments,
                   each->expression ? evaluated(checker, each->expression) : each->argument);
    return (struct template_argument){
        ARGUMENT_PACK, .pack = argument_list(&checker->types, arguments.items, arguments.count)};
}

const struct type *dependent_member(struct checker *checker, const struct type *type,
                                    struct range names)
{
    for (const struct token *token = names.first; token < names.end; token++) {
        if (!checker->spells_dependent_parts)
            return type_basic(TYPE_UNDEDUCED);
        const struct token *closer = token->kind == TOKEN_LESS
                                         ? skip_to_list_end(&checker->outliner, token, names.end)
                                         : NULL;
        if (token->kind == TOKEN_IDENTIFIER) {
            type = dependent_type(checker, LIST(of_type(type->unqualified), of_name(token->name)));
        } else if (closer) {
            struct range arguments = {token + 1, closer};
            type = dependent_type(checker,
                                  LIST(of_type(type), read_template_arguments(checker, arguments)));
            token = closer;
        } else if (token->kind != TOKEN_SCOPE && token->kind != TOKEN_TEMPLATE) {
            break;
        }
        if (token + 1 == names.end)
            return type;
    }
    return type_basic(TYPE_UNDEDUCED);
}

/* Its place in the list of the function's parameters, from 0. */
static uint64_t parameter_index(struct checker *checker, const struct variable *parameter)
{
    const struct token *opener = parameter->token;
    while (!token_opens(opener))
        opener = (token_closes(opener) ? token_partner(opener) : opener) - 1;
    uint64_t index = 0;
    for (struct range rest = {opener + 1, parameter->token};
         (rest.first = skip_to(&checker->outliner, rest, TOKEN_COMMA) + 1) <= rest.end;)
        index++;
    return index;
}

static struct template_argument read_name(struct checker *checker, const struct syntax *syntax)
{
    const struct resolved_name *name = syntax->name;
    if (name->kind == RESOLVED_DEPENDENT && name->type)
        return node(DEPENDENT_MEMBER, LIST(of_type(name->type)));

    /* An instance of a variable template with dependent arguments has left no entity. */
    struct lookup lookup = name->lookup;
    if (name->kind == RESOLVED_DEPENDENT && name->qualifier)
        lookup_qualified(checker, name->qualifier, &lookup);
    else if (name->kind == RESOLVED_DEPENDENT)
        lookup_unqualified(checker, checker->context.scope, &lookup);
    struct entity *entity = lookup.found.count > 0 ? lookup.found.items[0] : NULL;
    if (!entity || name->arguments)
        return OPAQUE;

    struct template_argument named = {ARGUMENT_NONE, .entity = entity};
    if (entity_is_callable(entity))
        return node(DEPENDENT_FUNCTION, LIST(named));
    if (entity->kind == ENTITY_TEMPLATE)
        return node(DEPENDENT_VARIABLE, LIST(named));
    if (entity->kind == ENTITY_CONSTANT && entity->is_placeholder) {
        struct template_argument value = entity->constant;
        return (struct template_argument){value.kind, .value = value.value, .pack = value.pack};
    }
    if (entity->kind == ENTITY_VARIABLE && entity->variable->storage == STORAGE_AUTOMATIC)
        return node(DEPENDENT_PARAMETER,
                    LIST({ARGUMENT_NONE, .type = entity->variable->type,
                          .value = parameter_index(checker, entity->variable)}));
    return evaluated(checker, check_syntax(checker, syntax));
}

static struct template_argument read_type_query(struct checker *checker,
                                                const struct syntax *syntax)
{
    const struct token *keyword = syntax->token;
    if (!template_mentions_placeholder(checker, syntax->tokens))
        return evaluated(checker, check_syntax(checker, syntax));
    if (keyword[1].kind == TOKEN_ELLIPSIS) {
        const struct entity *pack = pack_named(checker, syntax->tokens.first);
        const struct entity *element = pack ? pack->elements.items[0] : NULL;
        if (!element || element->kind == ENTITY_VARIABLE || pack->elements.count > 1)
            return OPAQUE;
        return node(DEPENDENT_PACK_SIZE,
                    LIST(element->kind == ENTITY_TYPE
                             ? of_type(element->type)
                             : (struct template_argument){ARGUMENT_PARAMETER,
                                                          .value = element->constant.value}));
    }
    if (keyword->kind == TOKEN_IDENTIFIER)
        return OPAQUE;
    return node(keyword->kind == TOKEN_SIZEOF ? DEPENDENT_SIZEOF_TYPE : DEPENDENT_ALIGNOF_TYPE,
                LIST(of_type(check_type(checker, syntax->tokens))));
}

static struct template_argument read_syntax(struct checker *checker, const struct syntax *syntax);

static struct template_argument read_list(struct checker *checker, enum dependent_form form,
                                          struct template_argument first, struct syntax_list rest)
{
    struct argument_array operands = {0};
    ARRAY_PUSH(checker->arena, &operands, first);
    ARRAY_FOR_EACH(item, &rest)
        ARRAY_PUSH(checker->arena, &operands, read_syntax(checker, *item));
    return node(form, argument_list(&checker->types, operands.items, operands.count));
}

static struct template_argument read_construction(struct checker *checker,
                                                  const struct syntax *syntax)
{
    const struct type *type =
        syntax->tokens.first ? check_type(checker, syntax->tokens) : syntax->type;
    struct syntax_list values = syntax->left->list;
    return read_list(checker,
                     syntax->left->kind == SYNTAX_BRACES ? DEPENDENT_BRACES
                     : values.count == 1                 ? DEPENDENT_CAST
                                                         : DEPENDENT_CONSTRUCT,
                     of_type(type), values);
}

static struct template_argument read_operation(struct checker *checker, const struct syntax *syntax)
{
    struct template_argument left = read_syntax(checker, syntax->left);
    if (syntax->operation == TOKEN_SIZEOF)
        return node(DEPENDENT_SIZEOF, LIST(left));
    if (keyword_roles[syntax->operation] != ROLE_NONE || syntax->operation == TOKEN_DOT_STAR)
        return OPAQUE;
    struct template_argument sign = of_name(checker_operator_name(checker, syntax->operation));
    return node(DEPENDENT_OPERATOR, syntax->right
                                        ? LIST(sign, left, read_syntax(checker, syntax->right))
                                        : LIST(sign, left));
}

static struct template_argument read_nested(struct checker *checker, const struct syntax *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_LITERAL:
        return evaluated(checker, check_syntax(checker, syntax));
    case SYNTAX_NAME:
        return read_name(checker, syntax);
    case SYNTAX_PARENTHESES:
        return read_syntax(checker, syntax->left);
    case SYNTAX_PREFIX:
    case SYNTAX_BINARY:
        return read_operation(checker, syntax);
    case SYNTAX_CONDITIONAL:
        return node(DEPENDENT_CONDITIONAL,
                    LIST(read_syntax(checker, syntax->condition),
                         read_syntax(checker, syntax->left), read_syntax(checker, syntax->right)));
    case SYNTAX_CALL:
        return read_list(checker, DEPENDENT_CALL, read_syntax(checker, syntax->left), syntax->list);
    case SYNTAX_CAST:
        if (syntax->token->kind != TOKEN_LEFT_PAREN && syntax->token->kind != TOKEN_STATIC_CAST)
            return OPAQUE;
        return node(
            syntax->token->kind == TOKEN_LEFT_PAREN ? DEPENDENT_CAST : DEPENDENT_STATIC_CAST,
            LIST(of_type(check_type(checker, syntax->tokens)), read_syntax(checker, syntax->left)));
    case SYNTAX_CONSTRUCT:
        return read_construction(checker, syntax);
    case SYNTAX_TYPE_QUERY:
        return read_type_query(checker, syntax);
    default:
        return OPAQUE;
    }
}

static struct template_argument read_syntax(struct checker *checker, const struct syntax *syntax)
{
    struct context outer = checker_enter(checker, checker->context.scope);
    struct template_argument tree = syntax && !checker_is_too_deep(checker, syntax->token)
                                        ? read_nested(checker, syntax)
                                        : OPAQUE;
    checker_leave(checker, outer);
    return tree;
}

struct template_argument dependent_expression(struct checker *checker, struct range tokens)
{
    return checker->spells_dependent_parts ? read_syntax(checker, parse_expression(checker, tokens))
                                           : OPAQUE;
}

const struct type *dependent_decltype(struct checker *checker, struct range operand)
{
    return checker->spells_dependent_parts
               ? dependent_type(checker, LIST(dependent_expression(checker, operand)))
               : type_basic(TYPE_UNDEDUCED);
}

const struct type *dependent_signature(struct checker *checker, const struct template *template)
{
    struct declaration *declaration = template->declarations.items[0];
    struct context outer = checker_enter(checker, template_pattern_scope(checker, declaration));
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    checker->spells_dependent_parts = true;
    const struct type *type = declaration_declared(checker, declaration).type;
    checker->spells_dependent_parts = false;
    bool has_failed = error_trap_end_deferred(checker, &trap);
    checker_leave(checker, outer);
    return has_failed || type->kind != TYPE_FUNCTION ? NULL : type;
}
