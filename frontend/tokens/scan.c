/* Builds the token list: names are stored once, brackets are paired, and the preprocessor's line
 * markers are turned back into places in the user's files. */
#include "frontend/tokens/scan.h"

#include <stdlib.h>
#include <string.h>

enum {
    TYPICAL_TOKEN_BYTES = 4, /* with the space after it; sizes the array so that it seldom moves */
    END_TOKEN_COUNT = 4,     /* so that looking a little way ahead needs no test */
};

static struct name *intern(struct token_list *list, enum token_kind kind, const char *text,
                           size_t length)
{
    struct name *name = table_find(&list->names, text, length);
    if (!name) {
        name = ARENA_NEW(list->arena, struct name);
        *name = (struct name){.text = arena_substring(list->arena, text, length),
                              .length = (uint32_t)length,
                              .kind = kind};
        *table_slot(list->arena, &list->names, name->text, length) = name;
    }
    return name;
}

struct name *token_list_name(struct token_list *list, const char *text)
{
    return intern(list, TOKEN_IDENTIFIER, text, strlen(text));
}

struct name *token_list_operator_name(struct token_list *list, enum token_kind kind)
{
    const char *closer = kind == TOKEN_LEFT_PAREN ? ")" : kind == TOKEN_LEFT_BRACKET ? "]" : "";
    if (!list->operators[kind])
        list->operators[kind] = token_list_name(
            list, arena_format(list->arena, "operator%s%s%s", kind >= TOKEN_VOID ? " " : "",
                               token_kind_spelling(kind), closer));
    return list->operators[kind];
}

