/* A name is a prefix for the version of the rules, the function, and perhaps a suffix. */
#include "runtime/ptx/device_calls.h"

#include "support/prefix.h"

#include <string.h>

static const char *const names[DEVICE_CALL_COUNT] = {
    [DEVICE_CALL_DeviceSynchronize] = "DeviceSynchronize",
#define PTXCC_DEVICE_CALL(kind, result, name, ...) [DEVICE_CALL_##name] = #name,
#include "runtime/include/ptxcc/device_runtime.def"
};

/* Returns what follows the prefix, or NULL. */
static const char *after(const char *prefix, const char *text)
{
    return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

struct device_call device_call_named(const char *name)
{
    if (strcmp(name, "__cudaDeviceSynchronizeDeprecationAvoidance") == 0)
        return (struct device_call){.function = DEVICE_CALL_DeviceSynchronize};
    const char *legacy = after("cuda", name), *stem = legacy ? legacy : after("__cudaCDP2", name);
    for (int function = DEVICE_CALL_NONE + 1; stem && function < DEVICE_CALL_COUNT; function++) {
        const char *suffix = after(names[function], stem);
        if (suffix && (!*suffix || strcmp(suffix, "_ptsz") == 0))
            return (struct device_call){function, legacy != NULL, *suffix != '\0'};
    }
    return (struct device_call){.function = DEVICE_CALL_NONE};
}
