/* Concepts and requires-clauses (C++20 [temp.constr]).
 *
 * A constraint is split at `&&` and `||` into atomic constraints. Each atom is parsed with the
 * template's arguments bound, and is false if that is a substitution failure. One constraint
 * subsumes another if its normal form implies the other's. In that form, concepts are replaced by
 * their definitions, and two atoms are equal only if they are the same tokens.
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

static struct range without_parentheses(struct range tokens)
{
    while (tokens.first->kind == TOKEN_LEFT_PAREN && token_skip(tokens.first) == tokens.end &&
           range_find(token_contents(tokens.first), TOKEN_ELLIPSIS) == tokens.end - 1)
        tokens = token_contents(tokens.first);
    return tokens;
}

/* The `||`, or else the `&&`, that a constraint divides at; NULL if it is an atom. */
static const struct token *find_connective(struct checker *checker, struct range tokens)
{
    const struct token *connective = skip_to(&checker->outliner, tokens, TOKEN_OR);
    if (connective == tokens.end)
        connective = skip_to(&checker->outliner, tokens, TOKEN_AND);
    return connective < tokens.end && range_find(tokens, TOKEN_QUESTION) == tokens.end ? connective
                                                                                       : NULL;
}

static bool is_satisfied(struct checker *checker, struct range tokens)
{
    tokens = without_parentheses(tokens);
    const struct token *connective = find_connective(checker, tokens);
    if (connective) {
        bool left = is_satisfied(checker, (struct range){tokens.first, connective});
        return left == (connective->kind == TOKEN_OR)
                   ? left
                   : is_satisfied(checker, (struct range){connective + 1, tokens.end});
    }
    bool holds = false;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    check_boolean_constant(checker, tokens, &holds);
    return !error_trap_end_sfinae(checker, &trap) && holds;
}

static struct range definition_of(const struct template *concept)
{
    struct range tokens = concept->declarations.items[0]->outline.tokens;
    return (struct range){tokens.first + 3, tokens.end};
}

bool concept_holds(struct checker *checker, struct template *concept,
                   const struct argument_list *arguments)
{
    static const bool answers[] = {false, true};
    const bool *answer = pointer_table_find(&concept->instances, arguments);
    if (!answer) {
        struct declaration *declaration = concept->declarations.items[0];
        struct context outer =
            checker_enter(checker, template_scope(checker, declaration, arguments));
        answer = &answers[!checker_is_too_deep(checker, declaration->outline.name.token) &&
                          is_satisfied(checker, definition_of(concept))];
        checker_leave(checker, outer);
        *pointer_table_slot(checker->arena, &concept->instances, arguments) = (void *)answer;
    }
    return *answer;
}

struct template *concept_named(struct checker *checker, struct range tokens)
{
    if (!starts_name(tokens.first))
        return NULL;
    struct name_syntax name = skip_name(&checker->outliner, tokens);
    if (!name.name || !name.name->may_be_template)
        return NULL;
    const struct resolved_name *resolved =
        name_resolve_quietly(checker, (struct range){tokens.first, name.token + 1});
    const struct entity *entity =
        resolved->kind == RESOLVED_VALUE ? resolved->lookup.found.items[0] : NULL;
    return entity && entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_CONCEPT
               ? entity->template
               : NULL;
}

/* A type-constraint: checks `std::same_as<int>` with `type` inserted as its first argument. */
static bool type_satisfies(struct checker *checker, const struct type *type, struct range tokens)
{
    struct template *concept = concept_named(checker, tokens);
    struct range rest = skip_name(&checker->outliner, tokens).arguments;
    const struct written_arguments *written =
        rest.first ? template_read_arguments(checker, rest) : NULL;
    if (!concept || (rest.first && !written))
        return false;
    struct written_arguments all = {0};
    ARRAY_PUSH(checker->arena, &all,
               (struct written_argument){{ARGUMENT_TYPE, .type = type}, NULL, tokens.first});
    for (uint32_t i = 0; written && i < written->count; i++)
        ARRAY_PUSH(checker->arena, &all, written->items[i]);
    const struct argument_list *arguments =
        template_complete(checker, concept, &all, NULL, tokens.first);
    return arguments && concept_holds(checker, concept, arguments);
}

