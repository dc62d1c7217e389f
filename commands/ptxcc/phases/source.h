/* Compiles one source file: to the goal, or to an object if the goal is to link. */
#ifndef COMMANDS_PTXCC_PHASES_SOURCE_H
#define COMMANDS_PTXCC_PHASES_SOURCE_H

#include "commands/ptxcc/driver.h"

/* For a goal that needs no object: whether it can be made from this input. */
bool source_supports_goal(const struct input *input, enum goal goal);

/* If the goal is to link, sets `*object` to the path of the object. */
bool source_compile(struct driver *driver, const struct input *input, const char **object);

/* Both sides read a CUDA source, and a pipe can be read only once. So this copies such an input to
 * a file. The host compiler reads that as its standard input, and both sides call it <stdin>. */
bool source_keep_piped(struct driver *driver, struct input *input);

#endif
