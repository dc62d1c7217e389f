/* The words with which users choose what to observe. ptxrun checks them, and the driver obeys. */
#include "runtime/observers/observers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TRACE_LIMIT = 10000 };

const char *const kind_names[KIND_COUNT] = {
#define KIND(id, name) name,
#include "runtime/observers/kinds.def"
#undef KIND
    "fault"};

const char *const counter_names[COUNTER_COUNT] = {
#define COUNTER(id, name) name,
#include "runtime/observers/counters.def"
#undef COUNTER
};

enum kind kind_named(const char *word, size_t length)
{
    enum kind kind = 0;
    while (kind < KIND_FAULT &&
           (strncmp(word, kind_names[kind], length) != 0 || kind_names[kind][length]))
        kind++;
    return kind;
}

uint32_t suppressions_parse(struct arena *arena, const char *text,
                            struct suppressions *suppressions)
{
    char *rest = arena_string(arena, text), *line;
    for (uint32_t number = 1; (line = strsep(&rest, "\n")); number++) {
        char *end = line + strcspn(line, "#");
        while (end > line && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        line += strspn(line, " \t");
        size_t length = strcspn(line, " \t");
        struct suppression rule = {kind_named(line, length),
                                   line + length + strspn(line + length, " \t")};
        if (*line && (rule.kind == KIND_FAULT || !*rule.pattern))
            return number;
        if (*line)
            ARRAY_PUSH(arena, suppressions, rule);
    }
    return 0;
}

const char *kinds_parse(const char *text, unsigned *kinds)
{
    *kinds = *text ? 1U << KIND_FAULT : (1U << KIND_COUNT) - 1;
    while (*text) {
        size_t length = strcspn(text, ",");
        enum kind kind = kind_named(text, length);
        if (kind == KIND_FAULT)
            return text;
        *kinds |= 1U << kind;
        text += length + (text[length] == ',');
    }
    return NULL;
}

/* Returns where the numbers end, or NULL. */
static const char *read_numbers(const char *text, uint32_t *numbers, int room)
{
    for (int i = 0; i < room && isdigit((unsigned char)*text); i++) {
        char *end;
        unsigned long number = strtoul(text, &end, 10);
        numbers[i] = (uint32_t)number;
        if (number > UINT32_MAX)
            return NULL;
        if (*end != ':')
            return end;
        text = end + 1;
    }
    return NULL;
}

static const char *read_name(const char *text, struct trace_choice *choice)
{
    size_t length = strcspn(text, ",");
    if (length >= sizeof choice->kernel)
        return NULL;
    memcpy(choice->kernel, text, length);
    choice->kernel[length] = '\0';
    return text + length;
}

static bool skip(const char **text, const char *word)
{
    bool is_there = strncmp(*text, word, strlen(word)) == 0;
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

bool trace_choice_parse(const char *text, struct trace_choice *choice)
{
    *choice = (struct trace_choice){.limit = DEFAULT_TRACE_LIMIT};
    while (*text) {
        text = skip(&text, "kernel=")  ? read_name(text, choice)
               : skip(&text, "block=") ? read_numbers(text, choice->block, 3)
               : skip(&text, "warp=")  ? read_numbers(text, &choice->warp, 1)
               : skip(&text, "limit=") ? read_numbers(text, &choice->limit, 1)
                                       : NULL;
        if (!text || (*text && !skip(&text, ",")))
            return false;
    }
    return true;
}
