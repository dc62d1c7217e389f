/* A separate file, since the executor's own names clash with the random kernels'. */
#include "testsuite/executor/random/internals.h"

#include "runtime/executor/native/versions.h"

uint32_t internals_vector_lanes(const struct device *device)
{
    return device->vectors->lanes;
}

const char *internals_obstacle(const struct device *device)
{
    return device->tier ? ((const struct native *)device->tier)->codegen.why_unavailable
                        : "no tier";
}

uint32_t internals_compiled_lanes(const struct kernel *kernel)
{
    const struct variant *variant = program_kernel_of(kernel)->variants;
    while (variant && !variant->versions->blocks)
        variant = variant->next;
    return variant ? variant->versions->plan.lanes : 0;
}
