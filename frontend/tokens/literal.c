/* Escape sequences and UTF-8. */
#include "frontend/tokens/literal.h"

#include "support/array.h"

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

/* C++17 [lex.name] table 2 */
static bool may_be_in_identifier(uint32_t point)
{
    static const uint32_t ranges[][2] = {
        {0, 0x7f},        {0xa8, 0xa8},     {0xaa, 0xaa},     {0xad, 0xad},     {0xaf, 0xaf},
        {0xb2, 0xb5},     {0xb7, 0xba},     {0xbc, 0xbe},     {0xc0, 0xd6},     {0xd8, 0xf6},
        {0xf8, 0x167f},   {0x1681, 0x180d}, {0x180f, 0x1fff}, {0x200b, 0x200d}, {0x202a, 0x202e},
        {0x203f, 0x2040}, {0x2054, 0x2054}, {0x2060, 0x218f}, {0x2460, 0x24ff}, {0x2776, 0x2793},
        {0x2c00, 0x2dff}, {0x2e80, 0x2fff}, {0x3004, 0x3007}, {0x3021, 0x302f}, {0x3031, 0xd7ff},
        {0xf900, 0xfd3d}, {0xfd40, 0xfdcf}, {0xfdf0, 0xfe44}, {0xfe47, 0xfffd}, {0x10000, 0xefffd},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (point <= ranges[i][1])
            return point >= ranges[i][0];
    }
    return false;
}

const char *literal_find_stray(const char *word)
{
    for (const char *next = word; *word; word = next) {
        if ((unsigned char)*word < 0x80)
            next++;
        else if (!may_be_in_identifier(literal_read_plain(&next, true).value))
            return word;
    }
    return NULL;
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
