/* Escape sequences and UTF-8. */
#include "frontend/tokens/literal.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct literal_character literal_read_plain(const char **text, bool is_wide)
{
    uint32_t point = (unsigned char)*(*text)++;
    if (!is_wide || point < 0xc0)
        return (struct literal_character){point, false};
    point &= point < 0xe0 ? 0x1f : point < 0xf0 ? 0x0f : 0x07;
    while ((**text & 0xc0) == 0x80)
        point = point << 6 | (*(*text)++ & 0x3f);
    return (struct literal_character){point, true};
}

static uint32_t read_digits(const char **text, uint32_t base, size_t most)
{
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (const char *digit;
         most-- > 0 && (digit = memchr(digits, tolower((unsigned char)**text), base)); ++*text)
        value = value * base + (uint32_t)(digit - digits);
    return value;
}

struct literal_character literal_read_escape(const char **text)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    char letter = *++*text;
    if (letter >= '0' && letter <= '7')
        return (struct literal_character){read_digits(text, 8, 3), false};
    ++*text;
    if (letter == 'x')
        return (struct literal_character){read_digits(text, 16, SIZE_MAX), false};
    if (letter == 'u' || letter == 'U')
        return (struct literal_character){read_digits(text, 16, letter == 'u' ? 4 : 8), true};
    const char *known = strchr(letters, letter);
    return (struct literal_character){(unsigned char)(known ? meanings[known - letters] : letter),
                                      false};
}

char *literal_write_utf8(char *out, uint32_t point)
{
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)((more ? 0xff80U >> more : 0) | point >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (point >> 6 * more & 0x3f));
    return out;
}

char *literal_quote(struct arena *arena, const char *path)
{
    char *literal = arena_allocate(arena, 4 * strlen(path) + sizeof "\"\""), *out = literal;
    *out++ = '"';
    for (; *path; path++) {
        if ((unsigned char)*path < ' ') {
            out += sprintf(out, "\\%03o", (unsigned char)*path);
            continue;
        }
        if (*path == '"' || *path == '\\')
            *out++ = '\\';
        *out++ = *path;
    }
    *out = '"';
    return literal;
}

char *literal_unquote(struct arena *arena, const char *literal)
{
    char *path = arena_allocate(arena, strlen(literal)), *out = path;
    for (const char *text = strchr(literal, '"') + 1; *text && *text != '"';)
        *out++ = (char)(*text == '\\' && text[1] ? literal_read_escape(&text)
                                                 : literal_read_plain(&text, false))
                     .value;
    return path;
}
