/* The host compiler's messages about a program that uses CCCL. */
#ifndef COMMANDS_PTXCC_HOST_MESSAGES_H
#define COMMANDS_PTXCC_HOST_MESSAGES_H

#include "commands/ptxcc/driver.h"

/* Prints what GCC wrote, with the user's lines first and the library's folded. */
void host_messages_print(struct driver *driver, const char *messages);

#endif
