/* A fuzzy parser for declarations. Real programs include a hundred thousand lines of C++ that
 * device code never touches, so we cut declarations apart by their shape alone, with no name
 * lookup, and note the names that each may declare:
 *
 *     template <class T> static typename A<T>::type *(*pick)(int), other[2] = {};
 *     '----- head -----' '------- specifiers ------'   'name'      'name'
 *
 * The first name that is not a keyword is the type, and the next one is declared. Parsing confirms
 * the guess if the name is ever looked up.
 *
 * CUDA's qualifiers follow the rule of GNU's attributes. Among the specifiers, one applies to every
 * declarator; in `int *__managed__ a, b __device__, c;` each applies to the declarator it is in.
 */
#include "frontend/outline/outline.h"

struct reader {
    const struct outliner *outliner;
    const struct token *end;
    const struct name *class_name;
    struct outline *outline; /* to fill in; NULL if only a name or a declarator is wanted */
};

static struct range from(const struct reader *reader, const struct token *token)
{
    return (struct range){token, reader->end};
}

static void note_name(const struct reader *reader, struct name *name)
{
    if (reader->outline && name)
        ARRAY_PUSH(reader->outliner->tokens->arena, &reader->outline->names, name);
}

/* Template heads: `template <...>` */

static const struct token *read_clause(const struct reader *reader, const struct token *token)
{
    const struct token *end = skip_clause(reader->outliner, from(reader, token));
    if (end > token && reader->outline)
        ARRAY_PUSH(reader->outliner->tokens->arena, &reader->outline->clauses,
                   (struct range){token + 1, end});
    return end;
}

static const struct token *read_heads(const struct reader *reader, const struct token *token)
{
    while (token->kind == TOKEN_TEMPLATE && token[1].kind == TOKEN_LESS) {
        const struct token *closer = skip_to_list_end(reader->outliner, token + 1, reader->end);
        if (!closer)
            return token + 2;
        if (reader->outline)
            ARRAY_PUSH(reader->outliner->tokens->arena, &reader->outline->heads,
                       (struct range){token + 2, closer});
        token = read_clause(reader, closer + 1);
    }
    return token;
}

/* Specifiers */

/* As in nvcc, one that comes first in parentheses, as in `int (__device__ *f)()`, has no effect. */
keyword_set outline_qualifiers(struct range tokens, const struct token *name)
{
    keyword_set keywords = 0;
    for (const struct token *token = tokens.first; token < tokens.end;) {
        keywords |= token_is_cuda_qualifier(token) ? KEYWORD_OF(token->kind) : 0;
        bool holds_name = token < name && name < token_skip(token);
        token = holds_name ? skip_attributes(token + 1) : token_skip(token);
    }
    return keywords;
}

/* An enumeration's values, and an anonymous union's members, are declared in the scope outside. */
static void note_inner_names(const struct reader *reader, const struct tag_syntax *tag)
{
    struct range body = token_contents(tag->body);
    while (body.first < body.end && tag->key->kind == TOKEN_ENUM) {
        if (body.first->kind == TOKEN_IDENTIFIER)
            note_name(reader, body.first->name);
        body.first = range_find(body, TOKEN_COMMA) + 1;
    }
    while (body.first < body.end) {
        struct outline member;
        outline_declaration(reader->outliner, body, NULL, &member);
        ARRAY_FOR_EACH(name, &member.names)
            note_name(reader, *name);
        body.first = member.end;
    }
}

static void note_tag(const struct reader *reader, const struct tag_syntax *tag, bool is_alone)
{
    struct outline *outline = reader->outline;
    bool is_enum = tag->key->kind == TOKEN_ENUM;
    outline->tag = *tag;
    if (is_alone) {
        outline->form = FORM_TAG;
        outline->name = tag->name;
        outline->has_body = tag->body;
        outline->is_anonymous = tag->body && !tag->name.name && !is_enum;
    }
    if (tag->body || is_alone)
        note_name(reader, tag->name.name);
    if (tag->body && (is_enum ? !tag->is_scoped : outline->is_anonymous))
        note_inner_names(reader, tag);
}

static bool is_constructor(const struct reader *reader, const struct name_syntax *name)
{
    if (!starts_constructor_parameters(reader->outliner, skip_attributes(name->end)))
        return false;
    if (!name->qualifier.first)
        return name->name == reader->class_name;
    return range_mentions(name->qualifier, name->name);
}

/* These return where the specifier ends, or `token` if there is none. */

