/* The parts of lexing that a regular expression does badly or slowly: the first two phases of
 * translation, comments, raw strings, and lines that nobody will look at.
 *
 * A line splice is taken out of the text, so that no rule need know of it. Its place is noted, and
 * the lexer counts a line when it passes there. So every token has its true line and column.
 */
#include "frontend/tokens/lexer.h"

#include "frontend/tokens/literal.h"

#include <string.h>

/* Ends each list of splices: no place in a text is later. */
static const char *const NO_SPLICE = (const char *)UINTPTR_MAX;

/* Opening */

struct lexer lexer_open_plain(struct source_file *file, char *text, size_t size)
{
    char *end = text + size;
    for (char *zero = text; (zero = memchr(zero, '\0', end - zero));)
        *zero = ' ';
    memcpy(end, "\n\n", sizeof "\n\n");
    return (struct lexer){text, end + 1, text, &NO_SPLICE, file, 1, LEXEME_AFTER_SPACE};
}

/* These shorten the text in place, and return its new end. */

static char *unify_line_ends(char *text, char *end)
{
    char *out = memchr(text, '\r', end - text);
    for (const char *in = out; in && in < end; in++) {
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = *in == '\r' ? '\n' : *in;
    }
    return out ? out : end;
}

static char *replace_trigraphs(char *text, char *end)
{
    static const char marks[] = "=/'()!<>-", meanings[] = "#\\^[]|{}~";
    char *out = memmem(text, end - text, "??", 2);
    for (const char *in = out; in && in < end; in++) {
        const char *mark =
            end - in > 2 && in[0] == '?' && in[1] == '?' && in[2] ? strchr(marks, in[2]) : NULL;
        *out++ = mark ? meanings[mark - marks] : *in;
        in += mark ? 2 : 0;
    }
    return out ? out : end;
}

struct splices ARRAY_OF(const char *);

/* As in GCC, blanks may follow the backslash. */
static char *remove_splices(struct arena *arena, char *text, char *end, struct splices *splices)
{
    char *out = text, *kept = text; /* what lies from `kept` on has not been moved yet */
    for (char *slash = text; (slash = memchr(slash, '\\', end - slash));) {
        char *after = slash + 1;
        while (after < end && (*after == ' ' || *after == '\t'))
            after++;
        if (after < end && *after == '\n') {
            out = (char *)memmove(out, kept, slash - kept) + (slash - kept);
            ARRAY_PUSH(arena, splices, out);
            kept = ++after;
        }
        slash = after;
    }
    return out == kept ? end : (char *)memmove(out, kept, end - kept) + (end - kept);
}

struct lexer lexer_open_source(struct arena *arena, struct source_file *file, char *text,
                               size_t size, bool has_trigraphs)
{
    char *end = unify_line_ends(text, text + size);
    text += source_mark_length(text);
    if (has_trigraphs)
        end = replace_trigraphs(text, end);
    struct splices splices = {0};
    end = remove_splices(arena, text, end, &splices);
    ARRAY_PUSH(arena, &splices, NO_SPLICE);

    struct lexer lexer = lexer_open_plain(file, text, end - text);
    lexer.splice = splices.items;
    return lexer;
}

/* Lines and columns */

void lexer_pass_splices(struct lexer *lexer, const char *position)
{
    for (; position >= *lexer->splice; lexer->splice++) {
        lexer->line++;
        if (*lexer->splice > lexer->line_start)
            lexer->line_start = *lexer->splice;
    }
}

void lexer_pass_newline(struct lexer *lexer, const char *newline)
{
    lexer_pass_splices(lexer, newline);
    lexer->line++;
    lexer->line_start = newline + 1;
    lexer->flags = LEXEME_AFTER_SPACE;
}

static void pass_newlines(struct lexer *lexer, const char *start, const char *end)
{
    for (; (start = memchr(start, '\n', end - start)); start++)
        lexer_pass_newline(lexer, start);
}

static struct location locate(struct lexer *lexer, const char *position)
{
    lexer_pass_splices(lexer, position);
    return (struct location){lexer->file, lexer->line,
                             (uint32_t)(position - lexer->line_start) + 1};
}

struct location lexer_location(struct lexer *lexer)
{
    return locate(lexer, lexer->cursor);
}

/* Comments and literals */

/* Returns the end of the first `closer` from `inside` on, or else the text's last newline. */
static char *find_end(struct scanner *scanner, struct lexer *lexer, const char *start, char *inside,
                      const char *closer, const char *what)
{
    char *end = strstr(inside, closer);
    if (end)
        return end + strlen(closer);
    if (lexer->file)
        diagnose_error(scanner->diagnostics, locate(lexer, start), "this %s never ends", what);
    return inside + (lexer->end - 1 - inside);
}

