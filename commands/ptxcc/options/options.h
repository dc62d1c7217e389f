/* What a command line means: the goal, the inputs, and the options sorted by who needs them. */
#ifndef COMMANDS_PTXCC_OPTIONS_OPTIONS_H
#define COMMANDS_PTXCC_OPTIONS_OPTIONS_H

#include "commands/ptxcc/options/architecture.h"

/* In the order in which a compilation reaches them. Up to GOAL_OBJECT, each source gives one
 * output; after it, all inputs together do. */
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

enum language {
    LANGUAGE_CUDA,
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_IR,
    LANGUAGE_PTX,
    LANGUAGE_OBJECT,
    LANGUAGE_LIBRARY,
};

struct input {
    const char *path;
    const char *stem; /* its name without folder and suffix */
    enum language language;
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
    struct words preprocessor_flags; /* -D, -I and their like */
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
