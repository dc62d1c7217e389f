/* Explains a failed compilation whose cause is a part of CUDA that we lack. */
#ifndef COMMANDS_PTXCC_ABSENT_ABSENT_H
#define COMMANDS_PTXCC_ABSENT_ABSENT_H

#include "commands/ptxcc/driver.h"

/* `messages` are those of a preprocessor that has failed. */
void absent_explain_header(struct driver *driver, const char *messages);

/* Reports the first use of each absent feature, and the headers of absent libraries, in a
 * preprocessed source. */
void absent_explain_names(struct driver *driver, const char *source);

#endif
