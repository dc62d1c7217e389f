/* Walks statements by their keywords and brackets, and outlines each simple one. It is a
 * declaration if it has a type and then a name.
 *
 * Only name lookup can tell `T(x);` from `f(x);`, or `T *x;` from `a * x;`. We guess the more
 * common meaning, and the caller has g++ check the guess: see frontend/host/captures.c.
 */
#include "frontend/outline/locals.h"

#include "frontend/outline/lambdas.h"
#include "frontend/outline/parameters.h"

enum { DEEPEST_WALK = 10000 };

struct walk {
    const struct outliner *outliner;
    struct arena *arena;
    struct range focus;
    struct surroundings *found;
    uint32_t depth;
};

static const struct token *read_statement(struct walk *walk, struct range rest, struct range scope);
static void read_block(struct walk *walk, const struct token *head, const struct token *brace);
static void read_parts(struct walk *walk, const struct outline *outline,
                       const struct token *class_name);

static bool overlaps_focus(const struct walk *walk, struct range tokens)
{
    return tokens.first < walk->focus.end && walk->focus.first < tokens.end;
}

static bool is_too_deep(const struct walk *walk)
{
    walk->found->is_incomplete |= walk->depth >= DEEPEST_WALK;
    return walk->depth >= DEEPEST_WALK;
}

static bool holds_focus(const struct walk *walk, struct range tokens)
{
    return tokens.first <= walk->focus.first && walk->focus.end <= tokens.end;
}

static void add(struct walk *walk, enum local_kind kind, const struct token *token,
                struct range scope)
{
    ARRAY_PUSH(walk->arena, &walk->found->locals,
               (struct local){kind, token->name, token, scope, false});
}

static void add_parameters(struct walk *walk, enum local_kind kind, struct range list,
                           struct range scope)
{
    struct parameter_outlines parameters = outline_parameters(walk->outliner, list);
    ARRAY_FOR_EACH(parameter, &parameters) {
        bool is_pack = parameter->is_pack || parameter->tokens.first->kind == TOKEN_TEMPLATE;
        if (parameter->has_name && parameter->token->kind == TOKEN_IDENTIFIER)
            add(walk, is_pack && kind != LOCAL_OUTER ? LOCAL_PACK : kind, parameter->token, scope);
    }
}

/* Expressions */

static void read_expression(struct walk *walk, struct range tokens);

static void read_lambda(struct walk *walk, const struct lambda_outline *lambda)
{
    struct range captures = token_contents(lambda->tokens.first);
    struct range scope = {captures.end, lambda->tokens.end};
    read_expression(walk, captures);
    bool passes_this = false;
    for (const struct token *end; captures.first < captures.end; captures.first = end + 1) {
        end = skip_to(walk->outliner, captures, TOKEN_COMMA);
        const struct token *name = captures.first;
        while (name->kind == TOKEN_AMPERSAND || name->kind == TOKEN_ELLIPSIS)
            name++;
        if (name->kind == TOKEN_IDENTIFIER && name + 1 < end && name[1].kind != TOKEN_ELLIPSIS)
            add(walk, name[-1].kind == TOKEN_ELLIPSIS ? LOCAL_PACK : LOCAL_VARIABLE, name, scope);
        passes_this |= name->kind != TOKEN_IDENTIFIER;
    }
    walk->found->hides_this |= !passes_this && holds_focus(walk, lambda->tokens);

    add_parameters(walk, LOCAL_ARGUMENT, lambda->head, scope);
    if (lambda->parameters)
        add_parameters(walk, LOCAL_VARIABLE, token_contents(lambda->parameters), scope);
    read_block(walk, scope.first, lambda->body);
}

