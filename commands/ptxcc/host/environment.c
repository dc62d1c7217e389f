/* We ourselves read the flags that name macros, folders and headers. Any other, such as -std,
 * -march or -fopenmp, may change what the host compiler predefines. So it is run once with those,
 * on a probe file, and its answer is cached: its macros, its search path, and its value for each
 * feature test.
 */
#include "commands/ptxcc/host/environment.h"

#include "commands/ptxcc/host/cache/parts.h"
#include "commands/ptxcc/host/compiler.h"
#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Flags */

/* Matches `-Ivalue` and `-I value`, and moves `index` to the last word that it takes. */
static const char *value_of(const struct words *flags, uint32_t *index, const char *option)
{
    const char *flag = flags->items[*index];
    if (!starts_with(flag, option))
        return NULL;
    return flag[strlen(option)] || *index + 1 == flags->count ? flag + strlen(option)
                                                              : flags->items[++*index];
}

/* Returns whether the flag is one that we read. */
static bool read_flag(struct arena *arena, const struct words *flags, uint32_t *index,
                      struct host_setup *setup)
{
    static const char *const folder_options[] = {
        [FOLDER_QUOTED] = "-iquote",
        [FOLDER_USER] = "-I",
        [FOLDER_SYSTEM] = "-isystem",
        [FOLDER_AFTER] = "-idirafter",
    };
    struct preprocess_input *input = &setup->input;
    const char *flag = flags->items[*index], *value;
    for (enum folder_kind kind = 0; kind < COUNT_OF(folder_options); kind++) {
        if (folder_options[kind] && (value = value_of(flags, index, folder_options[kind]))) {
            ARRAY_PUSH(arena, &input->folders, (struct include_folder){value, kind});
            return true;
        }
    }
    if ((value = value_of(flags, index, "-D")) || (value = value_of(flags, index, "-U")))
        ARRAY_PUSH(arena, &input->macros, (struct macro_option){value, flag[1] == 'U'});
    else if ((value = value_of(flags, index, "-include")) ||
             (value = value_of(flags, index, "-imacros")))
        ARRAY_PUSH(arena, &input->includes, value);
    else if ((value = value_of(flags, index, "-ffile-prefix-map=")) ||
             (value = value_of(flags, index, "-fmacro-prefix-map=")))
        ARRAY_PUSH(arena, &input->prefix_maps, value);
    else if (strcmp(flag, "-dM") == 0)
        setup->text_form = PRINT_MACROS_ONLY;
    else if (strcmp(flag, "-P") == 0)
        setup->text_form = setup->text_form ? setup->text_form : PRINT_TOKENS_ONLY;
    else /* these ask for other output, which the host side gives */
        return value_of(flags, index, "-MF") || value_of(flags, index, "-MT") ||
               value_of(flags, index, "-MQ") || starts_with(flag, "-M") ||
               starts_with(flag, "-save-temps") || strcmp(flag, "-C") == 0 ||
               strcmp(flag, "-CC") == 0 || strcmp(flag, "-Xpreprocessor") == 0;
    return true;
}

static void read_flags(struct arena *arena, const struct words *flags, struct host_setup *setup,
                       struct words *others)
{
    for (uint32_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (starts_with(flag, "-Wp,")) {
            struct words parts = words_split(arena, flag + strlen("-Wp,"), ",");
            if (parts.count > 0 && !starts_with(parts.items[0], "-M"))
                read_flags(arena, &parts, setup, others);
        } else if (!read_flag(arena, flags, &i, setup) && !flag_is_irrelevant(flag) &&
                   !starts_with(flag, "-O")) {
            WORDS_ADD(arena, others, flag);
        }
    }
}

static void add_variable(struct arena *arena, const char *variable, enum folder_kind kind,
                         struct include_folders *folders)
{
    struct words paths = search_variable_folders(arena, variable);
    ARRAY_FOR_EACH(path, &paths)
        ARRAY_PUSH(arena, folders, (struct include_folder){*path, kind});
}

/* The probe */

/* After preprocessing, each line has a test and its operand in quotes, and then the value. */
static void write_feature_tests(FILE *stream, const char *test, const char *scope,
                                const char *names)
{
    fprintf(stream, "#ifdef %s\n\"%s -\" 1\n", test, test);
    for (size_t length; (length = strcspn(names += strspn(names, " "), " ")); names += length)
        fprintf(stream,
                "#if %1$s(%2$s%4$.*3$s)\n\"%1$s %2$s%4$.*3$s\" %1$s(%2$s%4$.*3$s)\n#endif\n", test,
                scope, (int)length, names);
    fputs("#endif\n", stream);
}

static const char *write_probe(struct driver *driver)
{
    struct text text;
    FILE *stream = text_open(&text);
#define FEATURE_TESTS(test, scope, names) write_feature_tests(stream, test, scope, names);
#include "commands/ptxcc/host/features.def"
#undef FEATURE_TESTS
    text_close(&driver->arena, &text, stream);
    const char *path = workspace_path(&driver->workspace, "probe.h");
    return workspace_write(&driver->workspace, path, text.bytes, text.size) ? path : NULL;
}

