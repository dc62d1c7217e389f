/* Thrust, CUB and libcu++, which together are NVIDIA's open CCCL. */
#ifndef COMMANDS_PTXCC_HOST_CCCL_H
#define COMMANDS_PTXCC_HOST_CCCL_H

#include "commands/ptxcc/driver.h"

/* The folder of links to the copy that configure chose. */
const char *cccl_folder(struct driver *driver);

/* Sets is_cccl on the source files known so far that belong to CCCL. It is an error if a
 * library's headers are from two copies, or from a toolkit that the user did not ask for. */
bool cccl_check_copies(struct driver *driver);

/* Whether that has marked any. */
bool cccl_is_used(const struct driver *driver);

/* If a header that was not found would be CCCL's, says how to get it. */
void cccl_explain_missing(struct driver *driver, const char *header);

#endif
