/* Make rules that list the headers of a source: -M, -MD and their like. */
#ifndef COMMANDS_PTXCC_HOST_DEPENDENCIES_H
#define COMMANDS_PTXCC_HOST_DEPENDENCIES_H

#include "commands/ptxcc/driver.h"

bool dependencies_are_wanted(const struct options *options);

/* If the user wants a rule, has this run of the preprocessor write one, and adds that file's path
 * to `rules`. */
void dependencies_request(struct driver *driver, const struct input *input, struct words *command,
                          struct words *rules);

/* Writes one rule with all the prerequisites of `rules`, if there are any. */
bool dependencies_publish(struct driver *driver, const struct input *input,
                          const struct words *rules);

/* Splits a rule into its targets, the last with its colon, and its prerequisites. Each keeps make's
 * escapes. */
struct words dependencies_split(struct arena *arena, const char *rule);

#endif
