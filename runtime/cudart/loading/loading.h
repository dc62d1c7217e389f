/* What the files that load a driver, and the program's device code into it, share. */
#ifndef RUNTIME_CUDART_LOADING_LOADING_H
#define RUNTIME_CUDART_LOADING_LOADING_H

#include "runtime/cudart/cudart.h"
#include "runtime/loader/loader.h"
#include "support/array.h"
#include "support/fat_binary.h"

/* The static runtime has the executor built in; libcudart.so.13 loads the one installed with it. */
bool load_executor(struct driver_table *table);

void read_executor(const struct executor_copy *executor, struct driver_table *table);

/* Device code at this address is being registered. */
void runtime_note_code(const void *address);

/* A kernel is being looked up, so main has probably begun. */
void runtime_watch_for_exit(void);

/* Frees what the registry keeps for no unit in particular. */
void registry_release(void);

/* Notes whether relocatable code from ptxcc calls the device runtime, and says if any has. */
void device_runtime_look_for(const struct fat_header *code);
bool device_runtime_is_needed(void);

#define DEVICE_RUNTIME_MESSAGE                                                                     \
    "its kernels launch others, or call the Runtime API, which on a GPU takes NVIDIA's cudadevrt"

/* What becomes one module in each context. */
struct module_image {
    const struct fat_header *whole; /* NULL if the parts must be linked */
    ARRAY(const struct fat_header *) parts;
    bool has_managed;
    CUlibrary library; /* if it has managed variables, once it is loaded */
    bool was_refused;
};

/* Loads it into the current context. One thread at a time may call this. */
cudaError_t module_image_load(struct module_image *code, CUmodule *module);

#endif
