/* What to say when device code calls a function of the Runtime API that it cannot use. */
#include "frontend/lower/module/module.h"
#include "support/prefix.h"

#include <string.h>

static const char *advice_for(const struct lowering *lowering, const struct function *function)
{
    const char *name = function->name->text;
    if (strcmp(name, "cudaDeviceSynchronize") == 0)
        return "since CUDA 12 a kernel cannot wait for its children; move what follows into a "
               "kernel, and launch that with <<<grid, block, 0, cudaStreamTailLaunch>>>, or for "
               "targets before sm_90 compile with -rdc=true -DCUDA_FORCE_CDP1_IF_SUPPORTED";
    if (strstr(name, "Synchronize"))
        return "a kernel cannot wait for its children; move what follows into a kernel, and launch "
               "that with <<<grid, block, 0, cudaStreamTailLaunch>>>";
    if (!lowering->checker->options.relocatable)
        return "device code has only a part of the Runtime API, and only with -rdc=true";
    if (strcmp(name, "cudaStreamCreate") == 0)
        return "use cudaStreamCreateWithFlags, with cudaStreamNonBlocking";
    if (strcmp(name, "cudaEventCreate") == 0)
        return "use cudaEventCreateWithFlags, with cudaEventDisableTiming";
    return "device code has only the part of the Runtime API that is in cuda_device_runtime_api.h";
}

void runtime_calls_advise(struct lowering *lowering, const struct token *use,
                          const struct function *function)
{
    if (starts_with(function->name->text, "cuda"))
        report_note(lowering->checker, use, "%s", advice_for(lowering, function));
}

/* nvcc compiles these, and makes them return cudaErrorUnknown. */
void runtime_calls_check(struct lowering *lowering, const struct token *use,
                         const struct function *function)
{
    static const char *const stubs[] = {"cudaMalloc", "cudaGetDevice", "cudaDeviceGetAttribute",
                                        "cudaFuncGetAttributes", "cudaOccupancyMax"};
    if (!starts_with(function->name->text, "cuda") || lowering->checker->options.relocatable ||
        token_is_system(use) || !token_is_system(function->token))
        return;
    for (size_t i = 0; i < COUNT_OF(stubs); i++) {
        if (starts_with(function->name->text, stubs[i]))
            report_warning(lowering->checker, use,
                           "without -rdc=true, '%s' always fails in device code",
                           function->name->text);
    }
}
