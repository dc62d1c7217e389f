/* The virtual architectures that a command line asks for. */
#ifndef COMMANDS_PTXCC_OPTIONS_ARCHITECTURE_H
#define COMMANDS_PTXCC_OPTIONS_ARCHITECTURE_H

#include "commands/ptxcc/options/arguments.h"

/* compute_90a is {90, "a"}. The suffix is "a" for PTX that runs on that one GPU, "f" for PTX that
 * runs on its family, and otherwise empty. */
struct architecture {
    unsigned number;
    const char *suffix;
};

struct architectures ARRAY_OF(struct architecture);

/* Returns at least one, each once, the oldest first. */
struct architectures architectures_choose(struct arena *arena, const struct arguments *arguments,
                                          struct diagnostics *diagnostics);

/* Prints those of -arch=all, one to a line, each after the prefix. */
void architectures_list(FILE *stream, const char *prefix);

#endif
