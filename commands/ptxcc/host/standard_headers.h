/* The standard headers of a program that are worth precompiling. */
#ifndef COMMANDS_PTXCC_HOST_STANDARD_HEADERS_H
#define COMMANDS_PTXCC_HOST_STANDARD_HEADERS_H

#include "commands/ptxcc/driver.h"

/* Those that a source includes before anything else.
 *
 *     #include <stdio.h>
 *     #include <vector>          =>   iostream, vector
 *     #include <iostream>
 *     #define N 100
 *     #include <map>
 *
 * Standard headers may be included in any order (C++20 [using.headers] 2), so these may be read
 * first. After a macro, a condition or a header of the user's, that is no longer sure. */
struct words standard_headers_leading(struct arena *arena, const char *path);

/* All that the device side has read. */
struct words standard_headers_read(struct arena *arena,
                                   const struct preprocess_result *preprocessed);

#endif
