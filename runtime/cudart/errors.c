/* Error strings, and the last error.
 *
 * Each thread has a last error, which cudaGetLastError clears. A fault in a kernel is sticky: it
 * invalidates the device's context, so it is every thread's last error until the device is
 * reset. */
#include "runtime/cudart/cudart.h"
#include "runtime/observers/observers.h"

#include <stdlib.h>

static _Thread_local cudaError_t last_error;
static struct {
    _Atomic cudaError_t error;
    _Atomic uint64_t epoch; /* of the device, when it happened */
} faults[MAX_DEVICES];

static bool is_sticky(cudaError_t error)
{
    return error == cudaErrorIllegalAddress || error == cudaErrorLaunchTimeout ||
           error == cudaErrorAssert ||
           (error >= cudaErrorHardwareStackError && error <= cudaErrorLaunchFailure);
}

/* The checkers start with the driver, which a call that fails early has not yet needed. */
static void tell_checkers(cudaError_t error, bool is_launch)
{
    if (getenv(CHECK_VARIABLE) && runtime_start() == cudaSuccess && driver_table.note_error)
        driver_table.note_error((int)error, cudaGetErrorName(error), is_launch);
}

static cudaError_t report(cudaError_t error, bool is_launch)
{
    if (is_sticky(error)) {
        faults[runtime_device()].epoch = runtime_device_epoch(runtime_device());
        faults[runtime_device()].error = error;
    } else if (error && error != cudaErrorNotReady) { /* that is an answer, not a failure */
        last_error = error;
        tell_checkers(error, is_launch);
    }
    return error;
}

cudaError_t runtime_report(cudaError_t error)
{
    return report(error, false);
}

cudaError_t runtime_report_launch(cudaError_t error)
{
    return report(error, true);
}

void runtime_forget_fault(void)
{
    faults[runtime_device()].error = cudaSuccess;
}

cudaError_t cudaPeekAtLastError(void)
{
    if (last_error)
        tell_checkers(cudaSuccess, false);
    int device = runtime_device();
    cudaError_t fault = faults[device].error;
    return fault && faults[device].epoch == runtime_device_epoch(device) ? fault : last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

struct error_strings {
    const char *name, *text;
};

static struct error_strings strings_for(cudaError_t error)
{
    switch (error) {
    case cudaSuccess:
        return (struct error_strings){"cudaSuccess", "no error"};
#define PTXCC_RUNTIME_ERROR(number, name, text)                                                    \
    case number:                                                                                   \
        return (struct error_strings){"cudaError" #name, text};
#define PTXCC_ERROR(number, name, driver_name, text) PTXCC_RUNTIME_ERROR(number, name, text)
#define PTXCC_DRIVER_ERROR(number, driver_name, text)
#include "runtime/include/ptxcc/errors.def"
    }
    return (struct error_strings){"unrecognized error code", "unrecognized error code"};
}

const char *cudaGetErrorName(cudaError_t error)
{
    return strings_for(error).name;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return strings_for(error).text;
}