bool constraints_hold(struct checker *checker, struct declaration *declaration,
                      const struct argument_list *arguments)
{
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        struct range constraint = template_parameters(checker, declaration)->items[i].constraint;
        const struct template_argument *argument = &arguments->items[i];
        bool is_pack = argument->kind == ARGUMENT_PACK;
        for (uint32_t j = 0; constraint.first && j < (is_pack ? argument->pack->count : 1); j++) {
            if (!type_satisfies(checker, is_pack ? argument->pack->items[j].type : argument->type,
                                constraint))
                return false;
        }
    }
    ARRAY_FOR_EACH(clause, &declaration->outline.clauses) {
        if (!is_satisfied(checker, *clause))
            return false;
    }
    return true;
}

/* One requirement of a requires-expression. Most fail by raising an error. */
static bool requirement_holds(struct checker *checker, struct range tokens)
{
    const struct token *first = tokens.first;
    if (token_is_word(first, "requires"))
        return is_satisfied(checker, (struct range){first + 1, tokens.end});
    if (first->kind == TOKEN_TYPENAME)
        return !type_is_error(check_type(checker, tokens));
    if (first->kind != TOKEN_LEFT_BRACE)
        return !expression_is_error(
            expression_discarded(checker, check_expression(checker, tokens)));
    struct expression *value =
        expression_copy(checker, check_expression(checker, token_contents(first)));
    const struct token *arrow = range_find(tokens, TOKEN_ARROW);
    bool must_not_throw = token_skip(first)->kind == TOKEN_NOEXCEPT;
    return !expression_is_error(value) &&
           !(must_not_throw && expression_may_throw(checker, value)) &&
           (arrow == tokens.end || type_satisfies(checker, expression_declared_type(checker, value),
                                                  (struct range){arrow + 1, tokens.end}));
}

struct expression *check_requirements(struct checker *checker, const struct token *keyword)
{
    const struct token *body = keyword + 1;
    struct context outer = checker_enter(checker, checker->context.scope);
    checker->context.is_unevaluated = true;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    if (body->kind == TOKEN_LEFT_PAREN) {
        struct derivation parameters = {DERIVATION_FUNCTION, body, .tokens = token_contents(body)};
        struct declared declared = declarator_apply(
            checker, &(struct specifiers){.tokens = {body, body}}, type_basic(TYPE_VOID),
            &(struct declarator){.derivations = &parameters}, NULL);
        checker->context.scope = declared.prototype->scope;
        body = token_skip(body);
    }
    bool holds = !trap.failure;
    for (struct range rest = token_contents(body); holds && rest.first < rest.end;) {
        const struct token *end = range_find(rest, TOKEN_SEMICOLON);
        holds = requirement_holds(checker, (struct range){rest.first, end}) && !trap.failure;
        rest.first = end + 1;
    }
    error_trap_end_sfinae(checker, &trap);
    checker_leave(checker, outer);
    return expression_integer(checker, type_basic(TYPE_BOOL), holds, keyword);
}

/* Subsumption */

struct constraint {
    const struct token *token; /* the atom's first, or the operator */
    const struct constraint *left, *right;
};

static const struct constraint *join(struct checker *checker, struct constraint model)
{
    return arena_copy(checker->arena, &model, sizeof model);
}

static const struct constraint *normal_form(struct checker *checker, struct scope *scope,
                                            struct range tokens)
{
    tokens = without_parentheses(tokens);
    struct context outer = checker_enter(checker, scope);
    const struct token *connective = find_connective(checker, tokens);
    const struct template *concept = connective || checker_is_too_deep(checker, tokens.first)
                                         ? NULL
                                         : concept_named(checker, tokens);
    const struct constraint *form =
        concept ? normal_form(checker, concept->home, definition_of(concept))
        : connective
            ? join(checker,
                   (struct constraint){
                       connective,
                       normal_form(checker, scope, (struct range){tokens.first, connective}),
                       normal_form(checker, scope, (struct range){connective + 1, tokens.end})})
            : join(checker, (struct constraint){.token = tokens.first});
    checker_leave(checker, outer);
    return form;
}

