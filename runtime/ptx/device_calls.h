/* The names by which PTX calls the device runtime, which no module need define. */
#ifndef RUNTIME_PTX_DEVICE_CALLS_H
#define RUNTIME_PTX_DEVICE_CALLS_H

#include <stdbool.h>

enum device_function {
    DEVICE_CALL_NONE,
    DEVICE_CALL_DeviceSynchronize,
#define PTXCC_DEVICE_CALL(kind, result, name, ...) DEVICE_CALL_##name,
#include "runtime/include/ptxcc/device_runtime.def"
    DEVICE_CALL_COUNT
};

struct device_call {
    enum device_function function;
    bool is_legacy;     /* it follows the rules before CUDA 12, which NVIDIA calls CDP1 */
    bool is_per_thread; /* stream 0 is the thread's own */
};

struct device_call device_call_named(const char *name);

#endif
