/* Checks printf's arguments against its format, like -Wformat. On the device they are packed into
 * one buffer, each at its own size, so one of the wrong size also breaks all those after it. */
#include "frontend/check/calls/calls.h"

#include <string.h>

static bool suits(const struct type *type, char conversion, bool is_long)
{
    if (strchr("aAeEfFgG", conversion))
        return type_is_floating(type);
    if (conversion == 's' || conversion == 'p')
        return type->kind == TYPE_POINTER || type->kind == TYPE_NULLPTR;
    return type_is_integer(type) && type_size(type) == (is_long ? 8 : 4);
}

void format_check(struct checker *checker, struct expression_list arguments)
{
    const struct expression *format = arguments.items[0];
    if (format->kind != EXPRESSION_ADDRESS || format->operand->kind != EXPRESSION_STRING)
        return;
    uint32_t next = 1;
    for (const char *text = format->operand->string; (text = strchr(text, '%')); text++) {
        const char *start = text++;
        for (; *text && strchr("-+ #0123456789.*", *text); text++)
            next += *text == '*';
        size_t length = strspn(text, "hlLjzt");
        bool is_long = length > 0 && *text != 'h';
        text += length;
        if (*text == '%')
            continue;
        if (*text == '\0' || !strchr("aAcdeEfFgGiopsuxX", *text))
            return;
        int width = (int)(text + 1 - start);
        if (next >= arguments.count) {
            report_warning(checker, format->token, "there is no argument for '%.*s'", width, start);
            return;
        }
        const struct expression *argument = arguments.items[next++];
        if (!suits(argument->type, *text, is_long))
            report_warning(checker, argument->token, "'%.*s' cannot print a '%s'", width, start,
                           checker_spell(checker, argument->kind == EXPRESSION_CONVERT
                                                      ? argument->operand->type
                                                      : argument->type));
    }
}
