/* Real programs include a hundred thousand lines of C++ that device code never touches, so we cut
 * declarations apart by their shape alone, and note the names that each may declare:
 *
 *     template <class T> static typename A<T>::type *(*pick)(int), other[2] = {};
 *     '----- head -----' '------- specifiers ------'   'name'      'name'
 *
 * The first name that is not a keyword is the type, and the next one is declared. Parsing confirms
 * the guess if the name is ever looked up.
 */
#include "frontend/parser/outline.h"

#include "frontend/check/checker.h"

struct outline {
    struct checker *checker;
    const struct token *end;
    const struct name *class_name;
    struct declaration *declaration;
    bool wants_first_name_only;
};

static struct range from(const struct outline *outline, const struct token *token)
{
    return (struct range){token, outline->end};
}

static void note_name(const struct outline *outline, struct name *name)
{
    if (!outline->wants_first_name_only)
        ARRAY_PUSH(outline->checker->arena, &outline->declaration->names, name);
}

static const struct token *read_clause(const struct outline *outline, const struct token *token)
{
    const struct token *end = skip_clause(outline->checker, from(outline, token));
    if (end > token && !outline->wants_first_name_only)
        ARRAY_PUSH(outline->checker->arena, &outline->declaration->clauses,
                   (struct range){token + 1, end});
    return end;
}

static const struct token *read_heads(const struct outline *outline, const struct token *token)
{
    while (token->kind == TOKEN_TEMPLATE && token[1].kind == TOKEN_LESS) {
        const struct token *closer =
            skip_to_closing_angle(outline->checker, token + 1, outline->end);
        if (!closer)
            return token + 2;
        if (!outline->wants_first_name_only)
            ARRAY_PUSH(outline->checker->arena, &outline->declaration->heads,
                       (struct range){token + 2, closer});
        token = read_clause(outline, closer + 1);
    }
    return token;
}

/* An enumeration's values, and an anonymous union's members, are declared in the scope outside. */
static void note_inner_names(const struct outline *outline, const struct tag_syntax *tag)
{
    struct range body = token_contents(tag->body);
    while (body.first < body.end && tag->key->kind == TOKEN_ENUM) {
        if (body.first->kind == TOKEN_IDENTIFIER)
            note_name(outline, body.first->name);
        body.first = range_find(body, TOKEN_COMMA) + 1;
    }
    while (body.first < body.end) {
        struct declaration member;
        outline_declaration(outline->checker, body, NULL, &member);
        ARRAY_FOR_EACH(name, &member.names)
            note_name(outline, *name);
        body.first = member.end;
    }
}

static const struct token *read_tag(const struct outline *outline, const struct token *token)
{
    struct declaration *declaration = outline->declaration;
    struct tag_syntax *tag = &declaration->tag;
    *tag = skip_tag(outline->checker, from(outline, token));
    bool is_alone = tag->end >= outline->end || tag->end->kind == TOKEN_SEMICOLON;
    bool is_enum = token->kind == TOKEN_ENUM;
    if (is_alone) {
        declaration->form = FORM_TAG;
        declaration->name = tag->name;
        declaration->has_body = tag->body;
        declaration->is_anonymous = tag->body && !tag->name.name && !is_enum;
    }
    if (tag->name.name && (tag->body || is_alone))
        note_name(outline, tag->name.name);
    if (tag->body && (is_enum ? !tag->is_scoped : declaration->is_anonymous))
        note_inner_names(outline, tag);
    return tag->end;
}

static bool is_constructor(const struct outline *outline, const struct name_syntax *name)
{
    if (name->end->kind != TOKEN_LEFT_PAREN || name->end[1].kind == TOKEN_STAR ||
        skip_member_pointer(outline->checker, token_contents(name->end)))
        return false;
    if (!name->qualifier.first)
        return name->name == outline->class_name;
    return range_mentions(name->qualifier, name->name);
}

