/* What can be asked of tokens once they are scanned. */
#include "frontend/tokens/token.h"

#include <string.h>

static const struct {
    const char *spelling;
    enum keyword_role role;
} kinds[TOKEN_KIND_COUNT] = {
#define TOKEN(id, description) [TOKEN_##id] = {description, ROLE_NONE},
#define PUNCTUATOR(id, spelling) [TOKEN_##id] = {spelling, ROLE_NONE},
#define KEYWORD(id, spelling, role) [TOKEN_##id] = {spelling, role},
#include "frontend/tokens/tokens.def"
};

const char *token_kind_spelling(enum token_kind kind)
{
    return kinds[kind].spelling;
}

const char *token_spelling(const struct token *token)
{
    return token_is_bracket(token) ? kinds[token->kind].spelling : token->name->text;
}

enum keyword_role token_role(const struct token *token)
{
    return kinds[token->kind].role;
}

bool token_is_word(const struct token *token, const char *word)
{
    return token->kind == TOKEN_IDENTIFIER && strcmp(token->name->text, word) == 0;
}

const struct token *range_find(struct range range, enum token_kind kind)
{
    for (const struct token *token = range.first; token < range.end; token = token_skip(token)) {
        if (token->kind == kind)
            return token;
    }
    return range.end;
}

bool range_mentions(struct range range, const struct name *name)
{
    for (const struct token *token = range.first; token < range.end; token++) {
        if (token->kind == TOKEN_IDENTIFIER && token->name == name)
            return true;
    }
    return false;
}

static const char *token_class(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_INVALID:
        return "invalid";
    case TOKEN_IDENTIFIER:
        return "name";
    case TOKEN_NUMBER:
        return "number";
    case TOKEN_CHARACTER:
        return "character";
    case TOKEN_STRING:
        return "string";
    default:
        return token_role(token) == ROLE_NONE ? "punctuator" : "keyword";
    }
}

/* The system's headers and ours would bury the user's own tokens, so they are left out. */
void token_list_print(const struct token_list *list, FILE *stream)
{
    for (const struct token *token = list->all.first; token < list->all.end; token++) {
        struct location where = token->location;
        if (!where.file->is_system && token->kind != TOKEN_PRAGMA_END)
            fprintf(stream, "%s:%u:%u\t%-10s %s\n", where.file->path, where.line, where.column,
                    token_class(token), token_spelling(token));
    }
}
