/* The goals that all inputs make together. */
#ifndef COMMANDS_PTXCC_PHASES_LINK_H
#define COMMANDS_PTXCC_PHASES_LINK_H

#include "commands/ptxcc/driver.h"

bool link_objects(struct driver *driver, const struct words *objects);

#endif
