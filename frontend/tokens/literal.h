/* The characters of literals and of identifiers (C++20 [lex.ccon], [lex.string]). */
#ifndef FRONTEND_TOKENS_LITERAL_H
#define FRONTEND_TOKENS_LITERAL_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct literal_character {
    uint32_t value;
    bool is_code_point; /* and not one code unit, as `\xff` is */
};

/* These read one character, and move past it. Only a wide literal's is decoded from UTF-8. */
struct literal_character literal_read_plain(const char **text, bool is_wide);
struct literal_character literal_read_escape(const char **text); /* from its backslash */

/* Writes up to four bytes, and returns their end. */
char *literal_write_utf8(char *out, uint32_t point);

/* Returns the first character of a word that may not be in an identifier, or NULL. */
const char *literal_find_stray(const char *word);

/* Between a path and the string literal that spells it. */
char *literal_quote(struct arena *arena, const char *path);
char *literal_unquote(struct arena *arena, const char *literal);

#endif
