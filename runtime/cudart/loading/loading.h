/* What the files that load a driver, and the program's device code into it, share. */
#ifndef RUNTIME_CUDART_LOADING_LOADING_H
#define RUNTIME_CUDART_LOADING_LOADING_H

#include "runtime/cudart/cudart.h"
#include "runtime/driver/code/fat_binary.h"
#include "support/array.h"

/* The static runtime has the executor built in; libcudart.so.13 loads the one installed with it. */
bool load_executor(struct driver_table *table);

/* `driver` is from dlopen. */
void read_driver(void *driver, struct driver_table *table);

/* What becomes one module in each context. */
struct device_code {
    const struct fat_header *whole; /* NULL if the parts must be linked */
    ARRAY(const struct fat_header *) parts;
    bool has_managed;
    CUlibrary library; /* if it has managed variables, once it is loaded */
    bool was_refused;
};

/* Loads it into the current context. One thread at a time may call this. */
cudaError_t device_code_load(struct device_code *code, CUmodule *module);

#endif
