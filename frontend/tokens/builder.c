/* Builds the token list, one lexeme at a time. */
#include "frontend/tokens/builder.h"

#include "frontend/tokens/expansions.h"
#include "frontend/tokens/literal.h"

#include <stdlib.h>
#include <string.h>

/* Memory that is never touched costs nothing, and moving the tokens would. Under ASan it does cost,
 * and there the moves get tested. */
#ifdef __SANITIZE_ADDRESS__
enum { FIRST_CAPACITY = 16 };
#else
enum { FIRST_CAPACITY = 1 << 20 };
#endif

enum { END_TOKEN_COUNT = 4 }; /* so that looking a little way ahead needs no test */

/* Filled in place: copying a token just after its bytes are stored stalls the processor. */
static inline struct token *append(struct token_builder *builder, const struct lexeme *lexeme)
{
    struct token *token = ARRAY_APPEND(builder->list->arena, &builder->tokens);
    token[-1].touches_next = !(lexeme->flags & LEXEME_AFTER_SPACE);
    token->location = lexeme->location;
    token->name = lexeme->name;
    token->origin = lexeme->origin;
    token->kind = lexeme->name->kind;
    token->packing = builder->packing;
    return token;
}

/* Adds a token that stands `shift` bytes after the lexeme's start. */
static struct token *append_kind(struct token_builder *builder, const struct lexeme *lexeme,
                                 enum token_kind kind, uint32_t shift)
{
    struct lexeme part = *lexeme;
    part.name = builder->list->name_of_kind[kind];
    part.flags = shift > 0 ? 0 : part.flags;
    part.location.column += builder->has_offsets || !part.origin ? shift : 0;
    part.offset += builder->has_offsets ? shift : 0;
    return append(builder, &part);
}

struct token_builder token_builder_begin(struct token_list *list, struct diagnostics *diagnostics)
{
    struct token_builder builder = {list, diagnostics, .tokens.capacity = FIRST_CAPACITY};
    builder.tokens.items = ARENA_NEW_ARRAY(list->arena, struct token, FIRST_CAPACITY);
    builder.tokens.items[builder.tokens.count++].name = list->name_of_kind[TOKEN_END];
    return builder;
}

/* Brackets */

static void note_macros(const struct token_builder *builder, const struct token *token)
{
    macro_frames_note(builder->list, token->origin, builder->diagnostics);
}

static void report_mismatch(struct token_builder *builder, const struct token *opener,
                            const struct token *closer)
{
    builder->is_unbalanced = true;
    if (!opener) {
        diagnose_error(builder->diagnostics, closer->location, "'%s' closes nothing",
                       token_spelling(closer));
        note_macros(builder, closer);
        return;
    }
    diagnose_error(builder->diagnostics, closer->location, "expected '%s' before this",
                   token_kind_spelling(opener->kind + 1));
    note_macros(builder, closer);
    diagnose_note(builder->diagnostics, opener->location, "to match this '%s'",
                  token_spelling(opener));
    note_macros(builder, opener);
}

/* The last token is the second of two closing brackets. */
static void add_implied_keywords(struct token_builder *builder, const struct lexeme *closer)
{
    const struct token *opener = token_partner(&ARRAY_LAST(&builder->tokens));
    struct range list = token_attribute_list(opener - (opener->kind == TOKEN_LEFT_PAREN));
    keyword_set keywords = 0;
    for (; list.first < list.end; list.first = token_skip(list.first)) {
        enum token_kind kind = token_cuda_attribute(list.first);
        keywords |= kind != TOKEN_END && kind != TOKEN_ATTRIBUTE ? KEYWORD_OF(kind) : 0;
    }
    for (enum token_kind kind = TOKEN_GLOBAL; keywords && kind <= TOKEN_GRID_CONSTANT; kind++) {
        if (keywords & KEYWORD_OF(kind))
            append_kind(builder, closer, kind, closer->name->length)->is_implied = true;
    }
}

/* The last token is a bracket, made from this lexeme. */
static inline void pair_bracket(struct token_builder *builder, const struct lexeme *lexeme)
{
    struct token *token = &ARRAY_LAST(&builder->tokens);
    enum token_kind kind = token->kind;
    if (builder->is_unbalanced)
        return;
    if ((kind - TOKEN_LEFT_PAREN) % 2 == 0) {
        ARRAY_PUSH(builder->list->arena, &builder->open_brackets, builder->tokens.count - 1);
        return;
    }
    struct token *opener = builder->open_brackets.count
                               ? &builder->tokens.items[ARRAY_POP(&builder->open_brackets)]
                               : NULL;
    if (!opener || opener->kind + 1 != kind) {
        report_mismatch(builder, opener, token);
        return;
    }
    opener->partner = (int32_t)(token - opener);
    token->partner = -opener->partner;
    if (token[-1].kind == kind && opener[1].kind == opener->kind && kind != TOKEN_RIGHT_BRACE)
        add_implied_keywords(builder, lexeme);
}

/* Tokens */

/* Code that is copied from a slide or a web page often has these. Other stray tokens are left for
 * the parser, which sees only device code. */