struct range_list ARRAY_OF(struct range);

static struct range_list constraints_of(struct checker *checker, struct declaration *declaration)
{
    struct range_list all = {0};
    if (declaration->outline.heads.count > 0) {
        ARRAY_FOR_EACH(parameter, template_parameters(checker, declaration)) {
            if (parameter->constraint.first)
                ARRAY_PUSH(checker->arena, &all, parameter->constraint);
        }
    }
    ARRAY_FOR_EACH(clause, &declaration->outline.clauses)
        ARRAY_PUSH(checker->arena, &all, *clause);
    return all;
}

/* NULL if it has no constraints. */
static const struct constraint *whole_form(struct checker *checker, struct declaration *declaration)
{
    static const struct token and = {.kind = TOKEN_AND};
    const struct constraint *whole = NULL;
    struct range_list all = constraints_of(checker, declaration);
    ARRAY_FOR_EACH(tokens, &all) {
        const struct constraint *form = normal_form(checker, declaration->scope, *tokens);
        whole = whole ? join(checker, (struct constraint){&and, whole, form}) : form;
    }
    return whole;
}

static bool implies(const struct constraint *p, const struct constraint *q)
{
    if (!p || !q)
        return !q;
    if (q->left && q->token->kind == TOKEN_AND)
        return implies(p, q->left) && implies(p, q->right);
    if (p->left && p->token->kind == TOKEN_OR)
        return implies(p->left, q) && implies(p->right, q);
    return p->token == q->token || (p->left && (implies(p->left, q) || implies(p->right, q))) ||
           (q->left && (implies(p, q->left) || implies(p, q->right)));
}

int constraints_compare(struct checker *checker, struct declaration *a, struct declaration *b)
{
    const struct constraint *p = whole_form(checker, a), *q = whole_form(checker, b);
    return implies(p, q) - implies(q, p);
}

/* The member's type, if its constraints are satisfied; else NULL. They may name its parameters. */
static const struct type *eligible_type(struct checker *checker, struct declaration *member)
{
    struct context outer = checker_enter(checker, member->scope);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    struct declared declared = declaration_declared(checker, member);
    error_trap_end_deferred(checker, &trap); /* declaring the member will report the error */
    if (declared.prototype)
        checker->context.scope = declared.prototype->scope;
    bool holds = constraints_hold(checker, member, NULL);
    checker_leave(checker, outer);
    return holds ? declared.type : NULL;
}

bool constraints_exclude_member(struct checker *checker, struct declaration *member)
{
    const struct binding *binding = scope_find(member->home, member->outline.name.name);
    if (member->outline.clauses.count > 0 && !eligible_type(checker, member))
        return true;
    for (uint32_t i = 0; binding && i < binding->declarations.count; i++) {
        struct declaration *rival = binding->declarations.items[i];
        if (rival->outline.clauses.count == 0 || rival->outline.heads.count > 0 ||
            constraints_compare(checker, rival, member) <= 0)
            continue;
        const struct type *type = eligible_type(checker, rival),
                          *own = eligible_type(checker, member);
        if (type && type->kind == TYPE_FUNCTION && own->kind == TYPE_FUNCTION &&
            functions_share_parameters(type, own))
            return true;
    }
    return false;
}

const struct name *constraints_spelling(struct checker *checker, struct declaration *declaration)
{
    const char *text = "";
    struct range_list all = constraints_of(checker, declaration);
    ARRAY_FOR_EACH(tokens, &all) {
        for (const struct token *token = tokens->first; token < tokens->end; token++)
            text = arena_format(checker->arena, "%s %s", text, token_spelling(token));
    }
    return *text ? checker_name(checker, "%s", text) : NULL;
}
