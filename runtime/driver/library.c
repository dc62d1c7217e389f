/* The driver as a whole: how it starts and ends, and the names of its errors. */
#include "runtime/driver/driver.h"
#include "runtime/driver/extras/extras.h"
#include "runtime/driver/settings.h"
#include "runtime/driver/work/work.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

struct driver_state driver = {.lock = PTHREAD_MUTEX_INITIALIZER};

static pid_t starting_process;
static struct exit_watch watch;

bool ptxccIsExecutor(void)
{
    return true;
}

void driver_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("ptxcc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

CUresult driver_refuse(const char *what)
{
    struct arena arena = {0};
    const char *refusal = arena_format(&arena, "the executor does not support %s", what);
    driver_complain("%s", refusal);
    driver_note_refusal(CUDA_ERROR_NOT_SUPPORTED, refusal);
    arena_release(&arena);
    return CUDA_ERROR_NOT_SUPPORTED;
}

/* The Runtime API and the loader come to this driver when they find no GPU. */
static CUresult check_wanted_device(void)
{
    const char *wanted = getenv("PTXCC_DEVICE") ?: "";
    if (!*wanted || strcmp(wanted, "cpu") == 0)
        return CUDA_SUCCESS;
    if (strcmp(wanted, "gpu") == 0) {
        driver_complain("PTXCC_DEVICE is gpu, but no NVIDIA driver found a GPU");
        return CUDA_ERROR_NO_DEVICE;
    }
    driver_complain("PTXCC_DEVICE must be cpu or gpu, not '%s'", wanted);
    return CUDA_ERROR_NOT_INITIALIZED;
}

static CUresult read_settings(void)
{
    for (const struct executor_setting *setting = settings; setting < settings + SETTING_COUNT;
         setting++) {
        const char *text = getenv(setting->variable);
        if (text && *text && !setting->parse(text, &driver.options)) {
            driver_complain("%s must be %s, not '%s'", setting->variable, setting->expected, text);
            return CUDA_ERROR_INVALID_VALUE;
        }
    }
    const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
    driver.launches_block = blocking && strcmp(blocking, "1") == 0;
    return CUDA_SUCCESS;
}

/* The executor's libcuda.so.1 is never unloaded. */
void driver_watch_for_exit(void)
{
    if (!executor_copy.has_extras)
        exit_watch_set(&watch, &watch);
}

static CUresult start(void)
{
    driver.options.observer = observers_create();
    driver.options.print = output_hold;
    driver.device = device_create(&driver.options);
    if (!driver.device) {
        driver_complain("out of memory: the executor cannot reserve addresses for its device");
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    starting_process = getpid();
    lock_watch_for_fork();
    faults_begin();
    driver.idle_threads = exit_prepare();
    driver_watch_for_exit();
    return CUDA_SUCCESS;
}

/* Runs after the program's own exit handlers and destructors, which may still call the driver. */
__attribute__((destructor(101))) static void stop(void)
{
    bool is_unloading = watch.times_set && exit_watch_end(&watch, &watch);
    if (starting_process != getpid())
        return;
    if (is_unloading)
        driver_unload();
    else
        exit_finish();
}

CUresult check_driver(void)
{
    return require_else(driver.device, CUDA_ERROR_NOT_INITIALIZED) ?: lock_check_caller()
               ?: require_else(!operation_is_calling_back(), CUDA_ERROR_NOT_PERMITTED);
}

CUresult cuInit(unsigned flags)
{
    /* A library's constructors and destructors may wait for kernels while they hold the dynamic
     * loader's lock, so what a launch might dlopen is opened now. A library is in use if it calls
     * this, or if the program's runtime calls a second time, which it does for a library. */
    static atomic_bool was_called;
    if ((atomic_exchange(&was_called, true) ||
         !loader_is_in_program(__builtin_return_address(0))) &&
        !loader_is_static_program())
        executor_open_libraries();
    driver_refuse_static_host();

    HOLD_DRIVER_LOCK;
    if (flags || driver.device)
        return require(!flags) ?: lock_check_caller();
    return check_wanted_device() ?: driver_claim_process() ?: read_settings() ?: start();
}

CUresult cuDriverGetVersion(int *version)
{
    return ANSWER(version, CUDA_VERSION);
}

/* No profiler listens for these. */
CUresult cuProfilerStart(void)
{
    HOLD_DRIVER_LOCK;
    return check_context();
}

CUresult cuProfilerStop(void)
{
    return cuProfilerStart();
}

static const struct error_strings {
    CUresult error;
    const char *name, *text;
} error_strings[] = {
    {CUDA_SUCCESS, "CUDA_SUCCESS", "no error"},
#define PTXCC_ERROR(number, runtime_name, name, text) {number, "CUDA_ERROR_" #name, text},
#define PTXCC_RUNTIME_ERROR(number, runtime_name, text)
#define PTXCC_DRIVER_ERROR(number, name, text) {number, "CUDA_ERROR_" #name, text},
#include "runtime/include/ptxcc/errors.def"
};

/* An unknown error's strings are null. */
static struct error_strings strings_for(CUresult error)
{
    for (size_t i = 0; i < COUNT_OF(error_strings); i++)
        if (error_strings[i].error == error)
            return error_strings[i];
    return (struct error_strings){0};
}

CUresult cuGetErrorName(CUresult error, const char **name)
{
    return ANSWER(name, strings_for(error).name) ?: require(*name);
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    return ANSWER(text, strings_for(error).text) ?: require(*text);
}