/* Finds the blocks that an expression holds. */
static void read_expression(struct walk *walk, struct range tokens)
{
    walk->depth++;
    for (const struct token *token = tokens.first;
         overlaps_focus(walk, tokens) && token < tokens.end;) {
        struct lambda_outline lambda;
        if (outline_lambda(walk->outliner, token, &lambda)) {
            if (overlaps_focus(walk, lambda.tokens) && !is_too_deep(walk))
                read_lambda(walk, &lambda);
            token = lambda.tokens.end;
        } else if (token->kind == TOKEN_LEFT_BRACE &&
                   range_find(token_contents(token), TOKEN_SEMICOLON) < token_partner(token)) {
            /* Statements that are not in a `({ ... })` belong to something that we failed to
             * recognise. */
            walk->found->is_incomplete |=
                token[-1].kind != TOKEN_LEFT_PAREN && holds_focus(walk, token_contents(token));
            read_block(walk, token, token);
            token = token_skip(token);
        } else {
            token++;
        }
    }
    walk->depth--;
}

/* Declarations */

/* As in `float total(float);`, but not in `Box box(n);` or `Box box(int(n));`. */
static bool must_be_function(const struct declarator_outline *declarator)
{
    if (!declarator->parameters)
        return false;
    const struct token *first = declarator->parameters + 1;
    enum keyword_role role = token_role(first);
    return token_closes(first) || role == ROLE_QUALIFIER || role == ROLE_TAG ||
           (first->kind == TOKEN_IDENTIFIER && first[1].kind == TOKEN_IDENTIFIER) ||
           (role == ROLE_TYPE && first[1].kind != TOKEN_LEFT_PAREN &&
            first[1].kind != TOKEN_LEFT_BRACE);
}

/* `f(x)`, `f(*p) = 0` and `ok && f(x)` have a declaration's shape, but are hardly ever one.
 * `T (*p)[2]` and `T (*f)(int)` count as declarations. */
static bool is_call(const struct outline *outline)
{
    const struct token *opener = outline->specifiers.end;
    if (outline->specifiers.keywords || !outline->specifiers.type_name)
        return false;
    if (opener->kind != TOKEN_LEFT_PAREN)
        return opener->kind == TOKEN_AND && outline->name.name &&
               outline->name.end->kind == TOKEN_LEFT_PAREN;
    enum token_kind after = token_skip(opener)->kind;
    return opener + 1 == outline->name.token ||
           range_find(token_contents(opener), TOKEN_COMMA) < token_partner(opener) ||
           (after != TOKEN_LEFT_PAREN && after != TOKEN_LEFT_BRACKET);
}

static bool is_guess(const struct outline *outline)
{
    const struct specifiers_outline *specifiers = &outline->specifiers;
    if ((specifiers->keywords & ~TYPE_KEYWORDS) || outline->tag.key)
        return false;
    if (specifiers->keywords) /* int(x) */
        return specifiers->end->kind == TOKEN_LEFT_PAREN;
    return specifiers->end->kind != TOKEN_IDENTIFIER || specifiers->end[-1].kind == TOKEN_GREATER;
}

static enum local_kind kind_of(const struct declarator_outline *declarator)
{
    struct range before = {declarator->tokens.first, declarator->name.token};
    if (declarator->keywords & KEYWORD_BIT(TYPEDEF))
        return LOCAL_ARGUMENT;
    if ((declarator->keywords & KEYWORD_BIT(EXTERN)) || must_be_function(declarator))
        return LOCAL_OUTER;
    return (declarator->keywords & (KEYWORD_BIT(CONST) | KEYWORD_BIT(CONSTEXPR))) ||
                   range_find(before, TOKEN_CONST) < before.end
               ? LOCAL_CONST_VARIABLE
               : LOCAL_VARIABLE;
}

