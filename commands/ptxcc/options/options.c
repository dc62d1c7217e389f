/* Turns parsed arguments into settings. As with nvcc, the last value of an option wins, and only
 * the order of include folders, macros and libraries matters otherwise.
 */
#include "commands/ptxcc/options/options.h"

#include "compiler/fatbin.h"
#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct location nowhere;

const char *options_value(const struct options *options, enum option_id option)
{
    return arguments_value(&options->arguments, option);
}

bool options_truth(const struct options *options, enum option_id option, bool by_default)
{
    const char *value = options_value(options, option);
    return value ? strcmp(value, "true") == 0 : by_default;
}

struct words options_list(struct arena *arena, const struct options *options, enum option_id option)
{
    struct words values = {0};
    ARRAY_FOR_EACH(argument, &options->arguments) {
        if (argument->option == option)
            ARRAY_PUSH(arena, &values, argument->value);
    }
    return values;
}

static enum goal choose_goal(const struct options *options, struct diagnostics *diagnostics)
{
    static const struct {
        enum option_id option;
        enum goal goal;
    } goals[] = {
        {OPTION_DEPENDENCIES, GOAL_DEPENDENCIES},
        {OPTION_USER_DEPENDENCIES, GOAL_DEPENDENCIES},
        {OPTION_PREPROCESS, GOAL_PREPROCESSED},
        {OPTION_EXPLAIN, GOAL_PTX},
        {OPTION_PTX, GOAL_PTX},
        {OPTION_CUBIN, GOAL_CUBIN},
        {OPTION_FATBIN, GOAL_FATBIN},
        {OPTION_COMPILE, GOAL_OBJECT},
        {OPTION_DEVICE_COMPILE, GOAL_OBJECT},
        {OPTION_WHOLE_COMPILE, GOAL_OBJECT},
        {OPTION_DEVICE_LINK, GOAL_DEVICE_LINK},
        {OPTION_LIBRARY, GOAL_ARCHIVE},
        {OPTION_LINK, GOAL_PROGRAM},
        {OPTION_RUN, GOAL_PROGRAM},
    };
    const char *stage = options_value(options, OPTION_EMIT);
    if (stage)
        return strcmp(stage, "tokens") == 0 ? GOAL_TOKENS
               : strcmp(stage, "ast") == 0  ? GOAL_AST
                                            : GOAL_IR;

    /* Makefiles often add -E or -ptx to flags that hold -c, so the earliest goal wins. */
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        if (!options_value(options, goals[i].option))
            continue;
        if (goals[i].goal != GOAL_PROGRAM && options_value(options, OPTION_RUN))
            diagnose_error(diagnostics, nowhere, "'-%s' makes no program for '-run' to run",
                           arguments_name(goals[i].option));
        return goals[i].goal;
    }
    return GOAL_PROGRAM;
}

static void add_input(struct arena *arena, struct options *options, const char *path,
                      struct diagnostics *diagnostics)
{
    static const struct {
        const char *suffix;
        enum language language;
    } suffixes[] = {
        {".cu", LANGUAGE_CUDA},    {".c", LANGUAGE_C},       {".cpp", LANGUAGE_CXX},
        {".cc", LANGUAGE_CXX},     {".cxx", LANGUAGE_CXX},   {".C", LANGUAGE_CXX},
        {".ir", LANGUAGE_IR},      {".ptx", LANGUAGE_PTX},   {".o", LANGUAGE_OBJECT},
        {".obj", LANGUAGE_OBJECT}, {".a", LANGUAGE_LIBRARY}, {".so", LANGUAGE_LIBRARY},
    };
    if (strcmp(path, "-") == 0)
        path = STANDARD_INPUT;
    const char *name = basename(path), *dot = strrchr(name, '.');
    struct input input = {.path = path, .language = LANGUAGE_CUDA};
    input.stem = dot ? arena_substring(arena, name, dot - name) : name;

    bool is_known = false;
    for (size_t i = 0; dot && i < COUNT_OF(suffixes) && !is_known; i++) {
        /* Only in .c and .C does case matter. */
        if ((is_known = (strlen(dot) == 2 ? strcmp : strcasecmp)(dot, suffixes[i].suffix) == 0))
            input.language = suffixes[i].language;
    }
    if (!is_known && (is_known = strstr(name, ".so.") != NULL))
        input.language = LANGUAGE_LIBRARY;

