/* Finds a driver, for the Runtime API and for the libcuda.so.1 that programs link with.
 *
 *     gpu.c             NVIDIA's driver, and whether to use it
 *     older_drivers.c   today's functions, on a driver as old as 12.0
 *     executor.c        the executor's driver, which lies in a folder of its own
 *     forward.c         libcuda.so.1 itself, which passes each call to one of the two
 *
 * A driver is a handle from dlopen.
 */
#ifndef RUNTIME_LOADER_LOADER_H
#define RUNTIME_LOADER_LOADER_H

#include <stdbool.h>

#define DRIVER_FILE "libcuda.so.1"

/* The name that the library exports, for a name that cuda.h may have a macro for. */
#define EXPORTED_NAME(name) EXPORTED_NAME_AS_IS(name)
#define EXPORTED_NAME_AS_IS(name) #name

/* Both of our libraries export this. It says whether calls end up on the executor. */
bool ptxccIsExecutor(void);

bool loader_is_ours(void *driver);

/* Whether PTXCC_DEVICE allows a GPU at all. */
bool loader_may_use_gpu(void);

/* Starts NVIDIA's driver, and says whether to use it. If its GPUs are all too old, it says so on
 * standard error as well. */
bool loader_accepts_gpu(void *driver);

/* NVIDIA's driver where one of ours comes first on the loader's path, or NULL. */
void *loader_open_hidden_driver(void);

/* The executor's driver, from beside the shared library that calls this; or NULL. */
void *loader_open_executor(void);

/* An exported function, or a stand-in made of older ones, or NULL. */
void *loader_function(void *driver, const char *name);

#endif
