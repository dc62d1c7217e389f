/* A header may be included on one side only, under a test of __CUDA_ARCH__. So every run of the
 * preprocessor writes a rule of its own, and the user gets their union.
 */
#include "commands/ptxcc/host/dependencies.h"

#include "commands/ptxcc/host/header_cache.h"
#include "support/prefix.h"

#include <string.h>

static bool dependencies_are_wanted(const struct options *options)
{
    return options->goal == GOAL_DEPENDENCIES || options_value(options, OPTION_ALSO_DEPENDENCIES) ||
           options_value(options, OPTION_ALSO_USER_DEPENDENCIES);
}

static bool wants_users_only(const struct options *options)
{
    return options_value(options, OPTION_USER_DEPENDENCIES) ||
           options_value(options, OPTION_ALSO_USER_DEPENDENCIES);
}

static void write_for_make(FILE *stream, const char *path)
{
    for (; *path; path++) {
        if (strchr(" \t#$", *path))
            fputc(*path == '$' ? '$' : '\\', stream);
        fputc(*path, stream);
    }
}

/* GCC leaves it out too. */
static const char *without_current_folder(const char *path)
{
    while (starts_with(path, "./"))
        path += 1 + strspn(path + 1, "/");
    return path;
}

/* As make reads it. */
static const char *find_target(struct driver *driver, const struct input *input)
{
    const struct options *options = &driver->options;
    const char *target = options_value(options, OPTION_DEPENDENCY_TARGET);
    const char *folder = options_value(options, OPTION_OUTPUT_FOLDER);
    if (target)
        return target;
    struct text text;
    FILE *stream = text_open(&text);
    write_for_make(stream, goal_writes_file(options->goal)
                               ? driver_output(driver, goal_links(options->goal) ? NULL : input)
                               : arena_format(&driver->arena, "%s%s%s.o", folder ? folder : "",
                                              folder ? "/" : "", input->stem));
    text_close(&driver->arena, &text, stream);
    return text.bytes;
}

static const char *add_rule(struct driver *driver, struct words *rules)
{
    struct arena *arena = &driver->arena;
    WORDS_ADD(arena, rules,
              workspace_path(&driver->workspace, arena_format(arena, "%u.d", rules->count)));
    return ARRAY_LAST(rules);
}

void dependencies_request(struct driver *driver, const struct input *input, struct words *command,
                          struct words *rules)
{
    if (!dependencies_are_wanted(&driver->options))
        return;
    bool is_for_user = wants_users_only(&driver->options);
    WORDS_ADD(&driver->arena, command, is_for_user ? "-MMD" : "-MD", "-MF", add_rule(driver, rules),
              "-MT", find_target(driver, input));
    if (!is_for_user && words_contain(command, "-fpch-preprocess"))
        WORDS_ADD(&driver->arena, command, "-fpch-deps");
}

bool dependencies_add_files(struct driver *driver, const struct input *input,
                            const struct preprocess_result *preprocessed, struct words *rules)
{
    if (!dependencies_are_wanted(&driver->options))
        return true;
    struct text text;
    FILE *stream = text_open(&text);
    fprintf(stream, "%s: ", find_target(driver, input));
    if (!input->copy)
        write_for_make(stream, without_current_folder(input->path));
    ARRAY_FOR_EACH(file, &preprocessed->files) {
        if (file->is_system && wants_users_only(&driver->options))
            continue;
        fputc(' ', stream);
        write_for_make(stream, without_current_folder(file->path));
    }
    text_close(&driver->arena, &text, stream);
    return workspace_write(&driver->workspace, add_rule(driver, rules), text.bytes, text.size);
}

/* Splits a rule into its targets, the last with its colon, and its prerequisites. Each keeps make's
 * escapes. */
static struct words dependencies_split(struct arena *arena, const char *rule)
{
    struct words words = {0};
    while (*rule) {
        size_t length = 0;
        while (rule[length] && !strchr(" \n", rule[length]) && !starts_with(rule + length, "\\\n"))
            length += starts_with(rule + length, "\\ ") ? 2 : 1;
        if (length > 0)
            WORDS_ADD(arena, &words, arena_substring(arena, rule, length));
        rule += length > 0 ? length : 1;
    }
    return words;
}

static const char *destination(struct driver *driver, const struct input *input)
{
    const struct options *options = &driver->options;
    const char *path = options_value(options, OPTION_DEPENDENCY_FILE);
    if (path || options->goal == GOAL_DEPENDENCIES)
        return path ? path : driver_output(driver, input);
    if (!goal_writes_file(options->goal) || goal_links(options->goal))
        return arena_format(&driver->arena, "%s.d", input->stem);

    path = driver_output(driver, input);
    const char *dot = strrchr(basename(path), '.');
    return arena_format(&driver->arena, "%.*s.d", (int)(dot ? (size_t)(dot - path) : strlen(path)),
                        path);
}

bool dependencies_publish(struct driver *driver, const struct input *input,
                          const struct words *rules)
{
    if (rules->count == 0)
        return true;
    struct words all = {0};
    ARRAY_FOR_EACH(path, rules) {
        const char *rule = workspace_read(&driver->workspace, *path, NULL);
        if (!rule)
            return false;
        struct words words = dependencies_split(&driver->arena, rule);
        ARRAY_FOR_EACH(word, &words) {
            if (!words_contain(&all, *word) && !strstr(*word, CACHED_HEADER))
                WORDS_ADD(&driver->arena, &all, *word);
        }
    }

    struct text text;
    FILE *stream = text_open(&text);
    uint32_t source = all.count; /* the first prerequisite */
    for (uint32_t i = 0; i < all.count; i++) {
        fprintf(stream, "%s%s", i == 0 ? "" : i > source ? " \\\n " : " ", all.items[i]);
        if (source == all.count && all.items[i][strlen(all.items[i]) - 1] == ':')
            source = i + 1;
    }
    fputc('\n', stream);
    if (options_value(&driver->options, OPTION_PHONY_HEADERS)) {
        for (uint32_t i = input->copy ? source : source + 1; i < all.count; i++)
            fprintf(stream, "%s:\n", all.items[i]);
    }
    text_close(&driver->arena, &text, stream);
    return driver_publish_text(driver, text, destination(driver, input));
}
