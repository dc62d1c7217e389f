/* Make rules that list the headers of a source: -M, -MD and the related options. */
#ifndef COMMANDS_PTXCC_HOST_DEPENDENCIES_H
#define COMMANDS_PTXCC_HOST_DEPENDENCIES_H

#include "commands/ptxcc/driver.h"

/* If the user wants a rule, has this run of the preprocessor write one, and adds that file's path
 * to `rules`. */
void dependencies_request(struct driver *driver, const struct input *input, struct words *command,
                          struct words *rules);

/* The same for the files that our own preprocessor has read. */
bool dependencies_add_files(struct driver *driver, const struct input *input,
                            const struct preprocess_result *preprocessed, struct words *rules);

/* Writes one rule with all the prerequisites of `rules`, if there are any. */
bool dependencies_publish(struct driver *driver, const struct input *input,
                          const struct words *rules);

#endif
