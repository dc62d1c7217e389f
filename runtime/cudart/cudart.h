/* The Runtime API: what all its files share.
 *
 * It is a thin layer. It chooses a driver, keeps a context current, loads the device code that the
 * program registered, and translates arguments. It reaches the driver only through a table of
 * functions, so the same code drives a GPU and the executor.
 *
 *     devices/    each thread's device, and questions about one
 *     memory/     allocation, arrays, textures, and the description of copies
 *     graphs/     graphs and their nodes
 *     loading/    the choice of driver, and the program's kernels and variables
 *     ordered/    the functions that may use stream 0, which are compiled twice (see ordered.h)
 *
 * As in the driver, steps that may fail are chained with `a ?: b`, which yields the first error.
 */
#ifndef RUNTIME_CUDART_CUDART_H
#define RUNTIME_CUDART_CUDART_H

#include "runtime/include/cuda.h"
#include "runtime/include/cuda_runtime_api.h"

#include <stdbool.h>

/* ---- loading/choice.c ---- */

struct driver_table {
#define FUNCTION(name) __typeof__(name) *name;
#include "runtime/driver/functions.def"
    void (*note_error)(int error, const char *name,
                       bool is_launch); /* or NULL: see ptxccNoteError */
    bool is_executor;
    int device_count;
};
extern struct driver_table driver_table;

/* Chooses and starts a driver, the first time. */
cudaError_t runtime_start(void);

/* Calls a driver that has been started. The two APIs number their errors alike. */
#define DRIVER(name, ...)                                                                          \
    (driver_table.name ? (cudaError_t)driver_table.name(__VA_ARGS__)                               \
                       : cudaErrorCallRequiresNewerDriver)

/* ---- errors.c ---- */

/* Notes an error for cudaGetLastError, and returns it. Every API function's result passes here. */
cudaError_t runtime_report(cudaError_t error);

cudaError_t runtime_report_launch(cudaError_t error);

/* The thread's device has been reset. */
void runtime_forget_fault(void);

static inline cudaError_t expect_else(bool condition, cudaError_t error)
{
    return condition ? cudaSuccess : error;
}

static inline cudaError_t expect(bool condition)
{
    return expect_else(condition, cudaErrorInvalidValue);
}

/* The whole of an API function that is one call to the driver. */
#define FORWARD(name, ...) runtime_report(runtime_enter() ?: DRIVER(name, __VA_ARGS__))

/* ---- devices/devices.c ---- */

enum { MAX_DEVICES = 64 };

/* Starts the driver, and sees that the thread has a context. */
cudaError_t runtime_enter(void);

cudaError_t runtime_check_device(int device);

/* The device that the thread last chose. */
int runtime_device(void);

/* The current context, once the runtime has been entered. */
CUcontext runtime_context(void);

/* Tells the current context from all others, past and present. */
uint64_t runtime_context_id(void);

/* Changes when anyone in the process resets the device. */
uint64_t runtime_device_epoch(int device);

/* Gives up the primary contexts, as this copy of the runtime is being unloaded. */
void runtime_release_devices(void);

/* ---- loading/registry.c ---- */

/* These enter the runtime, and load the symbol's module if the context does not have it yet. */
cudaError_t registry_find_kernel(const void *stub, CUfunction *function);
cudaError_t registry_find_variable(const void *shadow, CUdeviceptr *address, size_t *size);

/* Lets a function of the program's own module stand as a stub for itself. */
void registry_adopt(CUfunction function);

/* Returns the name that the stub was registered with, or NULL. */
const char *registry_kernel_name(const void *stub);

/* Returns the stub of a kernel that registry_find_kernel has found, or NULL. */
const void *registry_stub_of(CUfunction function);

/* After the reset of a context, gives __managed__ variables memory again. */
void registry_restore_managed(CUcontext reset);

/* ---- launches.c ---- */

struct launch_request {
    const void *stub;
    dim3 grid, block;
    size_t shared_size;
    void **arguments, **extra;
    bool is_cooperative;
    CUlaunchAttribute *attributes;
    unsigned attribute_count;
};

cudaError_t runtime_launch(const struct launch_request *request, CUstream stream);

/* ---- memory/arrays.c ---- */

/* Enters the runtime. */
cudaError_t array_shape(cudaArray_const_t array, CUDA_ARRAY3D_DESCRIPTOR *shape,
                        size_t *texel_size);

/* ---- memory/copies.c ---- */

/* Translates a copy whose extent and array positions are in elements, as cudaMemcpy3D's are. */
cudaError_t translate_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *translated);

/* The same, for one that is measured in bytes throughout. */
cudaError_t translate_byte_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *translated);

/* The way back from translate_copy. */
cudaError_t recover_copy(const CUDA_MEMCPY3D *translated, struct cudaMemcpy3DParms *copy);

/* `host_kind` is the direction of a copy between this symbol and the host. Reports its error. */
cudaError_t find_in_symbol(const void *symbol, size_t offset, size_t size, enum cudaMemcpyKind kind,
                           enum cudaMemcpyKind host_kind, char **address);

#endif
