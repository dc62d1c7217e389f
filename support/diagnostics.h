/* Messages in GCC's shape: file:line:column: error: text, the source line, and a caret. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/source.h"

#include <stdio.h>

enum severity { SEVERITY_NOTE, SEVERITY_REMARK, SEVERITY_WARNING, SEVERITY_ERROR };

/* Set `stream` and `program`; the rest may be zero. */
struct diagnostics {
    FILE *stream;
    const char *program; /* opens a message that has no location */
    bool hide_warnings, warnings_are_errors;
    uint32_t error_limit; /* later errors are counted but not shown; 0 for no limit */

    uint32_t error_count, warning_count;
    bool last_was_hidden; /* and so its notes are hidden too */
};

void diagnose_list(struct diagnostics *diagnostics, enum severity severity, struct location where,
                   const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

void diagnose_error(struct diagnostics *diagnostics, struct location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void diagnose_warning(struct diagnostics *diagnostics, struct location where, const char *format,
                      ...) __attribute__((format(printf, 3, 4)));

/* Adds to the error or warning before it. */
void diagnose_note(struct diagnostics *diagnostics, struct location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