static const struct token *read_type_name(const struct reader *reader, const struct token *token,
                                          struct specifiers_outline *specifiers)
{
    struct name_syntax name = skip_name(reader->outliner, from(reader, token));
    if (name.name && (name.token->kind != TOKEN_IDENTIFIER || is_constructor(reader, &name)))
        return token;
    specifiers->type_name = token;
    specifiers->has_type = true;
    return name.end > token ? name.end : token + 1;
}

static const struct token *read_specifier(const struct reader *reader, const struct token *token,
                                          struct specifiers_outline *specifiers)
{
    enum keyword_role role = token_role(token);
    if (token_is_simple_specifier(token)) {
        specifiers->keywords |= KEYWORD_OF(token->kind);
        specifiers->has_type |= role == ROLE_TYPE;
        bool has_operand = (token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_STRING) ||
                           (token->kind == TOKEN_EXPLICIT && token[1].kind == TOKEN_LEFT_PAREN);
        return has_operand ? token_skip(token + 1) : token + 1;
    }
    if (role == ROLE_COMPUTED_TYPE) {
        specifiers->has_type = true;
        token = token_skip(token + 1);
        return token->kind == TOKEN_SCOPE ? skip_name(reader->outliner, from(reader, token)).end
                                          : token;
    }
    if (role == ROLE_TAG) {
        struct tag_syntax tag = skip_tag(reader->outliner, from(reader, token));
        if (reader->outline)
            note_tag(reader, &tag, tag.end >= reader->end || tag.end->kind == TOKEN_SEMICOLON);
        specifiers->keywords |= outline_qualifiers((struct range){token, tag.end}, token);
        specifiers->has_type = true;
        return tag.end;
    }
    if (starts_name(token))
        return specifiers->has_type ? token : read_type_name(reader, token, specifiers);
    if (token->kind == TOKEN_TYPENAME)
        return token + 1;
    if (skip_attributes(token) == token)
        return token;
    return token_skip(role == ROLE_ATTRIBUTE ? token + 1 : token);
}

static struct specifiers_outline read_specifiers(const struct reader *reader,
                                                 const struct token *token)
{
    struct specifiers_outline specifiers = {0};
    for (const struct token *next;
         token < reader->end && (next = read_specifier(reader, token, &specifiers)) > token;)
        token = next;
    specifiers.end = token < reader->end ? token : reader->end;
    return specifiers;
}

/* Declarators */

/* Tells `real f(int)` from `real x(1.5)`. */
static bool may_hold_parameters(const struct token *opener)
{
    const struct token *first = skip_attributes(opener + 1);
    enum keyword_role role = token_role(first);
    return token_is_simple_specifier(first) || role == ROLE_ATTRIBUTE || role == ROLE_TAG ||
           role == ROLE_COMPUTED_TYPE || starts_name(first) || token_closes(first) ||
           first->kind == TOKEN_TYPENAME || first->kind == TOKEN_ELLIPSIS;
}

/* Tells `real (*f)(int)` from the unnamed parameter `real (int)`. */
static bool nests_declarator(const struct token *token)
{
    return token->kind == TOKEN_LEFT_PAREN &&
           (starts_name(skip_attributes(token + 1)) || !may_hold_parameters(token));
}

/* Reads pointers and opening parentheses, and then the name if there is one. */
static void read_to_name(const struct reader *reader, const struct token *token, bool has_type,
                         struct declarator_outline *declarator)
{
    while ((token = skip_attributes(token)) < reader->end) {
        declarator->is_pack |= token->kind == TOKEN_ELLIPSIS;
        if (starts_name(token) || token->kind == TOKEN_TILDE) {
            struct name_syntax name = skip_name(reader->outliner, from(reader, token));
            if (name.name) {
                if (!has_type && name.token->kind == TOKEN_IDENTIFIER)
                    name.name = reader->outliner->tokens->constructor;
                declarator->name = name;
                return;
            }
            token = name.end > token ? name.end : token + 1; /* Class::* */
        } else if (token_is_pointer_sign(token) || token->kind == TOKEN_ELLIPSIS ||
                   token_role(token) == ROLE_QUALIFIER || (has_type && nests_declarator(token))) {
            token++;
        } else {
            break;
        }
        has_type = true;
    }
    token = token < reader->end ? token : reader->end;
    declarator->name = (struct name_syntax){.token = token, .end = token};
}

/* In `int (*f)(int)` the name is followed by parameters too, but only `int (f)(int)` and
 * `int f(int)` declare a function. */
