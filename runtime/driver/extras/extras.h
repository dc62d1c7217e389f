/* The parts of the driver that need other libraries: zstd, LZ4 and Jansson. libcuda.so.1 has them.
 * The static runtime must link with nothing, so it has absent.c in their place. */
#ifndef RUNTIME_DRIVER_EXTRAS_EXTRAS_H
#define RUNTIME_DRIVER_EXTRAS_EXTRAS_H

#include "runtime/driver/code/fat_binary.h"
#include "runtime/driver/driver.h"

/* Writes the entry's uncompressed_size bytes to `text`. */
CUresult fat_entry_decompress(const struct fat_entry *entry, const void *payload, char *text);

/* Returns whether the environment asks for a profile. The next two are called only if so. */
bool profile_start(void);
void profile_add(const char *kernel, const struct launch_counts *counts);
void profile_finish(void);

/* Writes a report with no kernels, to which each process adds its own as it ends. */
bool profile_create_report(const char *path);

#endif
