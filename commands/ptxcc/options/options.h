/* What a command line means: the goal, the inputs, and the options sorted by who needs them. */
#ifndef COMMANDS_PTXCC_OPTIONS_OPTIONS_H
#define COMMANDS_PTXCC_OPTIONS_OPTIONS_H

#include "commands/ptxcc/options/architecture.h"

/* The output that the options ask for: -M, -E, --emit=tokens and so on, up to a linked program. */
enum goal {
    GOAL_DEPENDENCIES,
    GOAL_PREPROCESSED,
    GOAL_TOKENS,
    GOAL_AST,
    GOAL_IR,
    GOAL_PTX,
    GOAL_CUBIN,
    GOAL_FATBIN,
    GOAL_OBJECT,
    GOAL_DEVICE_LINK,
    GOAL_ARCHIVE,
    GOAL_PROGRAM, /* or a shared library */
};

/* -M and -E. */
static inline bool goal_only_preprocesses(enum goal goal)
{
    return goal == GOAL_DEPENDENCIES || goal == GOAL_PREPROCESSED;
}

/* -ptx, -cubin and -fatbin: a file of device code, with no host code. */
static inline bool goal_is_device_code(enum goal goal)
{
    return goal == GOAL_PTX || goal == GOAL_CUBIN || goal == GOAL_FATBIN;
}

/* Whether all inputs together give one output. For the other goals, each source gives its own. */
static inline bool goal_links(enum goal goal)
{
    return goal == GOAL_DEVICE_LINK || goal == GOAL_ARCHIVE || goal == GOAL_PROGRAM;
}

/* Whether each source is compiled to an object file, with its host code. */
static inline bool goal_needs_object(enum goal goal)
{
    return goal == GOAL_OBJECT || goal_links(goal);
}

/* Whether the output is a file even without -o. The other goals print to standard output. */
static inline bool goal_writes_file(enum goal goal)
{
    return goal_is_device_code(goal) || goal_needs_object(goal);
}

/* Whether the output holds code for every architecture, and not only for the oldest. */
static inline bool goal_has_fat_binary(enum goal goal)
{
    return goal == GOAL_FATBIN || goal_needs_object(goal);
}

enum language {
    LANGUAGE_CUDA,
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_IR,
    LANGUAGE_PTX,
    LANGUAGE_OBJECT,
    LANGUAGE_LIBRARY,
};

/* Whether a file is compiled, and not only linked. */
static inline bool language_is_source(enum language language)
{
    return language != LANGUAGE_OBJECT && language != LANGUAGE_LIBRARY;
}

/* Whether the host compiler alone compiles it. */
static inline bool language_is_host_only(enum language language)
{
    return language == LANGUAGE_C || language == LANGUAGE_CXX;
}

#define STANDARD_INPUT "/dev/stdin" /* the path of the input "-" */

struct input {
    const char *path;
    const char *stem; /* its name without folder and suffix */
    enum language language;
    const char
        *copy; /* of a CUDA source that came through a pipe, or NULL: see source_keep_piped */
};

enum runtime_linkage { RUNTIME_STATIC, RUNTIME_SHARED, RUNTIME_NONE };

struct options {
    struct arguments arguments; /* for the options that only one place asks about */
    enum goal goal;
    ARRAY(struct input) inputs;
    struct architectures architectures;

    bool is_relocatable, optimises_device_code, has_line_info;
    bool flushes_to_zero, divides_precisely, takes_roots_precisely, fuses_multiply_add;
    bool explains; /* the PTX goes into a page, with all that led to it */
    bool is_verbose, is_dry_run;
    const char *keep_folder; /* NULL unless intermediate files are kept */

    const char *host_compiler;
    const char *standard;            /* -std=..., or NULL */
    struct words preprocessor_flags; /* -D, -I and so on */
    struct words host_flags;         /* for every run of the host compiler */
    struct words link_flags;         /* libraries and linker options, in their order */
    struct words ptxas_flags;
    const char *jit_flags; /* those of them that a GPU's driver must obey too */
    enum runtime_linkage runtime;
};

/* Also sets how `diagnostics` treats warnings. Inputs are not opened. */
struct options options_read(struct arena *arena, int argc, char **argv,
                            struct diagnostics *diagnostics);

/* Returns the value that the option was given last, or NULL if it was not given. */
const char *options_value(const struct options *options, enum option_id option);

/* The value of a true|false option. */
bool options_truth(const struct options *options, enum option_id option, bool by_default);

/* Returns every value of a list option. */
struct words options_list(struct arena *arena, const struct options *options,
                          enum option_id option);

#endif