static void add_declarators(struct walk *walk, const struct outline *outline, struct range scope)
{
    for (struct declarator_outline declarator = {0};
         outline_next_declarator(walk->outliner, outline, &declarator);) {
        const struct token *name = declarator.name.token;
        if (name->kind == TOKEN_LEFT_BRACKET && (declarator.keywords & KEYWORD_BIT(AUTO))) {
            for (const struct token *token = name + 1; token < token_partner(name); token++) {
                if (token->kind == TOKEN_IDENTIFIER)
                    add(walk, LOCAL_VARIABLE, token, scope);
            }
        } else if (name->kind == TOKEN_IDENTIFIER && declarator.name.name &&
                   !declarator.name.qualifier.first && !declarator.name.arguments.first) {
            struct local local = {kind_of(&declarator), name->name, name, scope, is_guess(outline)};
            if (!local.is_guess || local.kind != LOCAL_OUTER)
                ARRAY_PUSH(walk->arena, &walk->found->locals, local);
        }
    }
}

/* Adds the names that are declared without a declarator: a tag, its enumerators, an alias and so
 * on. */
static void add_other_names(struct walk *walk, const struct outline *outline, struct range scope,
                            uint32_t first_declarator)
{
    uint32_t declarator_count = walk->found->locals.count - first_declarator;
    if (!outline->tag.key && outline->specifiers.end)
        return;
    ARRAY_FOR_EACH(name, &outline->names) {
        bool is_added = false;
        for (uint32_t i = 0; i < declarator_count; i++)
            is_added |= walk->found->locals.items[first_declarator + i].name == *name;
        enum local_kind kind = outline->form == FORM_USING ? LOCAL_OUTER
                               : outline->form == FORM_ALIAS && *name == outline->name.name
                                   ? LOCAL_ARGUMENT
                               : outline->is_anonymous ? LOCAL_VARIABLE
                                                       : LOCAL_DEFINITION;
        if (!is_added)
            ARRAY_PUSH(walk->arena, &walk->found->locals,
                       (struct local){kind, *name, outline->all.first, scope, false});
    }
}

/* `tokens` are a declaration or an expression, with no semicolon. */
static void read_simple(struct walk *walk, struct range tokens, struct range scope)
{
    if (tokens.first >= tokens.end)
        return;
    struct outline outline;
    outline_declaration(walk->outliner, tokens, NULL, &outline);
    enum token_kind first = tokens.first->kind;
    if (first != TOKEN_USING && first != TOKEN_NAMESPACE &&
        (!outline.specifiers.has_type || is_call(&outline))) {
        read_expression(walk, tokens);
        return;
    }
    ARRAY_PUSH(walk->arena, &walk->found->declarations, (struct block_declaration){outline, scope});
    uint32_t count = walk->found->locals.count;
    if (first == TOKEN_NAMESPACE && tokens.first[1].kind == TOKEN_IDENTIFIER)
        add(walk, LOCAL_OUTER, tokens.first + 1, scope);
    if (first == TOKEN_NAMESPACE)
        return;
    add_declarators(walk, &outline, scope);
    add_other_names(walk, &outline, scope, count);
    read_parts(walk, &outline, NULL);
    read_expression(walk, (struct range){outline.all.end, tokens.end});
}

static void read_class(struct walk *walk, const struct tag_syntax *tag)
{
    const struct token *name = tag->name.name ? tag->name.token : NULL;
    for (struct range rest = token_contents(tag->body);
         (rest.first = skip_member_separators(rest.first)) < rest.end;) {
        struct outline member;
        outline_declaration(walk->outliner, rest, tag->name.name, &member);
        read_parts(walk, &member, name);
        rest.first = member.end;
    }
}