/* Reads specifiers and pointers, up to and including the next declared name. */
static const struct token *read_to_name(const struct outline *outline, const struct token *token,
                                        bool has_type, struct name_syntax *name)
{
    while (token < outline->end) {
        enum keyword_role role = token_role(token);
        if (role >= ROLE_TYPE && role <= ROLE_SPECIFIER) {
            outline->declaration->keywords |= KEYWORD_OF(token->kind);
            has_type |= role == ROLE_TYPE;
            bool has_operand = token[1].kind == (token->kind == TOKEN_EXTERN     ? TOKEN_STRING
                                                 : token->kind == TOKEN_EXPLICIT ? TOKEN_LEFT_PAREN
                                                                                 : TOKEN_END);
            token = has_operand ? token_skip(token + 1) : token + 1;
        } else if (role == ROLE_ATTRIBUTE || role == ROLE_COMPUTED_TYPE) {
            has_type |= role == ROLE_COMPUTED_TYPE;
            token = token_skip(token + 1);
            if (token->kind == TOKEN_SCOPE && role == ROLE_COMPUTED_TYPE)
                token = skip_name(outline->checker, from(outline, token)).end;
        } else if (role == ROLE_TAG) {
            has_type = true;
            token = read_tag(outline, token);
        } else if (starts_name(token) || token->kind == TOKEN_TILDE) {
            *name = skip_name(outline->checker, from(outline, token));
            if (name->name && !has_type && is_constructor(outline, name))
                name->name = outline->checker->names.constructor;
            else if (!name->name || (!has_type && name->token->kind == TOKEN_IDENTIFIER))
                name->name = NULL;
            if (name->name)
                return name->end;
            has_type = true;
            token = name->end > token ? name->end : token + 1;
        } else if (token->kind == TOKEN_STAR || token->kind == TOKEN_AMPERSAND ||
                   token->kind == TOKEN_AND || token->kind == TOKEN_ELLIPSIS ||
                   token->kind == TOKEN_TYPENAME ||
                   (token->kind == TOKEN_LEFT_PAREN && has_type &&
                    token_role(token + 1) != ROLE_TYPE &&
                    token_role(token + 1) != ROLE_QUALIFIER)) {
            token++;
        } else if (skip_attributes(token) > token) {
            token = token_skip(token);
        } else {
            break;
        }
    }
    return token;
}

/* Passes the rest of one declarator, with its initialiser or body. */
static const struct token *read_after_name(const struct outline *outline, const struct token *token,
                                           bool is_function)
{
    while (token < outline->end && token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_COMMA) {
        if (is_function)
            token = read_clause(outline, token);
        if (token->kind == TOKEN_ASSIGN)
            is_function = false;
        if (is_function && token->kind == TOKEN_COLON)
            token = skip_member_initialisers(outline->checker, from(outline, token));
        if (is_function && token->kind == TOKEN_LEFT_BRACE) {
            outline->declaration->has_body = true;
            for (token = token_skip(token); token->kind == TOKEN_CATCH;)
                token = token_skip(token_skip(token + 1));
            break;
        }
        if (token->kind != TOKEN_SEMICOLON)
            token = skip_item(outline->checker, token, outline->end);
    }
    return token;
}

static const struct token *read_declarators(const struct outline *outline,
                                            const struct token *token)
{
    struct declaration *declaration = outline->declaration;
    for (bool is_first = true;; is_first = false, token++) {
        struct name_syntax name = {0};
        token = read_to_name(outline, token, !is_first, &name);

        /* In `int (*f)(int)` the name is followed by parameters too, but only `int (f)(int)` and
         * `int f(int)` declare a function. */
        const struct token *after = token;
        if (name.name && after->kind == TOKEN_RIGHT_PAREN && token_partner(after) + 1 == name.token)
            after++;
        bool is_function = name.name && skip_attributes(after)->kind == TOKEN_LEFT_PAREN;
        if (name.name) {
            note_name(outline, name.name);
            if (is_first) {
                declaration->name = name;
                declaration->form = is_function ? FORM_FUNCTION : FORM_DATA;
            }
        }
        if (outline->wants_first_name_only)
            return token;

        /* What has no name that we can find may still have a body, and must end with it. */
        is_function |= !name.name && token->kind == TOKEN_LEFT_PAREN;
        token = read_after_name(outline, token, is_function);
        if (token >= outline->end || token->kind != TOKEN_COMMA || declaration->has_body)
            return token;
    }
}

static const struct token *read_using(const struct outline *outline, const struct token *token)
{
    struct declaration *declaration = outline->declaration;
    const struct token *end = range_find(from(outline, token), TOKEN_SEMICOLON);
    token += token[1].kind == TOKEN_TYPENAME ? 2 : 1;
    declaration->name = skip_name(outline->checker, (struct range){token, end});
    declaration->form = declaration->name.qualifier.first ? FORM_USING : FORM_ALIAS;

    /* `using Base::Base;` inherits constructors. */
    struct range qualifier = declaration->name.qualifier;
    for (; outline->class_name && qualifier.first < qualifier.end; qualifier.first++) {
        if (qualifier.first->kind == TOKEN_IDENTIFIER &&
            qualifier.first->name == declaration->name.name)
            declaration->name.name = outline->checker->names.constructor;
    }
    if (declaration->name.name)
        note_name(outline, declaration->name.name);
    return end;
}

struct name *outline_guide_name(struct checker *checker, const struct name *template)
{
    return checker_name(checker, "<guide for %s>", template->text);
}

