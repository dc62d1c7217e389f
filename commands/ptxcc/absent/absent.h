/* Explains a failed compilation whose cause is a part of CUDA that we lack. */
#ifndef COMMANDS_PTXCC_ABSENT_ABSENT_H
#define COMMANDS_PTXCC_ABSENT_ABSENT_H

#include "commands/ptxcc/driver.h"

/* Says so if the header, whose name begins the text, belongs to a library that we lack. */
void absent_explain_header(struct driver *driver, const char *name);

/* Reports the first use of each absent feature, and the headers of absent libraries, in a
 * preprocessed source. */
void absent_explain_names(struct driver *driver, const char *source);

#endif
