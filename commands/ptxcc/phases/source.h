/* Compiles one source file: to the goal, or to an object if the goal is to link. */
#ifndef COMMANDS_PTXCC_PHASES_SOURCE_H
#define COMMANDS_PTXCC_PHASES_SOURCE_H

#include "commands/ptxcc/driver.h"

/* For a goal that needs no object: whether it can be made from this input. */
bool source_supports_goal(const struct input *input, enum goal goal);

/* If the goal is to link, sets `*object` to the path of the object. */
bool source_compile(struct driver *driver, const struct input *input, const char **object);

#endif