static void intern_fixed_spellings(struct token_list *list)
{
    static const struct {
        enum token_kind kind;
        const char *text;
    } spellings[] = {
#define PUNCTUATOR(id, spelling) {TOKEN_##id, spelling},
#define KEYWORD(id, spelling, role) {TOKEN_##id, spelling},
#define SYNONYM(id, spelling) {TOKEN_##id, spelling},
#include "frontend/tokens/tokens.def"
        {TOKEN_END, "the end of the file"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        enum token_kind kind = spellings[i].kind;
        struct name *name = intern(list, kind, spellings[i].text, strlen(spellings[i].text));
        if (!list->name_of_kind[kind])
            list->name_of_kind[kind] = name;
    }
    list->constructor = token_list_name(list, "<constructor>");
    list->destructor = token_list_name(list, "<destructor>");
    list->conversion = token_list_name(list, "<conversion>");
}

static void intern_attributes(struct token_list *list)
{
    static const struct {
        enum token_kind kind;
        const char *word;
    } attributes[] = {
#define CUDA_ATTRIBUTE(id, word) {TOKEN_##id, word}, {TOKEN_##id, "__" word "__"},
#include "frontend/tokens/tokens.def"
    };
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        token_list_name(list, attributes[i].word)->attribute = attributes[i].kind;
}

static struct token *add_token(struct scan *scan, enum token_kind kind, const char *text,
                               size_t length)
{
    if (text == scan->last_token_end)
        ARRAY_LAST(&scan->tokens).touches_next = true;
    scan->last_token_end = text + length;

    /* Filled in place: copying a token just after its bytes are stored stalls the processor. */
    ARRAY_PUSH(scan->list->arena, &scan->tokens, (struct token){0});
    struct token *token = &ARRAY_LAST(&scan->tokens);
    token->location =
        (struct location){scan->file, scan->line, (uint32_t)(text - scan->line_start) + 1};
    token->name = scan->list->name_of_kind[kind];
    token->offset = (uint32_t)(text - scan->text);
    token->kind = kind;
    token->packing = scan->packing;
    return token;
}

void scan_spelled(struct scan *scan, enum token_kind kind, const char *text, size_t length)
{
    size_t hash =
        31 * (31 * length + (unsigned char)text[length / 2]) + (unsigned char)text[length - 1];
    struct name **recent = &scan->recent_names[hash % COUNT_OF(scan->recent_names)];
    if (!*recent || (*recent)->length != length || memcmp((*recent)->text, text, length) != 0)
        *recent = intern(scan->list, kind, text, length);
    add_token(scan, (*recent)->kind, text, length)->name = *recent;
}

static void close_bracket(struct scan *scan, struct token *closer)
{
    struct token *opener =
        scan->open_brackets.count ? &scan->tokens.items[ARRAY_POP(&scan->open_brackets)] : NULL;
    if (opener && opener->kind + 1 == closer->kind) {
        opener->partner = (int32_t)(closer - opener);
        closer->partner = -opener->partner;
        return;
    }
    scan->is_unbalanced = true;
    scan_recover_columns(scan->tokens.items, closer + 1);
    if (!opener) {
        diagnose_error(scan->diagnostics, closer->location, "'%s' closes nothing",
                       token_spelling(closer));
        return;
    }
    diagnose_error(scan->diagnostics, closer->location, "expected '%s' before this",
                   token_kind_spelling(opener->kind + 1));
    diagnose_note(scan->diagnostics, opener->location, "to match this '%s'",
                  token_spelling(opener));
}

/* The last token closes a bracket, which `end` follows in the text. */
static void add_implied_keywords(struct scan *scan, const char *end)
{
    const struct token *opener = token_partner(&ARRAY_LAST(&scan->tokens));
    struct range list = token_attribute_list(opener - (opener->kind == TOKEN_LEFT_PAREN));
    keyword_set keywords = 0;
    for (; list.first < list.end; list.first = token_skip(list.first)) {
        enum token_kind kind = token_cuda_attribute(list.first);
        keywords |= kind != TOKEN_END && kind != TOKEN_ATTRIBUTE ? KEYWORD_OF(kind) : 0;
    }
    for (enum token_kind kind = TOKEN_GLOBAL; keywords && kind <= TOKEN_GRID_CONSTANT; kind++) {
        if (keywords & KEYWORD_OF(kind))
            add_token(scan, kind, end, 0)->is_implied = true;
    }
}

void scan_punctuator(struct scan *scan, enum token_kind kind, const char *text, size_t length)
{
    struct token *token = add_token(scan, kind, text, length);
    scan->in_pragma |= kind == TOKEN_PRAGMA_UNROLL;
    if (!token_is_bracket(token) || scan->is_unbalanced)
        return;
    if ((kind - TOKEN_LEFT_PAREN) % 2 == 0)
        ARRAY_PUSH(scan->list->arena, &scan->open_brackets, scan->tokens.count - 1);
    else
        close_bracket(scan, token);
    if (!scan->is_unbalanced && (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET) &&
        token[-1].kind == kind)
        add_implied_keywords(scan, text + length);
}

void scan_newline(struct scan *scan, const char *newline)
{
    if (scan->in_pragma)
        scan_punctuator(scan, TOKEN_PRAGMA_END, newline, 1);
    scan->in_pragma = false;
    scan->line++;
    scan->line_start = newline + 1;
}

bool scan_raw_string_end(struct scan *scan, const char *text, size_t length)
{
    const char *delimiter = strchr(scan->raw_string, '"') + 1;
    size_t delimiter_length = length - 2;
    if (strncmp(delimiter, text + 1, delimiter_length) != 0 || delimiter[delimiter_length] != '(')
        return false;

    scan_spelled(scan, TOKEN_STRING, scan->raw_string, (size_t)(text + length - scan->raw_string));
    for (const char *byte = scan->raw_string; byte < text; byte++) {
        if (*byte == '\n')
            scan_newline(scan, byte);
    }
    return true;
}

/* Copies the quoted path at `text` without its escapes, and returns where it ends. */
static const char *unquote_path(const char *text, char *path)
{
    for (text++; *text && *text != '"'; text++) {
        if (*text != '\\' || !text[1]) {
            *path++ = *text;
        } else if (strspn(++text, "01234567") >= 3) {
            *path++ = (char)((text[0] - '0') << 6 | (text[1] - '0') << 3 | (text[2] - '0'));
            text += 2;
        } else {
            *path++ = *text == 'n' ? '\n' : *text == 't' ? '\t' : *text;
        }
    }
    return text;
}

/* # 12 "/usr/include/stdio.h" 1 3 4
 *
 * Flag 1 enters a file, and 3 marks system text. The expansion of a system macro in a user's file
 * has a 3 as well, so only the flags on entry say what a file is. */
void scan_line_marker(struct scan *scan, const char *directive)
{
    char *rest;
    scan->line = (uint32_t)strtoul(strpbrk(directive, "0123456789"), &rest, 10) - 1;
    const char *quote = strchr(rest, '"');
    if (!quote)
        return;
    char *path = arena_allocate(scan->list->arena, strlen(quote));
    const char *flags = unquote_path(quote, path);
    scan->file = source_file(scan->sources, path);
    if (strchr(flags, '1') && strchr(flags, '3'))
        scan->file->is_system = true;
}

/* pack(N), pack(), pack(push), pack(push, N) or pack(pop). */
void scan_pragma_pack(struct scan *scan, const char *directive)
{
    const char *arguments = strchr(directive, '(');
    const char *number = strpbrk(arguments, "0123456789");
    if (strstr(arguments, "pop"))
        scan->packing = scan->saved_packings.count ? ARRAY_POP(&scan->saved_packings) : 0;
    else if (strstr(arguments, "push"))
        ARRAY_PUSH(scan->list->arena, &scan->saved_packings, scan->packing);
    else
        scan->packing = 0;
    if (number)
        scan->packing = (uint8_t)strtoul(number, NULL, 10);
}

bool token_list_scan(struct token_list *list, char *text, size_t size, struct source_set *sources,
                     struct diagnostics *diagnostics)
{
    *list = (struct token_list){.arena = sources->arena};
    intern_fixed_spellings(list);
    intern_attributes(list);
    struct scan scan = {
        .list = list,
        .sources = sources,
        .diagnostics = diagnostics,
        .text = text,
        .line_start = text,
        .file = source_file(sources, "<input>"),
        .line = 1,
        .tokens.capacity = (uint32_t)(size / TYPICAL_TOKEN_BYTES) + 1,
    };
    scan.tokens.items = ARENA_NEW_ARRAY(list->arena, struct token, scan.tokens.capacity);

    add_token(&scan, TOKEN_END, text, 0);
    scan_run(&scan, text, size);
    uint32_t count = scan.tokens.count;
    for (int i = 0; i < END_TOKEN_COUNT; i++)
        add_token(&scan, TOKEN_END, text + size, 0);
    list->all = (struct range){scan.tokens.items + 1, scan.tokens.items + count};
    if (scan.is_unbalanced)
        return false;

    scan_recover_columns(scan.tokens.items + 1, scan.tokens.items + count);
    if (scan.open_brackets.count > 0) {
        const struct token *opener = &scan.tokens.items[ARRAY_LAST(&scan.open_brackets)];
        diagnose_error(diagnostics, opener->location, "this '%s' is never closed",
                       token_spelling(opener));
        return false;
    }
    return true;
}
