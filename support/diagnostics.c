/* Prints one message:
 *
 *     scale.cu:4:12: error: 'facter' is not declared; did you mean 'factor'?
 *         4 |     x[i] *= facter;
 *           |             ^
 */
#include "support/diagnostics.h"

#include <string.h>

/* Of a longer line, such as a generator writes, only the part around the caret is quoted. */
enum { LONGEST_QUOTE = 200 };

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void quote_line(FILE *stream, struct location where)
{
    const char *line = source_line(where.file, where.line);
    if (!line)
        return;
    size_t length = strlen(line);
    size_t caret = where.column > 0 && where.column <= length + 1 ? where.column - 1 : 0;
    size_t first =
        length > LONGEST_QUOTE && caret > LONGEST_QUOTE / 2 ? caret - LONGEST_QUOTE / 2 : 0;

    fprintf(stream, "%5u | ", where.line);
    for (size_t i = first; i < length && i < first + LONGEST_QUOTE; i++)
        fputc((unsigned char)line[i] < ' ' && line[i] != '\t' ? ' ' : line[i], stream);
    fputc('\n', stream);
    if (where.column == 0)
        return;

    fputs("      | ", stream);
    for (size_t i = first; i < caret; i++) {
        if (!continues_character(line[i]))
            fputc(line[i] == '\t' ? '\t' : ' ', stream);
    }
    fputs("^\n", stream);
}

/* Counts the message, and returns whether to show it. */
static bool count_message(struct diagnostics *diagnostics, enum severity severity)
{
    switch (severity) {
    case SEVERITY_NOTE:
        break;
    case SEVERITY_REMARK:
        diagnostics->last_was_hidden = false;
        break;
    case SEVERITY_WARNING:
        diagnostics->warning_count++;
        diagnostics->last_was_hidden = diagnostics->hide_warnings;
        break;
    case SEVERITY_ERROR:
        diagnostics->error_count++;
        diagnostics->last_was_hidden =
            diagnostics->error_limit && diagnostics->error_count > diagnostics->error_limit;
        if (diagnostics->last_was_hidden &&
            diagnostics->error_count == diagnostics->error_limit + 1)
            fprintf(diagnostics->stream, "%s: note: too many errors; the rest are not shown\n",
                    diagnostics->program);
        break;
    }
    return !diagnostics->last_was_hidden;
}

void diagnose_list(struct diagnostics *diagnostics, enum severity severity, struct location where,
                   const char *format, va_list arguments)
{
    static const char *const severity_names[] = {[SEVERITY_NOTE] = "note",
                                                 [SEVERITY_REMARK] = "remark",
                                                 [SEVERITY_WARNING] = "warning",
                                                 [SEVERITY_ERROR] = "error"};
    if (severity == SEVERITY_WARNING && diagnostics->warnings_are_errors &&
        !diagnostics->hide_warnings)
        severity = SEVERITY_ERROR;
    if (!count_message(diagnostics, severity))
        return;

    FILE *stream = diagnostics->stream;
    flockfile(stream);
    fputs(where.file ? where.file->path : diagnostics->program, stream);
    if (where.file && where.line > 0)
        fprintf(stream, ":%u", where.line);
    if (where.file && where.column > 0)
        fprintf(stream, ":%u", where.column);
    fprintf(stream, ": %s: ", severity_names[severity]);
    vfprintf(stream, format, arguments);
    fputc('\n', stream);
    if (where.file)
        quote_line(stream, where);
    funlockfile(stream);
}

#define DEFINE_DIAGNOSE(function, severity)                                                        \
    void function(struct diagnostics *diagnostics, struct location where, const char *format, ...) \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        diagnose_list(diagnostics, severity, where, format, arguments);                            \
        va_end(arguments);                                                                         \
    }

DEFINE_DIAGNOSE(diagnose_error, SEVERITY_ERROR)
DEFINE_DIAGNOSE(diagnose_warning, SEVERITY_WARNING)
DEFINE_DIAGNOSE(diagnose_note, SEVERITY_NOTE)
