/* The words of the IR's text, for its parser. The text is read a line at a time: nothing here
 * passes the end of a line but ir_scan_next_line. */
#ifndef MIDDLE_IR_TEXT_SCAN_H
#define MIDDLE_IR_TEXT_SCAN_H

#include "support/diagnostics.h"

#include <setjmp.h>

struct ir_cursor {
    const char *at, *line_start;
    uint32_t line;
};

struct ir_scanner {
    struct ir_cursor cursor;
    struct source_file *file;
    struct arena *arena;
    struct diagnostics *diagnostics;
    jmp_buf on_error; /* the first error ends the parse */
};

struct location ir_scan_location(struct ir_scanner *scanner);
_Noreturn void ir_scan_fail(struct ir_scanner *scanner, struct location where, const char *format,
                            ...) __attribute__((format(printf, 3, 4)));
_Noreturn void ir_scan_expected(struct ir_scanner *scanner, const char *what);

/* The next character after any spaces; a newline at a comment, and at the end of the text. */
char ir_scan_peek(struct ir_scanner *scanner);

/* Skips the rest of the line, and any empty ones. Returns false at the end of the text. */
bool ir_scan_next_line(struct ir_scanner *scanner);

/* A word or a punctuation mark. */
bool ir_scan_accept(struct ir_scanner *scanner, const char *text);
void ir_scan_expect(struct ir_scanner *scanner, const char *text);

/* Takes one of the words, which may have NULLs among them, and returns its index, or -1. */
int ir_scan_choice(struct ir_scanner *scanner, const char *const *words, size_t count);

const char *ir_scan_name(struct ir_scanner *scanner);
const char *ir_scan_string(struct ir_scanner *scanner, size_t *size); /* `size` may be NULL */
uint64_t ir_scan_integer(struct ir_scanner *scanner);
uint32_t ir_scan_count(struct ir_scanner *scanner); /* from 0 to INT32_MAX */
double ir_scan_float(struct ir_scanner *scanner);

#endif
