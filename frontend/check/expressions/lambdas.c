/* Lambdas. Each is an object of a class that is made for it, its closure type
 * (C++17 [expr.prim.lambda]):
 *
 *     [&sum, n](int i) { ... }
 *
 *     struct { int &sum; int n; auto operator()(int i) const { ... } }
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/captures.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/templates/templates.h"

/* Adds the requires-clause that may begin the tokens, and returns where it ends. */
static const struct token *read_clause(struct checker *checker, struct range tokens,
                                       struct outline *outline)
{
    const struct token *end = skip_clause(&checker->outliner, tokens);
    if (end > tokens.first)
        ARRAY_PUSH(checker->arena, &outline->clauses, (struct range){tokens.first + 1, end});
    return end;
}

/* Builds the declaration of the closure's `operator()`, as if the user had written it. */
static struct declaration *declare_call(struct checker *checker, struct range tokens)
{
    struct arena *arena = checker->arena;
    const struct token *token = token_skip(tokens.first), *body = token_partner(tokens.end - 1);
    token = skip_attributes(token);
    struct outline outline = {tokens, tokens, .form = FORM_FUNCTION, .has_body = true};
    struct template_parameter_list parameters = {0};
    const struct token *closer =
        token->kind == TOKEN_LESS ? skip_to_closing_angle(&checker->outliner, token, body) : NULL;
    if (closer) {
        parameters = template_read_head(checker, (struct range){token + 1, closer});
        token = read_clause(checker, (struct range){closer + 1, body}, &outline);
    }
    token = skip_attributes(token);

    struct name_syntax name = {checker_operator_name(checker, TOKEN_LEFT_PAREN),
                               .token = tokens.first};
    name.name->may_be_template |= closer != NULL;
    struct derivation named = {DERIVATION_NAME, tokens.first,
                               .name = arena_copy(arena, &name, sizeof name)};
    struct derivation call = {DERIVATION_FUNCTION, tokens.first,
                              .tokens = token->kind == TOKEN_LEFT_PAREN
                                            ? token_contents(token)
                                            : (struct range){body, body},
                              .next = arena_copy(arena, &named, sizeof named)};
    const struct token *clause = token;
    while (clause < body && !token_is_word(clause, "requires"))
        clause = token_skip(clause);
    read_clause(checker, (struct range){clause, body}, &outline);
    const struct token *arrow = range_find((struct range){token, clause}, TOKEN_ARROW);
    if (arrow < clause)
        call.trailing = (struct range){arrow + 1, clause};
    const struct token *exceptions = range_find((struct range){token, arrow}, TOKEN_NOEXCEPT);
    call.exceptions = exceptions < arrow ? exceptions : NULL;
    if (range_find((struct range){token, arrow}, TOKEN_MUTABLE) == arrow)
        call.qualifiers = QUALIFIER_CONST;
    template_invent_parameters(checker, call.tokens, &parameters);

    struct declaration_syntax *syntax = ARENA_NEW(arena, struct declaration_syntax);
    syntax->specifiers = (struct specifiers){{tokens.first, tokens.first},
                                             KEYWORD_BIT(CONSTEXPR) | KEYWORD_BIT(INLINE),
                                             .named = type_basic(TYPE_AUTO)};
    ARRAY_PUSH(arena, &syntax->declarators,
               (struct declarator){{token, arrow},
                                   arena_copy(arena, &call, sizeof call),
                                   .initialiser = {INITIALISER_BRACES, {body, tokens.end}}});

    struct declaration *declaration = ARENA_NEW(arena, struct declaration);
    outline.name = name;
    *declaration = (struct declaration){outline, .syntax = syntax};
    if (parameters.count > 0) {
        ARRAY_PUSH(arena, &declaration->outline.heads, tokens);
        declaration->parameters = arena_copy(arena, &parameters, sizeof parameters);
    }
    return declaration;
}

static bool add_call(struct checker *checker, struct record *closure, struct declaration *call)
{
    call->scope = call->home = closure->scope;
    struct binding *binding = scope_binding(checker, closure->scope, call->outline.name.name);
    ARRAY_PUSH(checker->arena, &binding->declarations, call);
    declaration_check(checker, call);
    if (call->failure)
        report_failure(checker, call->failure);
    return !call->failure && call->entities.count > 0;
}

bool lambda_complete(struct checker *checker, struct record *closure, struct range tokens)
{
    return add_call(checker, closure, declare_call(checker, tokens)) &&
           record_complete(checker, closure, tokens.first);
}

struct expression *check_lambda(struct checker *checker, struct range tokens)
{
    struct scope *around = checker->context.scope;
    struct record *closure = record_create(checker, NULL, tokens.first, scope_home(around));
    struct lambda_captures captures = {checker, closure,
                                       .scope = scope_create(checker, SCOPE_BLOCK, around)};
    closure->is_closure = true;
    if (around->function)
        closure->number = around->function->local_type_count++;
    record_open_empty(checker, closure, captures.scope);
    struct declaration *call = declare_call(checker, tokens);
    captures_read(&captures, tokens, call->outline.heads.count > 0);
    if (!add_call(checker, closure, call))
        return expression_error(checker);

    /* Outside a function it may be meant for the host, and there is nothing to capture. */
    const struct entity *entity = call->entities.items[0];
    if (entity->kind != ENTITY_FUNCTION || !(around->function || captures.is_implicit))
        return captures_finish(&captures, NULL);
    return function_check_body(checker, entity->function)
               ? captures_finish(&captures, entity->function->body)
               : expression_error(checker);
}

struct function *lambda_as_function(struct checker *checker, struct record *closure,
                                    const struct type *wanted, const struct token *token)
{
    if (!closure->is_closure || closure->fields.count > 0 || closure->token->partner > 1)
        return NULL;
    const struct entity *entity =
        lookup_member(checker, closure, checker_operator_name(checker, TOKEN_LEFT_PAREN)).items[0];
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    struct function *call = entity->kind == ENTITY_FUNCTION
                                ? entity->function
                                : template_for_type(checker, entity->template, NULL, wanted, token);
    error_trap_end_sfinae(checker, &trap);
    if (!call || !function_deduce_return_type(checker, call, token))
        return NULL;
    struct type plain = *call->type;
    plain.this_qualifiers = 0;
    plain.unqualified = NULL;
    const struct type *type = type_intern(&checker->types, plain);
    struct function *function = record_forwarding_member(checker, closure, call, type);
    return !wanted || type_gains_qualifiers(function_value_type(checker, function), wanted)
               ? function
               : NULL;
}
