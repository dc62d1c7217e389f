/* The way of one source file, as far as the goal or an object, whichever comes first. */
#ifndef COMMANDS_PTXCC_PHASES_SOURCE_H
#define COMMANDS_PTXCC_PHASES_SOURCE_H

#include "commands/ptxcc/driver.h"

/* Whether a goal before GOAL_OBJECT lies on this input's way. */
bool source_can_reach(const struct input *input, enum goal goal);

/* If the goal lies beyond an object, sets `*object` to the path of one. */
bool source_compile(struct driver *driver, const struct input *input, const char **object);

#endif
