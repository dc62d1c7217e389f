/* The functions that a GPU's driver provides: vprintf, malloc, free and __assertfail. */
#include "runtime/executor/services/call.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STRING = 1 << 20, WIDEST_FIELD = 1 << 16, MOST_ARGUMENTS = 32 };

struct text ARRAY_OF(char);

static u64 argument(const struct call *call, u32 index)
{
    return longs_of(call->thread.gang, call->operation->source[index],
                    call->thread.warp)[call->thread.lane];
}

static char read_byte(struct call *call, u64 address)
{
    char byte;
    call_read(call, address, &byte, 1);
    return byte;
}

static const char *read_string(struct call *call, u64 address, u32 limit)
{
    if (!address)
        return "(null)";
    struct text text = {0};
    for (char byte; text.count < limit && (byte = read_byte(call, address + text.count));)
        ARRAY_PUSH(&call->arena, &text, byte);
    ARRAY_PUSH(&call->arena, &text, '\0');
    return text.items;
}

/* ---- printf ---- */

struct printer {
    struct call *call;
    const char *format; /* what is left of it */
    u64 next_argument;
    u32 argument_count;
};

/* Arguments have had C's promotions, and lie at their natural alignment. */
static u64 take_argument(struct printer *printer, u32 size)
{
    u64 address = round_up(printer->next_argument, size), bits = 0;
    call_read(printer->call, address, &bits, size);
    printer->next_argument = address + size;
    printer->argument_count++;
    return bits;
}

/* A width or a precision. */
static int take_number(struct printer *printer)
{
    long number = 0;
    if (*printer->format == '*') {
        printer->format++;
        number = (s32)take_argument(printer, 4);
    } else if (isdigit((unsigned char)*printer->format)) {
        number = strtol(printer->format, (char **)&printer->format, 10);
    }
    return number > WIDEST_FIELD    ? WIDEST_FIELD
           : number < -WIDEST_FIELD ? -WIDEST_FIELD
                                    : (int)number;
}

static const char *take_span(struct printer *printer, const char *characters)
{
    size_t length = strspn(printer->format, characters);
    printer->format += length;
    return arena_substring(&printer->call->arena, printer->format - length, length);
}

/* Formats what follows a percent sign with the host's printf. The host never sees a conversion
 * that we did not build, and one that we do not know is printed as it stands. */
static const char *convert(struct printer *printer)
{
    struct arena *arena = &printer->call->arena;
    const char *start = printer->format - 1, *flags = take_span(printer, "-+ #0");
    int width = take_number(printer), precision = -1;
    if (*printer->format == '.') {
        printer->format++;
        precision = take_number(printer);
    }
    const char *length = take_span(printer, "hlLjzt");
    char kind = *printer->format;
    printer->format += kind != '\0';
    if (kind == '%')
        return "%";
    if (!kind || !strchr("diouxXcpsaAeEfFgG", kind) || printer->argument_count >= MOST_ARGUMENTS)
        return arena_substring(arena, start, printer->format - start);

    bool is_integer = strchr("diouxX", kind), is_long = is_integer && *length && *length != 'h';
    length = is_long ? "ll" : !is_integer || !*length ? "" : length[1] == 'h' ? "hh" : "h";
    const char *format = arena_format(arena, "%%%s*.*%s%c", flags, length, kind);
    if (kind == 'c' || (is_integer && !is_long))
        return arena_format(arena, format, width, precision, (int)take_argument(printer, 4));

    union {
        u64 bits;
        f64 real;
    } value = {take_argument(printer, 8)};
    if (is_long)
        return arena_format(arena, format, width, precision, (long long)value.bits);
    if (kind == 'p')
        return arena_format(arena, format, width, precision, (void *)value.bits);
    if (kind == 's')
        return arena_format(
            arena, format, width, precision,
            read_string(printer->call, value.bits, precision < 0 ? LONGEST_STRING : precision));
    return arena_format(arena, format, width, precision, value.real);
}

/* As on a GPU, it returns how many arguments it took. */
static u64 print(struct call *call)
{
    if (!argument(call, 0))
        return UINT64_MAX;
    struct printer printer = {call, read_string(call, argument(call, 0), LONGEST_STRING),
                              argument(call, 1), 0};
    struct text line = {0};
    while (*printer.format) {
        char plain[] = {*printer.format++, '\0'};
        for (const char *piece = *plain == '%' ? convert(&printer) : plain; *piece; piece++)
            ARRAY_PUSH(&call->arena, &line, *piece);
    }
    if (line.count > 0)
        call->thread.gang->block->grid->device->options.print(line.items, line.count);
    return printer.argument_count;
}

/* ---- The others ---- */

static u64 allocate(struct call *call)
{
    return call_allocate(call, argument(call, 0), argument(call, 1));
}

static u64 release(struct call *call)
{
    u64 address = argument(call, 0);
    if (address && !call_free(call, address))
        fault_raise(call->thread, call->operation, EXECUTOR_ILLEGAL_ADDRESS,
                    "free of 0x%" PRIx64 ", which is not from malloc, or is already freed",
                    address);
    return 0;
}

/* In the words that a GPU uses. */
static u64 report_assertion(struct call *call)
{
    const struct block *block = call->thread.gang->block;
    u32 index[3], thread[3];
    block_index(call->thread, index);
    thread_index(call->thread, thread);
    fprintf(block->grid->device->options.messages,
            "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            read_string(call, argument(call, 1), LONGEST_STRING), (u32)argument(call, 2),
            read_string(call, argument(call, 3), LONGEST_STRING), index[0], index[1], index[2],
            thread[0], thread[1], thread[2], read_string(call, argument(call, 0), LONGEST_STRING));
    return 0;
}

void run_print(const struct operation *operation, struct gang *gang)
{
    call_serve(operation, gang, print);
}

void run_allocate(const struct operation *operation, struct gang *gang)
{
    call_serve(operation, gang, allocate);
}

void run_free(const struct operation *operation, struct gang *gang)
{
    call_serve(operation, gang, release);
}

void run_assert_fail(const struct operation *operation, struct gang *gang)
{
    progress_hide(gang->block->grid);
    call_serve(operation, gang, report_assertion);
    fault_silently(gang->block->worker, EXECUTOR_ASSERT);
}
