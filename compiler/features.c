/* The system's headers are written for the host compiler, so attributes and language features are
 * tested as it would. A built-in function must be one that we can compile, so __has_builtin answers
 * for ptxcc.
 */
#include "compiler/features.h"

#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>

/* C++20 [cpp.cond] table 18. */
static const char standard_features[] = "\n__has_cpp_attribute carries_dependency 200809"
                                        "\n__has_cpp_attribute deprecated 201309"
                                        "\n__has_cpp_attribute fallthrough 201603"
                                        "\n__has_cpp_attribute likely 201803"
                                        "\n__has_cpp_attribute maybe_unused 201603"
                                        "\n__has_cpp_attribute no_unique_address 201803"
                                        "\n__has_cpp_attribute nodiscard 201907"
                                        "\n__has_cpp_attribute noreturn 200809"
                                        "\n__has_cpp_attribute unlikely 201803";

/* Those of the device library, after `__builtin_`. */
static const char *const library_builtins[] = {
    "bswap16", "bswap32", "bswap64",  "clz",      "clzl",      "clzll",      "ctz",     "ctzl",
    "ctzll",   "ffs",     "ffsl",     "ffsll",    "memcmp",    "memcpy",     "memmove", "memset",
    "parity",  "parityl", "parityll", "popcount", "popcountl", "popcountll", "strlen",
};

static bool has_builtin(const char *name)
{
    const char *builtin;
    for (size_t i = 0; (builtin = frontend_builtin_name(i)); i++) {
        if (strcmp(builtin, name) == 0)
            return !starts_with(name, "__ptxcc_");
    }
    for (size_t i = 0; starts_with(name, "__builtin_") && i < COUNT_OF(library_builtins); i++) {
        if (strcmp(library_builtins[i], name + strlen("__builtin_")) == 0)
            return true;
    }
    return false;
}

/* `__cold__` means `cold`. Returns the end of what it wrote. */
static char *write_plain(char *out, const char *name, size_t length)
{
    bool is_wrapped = length > 4 && starts_with(name, "__") && starts_with(name + length - 2, "__");
    return is_wrapped ? mempcpy(out, name + 2, length - 4) : mempcpy(out, name, length);
}

static uint32_t test_feature(const void *features, const char *test, const char *name)
{
    if (strcmp(test, "__has_builtin") == 0)
        return has_builtin(name);
    if (strcmp(test, "__is_identifier") == 0) /* Clang's older way to ask the same */
        return !has_builtin(name);

    const char *scope_end = strstr(name, "::");
    if (scope_end) /* GCC's __has_attribute takes such a name too */
        test = "__has_cpp_attribute";
    char line[256];
    if (strlen(test) + strlen(name) + sizeof "\n  " > sizeof line)
        return 0;
    char *end = line + sprintf(line, "\n%s ", test);
    if (scope_end) {
        end = stpcpy(write_plain(end, name, scope_end - name), "::");
        name = scope_end + 2;
    }
    end = stpcpy(write_plain(end, name, strlen(name)), " ");
    const char *found = strstr(features, line);
    return found ? (uint32_t)strtoul(found + (end - line), NULL, 10) : 0;
}

void features_set_up(struct arena *arena, const struct host_environment *host,
                     struct preprocess_setup *setup)
{
    const char *features = host ? host->features : standard_features;
    setup->test_feature = test_feature;
    setup->context = features;
    ARRAY_PUSH(arena, &setup->feature_tests, "__has_builtin");
    for (const char *line = features; (line = strchr(line, '\n'));) {
        size_t length = strcspn(++line, " ");
        const char *last = ARRAY_LAST(&setup->feature_tests);
        if (strncmp(last, line, length) != 0 || last[length])
            ARRAY_PUSH(arena, &setup->feature_tests, arena_substring(arena, line, length));
    }
}
