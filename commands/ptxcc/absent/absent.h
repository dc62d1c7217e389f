/* Explains a failed compilation whose cause is a part of CUDA that we lack. */
#ifndef COMMANDS_PTXCC_ABSENT_ABSENT_H
#define COMMANDS_PTXCC_ABSENT_ABSENT_H

#include "commands/ptxcc/driver.h"

/* Says so if the header, whose name begins the text, belongs to a library that we lack. */
void absent_explain_header(struct driver *driver, const char *name);

/* Such a header may be found in NVIDIA's toolkit. That is allowed, since some of them compile. The
 * others give pages of errors, which we replace by one of ours.
 *
 * These two return the name of the first such header, or NULL: among the system headers that have
 * been read, or in the #include lines of a source that only the host compiler reads. */
const char *absent_find_header_read(const struct driver *driver);
const char *absent_find_header_included(struct driver *driver, const char *path);

/* Whether the first error in a compiler's messages lies in a header of NVIDIA's toolkit. */
bool absent_is_toolkit_error(struct driver *driver, const char *messages);

/* Reports the first use of each absent feature, and the headers of absent libraries, in a
 * preprocessed source. */
void absent_explain_names(struct driver *driver, const char *source);

#endif