    const char *language = options_value(options, OPTION_LANGUAGE);
    if (language && language_is_source(input.language))
        input.language = strcmp(language, "cu") == 0  ? LANGUAGE_CUDA
                         : strcmp(language, "c") == 0 ? LANGUAGE_C
                                                      : LANGUAGE_CXX;
    else if (!is_known)
        diagnose_error(diagnostics, nowhere,
                       "cannot tell the language of '%s'; if it is CUDA, add '-x cu'", path);

    ARRAY_PUSH(arena, &options->inputs, input);
    if (input.language == LANGUAGE_LIBRARY)
        WORDS_ADD(arena, &options->link_flags, path);
}

static void add_warning_kind(struct arena *arena, struct options *options, const char *kind,
                             struct diagnostics *diagnostics)
{
    struct words nvcc_only = words_split(arena,
                                         "cross-execution-space-call default-stream-launch "
                                         "missing-launch-bounds ext-lambda-captures-this",
                                         " ");
    if (strcmp(kind, "all-warnings") == 0)
        diagnostics->warnings_are_errors = true;
    else if (!words_contain(&nvcc_only, kind))
        WORDS_ADD(arena, &options->host_flags, arena_format(arena, "-Werror=%s", kind));
}

/* Gives an argument that is meant for another tool the spelling that the tool knows. */
static void translate(struct arena *arena, struct options *options, struct argument argument)
{
    const char *value = argument.value;
    struct words *preprocessor = &options->preprocessor_flags, *host = &options->host_flags;
    const struct {
        enum option_id option;
        struct words *flags;
        const char *word_before, *prefix;
    } translations[] = {
        {OPTION_DEFINE, preprocessor, NULL, "-D"},
        {OPTION_UNDEFINE, preprocessor, NULL, "-U"},
        {OPTION_INCLUDE_PATH, preprocessor, NULL, "-I"},
        {OPTION_SYSTEM_INCLUDE, preprocessor, "-isystem", ""},
        {OPTION_PRE_INCLUDE, preprocessor, "-include", ""},
        {OPTION_HOST_OPTIONS, host, NULL, ""},
        {OPTION_OPTIMISE, host, NULL, "-O"},
        {OPTION_DEBUG, host, NULL, "-g"},
        {OPTION_PROFILE, host, NULL, "-pg"},
        {OPTION_NO_WARNINGS, host, NULL, "-w"},
        {OPTION_WARN_REORDER, host, NULL, "-Wreorder"},
        {OPTION_ALLOW_DEPRECATED, host, NULL, "-Wno-deprecated-declarations"},
        {OPTION_NO_EXCEPTIONS, host, NULL, "-fno-exceptions"},
        {OPTION_TEMPLATE_DEPTH, host, NULL, "-ftemplate-depth="},
        {OPTION_LINK_LIBRARY, &options->link_flags, NULL, "-l"},
        {OPTION_LIBRARY_PATH, &options->link_flags, NULL, "-L"},
        {OPTION_LINKER_OPTIONS, &options->link_flags, "-Xlinker", ""},
        {OPTION_PTXAS_OPTIONS, &options->ptxas_flags, NULL, ""},
        {OPTION_RESOURCE_USAGE, &options->ptxas_flags, NULL, "-v"},
        {OPTION_MAX_REGISTERS, &options->ptxas_flags, NULL, "--maxrregcount="},
        {OPTION_FUSE, &options->ptxas_flags, NULL, "--fmad="},
        {OPTION_UNKNOWN, host, NULL, ""},
    };
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        if (translations[i].option != argument.option)
            continue;
        struct words *flags = translations[i].flags;
        if (flags == host && (starts_with(value, "-Wl,") || starts_with(value, "-l")))
            flags = &options->link_flags;
        if (translations[i].word_before)
            WORDS_ADD(arena, flags, translations[i].word_before);
        WORDS_ADD(arena, flags, arena_format(arena, "%s%s", translations[i].prefix, value));
    }
}

