/* Lists of strings: command lines, mostly. The strings are not copied. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include "support/array.h"

#include <stdbool.h>

struct words ARRAY_OF(const char *);

#define WORDS_ADD(arena, words, ...)                                                               \
    words_add_until_null(arena, words, (const char *const[]){__VA_ARGS__, NULL})
void words_add_until_null(struct arena *arena, struct words *words, const char *const *added);

void words_extend(struct arena *arena, struct words *words, const struct words *added);
bool words_contain(const struct words *words, const char *word);

/* Splits `text` at any of the `separators`. As in a shell, quotes and backslashes protect a
 * separator and are themselves removed; nothing is expanded. */
struct words words_split(struct arena *arena, const char *text, const char *separators);

#endif
