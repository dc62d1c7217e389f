/* Chooses between a GPU and the executor.
 *
 * We take whichever libcuda.so.1 the loader finds, if it has a device. That is NVIDIA's on a
 * machine with a GPU. It is ours under ptxrun, or if the program links it, and then the program's
 * own Driver API calls see the same memory as its Runtime API calls. Failing that we use our own
 * executor. PTXCC_DEVICE=cpu rules out NVIDIA's driver, and PTXCC_DEVICE=gpu all others.
 */
#include "runtime/cudart/loading/loading.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

struct driver_table driver_table;
static cudaError_t start_error;

#define QUOTE(name) #name

bool load_driver_library(const char *path, struct driver_table *table)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return false;
    *table = (struct driver_table){
#define FUNCTION(name) .name = dlsym(library, QUOTE(name)),
#include "runtime/driver/functions.def"
        .is_executor = dlsym(library, "ptxccIsExecutor"),
    };
    /* Drivers before 12.8 have this common call only under its first name. */
    if (!table->cuEventElapsedTime)
        table->cuEventElapsedTime = dlsym(library, "cuEventElapsedTime");
    return table->cuInit;
}

static cudaError_t start_driver(void)
{
    cudaError_t error = DRIVER(cuInit, 0) ?: DRIVER(cuDeviceGetCount, &driver_table.device_count);
    if (driver_table.device_count > MAX_DEVICES)
        driver_table.device_count = MAX_DEVICES;
    return error ?: expect_else(driver_table.device_count > 0, cudaErrorNoDevice);
}

static cudaError_t choose_driver(const char *wanted)
{
    bool may_use_gpu = strcmp(wanted, "cpu") != 0, may_use_executor = strcmp(wanted, "gpu") != 0;
    if (*wanted && may_use_gpu && may_use_executor) {
        fprintf(stderr, "ptxcc: error: PTXCC_DEVICE must be cpu or gpu, not '%s'\n", wanted);
        return cudaErrorInitializationError;
    }

    cudaError_t error = cudaErrorNoDevice;
    if (load_driver_library("libcuda.so.1", &driver_table) &&
        (driver_table.is_executor ? may_use_executor : may_use_gpu)) {
        error = start_driver();
        if (!error || driver_table.is_executor)
            return error;
    }
    if (may_use_executor)
        return load_executor(&driver_table) ? start_driver() : cudaErrorInsufficientDriver;
    fputs("ptxcc: error: PTXCC_DEVICE is gpu, but no NVIDIA driver found a GPU\n", stderr);
    return error;
}

static void start_once(void)
{
    start_error = choose_driver(getenv("PTXCC_DEVICE") ?: "");
}

cudaError_t runtime_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    return start_error;
}