/* Reads inside a declaration: its class's members, its function's body, or its initialisers. */
static void read_parts(struct walk *walk, const struct outline *outline,
                       const struct token *class_name)
{
    if (!overlaps_focus(walk, outline->all) || is_too_deep(walk))
        return;
    walk->depth++;
    ARRAY_FOR_EACH(head, &outline->heads) {
        if (head->first != outline->auto_parameters.first)
            add_parameters(walk, outline->form == FORM_TAG ? LOCAL_OUTER : LOCAL_ARGUMENT, *head,
                           outline->all);
    }
    if (outline->tag.body && outline->tag.key->kind != TOKEN_ENUM)
        read_class(walk, &outline->tag);
    for (struct declarator_outline declarator = {0};
         outline_next_declarator(walk->outliner, outline, &declarator);) {
        if (!declarator.body || !declarator.parameters) {
            read_expression(walk, declarator.tokens);
            continue;
        }
        struct range code = {declarator.member_initialisers ? declarator.member_initialisers
                                                            : declarator.body,
                             declarator.tokens.end};
        if (holds_focus(walk, code)) {
            walk->found->function = *outline;
            walk->found->class_name = class_name;
            walk->found->hides_this = false;
        }
        add_parameters(walk, LOCAL_VARIABLE, token_contents(declarator.parameters), outline->all);
        read_expression(walk, (struct range){code.first, declarator.body});
        read_block(walk, declarator.parameters, declarator.body);
        for (struct range rest = {token_skip(declarator.body), code.end}; rest.first < rest.end;)
            rest.first = read_statement(walk, rest, rest);
    }
    walk->depth--;
}

/* Statements */

static void note_block(struct walk *walk, uint32_t place, struct block_outline block)
{
    if (!holds_focus(walk, block.body))
        return;
    ARRAY_PUSH(walk->arena, &walk->found->blocks, block);
    struct block_outline *blocks = walk->found->blocks.items;
    for (uint32_t i = walk->found->blocks.count - 1; i > place; i--)
        blocks[i] = blocks[i - 1];
    blocks[place] = block;
}

static void read_block(struct walk *walk, const struct token *head, const struct token *brace)
{
    struct range body = {brace, token_skip(brace)};
    if (!overlaps_focus(walk, body))
        return;
    note_block(walk, walk->found->blocks.count,
               (struct block_outline){head, body, brace[-1].kind == TOKEN_LEFT_PAREN});
    for (struct range rest = token_contents(brace); rest.first < rest.end;)
        rest.first = read_statement(walk, rest, body);
}

/* A statement's end is known only after it is read, so this then completes the scopes of its
 * names. */
static void close_scope(struct walk *walk, uint32_t first_local, uint32_t first_declaration,
                        struct range scope)
{
    struct surroundings *found = walk->found;
    for (uint32_t i = first_local; i < found->locals.count; i++) {
        if (found->locals.items[i].scope.first == scope.first)
            found->locals.items[i].scope = scope;
    }
    for (uint32_t i = first_declaration; i < found->declarations.count; i++) {
        if (found->declarations.items[i].scope.first == scope.first)
            found->declarations.items[i].scope = scope;
    }
}

static const struct token *read_controlled(struct walk *walk, const struct token *head,
                                           struct range rest)
{
    const struct token *token = skip_attributes(rest.first);
    if (token < rest.end && token->kind == TOKEN_LEFT_BRACE) {
        read_block(walk, head, token);
        return token_skip(token);
    }
    struct surroundings before = *walk->found;
    struct range body = {rest.first, read_statement(walk, rest, rest)};
    close_scope(walk, before.locals.count, before.declarations.count, body);
    note_block(walk, before.blocks.count, (struct block_outline){head, body, false});
    return body.end;
}

/* Reads what the parentheses after `for`, `if` and so on hold. A condition is a declaration only if
 * it has an initialiser, so `a && b` is not one. */
static void read_header(struct walk *walk, const struct token *keyword, struct range rest,
                        struct range scope)
{
    for (const struct token *end; rest.first < rest.end; rest.first = end + 1) {
        end = range_find(rest, TOKEN_SEMICOLON);
        struct range part = {rest.first, end};
        bool is_first = part.first[-1].kind == TOKEN_LEFT_PAREN;
        bool is_condition =
            keyword->kind == TOKEN_FOR ? !is_first && end < rest.end : end == rest.end;
        if (keyword->kind == TOKEN_FOR && end == rest.end) { /* a step, or `item : range` */
            part.end = range_find(part, TOKEN_COLON);
            part.end = part.end < end && range_find(part, TOKEN_QUESTION) == part.end ? part.end
                                                                                      : part.first;
        } else if (is_condition && keyword->kind != TOKEN_CATCH &&
                   range_find(part, TOKEN_ASSIGN) == end && end[-1].kind != TOKEN_RIGHT_BRACE) {
            part.end = part.first;
        }
        read_expression(walk, (struct range){part.end, end});
        uint32_t count = walk->found->locals.count;
        read_simple(walk, part, scope);
        for (; part.end < end && count < walk->found->locals.count; count++)
            /* The item is not in scope in the range. */
            walk->found->locals.items[count].token = end;
    }
}

