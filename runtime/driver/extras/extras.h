/* The parts of the driver that need other libraries: zstd and LZ4 here, and Jansson for the
 * observers. libcuda.so.1 has them. The static runtime must link with nothing, so it has absent.c
 * in their place. */
#ifndef RUNTIME_DRIVER_EXTRAS_EXTRAS_H
#define RUNTIME_DRIVER_EXTRAS_EXTRAS_H

#include "runtime/driver/driver.h"
#include "runtime/observers/observers.h"
#include "support/fat_binary.h"

/* Writes the entry's uncompressed_size bytes to `text`. */
CUresult fat_entry_decompress(const struct fat_entry *entry, const void *payload, char *text);

#endif
