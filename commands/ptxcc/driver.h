/* What all phases of the compiler's driver share.
 *
 *     main.c                 reads the options, and handles each input
 *     phases/source.c        one source file, with its two sides compiled in parallel
 *     host/                  running the host compiler
 *     phases/device_side.c   running the compiler itself, which is compiler/
 *     object/                putting the PTX into the host's assembly
 *     phases/link.c          programs and libraries
 *     absent/                saying what we lack, when that is why a source failed
 *
 * A function that returns false or NULL has reported why, or run a program that has.
 */
#ifndef COMMANDS_PTXCC_DRIVER_H
#define COMMANDS_PTXCC_DRIVER_H

#include "commands/ptxcc/options/options.h"
#include "commands/ptxcc/system/process.h"
#include "compiler/options.h"
#include "support/text.h"

struct driver {
    struct arena arena;
    struct diagnostics diagnostics;
    struct source_set sources;
    struct workspace workspace;
    struct options options;

    const char *toolkit; /* the folder that holds our include/ and lib/ */
    const char *host_compiler_file;
    const struct host_setup *host_setup; /* see host_setup_get */
    bool host_is_clang;
    bool has_bad_cccl; /* and that has been reported */
};

#define driver_error(driver, ...)                                                                  \
    diagnose_error(&(driver)->diagnostics, (struct location){0}, __VA_ARGS__)

/* What the command line asks of the compiler. The host's environment is left out. */
struct compile_options driver_compile_options(struct driver *driver,
                                              struct architecture architecture);

#define NO_HOST_COMPILER                                                                           \
    "cannot find the host compiler '%s'; install it, or name another with -ccbin"

/* Says so if there is no host compiler. */
bool driver_check_host_compiler(struct driver *driver);

/* Returns the path for an intermediate file of this input. */
const char *driver_intermediate(struct driver *driver, const struct input *input,
                                const char *suffix);

/* Returns where the goal's output goes: that of one input, or with NULL, that of them all. */
const char *driver_output(struct driver *driver, const struct input *input);

/* Refuses a path where writing would destroy a source. */
bool driver_may_write(struct driver *driver, const char *path);

/* Puts a finished intermediate file, or some text, in its final place. */
bool driver_publish(struct driver *driver, const char *intermediate, const char *destination);
bool driver_publish_text(struct driver *driver, struct text text, const char *destination);

#endif
