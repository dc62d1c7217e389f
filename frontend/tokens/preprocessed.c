/* Reads the output of the host compiler's preprocessor, for the host rewrite. Comments and macros
 * are gone from it; what is left of the directives is line markers and pragmas. */
#include "frontend/tokens/builder.h"
#include "frontend/tokens/literal.h"

#include <stdlib.h>
#include <string.h>

/* # 12 "/usr/include/stdio.h" 1 3 4
 *
 * Flag 1 enters a file, and 3 marks system text. The expansion of a system macro in a user's file
 * has a 3 as well, so only the flags on entry say what a file is. */
static void read_line_marker(struct lexer *lexer, struct source_set *sources, struct lexemes words)
{
    lexer->line = (uint32_t)strtoul(words.items[0].name->text, NULL, 10);
    if (words.count < 2 || words.items[1].name->kind != TOKEN_STRING)
        return;
    lexer->file = source_file(sources, literal_unquote(sources->arena, words.items[1].name->text));
    if (words.count >= 4 && strcmp(words.items[2].name->text, "1") == 0 &&
        strcmp(words.items[3].name->text, "3") == 0)
        lexer->file->is_system = true;
}

bool token_list_scan(struct token_list *list, const char *text, size_t size,
                     struct source_set *sources, struct diagnostics *diagnostics)
{
    token_list_begin(list, sources->arena);
    struct token_builder builder = token_builder_begin(list, diagnostics);
    struct scanner *scanner = scanner_create(list, diagnostics);
    char *copy = arena_grow(list->arena, text, size, size + SOURCE_PADDING);
    struct lexer lexer = lexer_open_plain(source_file(sources, "<input>"), copy, size);
    scanner->offset_base = copy;
    builder.has_offsets = true;

    struct lexemes line = {0};
    for (enum line_kind kind; (kind = lexer_find_line(scanner, &lexer)) != NO_MORE_LINES;) {
        line.count = 0;
        lexer_read(scanner, &lexer, &line, WHOLE_LINE);
        if (kind == LINE_OF_TEXT)
            token_builder_add_plain(&builder, line.items, line.items + line.count);
        else if (line.count >= 2 && line.items[1].name->kind == TOKEN_NUMBER)
            read_line_marker(&lexer, sources, (struct lexemes){line.items + 1, line.count - 1, 0});
        else if (line.count >= 2 && strcmp(line.items[1].name->text, "pragma") == 0)
            token_builder_add_pragma(&builder, line.items,
                                     (struct lexemes){line.items + 2, line.count - 2, 0},
                                     (uint32_t)(lexer.cursor - 1 - copy));
    }
    struct lexeme end = {
        {lexer.file, lexer.line - 1, 1}, .offset = (uint32_t)size, .flags = LEXEME_AFTER_SPACE};
    token_builder_end_part(&builder, &end);
    return token_builder_finish(&builder);
}
