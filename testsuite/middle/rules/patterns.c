/* Expands a pattern from left to right. The choices made on the way are the digits of an odometer,
 * so advancing it and expanding again gives the next text. */
#include "testsuite/middle/rules/patterns.h"

#include "testsuite/tools/random.h"

#include <ctype.h>
#include <err.h>
#include <string.h>

enum { MOST_CHOICES = 64, LONGEST_TEXT = 1024 };

struct expander {
    const struct pattern_classes *classes;
    uint64_t *random; /* NULL to follow the odometer */
    struct {
        uint32_t taken, count;
    } choices[MOST_CHOICES];
    uint32_t choice_count;
    struct {
        size_t start, length; /* in `text`; the length is 0 until the name is first met */
    } numbered[10];
    char text[LONGEST_TEXT];
    size_t length;
};

/* The length of one member of a list or a class. It may hold lists of its own. */
static size_t member_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(",>", text[length])); length++)
        depth += (text[length] == '<') - (text[length] == '>');
    return length;
}

void pattern_define(struct arena *arena, struct pattern_classes *classes, const char *line)
{
    struct pattern_class class = {.name = arena_substring(arena, line, strcspn(line, " ="))};
    for (const char *at = strchr(line, '='); *at;) {
        at += 1 + strspn(at + 1, " ");
        size_t length = member_length(at);
        ARRAY_PUSH(arena, &class.members, arena_substring(arena, at, length));
        at += length;
    }
    ARRAY_PUSH(arena, classes, class);
}

static uint32_t choose(struct expander *expander, uint32_t count)
{
    if (expander->random)
        return random_below(expander->random, count);
    if (expander->choice_count == MOST_CHOICES)
        errx(2, "a pattern has too many choices");
    expander->choices[expander->choice_count].count = count;
    return expander->choices[expander->choice_count++].taken;
}

/* Returns false once every text has been made. */
static bool advance(struct expander *expander)
{
    for (uint32_t i = expander->choice_count; i-- > 0;) {
        if (++expander->choices[i].taken < expander->choices[i].count)
            return true;
        expander->choices[i].taken = 0;
    }
    return false;
}

static void append(struct expander *expander, const char *text, size_t length)
{
    if (expander->length + length > LONGEST_TEXT)
        errx(2, "a pattern is too long");
    memcpy(expander->text + expander->length, text, length);
    expander->length += length;
}

static void expand(struct expander *expander, const char *at, const char *end);

/* This and the next return the end of what they expanded. */
static const char *expand_list(struct expander *expander, const char *at)
{
    const char *end = at++;
    uint32_t count = 0;
    do {
        end += 1 + member_length(end + 1);
        count++;
    } while (*end == ',');
    if (!*end)
        errx(2, "a pattern lacks a '>'");
    for (uint32_t skipped = choose(expander, count); skipped > 0; skipped--)
        at += member_length(at) + 1;
    expand(expander, at, at + member_length(at));
    return end + 1;
}

static const char *expand_class(struct expander *expander, const char *name)
{
    size_t length = 0, start = expander->length;
    while (isupper((unsigned char)name[length]) || name[length] == '_')
        length++;
    int number = isdigit((unsigned char)name[length]) ? name[length] - '0' : -1;
    if (number >= 0 && expander->numbered[number].length > 0) {
        append(expander, expander->text + expander->numbered[number].start,
               expander->numbered[number].length);
        return name + length + 1;
    }

    ARRAY_FOR_EACH(class, expander->classes) {
        if (*class->name != *name || strncmp(class->name, name, length) != 0 || class->name[length])
            continue;
        const char *member = class->members.items[choose(expander, class->members.count)];
        expand(expander, member, member + strlen(member));
        if (number >= 0) {
            expander->numbered[number].start = start;
            expander->numbered[number].length = expander->length - start;
        }
        return name + length + (number >= 0);
    }
    errx(2, "there is no class %.*s", (int)length, name);
}

static void expand(struct expander *expander, const char *at, const char *end)
{
    while (at < end) {
        if (*at == '<')
            at = expand_list(expander, at);
        else if (isupper((unsigned char)*at))
            at = expand_class(expander, at);
        else
            append(expander, at++, 1);
    }
}

static const char *expand_once(struct arena *arena, struct expander *expander, const char *pattern)
{
    expander->length = expander->choice_count = 0;
    memset(expander->numbered, 0, sizeof expander->numbered);
    expand(expander, pattern, pattern + strlen(pattern));
    return arena_substring(arena, expander->text, expander->length);
}

struct words pattern_expand(struct arena *arena, const struct pattern_classes *classes,
                            const char *pattern, uint32_t limit, uint64_t *random,
                            bool *is_complete)
{
    struct expander expander = {.classes = classes};
    struct words texts = {0};
    do {
        ARRAY_PUSH(arena, &texts, expand_once(arena, &expander, pattern));
        *is_complete = !advance(&expander);
    } while (!*is_complete && texts.count < limit);

    if (*is_complete)
        return texts;

    expander.random = random;
    texts.count = limit / 3;
    for (uint32_t i = 0; i < texts.count; i++)
        texts.items[i] = expand_once(arena, &expander, pattern);
    return texts;
}
