/* Findings that the user has said are intended, in a comment or in a file of suppressions. */
#include "runtime/observers/check/check.h"
#include "support/prefix.h"

#include <fnmatch.h>
#include <string.h>

#define MARKER "ptxcc: allow "

static bool allows(const char *line, enum kind kind)
{
    const char *word = line ? strstr(line, MARKER) : NULL;
    for (word = word ? word + strlen(MARKER) : ""; *word; word += strspn(word, ", ")) {
        size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz-");
        enum kind named = kind_named(word, length);
        if (named == kind || named == KIND_FAULT)
            return named == kind;
        word += length;
    }
    return false;
}

/* The comment is on the line, or alone on the one above. */
static bool has_comment(struct location where, enum kind kind)
{
    const char *above =
        where.file && where.line > 1 ? source_line(where.file, where.line - 1) : NULL;
    return (where.file && allows(source_line(where.file, where.line), kind)) ||
           (above && above[strspn(above, " \t")] == '/' && allows(above, kind));
}

/* A pattern may leave out the line, and any of the folders. */
static bool matches_place(struct arena *arena, const char *pattern, struct location where)
{
    for (const char *path = where.file ? where.file->path : NULL; path;
         path = strchr(path, '/') ? strchr(path, '/') + 1 : NULL) {
        if (fnmatch(pattern, path, 0) == 0 ||
            fnmatch(pattern, arena_format(arena, "%s:%u", path, where.line), 0) == 0)
            return true;
    }
    return false;
}

/* It may leave out the result's type, and the arguments of a template and of the function. */
static bool matches_kernel(struct arena *arena, const char *pattern, const char *name)
{
    const char *bare = name + (starts_with(name, "void ") ? strlen("void ") : 0);
    return fnmatch(pattern, name, 0) == 0 ||
           fnmatch(pattern, arena_substring(arena, bare, strcspn(bare, "<(")), 0) == 0;
}

bool finding_is_allowed(const struct session *session, const struct finding *finding)
{
    if (finding->kind == KIND_FAULT)
        return false;
    struct arena arena = {0};
    bool is_allowed =
        has_comment(finding->where, finding->kind) || has_comment(finding->other, finding->kind);
    ARRAY_FOR_EACH(rule, &session->suppressions) {
        is_allowed |= rule->kind == finding->kind &&
                      (matches_place(&arena, rule->pattern, finding->where) ||
                       matches_place(&arena, rule->pattern, finding->other) ||
                       matches_kernel(&arena, rule->pattern, finding->kernel ?: finding->subject));
    }
    arena_release(&arena);
    return is_allowed;
}
