/* Finds the local names that a lambda uses, without parsing the function around it.
 *
 * One pass from the function's head to the lambda's end notes each name that is declared, and where
 * its scope ends. A statement is a declaration if it has a type and then a name, as parameters.c
 * sees them. `a * b;` counts as one, but nobody writes that for its value.
 */
#include "frontend/host/locals.h"

struct search {
    struct arena *arena;
    struct range lambda;
    ARRAY(struct local) locals;
    struct surroundings *found;
};

static void add(struct search *search, enum local_kind kind, const struct token *name,
                const struct token *scope_end)
{
    ARRAY_PUSH(search->arena, &search->locals, (struct local){kind, name, scope_end, false});
}

/* Heads */

/* `end` follows the `>`. */
static void add_template_parameters(struct search *search, const struct token *less,
                                    const struct token *end, const struct token *scope_end)
{
    for (const struct token *first = less + 1; first < end - 1;) {
        const struct token *token = first;
        while (token < end - 1 && token->kind != TOKEN_COMMA && token->kind != TOKEN_ASSIGN)
            token = skip_with_arguments(token);
        if (token - 1 > first && token[-1].kind == TOKEN_IDENTIFIER) {
            bool is_pack = first->kind == TOKEN_TEMPLATE || token[-2].kind == TOKEN_ELLIPSIS;
            add(search, is_pack ? LOCAL_PACK : LOCAL_ARGUMENT, token - 1, scope_end);
        } else if (token[-1].kind == TOKEN_RIGHT_PAREN) { /* float (*f)(float) */
            struct declared_name name = find_parameter_name(first);
            if (name.exists)
                add(search, LOCAL_ARGUMENT, name.token, scope_end);
        }
        while (token < end - 1 && token->kind != TOKEN_COMMA)
            token = skip_with_arguments(token);
        first = token + 1;
    }
}

static void add_parameters(struct search *search, const struct token *opener,
                           const struct token *scope_end)
{
    struct declared_names names = find_parameter_names(search->arena, opener);
    ARRAY_FOR_EACH(name, &names) {
        if (name->exists)
            add(search, name->is_pack ? LOCAL_PACK : LOCAL_VARIABLE, name->token, scope_end);
    }
}

static bool begins_lambda(const struct token *token)
{
    enum token_kind before = token[-1].kind;
    return token->kind == TOKEN_LEFT_BRACKET && !skip_attribute(token) &&
           before != TOKEN_IDENTIFIER && before != TOKEN_RIGHT_PAREN &&
           before != TOKEN_RIGHT_BRACKET && before != TOKEN_GREATER && before != TOKEN_STAR &&
           before != TOKEN_AMPERSAND && before != TOKEN_AND && before != TOKEN_STRING &&
           before != TOKEN_DELETE && before != TOKEN_OPERATOR && token_role(token - 1) != ROLE_TYPE;
}

static void add_lambda_head(struct search *search, const struct token *first,
                            const struct token *block_end)
{
    const struct token *body = range_find((struct range){first, block_end}, TOKEN_LEFT_BRACE);
    if (body == block_end)
        return;
    const struct token *end = token_partner(body);
    bool passes_this = false;
    for (const struct token *token = first + 1; !token_closes(token); token = token_skip(token)) {
        bool is_first = token == first + 1 || token[-1].kind == TOKEN_COMMA;
        bool is_alone = token[1].kind == TOKEN_COMMA || token[1].kind == TOKEN_RIGHT_BRACKET;
        if (token->kind == TOKEN_IDENTIFIER && !is_alone &&
            (is_first || token[-1].kind == TOKEN_AMPERSAND))
            add(search, LOCAL_VARIABLE, token, end);
        passes_this |= is_alone &&
                       (token->kind == TOKEN_THIS || (is_first && token->kind != TOKEN_IDENTIFIER));
    }
    if (first <= search->lambda.first && end > search->lambda.first)
        search->found->has_this &= passes_this;

    const struct token *opener = range_find((struct range){first, body}, TOKEN_LEFT_PAREN);
    const struct token *less = range_find((struct range){first, opener}, TOKEN_LESS);
    if (less < opener && opener < body)
        add_template_parameters(search, less, opener, end);
    if (opener < body)
        add_parameters(search, opener, end);
}

/* Statements */

/* As in `float total(float);`, or in the call `f(&x)`, which has the shape of a declaration. */
static bool declares_no_object(const struct token *first, const struct token *name)
{
    const struct token *inside = name + 2;
    if (name[1].kind == TOKEN_LEFT_PAREN &&
        (token_closes(inside) || token_role(inside) == ROLE_QUALIFIER ||
         (token_role(inside) == ROLE_TYPE && inside[1].kind != TOKEN_LEFT_PAREN)))
        return true;
    while (token_skip(first) <= name)
        first = token_skip(first);
    const struct token *after = token_skip(first);
    return first != name && after->kind != TOKEN_LEFT_PAREN && after->kind != TOKEN_LEFT_BRACKET;
}