static const struct token *read_control(struct walk *walk, struct range rest)
{
    const struct token *keyword = rest.first;
    const struct token *token = keyword + 1 + (keyword[1].kind == TOKEN_CONSTEXPR);
    struct surroundings before = *walk->found;
    if (token->kind == TOKEN_LEFT_PAREN && keyword->kind != TOKEN_DO) {
        read_header(walk, keyword, token_contents(token), rest);
        token = token_skip(token);
    }
    token = read_controlled(walk, keyword, (struct range){token, rest.end});
    if (keyword->kind == TOKEN_IF && token->kind == TOKEN_ELSE)
        token = read_controlled(walk, keyword, (struct range){token + 1, rest.end});
    else if (keyword->kind == TOKEN_DO && token->kind == TOKEN_WHILE)
        token = read_statement(walk, (struct range){token, rest.end}, rest);
    while (keyword->kind == TOKEN_TRY && token->kind == TOKEN_CATCH)
        token = read_statement(walk, (struct range){token, rest.end}, rest);
    close_scope(walk, before.locals.count, before.declarations.count,
                (struct range){keyword, token});
    return token;
}

static bool controls_statement(const struct token *token)
{
    return token->kind == TOKEN_IF || token->kind == TOKEN_SWITCH || token->kind == TOKEN_WHILE ||
           token->kind == TOKEN_DO || token->kind == TOKEN_FOR || token->kind == TOKEN_TRY ||
           token->kind == TOKEN_CATCH;
}

/* Returns where the statement that `rest` begins with ends. Its names go into `scope`. */
static const struct token *read_statement(struct walk *walk, struct range rest, struct range scope)
{
    const struct token *token = skip_attributes(rest.first);
    for (const struct token *next; token < rest.end && (next = skip_label(token));)
        token = skip_attributes(rest.first = next);
    if (token >= rest.end || is_too_deep(walk))
        return rest.end;

    const struct token *end;
    walk->depth++;
    if (token->kind == TOKEN_LEFT_BRACE) {
        read_block(walk, token, token);
        end = token_skip(token);
    } else if (controls_statement(token)) {
        end = read_control(walk, (struct range){token, rest.end});
    } else {
        end = range_find(rest, TOKEN_SEMICOLON);
        read_simple(walk, (struct range){rest.first, end}, scope);
        end += end < rest.end;
    }
    walk->depth--;
    return end;
}

struct surroundings outline_surroundings(const struct outliner *outliner,
                                         const struct outline *declaration, struct range focus)
{
    struct surroundings found = {0};
    read_parts(&(struct walk){outliner, outliner->tokens->arena, focus, &found, 0}, declaration,
               NULL);
    return found;
}

struct surroundings outline_expression_locals(const struct outliner *outliner, struct range tokens)
{
    struct surroundings found = {0};
    read_expression(&(struct walk){outliner, outliner->tokens->arena, tokens, &found, 0}, tokens);
    return found;
}

const struct local *surroundings_find(const struct surroundings *surroundings,
                                      const struct name *name, const struct token *use)
{
    const struct local *innermost = NULL;
    ARRAY_FOR_EACH(local, &surroundings->locals) {
        if (local->name == name && local->token <= use && local->scope.first <= use &&
            use < local->scope.end && (!innermost || local->token > innermost->token))
            innermost = local;
    }
    return innermost;
}
