/* Chooses between a GPU and the executor.
 *
 * If another copy of the runtime has chosen an executor, that is the process's device. Otherwise
 * we take whichever libcuda.so.1 the loader finds. If that is NVIDIA's, it must have a GPU that can
 * run our code. It is ours under ptxrun, or if the program links it; then the choice is left to it,
 * and the program's own Driver API calls see the same memory as its Runtime API calls. Failing both
 * we use our own executor, whose cuInit refuses if PTXCC_DEVICE is gpu.
 *
 * Code that needs the device runtime goes to the executor too, unless the program has loaded a
 * driver itself, with which it must agree.
 */
#include "runtime/cudart/loading/loading.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

struct driver_table driver_table;
static cudaError_t start_error;
static struct exit_watch watch;
static atomic_bool has_new_library;

void read_executor(const struct executor_copy *executor, struct driver_table *table)
{
    *table = (struct driver_table){
#define FUNCTION(name) .name = executor->function(EXPORTED_NAME(name)),
#include "runtime/driver/functions.def"
        .note_error = executor->function("ptxccNoteError"),
        .is_executor = true,
    };
}

static void read_driver(void *driver, struct driver_table *table)
{
    __typeof__(ptxccIsExecutor) *is_executor = dlsym(driver, "ptxccIsExecutor");
    *table = (struct driver_table){
#define FUNCTION(name) .name = loader_function(driver, EXPORTED_NAME(name)),
#include "runtime/driver/functions.def"
        .note_error = dlsym(driver, "ptxccNoteError"),
        .is_executor = is_executor && is_executor(),
    };
}

static cudaError_t start_driver(void)
{
    cudaError_t error = DRIVER(cuInit, 0) ?: DRIVER(cuDeviceGetCount, &driver_table.device_count);
    if (driver_table.device_count > MAX_DEVICES)
        driver_table.device_count = MAX_DEVICES;
    return error ?: expect_else(driver_table.device_count > 0, cudaErrorNoDevice);
}

static bool choose_driver(void)
{
    const struct executor_copy *executor = loader_find_executor();
    if (executor) {
        read_executor(executor, &driver_table);
        return true;
    }
    if (loader_is_static_program())
        return load_executor(&driver_table);
    bool shares_driver = device_runtime_is_needed() && dlopen(DRIVER_FILE, RTLD_NOW | RTLD_NOLOAD);
    void *driver = dlopen(DRIVER_FILE, RTLD_NOW | RTLD_LOCAL);
    if (!driver ||
        !(loader_is_ours(driver) || (loader_may_use_gpu() && loader_accepts_gpu(driver))))
        return load_executor(&driver_table);
    read_driver(driver, &driver_table);
    if (driver_table.is_executor || !device_runtime_is_needed() || shares_driver ||
        *(getenv("PTXCC_DEVICE") ?: ""))
        return true;
    fputs("ptxcc: warning: running on the CPU, and not the GPU: " DEVICE_RUNTIME_MESSAGE "\n",
          stderr);
    return load_executor(&driver_table);
}

static void start_once(void)
{
    start_error = choose_driver() ? start_driver() : cudaErrorInsufficientDriver;
    dlerror(); /* what was not found is no error of the program's */
    runtime_watch_for_exit();
}

void runtime_watch_for_exit(void)
{
    exit_watch_set(&watch, &watch);
}

/* Runs after the library's own destructors, and before the driver's. */
__attribute__((destructor(102))) static void unload(void)
{
    if (!exit_watch_end(&watch, &watch))
        return;
    runtime_release_devices();
    registry_release();
    loader_release_executor();
}

void runtime_note_code(const void *address)
{
    if (!loader_is_in_program(address))
        has_new_library = true;
}

cudaError_t runtime_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    if (has_new_library && atomic_exchange(&has_new_library, false) && !start_error)
        DRIVER(cuInit, 0); /* see the executor's */
    return start_error;
}