static void add_declared(struct search *search, struct range statement,
                         const struct token *scope_end)
{
    const struct token *first = statement.first;
    while (skip_attribute(first))
        first = skip_attribute(first);
    if (first->kind == TOKEN_USING && first[2].kind == TOKEN_ASSIGN)
        add(search, LOCAL_ARGUMENT, first + 1, scope_end);
    struct declaration declaration = {.specifiers = first, .last = statement.end};
    struct declared_names names = find_variable_names(search->arena, &declaration);
    if (names.count == 0 || token_opens(first) || begins_pointer(first))
        return;

    const struct token *head_end = names.items[0].token;
    struct range head = {first, head_end};
    enum local_kind kind =
        range_find(head, TOKEN_TYPEDEF) < head_end ? LOCAL_ARGUMENT
        : range_find(head, TOKEN_CONST) < head_end || range_find(head, TOKEN_CONSTEXPR) < head_end
            ? LOCAL_CONST_VARIABLE
            : LOCAL_VARIABLE;
    if (head_end->kind == TOKEN_LEFT_BRACKET && range_find(head, TOKEN_AUTO) < head_end) {
        for (const struct token *name = head_end + 1; name->kind == TOKEN_IDENTIFIER; name += 2) {
            add(search, LOCAL_VARIABLE, name, scope_end);
            if (name[1].kind != TOKEN_COMMA)
                break;
        }
    }
    if (!names.items[0].exists || range_find(head, TOKEN_EXTERN) < head_end)
        return;
    ARRAY_FOR_EACH(name, &names) {
        if (name->exists && !declares_no_object(first, name->token))
            add(search, kind, name->token, scope_end);
        else if (name == names.items)
            return;
    }
}

/* The last token of the statement that begins here. */
static const struct token *statement_end(const struct token *token, const struct token *block_end)
{
    for (; token < block_end; token = token_skip(token)) {
        bool is_block = token->kind == TOKEN_LEFT_BRACE &&
                        (token[-1].kind == TOKEN_RIGHT_PAREN || token[-1].kind == TOKEN_ELSE);
        if ((is_block || token->kind == TOKEN_SEMICOLON) && token_skip(token)->kind != TOKEN_ELSE)
            return token_skip(token) - 1;
    }
    return block_end;
}

/* `opener` follows `for`, `if` or the like. A condition such as `a && b` declares nothing. */
static void add_controlled(struct search *search, const struct token *opener,
                           const struct token *block_end)
{
    const struct token *scope_end = statement_end(token_skip(opener), block_end);
    struct range head = token_contents(opener);
    const struct token *semicolon = range_find(head, TOKEN_SEMICOLON);
    if (semicolon == head.end && opener[-1].kind == TOKEN_FOR)
        head.end = range_find(head, TOKEN_COLON);
    else if (semicolon < head.end)
        head.end = semicolon;
    else if (opener[-1].kind != TOKEN_CATCH && range_find(head, TOKEN_ASSIGN) == head.end)
        return;
    add_declared(search, head, scope_end);
}

static void note_use(struct search *search, const struct token *token)
{
    enum token_kind before = token[-1].kind;
    for (uint32_t i = search->locals.count; i-- > 0;) {
        struct local *local = &search->locals.items[i];
        if (local->name->name != token->name || local->name > token || local->scope_end < token)
            continue;
        bool is_member = before == TOKEN_DOT || before == TOKEN_SCOPE ||
                         (before == TOKEN_ARROW && local->kind != LOCAL_ARGUMENT);
        if (!is_member && !local->is_used && local->name < search->lambda.first) {
            local->is_used = true;
            ARRAY_PUSH(search->arena, &search->found->used, *local);
        }
        return;
    }
}