static void read_device_options(struct options *options)
{
    bool is_fast = options_value(options, OPTION_FAST_MATH);
    bool is_debug = options_value(options, OPTION_DEVICE_DEBUG);
    options->is_relocatable = options_value(options, OPTION_DEVICE_COMPILE) ||
                              options_truth(options, OPTION_RELOCATABLE, false);
    options->optimises_device_code = !is_debug || options_value(options, OPTION_DEVICE_OPTIMISE);
    options->explains = options->goal == GOAL_PTX && options_value(options, OPTION_EXPLAIN);
    options->has_line_info = is_debug || options->explains || goal_needs_object(options->goal) ||
                             options_value(options, OPTION_LINE_INFO);
    options->flushes_to_zero = options_truth(options, OPTION_FLUSH_TO_ZERO, is_fast);
    options->divides_precisely = options_truth(options, OPTION_PRECISE_DIVISION, !is_fast);
    options->takes_roots_precisely = options_truth(options, OPTION_PRECISE_ROOT, !is_fast);
    options->fuses_multiply_add = options_truth(options, OPTION_FUSE, true);
}

static void read_host_options(struct arena *arena, struct options *options)
{
    const char *compiler = options_value(options, OPTION_HOST_COMPILER);
    compiler = compiler ? compiler : getenv("NVCC_CCBIN");
    struct stat status;
    if (!compiler || !*compiler)
        compiler = "g++";
    else if (stat(compiler, &status) == 0 && S_ISDIR(status.st_mode))
        compiler = arena_format(arena, "%s/g++", compiler);
    options->host_compiler = compiler;

    const char *standard = options_value(options, OPTION_STANDARD);
    if (standard && strcmp(standard, "c++03") == 0)
        standard = "c++11"; /* which our headers need */
    options->standard = standard ? arena_format(arena, "-std=%s", standard) : NULL;

    const char *runtime = options_value(options, OPTION_RUNTIME);
    options->runtime = !runtime || strcmp(runtime, "static") == 0 ? RUNTIME_STATIC
                       : strcmp(runtime, "shared") == 0           ? RUNTIME_SHARED
                                                                  : RUNTIME_NONE;
}

static void add_environment_flags(struct arena *arena, struct words *words, const char *variable)
{
    const char *text = getenv(variable);
    struct words flags = words_split(arena, text ? text : "", " \t\n");
    words_extend(arena, words, &flags);
}

struct options options_read(struct arena *arena, int argc, char **argv,
                            struct diagnostics *diagnostics)
{
    struct words words = {0};
    add_environment_flags(arena, &words, "NVCC_PREPEND_FLAGS");
    for (int i = 1; i < argc; i++)
        ARRAY_PUSH(arena, &words, argv[i]);
    add_environment_flags(arena, &words, "NVCC_APPEND_FLAGS");

    struct options options = {.arguments = arguments_parse(arena, &words, diagnostics)};
    options.goal = choose_goal(&options, diagnostics);
    options.architectures = architectures_choose(arena, &options.arguments, diagnostics);
    ARRAY_FOR_EACH(argument, &options.arguments) {
        if (argument->option == OPTION_INPUT)
            add_input(arena, &options, argument->value, diagnostics);
        else if (argument->option == OPTION_WARNINGS_ARE_ERRORS)
            add_warning_kind(arena, &options, argument->value, diagnostics);
        else
            translate(arena, &options, *argument);
    }
    read_device_options(&options);
    options.jit_flags =
        fatbin_jit_flags(arena, options.ptxas_flags.items, options.ptxas_flags.count, diagnostics);
    read_host_options(arena, &options);

    diagnostics->hide_warnings = options_value(&options, OPTION_NO_WARNINGS);
    options.is_dry_run = options_value(&options, OPTION_DRY_RUN);
    options.is_verbose = options.is_dry_run || options_value(&options, OPTION_VERBOSE);
    if (options_value(&options, OPTION_KEEP) || options_value(&options, OPTION_SAVE_TEMPORARIES)) {
        const char *folder = options_value(&options, OPTION_KEEP_FOLDER);
        options.keep_folder = folder ? folder : ".";
    }
    return options;
}