static void report_stray_character(struct token_builder *builder, const struct token *token)
{
    const char *spelling = token->name->text, *stray = literal_find_stray(spelling), *end = stray;
    if (!stray || *spelling == '"' || *spelling == '\'')
        return;
    struct location where = token->location;
    where.column += builder->has_offsets || !token->origin ? stray - spelling : 0;
    uint32_t point = literal_read_plain(&end, true).value;
    if (point == 0xa0)
        diagnose_error(builder->diagnostics, where, "this is a no-break space; type a plain one");
    else
        diagnose_error(builder->diagnostics, where,
                       "'%.*s' (U+%04X) may stand only in a literal or a comment",
                       (int)(end - stray), stray, point);
    note_macros(builder, token);
    builder->is_unbalanced = true; /* it may have hidden a quote */
}

static inline void add(struct token_builder *builder, const struct lexeme *lexeme)
{
    switch (lexeme->name->kind) {
    case TOKEN_LEFT_PAREN ... TOKEN_RIGHT_BRACE:
        append(builder, lexeme);
        pair_bracket(builder, lexeme);
        break;
    case TOKEN_INVALID:
        report_stray_character(builder, append(builder, lexeme));
        break;
    case TOKEN_HASH:
    case TOKEN_PASTE:
        append(builder, lexeme)->kind = TOKEN_INVALID;
        break;
    case TOKEN_EXTENSION:
        break;
    case TOKEN_SHIFT_RIGHT:
    case TOKEN_SPACESHIP:
        append_kind(builder, lexeme,
                    lexeme->name->kind == TOKEN_SPACESHIP ? TOKEN_LESS_EQUAL : TOKEN_GREATER, 0);
        append_kind(builder, lexeme, TOKEN_GREATER, lexeme->name->length - 1);
        break;
    default:
        append(builder, lexeme);
        break;
    }
}

void token_builder_add(struct token_builder *builder, const struct lexeme *lexeme)
{
    add(builder, lexeme);
}

const struct lexeme *token_builder_add_plain(struct token_builder *builder,
                                             const struct lexeme *first, const struct lexeme *end)
{
    for (; first < end && !first->name->macro; first++)
        add(builder, first);
    return first;
}

/* Pragmas */

static bool begins_with(struct lexemes words, const char *word)
{
    return words.count > 0 && strcmp(words.items[0].name->text, word) == 0;
}

/* pack(N), pack(), pack(push), pack(push, N) or pack(pop). */
static void set_packing(struct token_builder *builder, struct lexemes arguments)
{
    if (begins_with(arguments, "pop"))
        builder->packing = builder->saved_packings.count ? ARRAY_POP(&builder->saved_packings) : 0;
    else if (begins_with(arguments, "push"))
        ARRAY_PUSH(builder->list->arena, &builder->saved_packings, builder->packing);
    else
        builder->packing = 0;
    ARRAY_FOR_EACH(argument, &arguments) {
        if (argument->name->kind == TOKEN_NUMBER)
            builder->packing = (uint8_t)strtoul(argument->name->text, NULL, 0);
    }
}

static struct lexemes without_first(struct lexemes words, uint32_t count)
{
    return (struct lexemes){words.items + count, .count = words.count - count};
}

void token_builder_add_pragma(struct token_builder *builder, const struct lexeme *hash,
                              struct lexemes words, uint32_t end_offset)
{
    if (begins_with(words, "pack") && begins_with(without_first(words, 1), "("))
        set_packing(builder, without_first(words, 2));
    if (begins_with(words, "GCC"))
        words = without_first(words, 1);
    if (!begins_with(words, "unroll"))
        return;

    append_kind(builder, hash, TOKEN_PRAGMA_UNROLL, 0);
    pair_bracket(builder, hash);
    for (uint32_t i = 1; i < words.count; i++)
        add(builder, &words.items[i]);
    struct lexeme end = ARRAY_LAST(&words);
    end.location.column += end.name->length;
    end.offset = end_offset;
    append_kind(builder, &end, TOKEN_PRAGMA_END, 0);
    pair_bracket(builder, &end);
}

/* The end */

void token_builder_end_part(struct token_builder *builder, const struct lexeme *end)
{
    if (!builder->is_unbalanced && builder->open_brackets.count > 0) {
        const struct token *opener = &builder->tokens.items[ARRAY_LAST(&builder->open_brackets)];
        builder->is_unbalanced = true;
        diagnose_error(builder->diagnostics, opener->location, "this '%s' is never closed",
                       token_spelling(opener));
        note_macros(builder, opener);
    }
    ARRAY_PUSH(builder->list->arena, &builder->ends, builder->tokens.count);
    for (int i = 0; i < END_TOKEN_COUNT; i++)
        append_kind(builder, end, TOKEN_END, 0);
}

bool token_builder_finish(struct token_builder *builder)
{
    struct token_list *list = builder->list;
    struct token *tokens = builder->tokens.items;
    const uint32_t *ends = builder->ends.items;
    tokens[0].location = tokens[1].location;
    list->all = (struct range){tokens + 1, tokens + ends[0]};
    for (uint32_t i = 1; i < builder->ends.count; i++)
        ARRAY_PUSH(list->arena, &list->expressions,
                   (struct range){tokens + ends[i - 1] + END_TOKEN_COUNT, tokens + ends[i]});
    return !builder->is_unbalanced;
}
