/* The IR's scanner. The parser always knows which kind of word it wants, so there are no tokens. */
#include "middle/ir/text/scan.h"

#include "middle/ir/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

char ir_scan_peek(struct ir_scanner *scanner)
{
    scanner->cursor.at += strspn(scanner->cursor.at, " \t\r");
    char next = *scanner->cursor.at;
    return next == ';' || next == '\0' ? '\n' : next;
}

struct location ir_scan_location(struct ir_scanner *scanner)
{
    ir_scan_peek(scanner);
    const struct ir_cursor *cursor = &scanner->cursor;
    return (struct location){scanner->file, cursor->line, cursor->at - cursor->line_start + 1};
}

void ir_scan_fail(struct ir_scanner *scanner, struct location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(scanner->diagnostics, SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
    longjmp(scanner->on_error, 1);
}

void ir_scan_expected(struct ir_scanner *scanner, const char *what)
{
    ir_scan_fail(scanner, ir_scan_location(scanner), "expected %s", what);
}

bool ir_scan_next_line(struct ir_scanner *scanner)
{
    struct ir_cursor *cursor = &scanner->cursor;
    do {
        cursor->at += strcspn(cursor->at, "\n");
        if (!*cursor->at)
            return false;
        cursor->line_start = ++cursor->at;
        cursor->line++;
    } while (ir_scan_peek(scanner) == '\n');
    return true;
}

bool ir_scan_accept(struct ir_scanner *scanner, const char *text)
{
    if (ir_scan_peek(scanner) != text[0])
        return false;
    const char *at = scanner->cursor.at;
    size_t length = strlen(text);
    if (strncmp(at, text, length) != 0 ||
        (ir_is_name_character(text[length - 1]) && ir_is_name_character(at[length])))
        return false;
    scanner->cursor.at += length;
    return true;
}

void ir_scan_expect(struct ir_scanner *scanner, const char *text)
{
    if (!ir_scan_accept(scanner, text))
        ir_scan_expected(scanner, arena_format(scanner->arena, "'%s'", text));
}

int ir_scan_choice(struct ir_scanner *scanner, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (words[i] && ir_scan_accept(scanner, words[i]))
            return (int)i;
    }
    return -1;
}

const char *ir_scan_name(struct ir_scanner *scanner)
{
    if (!ir_is_name_character(ir_scan_peek(scanner)))
        ir_scan_expected(scanner, "a name");
    const char *start = scanner->cursor.at;
    while (ir_is_name_character(*scanner->cursor.at))
        scanner->cursor.at++;
    return arena_substring(scanner->arena, start, scanner->cursor.at - start);
}

const char *ir_scan_string(struct ir_scanner *scanner, size_t *size)
{
    ir_scan_expect(scanner, "\"");
    const char *at = scanner->cursor.at, *end = at + strcspn(at, "\"\n");
    char *bytes = arena_allocate(scanner->arena, end - at + 1);
    size_t count = 0;
    while (at < end) {
        if (*at != '\\') {
            bytes[count++] = *at++;
            continue;
        }
        scanner->cursor.at = at;
        if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
            ir_scan_expected(scanner, "two hexadecimal digits after the backslash");
        bytes[count++] = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
        at += 3;
    }
    scanner->cursor.at = end;
    ir_scan_expect(scanner, "\"");
    if (size)
        *size = count;
    return bytes;
}

static void finish_number(struct ir_scanner *scanner, const char *end, const char *what)
{
    if (ir_scan_peek(scanner) == '\n' || end == scanner->cursor.at || ir_is_name_character(*end))
        ir_scan_expected(scanner, what);
    scanner->cursor.at = end;
}

uint64_t ir_scan_integer(struct ir_scanner *scanner)
{
    ir_scan_peek(scanner);
    char *end;
    errno = 0;
    uint64_t number = strtoull(scanner->cursor.at, &end, 0);
    finish_number(scanner, errno ? scanner->cursor.at : end, "an integer of up to 64 bits");
    return number;
}

uint32_t ir_scan_count(struct ir_scanner *scanner)
{
    struct location where = ir_scan_location(scanner);
    uint64_t number = ir_scan_integer(scanner);
    if (number > INT32_MAX)
        ir_scan_fail(scanner, where, "this number is out of range");
    return number;
}

double ir_scan_float(struct ir_scanner *scanner)
{
    ir_scan_peek(scanner);
    char *end;
    double number = strtod(scanner->cursor.at, &end);
    finish_number(scanner, end, "a number");
    return number;
}
