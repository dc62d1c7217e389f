/* A command stays a list of words from the moment that it is read, and never reaches a shell. */
#include "support/words.h"

#include <string.h>

void words_add_until_null(struct arena *arena, struct words *words, const char *const *added)
{
    for (; *added; added++)
        ARRAY_PUSH(arena, words, *added);
}

void words_extend(struct arena *arena, struct words *words, const struct words *added)
{
    ARRAY_FOR_EACH(word, added)
        ARRAY_PUSH(arena, words, *word);
}

bool words_contain(const struct words *words, const char *word)
{
    ARRAY_FOR_EACH(candidate, words) {
        if (strcmp(*candidate, word) == 0)
            return true;
    }
    return false;
}

struct words words_split(struct arena *arena, const char *text, const char *separators)
{
    struct words words = {0};
    char *out = arena_allocate(arena, strlen(text) + 1);
    while (*(text += strspn(text, separators))) {
        ARRAY_PUSH(arena, &words, out);
        char quote = '\0';
        for (; *text && (quote || !strchr(separators, *text)); text++) {
            if (*text == '\\' && text[1] && quote != '\'')
                *out++ = *++text;
            else if (*text == quote)
                quote = '\0';
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                *out++ = *text;
        }
        *out++ = '\0';
    }
    return words;
}
