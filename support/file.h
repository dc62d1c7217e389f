/* Writing a file so that a failure leaves the old one whole. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* These return false, with errno set, on failure. */

/* Closes the stream, unless it is standard output. A null stream is a failure to open it. */
bool file_write_all(FILE *stream, const void *bytes, size_t size);

/* Whether the path names a device or a pipe, which is written to and not replaced. "-" is standard
 * output. */
bool file_is_stream(const char *path);

/* Whether the path names an empty file that we may write. Its creator may hold it open to read our
 * result, as callers of mkstemp do, so it is filled and not replaced. */
bool file_is_empty(const char *path);

/* Replaces the file atomically, except in the two cases above. The umask applies to `mode`. */
bool file_replace(const char *path, const void *bytes, size_t size, mode_t mode);

#endif