char *lexer_pass_comment(struct scanner *scanner, struct lexer *lexer, char *start)
{
    lexer->flags = LEXEME_AFTER_SPACE;
    if (start[1] == '/')
        return strchr(start, '\n');
    char *end = find_end(scanner, lexer, start, start + 2, "*/", "comment");
    pass_newlines(lexer, start, end);
    return end;
}

/* Its line splices are put back (C++20 [lex.pptoken] 3.1). */
char *lexer_read_raw_string(struct scanner *scanner, char *start, struct name **name)
{
    struct lexer *lexer = scanner->lexer;
    struct arena *arena = scanner->list->arena;
    char *delimiter = strchr(start, '"') + 1, *inside = strchr(delimiter, '(') + 1;
    const char *closer = arena_format(arena, ")%.*s\"", (int)(inside - 1 - delimiter), delimiter);
    char *end = find_end(scanner, lexer, start, inside, closer, "raw string");

    size_t splice_count = 0;
    while (lexer->splice[splice_count] < end)
        splice_count++;
    char *text = arena_allocate(arena, end - start + 2 * splice_count), *out = text;
    const char *in = start;
    for (size_t i = 0; i < splice_count; in = lexer->splice[i++])
        out = mempcpy(mempcpy(out, in, lexer->splice[i] - in), "\\\n", 2);
    out = mempcpy(out, in, end - in);

    bool is_closed = end - inside >= (ptrdiff_t)strlen(closer) &&
                     memcmp(end - strlen(closer), closer, strlen(closer)) == 0;
    *name = token_list_intern(scanner->list, is_closed ? TOKEN_STRING : TOKEN_INVALID, text,
                              is_closed ? out - text : 1);
    pass_newlines(lexer, start, end);
    lexer->flags = 0;
    return end;
}

/* `caf\u00e9` is the same name as its spelling in UTF-8, and GCC's preprocessor writes the first.
 */
struct name *lexer_decode_name(struct scanner *scanner, const char *text, size_t length)
{
    char *decoded = arena_allocate(scanner->list->arena, length), *out = decoded;
    for (const char *in = text; in < text + length;) {
        if (*in != '\\') {
            *out++ = *in++;
            continue;
        }
        uint32_t point = literal_read_escape(&in).value;
        if (point < 0xa0 || point > 0x10ffff)
            return token_list_intern(scanner->list, TOKEN_INVALID, text, length);
        out = literal_write_utf8(out, point);
    }
    return token_list_intern(scanner->list, TOKEN_IDENTIFIER, decoded, out - decoded);
}

/* Passing over text */

static bool begins_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '*' || text[1] == '/');
}

/* It stays within the line, but for a comment that leaves it. */
static char *pass_space(struct scanner *scanner, struct lexer *lexer, char *cursor)
{
    for (;;) {
        while (*cursor == ' ' || *cursor == '\t' || *cursor == '\f' || *cursor == '\v')
            cursor++;
        if (!begins_comment(cursor))
            return cursor;
        cursor = lexer_pass_comment(scanner, lexer, cursor);
    }
}

enum line_kind lexer_find_line(struct scanner *scanner, struct lexer *lexer)
{
    while (lexer->cursor < lexer->end) {
        const char *first = lexer->cursor = pass_space(scanner, lexer, lexer->cursor);
        if (*first != '\n') {
            bool is_hash = first[0] == '#' ? first[1] != '#' : first[0] == '%' && first[1] == ':';
            return is_hash ? LINE_OF_DIRECTIVE : LINE_OF_TEXT;
        }
        lexer_pass_newline(lexer, lexer->cursor++);
    }
    return NO_MORE_LINES;
}

/* Only a comment or a raw string can carry a line past its newline. Most lines have neither. */
void lexer_skip_line(struct scanner *scanner, struct lexer *lexer)
{
    char *newline = strchr(lexer->cursor, '\n');
    size_t length = newline - lexer->cursor;
    if (!memchr(lexer->cursor, '/', length) && !memchr(lexer->cursor, '"', length)) {
        lexer_pass_newline(lexer, newline);
        lexer->cursor = newline + 1;
        return;
    }
    struct lexeme ignored;
    scanner->is_skipping = true;
    while (!lexer_read(scanner, lexer, &(struct lexemes){&ignored, .capacity = 1}, 1))
        continue;
    scanner->is_skipping = false;
}

const char *lexer_read_header_name(struct scanner *scanner, struct lexer *lexer)
{
    char *start = lexer->cursor = pass_space(scanner, lexer, lexer->cursor);
    if (*start != '<' && *start != '"')
        return NULL;
    char *end = strpbrk(start + 1, *start == '<' ? ">\n" : "\"\n");
    if (*end == '\n')
        return NULL;
    lexer->cursor = end + 1;
    return arena_substring(scanner->list->arena, start, lexer->cursor - start);
}
