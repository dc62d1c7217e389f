/* The output of -E, in GCC's form: each token stays on its line, and a line marker says where the
 * next line is from. A macro's whole expansion stands on the line of its name.
 */
#include "frontend/preprocess/preprocessor.h"
#include "frontend/tokens/literal.h"

enum { MOST_BLANK_LINES = 8 }; /* a marker takes the place of more */

struct printer {
    struct preprocessor *preprocessor;
    FILE *stream;
    struct location place; /* of the line being written */
    struct lexeme last;    /* on that line; it has no name if the line is empty */
};

struct printer *printer_create(struct preprocessor *preprocessor)
{
    struct printer *printer = ARENA_NEW(preprocessor->arena, struct printer);
    printer->preprocessor = preprocessor;
    printer->stream = preprocessor->setup->text_stream;
    return printer;
}

static bool prints_text(const struct printer *printer)
{
    return printer->preprocessor->setup->text_form != PRINT_MACROS_ONLY;
}

static void end_line(struct printer *printer)
{
    if (!printer->last.name)
        return;
    fputc('\n', printer->stream);
    printer->place.line++;
    printer->last.name = NULL;
}

static void mark(struct printer *printer, struct location where, const char *flag)
{
    struct preprocessor *preprocessor = printer->preprocessor;
    end_line(printer);
    printer->place = where;
    if (preprocessor->setup->text_form == PRINT_WITH_LINE_MARKERS)
        fprintf(printer->stream, "# %u %s%s%s\n", where.line,
                literal_quote(preprocessor->arena, where.file->path), flag,
                pp_file(preprocessor)->is_system ? " 3" : "");
}

static void move_to(struct printer *printer, struct location where)
{
    if (where.file == printer->place.file && where.line == printer->place.line)
        return;
    end_line(printer);
    if (where.file != printer->place.file || where.line - printer->place.line > MOST_BLANK_LINES ||
        printer->preprocessor->setup->text_form == PRINT_TOKENS_ONLY)
        mark(printer, where, "");
    for (; printer->place.line < where.line; printer->place.line++)
        fputc('\n', printer->stream);
}

void printer_mark_file(struct printer *printer, const char *flag)
{
    const struct lexer *lexer = &pp_file(printer->preprocessor)->lexer;
    mark(printer, (struct location){lexer->file, lexer->line, 0}, flag);
}

/* Two tokens that came from different macros may touch, and must not be read back as one. */
static bool needs_space(struct printer *printer, const struct lexeme *next)
{
    const struct lexeme *last = &printer->last;
    return (next->flags & LEXEME_AFTER_SPACE) ||
           (lexeme_is(last, TOKEN_DOT) && lexeme_is(next, TOKEN_DOT)) ||
           substitute_first_of_joined(printer->preprocessor, last, next) != last->name;
}

void printer_add(struct printer *printer, const struct lexeme *lexeme, struct location line)
{
    if (!prints_text(printer))
        return;
    move_to(printer, line);
    if (!printer->last.name) /* a `#` in the first column would begin a directive */
        fprintf(printer->stream, "%*s",
                line.column > 1 ? (int)line.column - 1 : lexeme_is(lexeme, TOKEN_HASH), "");
    else if (needs_space(printer, lexeme))
        fputc(' ', printer->stream);
    fputs(lexeme->name->text, printer->stream);
    for (const char *byte = lexeme->name->text; *byte; byte++)
        printer->place.line += *byte == '\n';
    printer->last = *lexeme;
}

void printer_add_pragma(struct printer *printer, struct location where, const char *text)
{
    if (!prints_text(printer))
        return;
    end_line(printer);
    move_to(printer, where);
    fprintf(printer->stream, "#pragma %s\n", text);
    printer->place.line++;
}

void printer_finish(struct printer *printer)
{
    end_line(printer);
    if (!prints_text(printer))
        macros_print(printer->preprocessor, printer->stream);
}
