/* What the device side's preprocessor must know of the host compiler, whose headers it reads. */
#ifndef COMMANDS_PTXCC_HOST_ENVIRONMENT_H
#define COMMANDS_PTXCC_HOST_ENVIRONMENT_H

#include "commands/ptxcc/driver.h"

struct host_setup {
    struct preprocess_input input;       /* all but its source */
    const struct host_environment *host; /* NULL if there is no host compiler */
    enum text_form text_form;
};

/* Sorts the flags that the host compiler's preprocessor would get, and learns the rest from that
 * compiler, or from the cache. Returns NULL after an error. It does the work once. */
const struct host_setup *host_setup_get(struct driver *driver);

#endif
