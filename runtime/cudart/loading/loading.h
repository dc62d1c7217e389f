/* Where the executor comes from. The static runtime has it built in; libcudart.so.13 loads the
 * libcuda.so.1 that lies beside it. */
#ifndef RUNTIME_CUDART_LOADING_LOADING_H
#define RUNTIME_CUDART_LOADING_LOADING_H

#include "runtime/cudart/cudart.h"

bool load_executor(struct driver_table *table);

/* Returns false if the file cannot be loaded, or is no driver. */
bool load_driver_library(const char *path, struct driver_table *table);

#endif