/* Returns the macros, the features and the compiler's messages, with a NUL between them. */
static struct text run_probe(struct driver *driver, struct words command)
{
    struct arena *arena = &driver->arena;
    const char *probe = write_probe(driver), *messages = NULL;
    const char *output = workspace_path(&driver->workspace, "probe.out");
    if (!probe)
        return (struct text){0};
    /* When optimising, the C library swaps some functions for host-only versions. */
    WORDS_ADD(arena, &command, "-O0", "-g0", "-U_FORTIFY_SOURCE", "-w", "-E", "-dD", "-P", "-v",
              "-x", "c++");
    host_add_files(driver, &command, probe, output);
    char *rest = compiler_run_isolated(driver, command, &messages)
                     ? workspace_read(&driver->workspace, output, NULL)
                     : NULL;
    if (!rest) {
        for (char *lines = arena_string(arena, messages ? messages : ""), *line;
             (line = strtok_r(NULL, "\n", &lines));) {
            if (strstr(line, "error: ") || strstr(line, "note: "))
                fprintf(driver->diagnostics.stream, "%s\n", line);
        }
        if (driver->diagnostics.error_count == 0)
            driver_error(driver, "the host compiler '%s' fails with these options",
                         command.items[0]);
        return (struct text){0};
    }

    struct text answer, features;
    FILE *stream = text_open(&answer), *feature_stream = text_open(&features);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        const char *quote = *line == '"' ? strchr(line + 1, '"') : NULL;
        if (quote)
            fprintf(feature_stream, "\n%.*s%s", (int)(quote - line - 1), line + 1, quote + 1);
        else if (starts_with(line, "#undef ") ||
                 (starts_with(line, "#define ") && !starts_with(line, "#define __has_")))
            fprintf(stream, "%s\n", line);
    }
    text_close(arena, &features, feature_stream);
    fprintf(stream, "%c%s%c%s", '\0', features.bytes, '\0', messages);
    text_close(arena, &answer, stream);
    return answer;
}

static const char *part_after(const char *part)
{
    return strchr(part, '\0') + 1;
}

/* A folder that it left out for being absent may have been made since. */
static bool is_current(struct arena *arena, const char *answer)
{
    struct search_path path = search_path_read(arena, part_after(part_after(answer)));
    ARRAY_FOR_EACH(folder, &path.absent) {
        if (access(*folder, F_OK) == 0)
            return false;
    }
    return true;
}

static const char *find_answer(struct driver *driver, struct words command)
{
    struct arena *arena = &driver->arena;
    struct cache cache;
    if (!cache_open(&cache))
        return run_probe(driver, command).bytes;
    struct cache_key key = compiler_key(driver, "environment", &command);
    struct text answer;
    if (!(answer.bytes = cache_read(&cache, key, arena, &answer.size)) ||
        !is_current(arena, answer.bytes)) {
        answer = run_probe(driver, command);
        if (answer.bytes &&
            compiler_output_is_cacheable(driver, &command, part_after(part_after(answer.bytes))))
            cache_store(driver, &cache, key, answer);
    }
    cache_close(&cache);
    return answer.bytes;
}

/* A wrapper such as mpicxx adds folders with -I, and those are not the system's. */
static bool ask_host(struct driver *driver, struct words command, struct host_setup *setup)
{
    struct arena *arena = &driver->arena;
    const char *answer = find_answer(driver, command);
    if (!answer)
        return false;
    struct host_environment host = {answer, part_after(answer)};
    setup->host = arena_copy(arena, &host, sizeof host);

    const char *messages = part_after(host.features);
    struct search_path path = search_path_read(arena, messages);
    ARRAY_FOR_EACH(folder, &path.present) {
        bool is_users = strstr(messages, arena_format(arena, " -I %s ", *folder));
        ARRAY_PUSH(arena, &setup->input.folders,
                   (struct include_folder){*folder, is_users ? FOLDER_USER : FOLDER_HOST});
    }
    return true;
}

const struct host_setup *host_setup_get(struct driver *driver)
{
    if (driver->host_setup)
        return driver->host_setup;
    struct arena *arena = &driver->arena;
    struct host_setup *setup = ARENA_NEW(arena, struct host_setup);
    struct words flags = host_device_side_flags(driver), others = {0};
    read_flags(arena, &flags, setup, &others);
    add_variable(arena, "CPATH", FOLDER_USER, &setup->input.folders);
    add_variable(arena, "CPLUS_INCLUDE_PATH", FOLDER_SYSTEM, &setup->input.folders);

    struct words command = {0};
    WORDS_ADD(arena, &command, driver->options.host_compiler);
    words_extend(arena, &command, &others);
    if (driver->host_compiler_file && !driver->options.is_dry_run &&
        !ask_host(driver, command, setup))
        return NULL;
    return driver->host_setup = setup;
}
