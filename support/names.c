/* A Thrust kernel's name can have a thousand characters. A long list of template arguments first
 * loses its qualifiers. Then it loses its last arguments, or if even the first is too long, its
 * innermost lists:
 *
 *     run<lib::detail::agent<lib::each<lib::pointer<int>, Square>>, lib::pointer<int>, long>
 *  => run<agent<each<pointer<int>, Square>>, pointer<int>, long>
 *  => run<agent<each<pointer<int>, Square>>, ...>
 *  => run<agent<each<pointer<...>, Square>>, ...>
 */
#include "support/names.h"

#include "support/prefix.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_LIST = 100, LONGEST_FUNCTION = 120, DEEPEST_LIST = 16 };

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* A word, an operator's name, `->`, or else one byte. */
static size_t piece_length(const char *text)
{
    size_t length = 0;
    while (is_in_word(text[length]))
        length++;
    if (length == strlen("operator") && strncmp(text, "operator", length) == 0)
        return length + strspn(text + length, "<>=-");
    return length ? length : starts_with(text, "->") ? 2 : 1;
}

/* As in `thrust::THRUST_300200_SM_800_NS::` and `cuda::std::__4::`. */
static bool holds_version(const char *word, size_t length)
{
    if (length > 2 && strncmp(word, "__", 2) == 0)
        return strspn(word + 2, "0123456789") == length - 2;
    static const char *const starts[] = {"THRUST_", "CUB_", "_V_"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        if (starts_with(word, starts[i]))
            return isdigit((unsigned char)word[strlen(starts[i])]);
    }
    return false;
}

/* Past the `>` that closes the `<` which the text begins with; NULL if none does. */
static const char *find_list_end(const char *text)
{
    for (int depth = 0; *text && *text != '\n'; text += piece_length(text)) {
        depth += (*text == '<') - (*text == '>');
        if (depth == 0)
            return text + 1;
    }
    return NULL;
}

/* Copies the text up to `end`, except for the lists nested deeper than `deepest`. Returns the end
 * of the copy, which is no longer than the text. */
static char *abridge(char *copy, const char *text, const char *end, int deepest,
                     bool keeps_qualifiers)
{
    int depth = 0;
    for (size_t length; text < end; text += length) {
        length = piece_length(text);
        bool is_qualifier = is_in_word(*text) && starts_with(text + length, "::");
        const char *list_end = *text == '<' && depth >= deepest ? find_list_end(text) : NULL;
        if (is_qualifier && (!keeps_qualifiers || holds_version(text, length))) {
            length += strlen("::");
        } else if (list_end && (size_t)(list_end - text) > strlen("<...>")) {
            length = list_end - text;
            copy = stpcpy(copy, "<...>");
        } else {
            depth += (*text == '<') - (*text == '>');
            copy = mempcpy(copy, text, length);
        }
    }
    return copy;
}

/* Ends a list that is too long after the last argument that fits. Returns its new end. */
static char *drop_last_arguments(char *list, char *end)
{
    static const char rest[] = ", ...>";
    char *cut = NULL;
    int depth = 0;
    for (char *next = list; end - list > LONGEST_LIST && next + strlen(rest) <= list + LONGEST_LIST;
         next += piece_length(next)) {
        depth += (*next == '<' || *next == '(') - (*next == '>' || *next == ')');
        cut = depth == 1 && *next == ',' ? next : cut;
    }
    return cut ? stpcpy(cut, rest) : end;
}

const char *names_shorten(struct arena *arena, const char *text)
{
    char *result = arena_allocate(arena, strlen(text) + 1), *copy = result;
    while (*text) {
        const char *end = *text == '<' ? find_list_end(text) : NULL;
        if (!end) {
            end = text + piece_length(text);
            end += starts_with(end, "::") ? 2 : 0;
        }
        char *start = copy;
        copy = abridge(start, text, end, DEEPEST_LIST, true);
        for (int deepest = DEEPEST_LIST;
             *text == '<' && copy - start > LONGEST_LIST && deepest >= 0; deepest--)
            copy = drop_last_arguments(start, abridge(start, text, end, deepest, false));
        text = end;
    }
    *copy = '\0';
    return result;
}

const char *names_shorten_function(struct arena *arena, const char *text)
{
    text = names_shorten(arena, text);
    const char *list = strchr(text, '<'), *end = list ? find_list_end(list) : NULL;
    if (strlen(text) <= LONGEST_FUNCTION || !end || *end != '(')
        return text;
    text += starts_with(text, "void ") ? strlen("void ") : 0;
    return arena_substring(arena, text, end - text);
}
