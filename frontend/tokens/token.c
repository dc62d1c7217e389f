/* What can be asked of tokens once they are scanned. */
#include "frontend/tokens/token.h"

#include "frontend/tokens/expansions.h"

#include <string.h>

static const char *const spellings[TOKEN_KIND_COUNT] = {
#define TOKEN(id, description) [TOKEN_##id] = description,
#define PUNCTUATOR(id, spelling) [TOKEN_##id] = spelling,
#define KEYWORD(id, spelling, role) [TOKEN_##id] = spelling,
#include "frontend/tokens/tokens.def"
};

const enum keyword_role keyword_roles[TOKEN_KIND_COUNT] = {
#define KEYWORD(id, spelling, role) [TOKEN_##id] = role,
#include "frontend/tokens/tokens.def"
};

const char *token_kind_spelling(enum token_kind kind)
{
    return spellings[kind];
}

const char *token_spelling(const struct token *token)
{
    return token_is_bracket(token) ? spellings[token->kind] : token->name->text;
}

struct range token_attribute_list(const struct token *token)
{
    bool is_gnu = token->kind == TOKEN_ATTRIBUTE;
    const struct token *outer = token + is_gnu;
    enum token_kind bracket = is_gnu ? TOKEN_LEFT_PAREN : TOKEN_LEFT_BRACKET;
    return outer->kind == bracket && outer[1].kind == bracket &&
                   outer->partner == outer[1].partner + 2
               ? token_contents(outer + 1)
               : (struct range){0};
}

enum token_kind token_cuda_attribute(const struct token *token)
{
    if (token->kind >= TOKEN_GLOBAL && token->kind <= TOKEN_GRID_CONSTANT)
        return token->kind;
    return token->kind == TOKEN_IDENTIFIER ? token->name->attribute : TOKEN_END;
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

const char *range_spell(struct arena *arena, struct range range)
{
    size_t size = 1;
    for (const struct token *token = range.first; token < range.end; token++)
        size += strlen(token_spelling(token)) + 1;
    char *text = arena_allocate(arena, size), *out = text;
    for (const struct token *token = range.first; token < range.end; token++) {
        out = stpcpy(out, token_is_cuda_qualifier(token) ? "" : token_spelling(token));
        if (!token->touches_next)
            *out++ = ' ';
    }
    return text;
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
        if (where.file->is_system || token->kind == TOKEN_PRAGMA_END || token->is_implied)
            continue;
        fprintf(stream, "%s:%u:%u\t%-10s %s", where.file->path, where.line, where.column,
                token_class(token), token_spelling(token));
        const char *separator = "\tfrom ";
        for (struct macro_frame frame = {.outer = token->origin}; macro_frame_next(list, &frame);
             separator = ", in ")
            fprintf(stream, "%s%s", separator, frame.macro->text);
        fputc('\n', stream);
    }
}