static const struct token *find_parentheses(const struct name_syntax *name)
{
    const struct token *first = name_first(name);
    const struct token *after = name->end;
    for (; name->name && after->kind == TOKEN_RIGHT_PAREN && token_partner(after) + 1 == first;
         after++)
        first--;
    after = skip_attributes(after);
    return after->kind == TOKEN_LEFT_PAREN ? after : NULL;
}

static bool ends_declarator(const struct reader *reader, const struct token *token)
{
    return token >= reader->end || token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_COMMA;
}

/* Skips one part between a name and its initialiser or body. */
static const struct token *read_suffix(const struct reader *reader, const struct token *token)
{
    if (token->kind == TOKEN_ARROW)
        return skip_trailing_type(reader->outliner, from(reader, token + 1));
    if (token_is_word(token, "requires"))
        return read_clause(reader, token);
    enum keyword_role role = token_role(token);
    if (reader->outline && !token_is_word(token, "override") && !token_is_word(token, "final"))
        reader->outline->is_malformed |= token->kind == TOKEN_IDENTIFIER || role == ROLE_TYPE ||
                                         role == ROLE_TAG || token->kind == TOKEN_INVALID;
    return skip_item(reader->outliner, token, reader->end);
}

static const struct token *read_body(const struct reader *reader, const struct token *token,
                                     struct declarator_outline *declarator)
{
    if (token->kind == TOKEN_COLON) {
        declarator->member_initialisers = token;
        token = skip_member_initialisers(reader->outliner, from(reader, token));
    }
    if (token >= reader->end || token->kind != TOKEN_LEFT_BRACE)
        return token;
    declarator->body = token;
    for (token = token_skip(token); token->kind == TOKEN_CATCH;)
        token = token_skip(token_skip(token + 1));
    return token;
}

static void read_declarator(const struct reader *reader, const struct token *first,
                            const struct specifiers_outline *specifiers,
                            struct declarator_outline *declarator)
{
    *declarator = (struct declarator_outline){.tokens.first = first};
    read_to_name(reader, first, specifiers->has_type || first > specifiers->end, declarator);

    /* Even if we find no name, there may be a body, and the declarator must end with it. */
    const struct token *opener = find_parentheses(&declarator->name), *token = declarator->name.end;
    bool is_function =
        opener && (may_hold_parameters(opener) || !declarator->name.name || reader->class_name ||
                   skip_attributes(token_skip(opener))->kind == TOKEN_LEFT_BRACE);
    declarator->parameters = is_function && declarator->name.name ? opener : NULL;
    while (!ends_declarator(reader, token) && token->kind != TOKEN_ASSIGN &&
           token->kind != TOKEN_LEFT_BRACE && token->kind != TOKEN_COLON &&
           (is_function || token != opener)) {
        token = read_suffix(reader, token);
    }
    declarator->keywords = specifiers->keywords |
                           outline_qualifiers((struct range){first, token}, declarator->name.token);

    if (is_function && token->kind != TOKEN_ASSIGN) {
        token = read_body(reader, token, declarator);
    } else if (!ends_declarator(reader, token)) {
        declarator->initialiser = token->kind == TOKEN_COLON ? NULL : token;
        while (!ends_declarator(reader, token))
            token = skip_item(reader->outliner, token, reader->end);
    }
    declarator->tokens.end = token < reader->end ? token : reader->end;
}

static bool has_successor(const struct reader *reader, const struct declarator_outline *declarator)
{
    const struct token *end = declarator->tokens.end;
    return end < reader->end && end->kind == TOKEN_COMMA && !declarator->body;
}

bool outline_next_declarator(const struct outliner *outliner, const struct outline *outline,
                             struct declarator_outline *declarator)
{
    struct reader reader = {outliner, outline->tokens.end, NULL, NULL};
    bool is_first = !declarator->tokens.first;
    if (is_first ? !outline->specifiers.end || outline->form == FORM_TAG
                 : !has_successor(&reader, declarator))
        return false;
    read_declarator(&reader, is_first ? outline->specifiers.end : declarator->tokens.end + 1,
                    &outline->specifiers, declarator);
    return true;
}

struct declarator_outline outline_parameter(const struct outliner *outliner, struct range tokens)
{
    struct reader reader = {outliner, tokens.end, NULL, NULL};
    struct specifiers_outline specifiers =
        read_specifiers(&reader, read_heads(&reader, tokens.first));
    struct declarator_outline declarator;
    read_declarator(&reader, specifiers.end, &specifiers, &declarator);
    return declarator;
}

