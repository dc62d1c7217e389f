/* The syntax of the command line: which option each word is, and what its value is. */
#ifndef COMMANDS_PTXCC_OPTIONS_ARGUMENTS_H
#define COMMANDS_PTXCC_OPTIONS_ARGUMENTS_H

#include "support/diagnostics.h"
#include "support/words.h"

enum option_id {
#define HEADING(text)
#define OPTION(id, ...) OPTION_##id,
#define INERT(...)
#define REFUSED(...)
#include "commands/ptxcc/options/options.def"
#undef HEADING
#undef OPTION
#undef INERT
#undef REFUSED
    OPTION_INERT,
    OPTION_REFUSED,
    OPTION_UNKNOWN, /* the value is the whole word */
    OPTION_INPUT,   /* the value is a file's path */
};

/* A list gives one argument for each of its items. A flag's value is empty. */
struct argument {
    enum option_id option;
    const char *value;
};

struct arguments ARRAY_OF(struct argument);

/* Options files are read in place. Unknown options are errors, unless an option forwards them. */
struct arguments arguments_parse(struct arena *arena, const struct words *words,
                                 struct diagnostics *diagnostics);

/* Returns the value that the option was given last, or NULL if it was not given. */
const char *arguments_value(const struct arguments *arguments, enum option_id option);

/* Returns its short name, without the dash. */
const char *arguments_name(enum option_id option);

void arguments_print_help(FILE *stream);

#endif