/* The name in `pair(A, B) -> pair<A, B>;`, or NULL if this is no deduction guide. */
static const struct token *guided_name(const struct outline *outline, const struct token *token)
{
    token = skip_attributes(token);
    token = skip_attributes(token + (token->kind == TOKEN_EXPLICIT));
    bool is_guide = token->kind == TOKEN_IDENTIFIER && token->name != outline->class_name &&
                    token[1].kind == TOKEN_LEFT_PAREN && token_skip(token + 1)->kind == TOKEN_ARROW;
    return is_guide ? token : NULL;
}

/* C++20 [dcl.fct] 18: `void f(auto x)` is a template. */
static void note_auto_parameters(const struct outline *outline)
{
    struct declaration *declaration = outline->declaration;
    const struct token *opener = declaration->name.end;
    if (opener->kind != TOKEN_LEFT_PAREN ||
        range_find(token_contents(opener), TOKEN_AUTO) == token_partner(opener) ||
        range_find(token_contents(opener), TOKEN_ARROW) < token_partner(opener))
        return;
    declaration->auto_parameters = token_contents(opener);
    if (declaration->heads.count == 0)
        ARRAY_PUSH(outline->checker->arena, &declaration->heads, declaration->auto_parameters);
}

static void read_declaration(const struct outline *outline, const struct token *first)
{
    struct declaration *declaration = outline->declaration;
    const struct token *token = read_heads(outline, first), *start = token;
    if (token->kind == TOKEN_USING) {
        token = read_using(outline, token);
    } else if (token->kind == TOKEN_STATIC_ASSERT || token->kind == TOKEN_TEMPLATE ||
               (token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_TEMPLATE)) {
        declaration->form =
            token->kind == TOKEN_STATIC_ASSERT ? FORM_STATIC_ASSERT : FORM_INSTANTIATION;
        token = range_find(from(outline, token), TOKEN_SEMICOLON);
    } else if (token > first && token_is_word(token, "concept") && token[2].kind == TOKEN_ASSIGN) {
        declaration->form = FORM_CONCEPT;
        declaration->name = skip_name(outline->checker, from(outline, token + 1));
        note_name(outline, declaration->name.name);
        token = range_find(from(outline, token), TOKEN_SEMICOLON);
    } else if (guided_name(outline, token)) {
        token = guided_name(outline, token);
        declaration->form = FORM_GUIDE;
        declaration->name = (struct name_syntax){.token = token, .end = token + 1};
        note_name(outline, outline_guide_name(outline->checker, token->name));
        token = range_find(from(outline, token), TOKEN_SEMICOLON);
    } else {
        token = read_declarators(outline, token);
        if (declaration->form == FORM_FUNCTION)
            note_auto_parameters(outline);
    }

    if (token > outline->end)
        token = outline->end;
    declaration->all = (struct range){first, token};
    declaration->tokens = (struct range){start, token};
    declaration->end = token + (token == first || token->kind == TOKEN_SEMICOLON);
}

void outline_declaration(struct checker *checker, struct range tokens,
                         const struct name *class_name, struct declaration *declaration)
{
    *declaration = (struct declaration){0};
    read_declaration(&(struct outline){checker, tokens.end, class_name, declaration, false},
                     tokens.first);
}

void template_names_mark(struct checker *checker, struct range tokens)
{
    for (const struct token *token = tokens.first; token < tokens.end; token++) {
        if (token->kind != TOKEN_TEMPLATE || token[1].kind != TOKEN_LESS)
            continue;
        struct declaration declaration = {0};
        struct outline outline = {checker, tokens.end, NULL, &declaration, true};
        const struct token *start = read_heads(&outline, token);
        while (start->kind == TOKEN_FRIEND)
            start++;

        /* The name of a class, an alias, or a template that is itself a parameter. */
        if (token_role(start) == ROLE_TAG || start->kind == TOKEN_USING ||
            start->kind == TOKEN_TYPENAME) {
            const struct token *name = skip_attributes(start + 1);
            name += name->kind == TOKEN_ELLIPSIS;
            if (name->kind == TOKEN_IDENTIFIER && name[1].kind != TOKEN_SCOPE &&
                name[1].kind != TOKEN_IDENTIFIER && name[1].kind != TOKEN_STAR &&
                (start->kind != TOKEN_TYPENAME || name[1].kind != TOKEN_LESS)) {
                name->name->may_be_template = true;
                continue;
            }
        }
        if (!guided_name(&outline, start))
            read_declarators(&outline, start);
        if (declaration.name.name && !declaration.name.qualifier.first)
            declaration.name.name->may_be_template = true;
    }
}
