/* Apart from the rest, since the executor's own names clash with the random kernels'. */
#include "testsuite/executor/random/inside.h"

#include "runtime/executor/program.h"

uint32_t inside_vector_lanes(const struct device *device)
{
    return device->vectors->lanes;
}

bool inside_may_compile(const struct device *device)
{
    return device->runs_before_native > 0;
}

bool inside_has_machine_code(const struct program *program)
{
    return program->mappings.count > 0;
}
