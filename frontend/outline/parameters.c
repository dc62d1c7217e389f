/* A parameter is a declaration with one declarator, whose name may be missing:
 *
 *     const real *__restrict__ x      unsigned n      Box<int, 2> [4]      real (*)(int)
 *           type               ^      type     ^      type       ^         type   ^
 */
#include "frontend/outline/parameters.h"

/* The declaration reader takes the T of `class T` for a type, but here it is the parameter's
 * name. */
static void find_type_parameter_name(struct parameter_outline *parameter)
{
    const struct token *last = parameter->tokens.end - 1;
    if (last > parameter->tokens.first && last->kind == TOKEN_IDENTIFIER &&
        (last[-1].kind == TOKEN_CLASS || last[-1].kind == TOKEN_TYPENAME)) {
        parameter->token = last;
        parameter->has_name = true;
    }
}

struct parameter_outlines outline_parameters(const struct outliner *outliner, struct range list)
{
    struct parameter_outlines parameters = {0};
    if (list.first + 1 == list.end && list.first->kind == TOKEN_VOID)
        return parameters;
    bool is_head = list.first < list.end && list.first[-1].kind == TOKEN_LESS;
    while (list.first < list.end) {
        struct declarator_outline declarator = outline_parameter(outliner, list);
        struct parameter_outline parameter = {
            {list.first, declarator.initialiser ? declarator.initialiser : declarator.tokens.end},
            declarator.name.token,
            declarator.name.name,
            declarator.is_pack};
        if (is_head)
            find_type_parameter_name(&parameter);
        ARRAY_PUSH(outliner->tokens->arena, &parameters, parameter);
        list.first =
            skip_to(outliner, (struct range){declarator.tokens.end, list.end}, TOKEN_COMMA) + 1;
    }
    return parameters;
}

/* Signatures */

struct spelling {
    const struct outliner *outliner;
    /* The template parameters, whose names are replaced by their positions. */
    struct parameter_outlines head;
    ARRAY(char) text;
};

static void spell_word(struct spelling *spelling, const char *word)
{
    for (; *word; word++)
        ARRAY_PUSH(spelling->outliner->tokens->arena, &spelling->text, *word);
    ARRAY_PUSH(spelling->outliner->tokens->arena, &spelling->text, ' ');
}

static const char *finish(struct spelling *spelling)
{
    ARRAY_PUSH(spelling->outliner->tokens->arena, &spelling->text, '\0');
    return spelling->text.items;
}

static void spell_token(struct spelling *spelling, const struct token *token)
{
    struct arena *arena = spelling->outliner->tokens->arena;
    const char *word = token->kind == TOKEN_CLASS       ? "typename"
                       : token_role(token) != ROLE_NONE ? token_kind_spelling(token->kind)
                                                        : token_spelling(token);
    ARRAY_FOR_EACH(parameter, &spelling->head) {
        if (token->kind == TOKEN_IDENTIFIER && token[-1].kind != TOKEN_SCOPE &&
            parameter->has_name && parameter->token->name == token->name)
            word = arena_format(arena, "$%td", parameter - spelling->head.items);
    }
    spell_word(spelling, word);
}

/* Whether the word can be dropped without changing the type: `static`, the `struct` of `struct S`,
 * or the `int` of `unsigned int`. */
static bool is_needless(const struct token *token)
{
    enum token_kind before = token[-1].kind;
    return token_role(token) == ROLE_SPECIFIER || token->kind == TOKEN_STRUCT ||
           token->kind == TOKEN_UNION || token->kind == TOKEN_ENUM ||
           (token->kind == TOKEN_INT &&
            (before == TOKEN_UNSIGNED || before == TOKEN_SHORT || before == TOKEN_LONG));
}

/* Leaves out `name`, and the top-level qualifiers, which come after `last_derivation`. */
static void spell_range(struct spelling *spelling, struct range tokens, const struct token *name,
                        const struct token *last_derivation)
{
    for (const struct token *token = tokens.first; (token = skip_attributes(token)) < tokens.end;) {
        const struct token *end = skip_item(spelling->outliner, token, tokens.end);
        if (token == name || is_needless(token) ||
            (token_role(token) == ROLE_QUALIFIER && token > last_derivation))
            token = end;
        while (token < end)
            spell_token(spelling, token++);
    }
}

static void spell_list(struct spelling *spelling, struct parameter_outlines parameters)
{
    ARRAY_FOR_EACH(parameter, &parameters) {
        struct range tokens = parameter->tokens;
        const struct token *last_derivation = tokens.first - 1;
        for (const struct token *token = tokens.first;
             (token = skip_attributes(token)) < tokens.end;
             token = skip_item(spelling->outliner, token, tokens.end)) {
            if (token_is_pointer_sign(token) || token_opens(token))
                last_derivation = token;
        }
        spell_range(spelling, tokens, parameter->has_name ? parameter->token : NULL,
                    last_derivation);
        spell_word(spelling, ",");
    }
}

/* Returns where the qualifiers after the parameters end. */
static const struct token *spell_parameters(struct spelling *spelling, const struct token *opener)
{
    spell_list(spelling, outline_parameters(spelling->outliner, token_contents(opener)));
    const struct token *token = token_skip(opener);
    for (; token_role(token) == ROLE_QUALIFIER || token_is_pointer_sign(token); token++)
        spell_token(spelling, token);
    return token;
}

const char *outline_spell_parameters(const struct outliner *outliner,
                                     const struct declarator_outline *function)
{
    struct spelling spelling = {.outliner = outliner};
    spell_parameters(&spelling, function->parameters);
    return finish(&spelling);
}

const char *outline_spell_signature(const struct outliner *outliner, const struct outline *outline,
                                    const struct declarator_outline *function)
{
    if (outline->heads.count == 0)
        return outline_spell_parameters(outliner, function);
    struct spelling spelling = {.outliner = outliner};
    spell_word(&spelling, "template");
    struct range head = ARRAY_LAST(&outline->heads);
    if (head.first != outline->auto_parameters.first)
        spelling.head = outline_parameters(outliner, head);
    spell_list(&spelling, spelling.head);

    const struct name_syntax *name = &function->name;
    const struct token *end = function->member_initialisers ? function->member_initialisers
                              : function->body              ? function->body
                              : function->initialiser       ? function->initialiser
                                                            : function->tokens.end;
    if (head.first != outline->auto_parameters.first)
        spell_range(&spelling, (struct range){head.end + 1, outline->tokens.first}, NULL, end);
    spell_range(&spelling, (struct range){outline->tokens.first, name_first(name)}, NULL, end);
    spell_range(&spelling, (struct range){name->token, name->end}, NULL, end);
    spell_range(&spelling, (struct range){spell_parameters(&spelling, function->parameters), end},
                NULL, end);
    return finish(&spelling);
}