static void search_body(struct search *search, const struct token *body)
{
    ARRAY(const struct token *) closers = {0};
    ARRAY_PUSH(search->arena, &closers, token_partner(body));
    for (const struct token *token = body + 1; token < search->lambda.end; token++) {
        const struct token *closer = ARRAY_LAST(&closers), *before = token - 1;
        if (token == closer) {
            closers.count--;
            continue;
        }
        if (closer->kind == TOKEN_RIGHT_BRACE &&
            (before->kind == TOKEN_SEMICOLON || before->kind == TOKEN_LEFT_BRACE ||
             before->kind == TOKEN_RIGHT_BRACE || before->kind == TOKEN_PRAGMA_END ||
             (before->kind == TOKEN_COLON && token_role(token) != ROLE_NONE)) &&
            token_role(token) != ROLE_STATEMENT) {
            const struct token *end = range_find((struct range){token, closer}, TOKEN_SEMICOLON);
            if (end < closer)
                add_declared(search, (struct range){token, end}, closer);
        }
        if (token->kind == TOKEN_LEFT_PAREN && before->kind != TOKEN_RETURN &&
            (token_role(before) == ROLE_STATEMENT || before->kind == TOKEN_CONSTEXPR))
            add_controlled(search, token, closer);
        else if (token == search->lambda.first || begins_lambda(token))
            add_lambda_head(search, token, closer);
        else if (token->kind == TOKEN_IDENTIFIER && token > token_partner(search->lambda.first))
            note_use(search, token);

        if (token_opens(token) && token_partner(token) < search->lambda.first)
            token = token_partner(token);
        else if (token_opens(token))
            ARRAY_PUSH(search->arena, &closers, token_partner(token));
    }
}

/* The function and its class */

/* The name of the class whose head begins with `key`; its body, if it has one, goes to `body`. */
static const struct token *read_class_head(const struct token *key, const struct token **body)
{
    const struct token *name = NULL, *token = key + 1;
    for (; token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_SCOPE || skip_attribute(token);
         token = skip_attribute(token) ? skip_attribute(token) : skip_with_arguments(token)) {
        if (token->kind == TOKEN_IDENTIFIER && !token_is_word(token, "final"))
            name = token;
    }
    for (bool has_bases = token->kind == TOKEN_COLON;
         has_bases && token->kind != TOKEN_LEFT_BRACE && token->kind != TOKEN_END;)
        token = skip_with_arguments(token);
    *body = token->kind == TOKEN_LEFT_BRACE ? token : NULL;
    return name;
}

/* In `void A::f() {}`, A may be a class or a namespace, and only the class says if f is static. */
static void find_class_of(struct search *search, const struct declaration *function)
{
    const struct token *last = function->name - 2 - (function->name[-1].kind == TOKEN_TILDE);
    if (last->kind == TOKEN_GREATER && find_opening_angle(last))
        last = find_opening_angle(last) - 1;
    if (last->kind != TOKEN_IDENTIFIER)
        return;
    for (const struct token *key = function->first; key->kind != TOKEN_END; key--) {
        const struct token *body = NULL;
        const struct token *name = token_role(key) == ROLE_TAG ? read_class_head(key, &body) : NULL;
        if (!name || !body || name->name != last->name)
            continue;
        search->found->class_name = last;
        search->found->has_this = true;
        for (const struct token *token = body + 1; !token_closes(token);
             token = token_skip(token)) {
            if (token->kind == TOKEN_IDENTIFIER && token->name == function->name->name &&
                token[1].kind == TOKEN_LEFT_PAREN && declaration_around(token).has[TOKEN_STATIC])
                search->found->has_this = false;
        }
        return;
    }
}

static bool search_function(struct search *search, const struct declaration *function)
{
    if (declaration_is_device_only(function) || function->has[TOKEN_GLOBAL] ||
        function->has[TOKEN_CONSTEXPR])
        return false;
    if (search->found->class_name)
        search->found->has_this = !function->has[TOKEN_STATIC] && !function->has[TOKEN_FRIEND];
    else if (declaration_is_qualified(function))
        find_class_of(search, function);
    add_parameters(search, function->parameters, function->last);
    search_body(search, function->body);
    return true;
}

bool find_surroundings(struct arena *arena, const struct token *outermost, struct range lambda,
                       struct surroundings *surroundings)
{
    struct search search = {arena, lambda, .found = surroundings};
    *surroundings = (struct surroundings){0};
    for (const struct token *brace = outermost; brace->kind == TOKEN_LEFT_BRACE;) {
        /* A constructor's last initialiser may end in a brace too. */
        struct declaration declaration = declaration_around(
            brace[-1].kind == TOKEN_RIGHT_BRACE ? token_partner(brace - 1) : brace);
        for (const struct token *head = declaration.first; head < declaration.specifiers;
             head = skip_with_arguments(head))
            add_template_parameters(&search, head + 1, skip_with_arguments(head), lambda.end);
        if (declaration.body == brace)
            return search_function(&search, &declaration);

        const struct token *key = declaration.specifiers, *body;
        while (key < brace && token_role(key) != ROLE_TAG)
            key = token_skip(key);
        if (key >= brace || !(surroundings->class_name = read_class_head(key, &body)))
            return false;
        brace++;
        while (token_skip(brace) <= lambda.first)
            brace = token_skip(brace);
    }
    return false;
}