/* An abbreviated function template (C++20 [dcl.fct] 18): `void f(auto x)`. */
static void note_auto_parameters(const struct reader *reader, const struct token *opener)
{
    struct outline *outline = reader->outline;
    if (range_find(token_contents(opener), TOKEN_AUTO) == token_partner(opener) ||
        range_find(token_contents(opener), TOKEN_ARROW) < token_partner(opener))
        return;
    outline->auto_parameters = token_contents(opener);
    if (outline->heads.count == 0)
        ARRAY_PUSH(reader->outliner->tokens->arena, &outline->heads, outline->auto_parameters);
}

static const struct token *read_declarators(const struct reader *reader, const struct token *token)
{
    struct outline *outline = reader->outline;
    outline->specifiers = read_specifiers(reader, token);
    outline->is_malformed = outline->specifiers.type_name &&
                            (outline->specifiers.keywords & TYPE_KEYWORDS & ~KEYWORD_BIT(AUTO));
    struct declarator_outline declarator;
    for (token = outline->specifiers.end;; token = declarator.tokens.end + 1) {
        read_declarator(reader, token, &outline->specifiers, &declarator);
        note_name(reader, declarator.name.name);
        outline->is_malformed |= !declarator.name.name && outline->form != FORM_TAG;
        outline->keywords |= declarator.keywords;
        outline->has_body |= declarator.body != NULL;
        if (token == outline->specifiers.end && declarator.name.name) {
            outline->name = declarator.name;
            outline->form = declarator.parameters ? FORM_FUNCTION : FORM_DATA;
            if (declarator.parameters)
                note_auto_parameters(reader, declarator.parameters);
        }
        if (!has_successor(reader, &declarator))
            return declarator.tokens.end;
    }
}

/* Other declarations */

/* `using Order = enum { FIRST, SECOND };` declares three names. */
static void note_aliased_tag(const struct reader *reader, struct range tokens)
{
    const struct token *token = range_find(tokens, TOKEN_ASSIGN) + 1;
    while (token < tokens.end && token_role(token) == ROLE_QUALIFIER)
        token++;
    if (token < tokens.end && token_role(token) == ROLE_TAG) {
        struct tag_syntax tag = skip_tag(reader->outliner, (struct range){token, tokens.end});
        note_tag(reader, &tag, false);
    }
}

/* `keyword` is `using`, or a comma after it. */
static struct name_syntax read_used_name(const struct reader *reader, const struct token *keyword)
{
    struct name_syntax name = skip_name(
        reader->outliner, from(reader, keyword + (keyword[1].kind == TOKEN_TYPENAME ? 2 : 1)));
    if (reader->class_name && range_mentions(name.qualifier, name.name)) /* using Base::Base; */
        name.name = reader->outliner->tokens->constructor;
    return name;
}

bool outline_next_used_name(const struct outliner *outliner, struct range tokens,
                            const struct name *class_name, struct name_syntax *name)
{
    const struct token *comma = name->end + (name->end->kind == TOKEN_ELLIPSIS);
    if (comma >= tokens.end || comma->kind != TOKEN_COMMA)
        return false;
    *name = read_used_name(&(struct reader){outliner, tokens.end, class_name, NULL}, comma);
    return true;
}

static const struct token *read_using(const struct reader *reader, const struct token *token)
{
    struct outline *outline = reader->outline;
    struct range tokens = {token, range_find(from(reader, token), TOKEN_SEMICOLON)};
    struct name_syntax name = outline->name = read_used_name(reader, token);
    outline->form = name.qualifier.first ? FORM_USING : FORM_ALIAS;
    do
        note_name(reader, name.name);
    while (outline_next_used_name(reader->outliner, tokens, reader->class_name, &name));
    if (outline->form == FORM_ALIAS)
        note_aliased_tag(reader, tokens);
    return tokens.end;
}

struct name *outline_guide_name(const struct outliner *outliner, const struct name *template)
{
    return token_list_name(outliner->tokens,
                           arena_format(outliner->tokens->arena, "<guide for %s>", template->text));
}

/* The name in `pair(A, B) -> pair<A, B>;`, or NULL if this is no deduction guide. */
static const struct token *guided_name(const struct reader *reader, const struct token *token)
{
    token = skip_attributes(token);
    token = skip_attributes(token + (token->kind == TOKEN_EXPLICIT));
    bool is_guide = token->kind == TOKEN_IDENTIFIER && token->name != reader->class_name &&
                    token[1].kind == TOKEN_LEFT_PAREN && token_skip(token + 1)->kind == TOKEN_ARROW;
    return is_guide ? token : NULL;
}

