/* The preprocessor keeps line numbers, but collapses white space and expands macros, so a token's
 * column in its output is not the one that the user sees. We walk each original line beside the
 * tokens that came from it:
 *
 *     original    x  =  SQUARE(y) + 1;
 *     tokens      x = ( y * y ) + 1 ;
 *
 * A token that is next on the line takes its column. Any other came from a macro: a name that
 * stands a little further on is taken for the macro's argument, and the rest point at the macro.
 */
#include "frontend/tokens/scan.h"

#include <ctype.h>
#include <string.h>

enum { SEARCH_WINDOW = 200 };

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static const char *skip_space(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\f\v");
        const char *comment_end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (!comment_end)
            return text;
        text = comment_end + 2;
    }
}

static bool starts_with_token(const char *text, const char *spelling)
{
    size_t length = strlen(spelling);
    return length > 0 && strncmp(text, spelling, length) == 0 &&
           !(is_name_byte(spelling[length - 1]) && is_name_byte(text[length]));
}

static const char *find_name(const char *text, const char *spelling)
{
    for (size_t i = 1; i < SEARCH_WINDOW && text[i - 1]; i++) {
        if (!is_name_byte(text[i - 1]) && starts_with_token(text + i, spelling))
            return text + i;
    }
    return NULL;
}

static void align_line(const char *line, struct token *first, const struct token *end)
{
    /* The first token keeps its column, which matters where a long comment ends on its line. */
    const char *cursor = line, *macro = NULL;
    size_t indent = first->location.column - 1;
    if (indent < strlen(line) && starts_with_token(line + indent, token_spelling(first)))
        cursor += indent;

    for (struct token *token = first; token < end; token++) {
        if (token->is_implied) {
            token->location.column = token[-1].location.column + 1;
            continue;
        }
        const char *spelling = token_spelling(token);
        cursor = skip_space(cursor);
        const char *found = starts_with_token(cursor, spelling) ? cursor : NULL;
        if (!found && macro && token->kind == TOKEN_IDENTIFIER)
            found = find_name(cursor, spelling);

        if (found) {
            cursor = found + strlen(spelling);
        } else if (is_name_byte(*cursor) && (!macro || isupper((unsigned char)*cursor))) {
            macro = cursor;
            while (is_name_byte(*cursor))
                cursor++;
        }
        token->location.column = (uint32_t)((found ? found : macro ? macro : cursor) - line) + 1;
    }
}

void scan_recover_columns(struct token *first, struct token *end)
{
    while (first < end) {
        struct location where = first->location;
        struct token *next = first + 1;
        while (next < end && next->location.line == where.line && next->location.file == where.file)
            next++;
        const char *line = where.file->is_system ? NULL : source_line(where.file, where.line);
        if (line)
            align_line(line, first, next);
        first = next;
    }
}
