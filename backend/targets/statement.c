/* This is no parser: a statement ends at a semicolon, and its operands at the commas outside
 * brackets. Comments, labels, guards and the braces of scopes are skipped. */
#include "backend/targets/statement.h"

#include <ctype.h>
#include <string.h>

struct reader {
    struct arena *arena;
    const char *at;
};

static void skip_space(struct reader *reader)
{
    for (;;) {
        const char *at = reader->at;
        if (isspace((unsigned char)*at))
            reader->at++;
        else if (at[0] == '/' && at[1] == '/')
            reader->at = strchrnul(at, '\n');
        else if (at[0] == '/' && at[1] == '*')
            reader->at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : strchr(at, '\0');
        else
            return;
    }
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || (character && strchr("_$%", character));
}

/* A name, or with `has_dots` a mnemonic such as ld.shared::cta.b32. It is empty if there is none.
 */
static const char *read_word(struct reader *reader, bool has_dots)
{
    skip_space(reader);
    reader->at += strncmp(reader->at, "%%", 2) == 0;
    const char *start = reader->at, *end = start;
    while (is_name_character(*end) || (has_dots && (*end == '.' || strncmp(end, "::", 2) == 0)))
        end += *end == ':' ? 2 : 1;
    reader->at = end;
    skip_space(reader);
    return arena_substring(reader->arena, start, end - start);
}

/* Modifiers may have spaces before them, as those of a declaration do. */
static const char *read_mnemonic(struct reader *reader)
{
    const char *mnemonic = read_word(reader, true);
    while (*reader->at == '.')
        mnemonic = arena_format(reader->arena, "%s%s", mnemonic, read_word(reader, true));
    return mnemonic;
}

static const char *add_word(struct reader *reader, const char *words, const char *word)
{
    return arena_format(reader->arena, "%s%s.", words, word);
}

static const char *read_operands(struct reader *reader, const char *words)
{
    unsigned count = *reader->at != ';', depth = 0;
    while (*reader->at && *reader->at != ';') {
        const char *name = read_word(reader, false);
        if (*name == '%' && !isdigit((unsigned char)name[1]))
            words = add_word(reader, words, name);
        else if (strcmp(name, "_") == 0)
            words = add_word(reader, words, "#sink");
        if (*name || !*reader->at || *reader->at == ';')
            continue;

        char mark = *reader->at++;
        depth += strchr("{[(", mark) ? 1 : strchr("}])", mark) && depth > 0 ? -1 : 0;
        count += mark == ',' && depth == 0;
        if (mark == '|' && count == 1)
            words = add_word(reader, words, "#pair");
    }
    return arena_format(reader->arena, "%s#%u.", words, count);
}

struct asm_statements statements_read(struct arena *arena, const char *text)
{
    struct asm_statements statements = {0};
    for (struct reader reader = {arena, .at = text}; *reader.at;) {
        const char *name = read_mnemonic(&reader);
        if (*name && *reader.at != ':') {
            const char *words = arena_format(arena, ".%s.", name + (*name == '.'));
            ARRAY_PUSH(arena, &statements,
                       (struct asm_statement){name, read_operands(&reader, words)});
        } else if (*reader.at == '@') {
            reader.at += strspn(reader.at, "@! \t");
            read_word(&reader, false);
        } else if (*reader.at) {
            reader.at++;
        }
    }
    return statements;
}

/* Whether the words that follow this dot start with `length` characters of `choice`. */
static bool starts_with_choice(const char *dot, const char *choice, size_t length)
{
    if (choice[length - 1] == '*')
        return strncmp(dot + 1, choice, length - 1) == 0;
    return strncmp(dot + 1, choice, length) == 0 && dot[1 + length] == '.';
}

/* `condition` is a|b|c, up to a space or the end. */
static bool holds_at(const char *dot, const char *condition)
{
    for (size_t length;; condition += length + 1) {
        length = strcspn(condition, "| ");
        if (starts_with_choice(dot, condition, length))
            return true;
        if (condition[length] != '|')
            return false;
    }
}

bool statement_matches(const struct asm_statement *statement, const char *pattern)
{
    if (!holds_at(statement->words, pattern))
        return false;
    while ((pattern = strchr(pattern, ' '))) {
        bool is_negated = *++pattern == '!', holds = false;
        for (const char *dot = statement->words; !holds && (dot = strchr(dot + 1, '.'));)
            holds = holds_at(dot, pattern + is_negated);
        if (holds == is_negated)
            return false;
    }
    return true;
}