/* Reads what follows the heads, and returns where it ends. */
static const struct token *read_form(const struct reader *reader, const struct token *token)
{
    struct outline *outline = reader->outline;
    const struct token *guide = guided_name(reader, token);
    if (token->kind == TOKEN_USING)
        return read_using(reader, token);
    if (token->kind == TOKEN_STATIC_ASSERT) {
        outline->form = FORM_STATIC_ASSERT;
    } else if (token[token->kind == TOKEN_EXTERN].kind == TOKEN_TEMPLATE) {
        outline->form = FORM_INSTANTIATION;
    } else if (outline->heads.count > 0 && token[2].kind == TOKEN_ASSIGN &&
               token_is_word(token, "concept")) {
        outline->form = FORM_CONCEPT;
        outline->name = skip_name(reader->outliner, from(reader, token + 1));
        note_name(reader, outline->name.name);
    } else if (guide) {
        outline->form = FORM_GUIDE;
        outline->name = (struct name_syntax){.token = guide, .end = guide + 1};
        note_name(reader, outline_guide_name(reader->outliner, guide->name));
    } else {
        return read_declarators(reader, token);
    }
    return range_find(from(reader, token), TOKEN_SEMICOLON);
}

void outline_declaration(const struct outliner *outliner, struct range tokens,
                         const struct name *class_name, struct outline *outline)
{
    *outline = (struct outline){0};
    struct reader reader = {outliner, tokens.end, class_name, outline};
    const struct token *first = tokens.first;
    bool has_language = first->kind == TOKEN_EXTERN && first[1].kind == TOKEN_STRING;
    if (has_language && (first[2].kind == TOKEN_TEMPLATE || first[2].kind == TOKEN_TYPEDEF ||
                         first[2].kind == TOKEN_USING))
        first += 2;

    const struct token *start = read_heads(&reader, first), *end = read_form(&reader, start);
    if (end > tokens.end)
        end = tokens.end;
    outline->all = (struct range){first, end};
    outline->tokens = (struct range){start, end};
    outline->end = end + (end == first || end->kind == TOKEN_SEMICOLON);
}

bool outline_namespace(const struct token *token, struct namespace_outline *outline)
{
    *outline = (struct namespace_outline){.is_inline = token->kind == TOKEN_INLINE};
    if (token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_STRING) {
        outline->language = token + 1;
        token += 2;
    } else if (token[outline->is_inline].kind == TOKEN_NAMESPACE) {
        token = outline->names.first = skip_attributes(token + outline->is_inline + 1);
        while (token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_SCOPE ||
               token->kind == TOKEN_INLINE)
            token++;
        outline->names.end = token;
        token = skip_attributes(token);
    } else {
        return false;
    }
    outline->body = token;
    return token->kind == TOKEN_LEFT_BRACE;
}

/* The name that follows a template's heads; NULL if it is qualified, or there is none. */
static struct name *find_template_name(const struct reader *reader, const struct token *start)
{
    while (start->kind == TOKEN_FRIEND)
        start++;

    /* The name of a class, an alias, or a template that is itself a parameter. */
    if (token_role(start) == ROLE_TAG || start->kind == TOKEN_USING ||
        start->kind == TOKEN_TYPENAME) {
        const struct token *name = skip_attributes(start + 1);
        name += name->kind == TOKEN_ELLIPSIS;
        if (name->kind == TOKEN_IDENTIFIER && name[1].kind != TOKEN_SCOPE &&
            (name[1].kind != TOKEN_IDENTIFIER || token_is_word(name + 1, "final")) &&
            name[1].kind != TOKEN_STAR &&
            (start->kind != TOKEN_TYPENAME || name[1].kind != TOKEN_LESS))
            return name->name;
    }
    if (guided_name(reader, start))
        return NULL;
    struct specifiers_outline specifiers = read_specifiers(reader, start);
    struct declarator_outline declarator = {0};
    read_to_name(reader, specifiers.end, specifiers.has_type, &declarator);
    return declarator.name.qualifier.first ? NULL : declarator.name.name;
}

void template_names_mark(const struct outliner *outliner)
{
    struct reader reader = {outliner, outliner->tokens->all.end, NULL, NULL};
    for (const struct token *token = outliner->tokens->all.first; token < reader.end; token++) {
        if (token->kind != TOKEN_TEMPLATE || token[1].kind != TOKEN_LESS)
            continue;
        struct name *name = find_template_name(&reader, read_heads(&reader, token));
        if (name)
            name->may_be_template = true;
    }
}
