/* A macro can change a header only if the header spells its name, or pastes it together. So this is
 * a scanner that collects identifiers, whether or not their lines are compiled. It leaves out
 * comments, literals and the parameters of macros, or -DN=4 would seem to matter.
 *
 *     #define USES(N) (__USE_ ## N + LIMIT)     identifiers: USES, __USE_, LIMIT; prefix: __USE_
 */
#include "commands/ptxcc/host/cache/parts.h"
#include "support/prefix.h"

#include <ctype.h>
#include <string.h>

struct scanner {
    struct arena *arena;
    struct names *names;
    const char *next;
    const char *parameters; /* the "(" of the macro that this line defines, or NULL */
};

void name_set_add(struct arena *arena, struct name_set *set, const char *name, size_t length)
{
    if (table_find(&set->table, name, length))
        return;
    char *copy = arena_substring(arena, name, length);
    *table_slot(arena, &set->table, copy, length) = copy;
    WORDS_ADD(arena, &set->list, copy);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '$' ||
           (unsigned char)text[length] > 0x7f)
        length++;
    return length;
}

static bool is_parameter(const struct scanner *scanner, const char *name, size_t length)
{
    for (const char *next = scanner->parameters; next && *next && *next != ')';) {
        size_t other = word_length(next);
        if (other == length && memcmp(next, name, length) == 0)
            return true;
        next += other ?: 1;
    }
    return false;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static void scan_word(struct scanner *scanner)
{
    struct names *names = scanner->names;
    const char *name = scanner->next;
    size_t length = word_length(name);
    scanner->next += length;
    if (isdigit((unsigned char)*name) || is_parameter(scanner, name, length))
        return;
    name_set_add(scanner->arena, &names->identifiers, name, length);

    /* A header's own macros have reserved names. Other pasted names show in the output. */
    const char *after = skip_blanks(scanner->next);
    if (starts_with(after, "##") && *name == '_' && strspn(name, "_") < length)
        name_set_add(scanner->arena, &names->prefixes, name, length);
    if (*after == '(' && memmem(name, length, "has_include", strlen("has_include"))) {
        after = skip_blanks(after + 1);
        if (*after == '<' || *after == '"')
            name_set_add(scanner->arena, &names->headers, after + 1, strcspn(after + 1, ">\"\n"));
    }
}

static void scan_directive(struct scanner *scanner)
{
    const char *directive = scanner->next = skip_blanks(scanner->next + 1);
    if (starts_with(directive, "define") && word_length(directive) == strlen("define")) {
        scanner->next = skip_blanks(directive + strlen("define"));
        if (word_length(scanner->next))
            scan_word(scanner);
        scanner->parameters = *scanner->next == '(' ? scanner->next : NULL;
    } else if (starts_with(directive, "error") || starts_with(directive, "warning")) {
        scanner->next += strcspn(directive, "\n");
    }
}

/* A lone apostrophe may stand in a line that is not compiled, or within a number. */
static const char *skip_literal(const char *start)
{
    const char *end = start + 1;
    while (*end && *end != *start && *end != '\n')
        end += *end == '\\' && end[1] ? 2 : 1;
    return (*end == *start ? end : start) + 1;
}

void names_scan(struct arena *arena, const char *text, struct names *names)
{
    struct scanner scanner = {arena, names, .next = text};
    for (const char *next; *(next = scanner.next);) {
        if (word_length(next)) {
            scan_word(&scanner);
        } else if (*next == '/' && next[1] == '*') {
            const char *end = strstr(next + 2, "*/");
            scanner.next = end ? end + 2 : strchr(next, '\0');
        } else if (*next == '/' && next[1] == '/') {
            scanner.next += strcspn(next, "\n");
        } else if (*next == '"' ||
                   (*next == '\'' && (next == text || !isxdigit(next[-1] & 0x7f)))) {
            scanner.next = skip_literal(next);
        } else if (*next == '#' && !scanner.parameters) {
            scan_directive(&scanner);
        } else {
            if (*next == '\n' && (next == text || next[-1] != '\\'))
                scanner.parameters = NULL;
            scanner.next++;
        }
    }
}
