/* Checks the limits on constant and shared memory (CUDA Programming Guide, "Compute Capabilities").
 * ptxas would refuse such a module without naming the source line, so we report it first. */
#include "backend/machine.h"
#include "backend/resources.h"

#include <inttypes.h>

enum { CONSTANT_LIMIT = 64 << 10, STATIC_SHARED_LIMIT = 48 << 10 };

void limits_check(struct backend *backend, const struct ir_module *module)
{
    uint64_t constant_size = 0;
    ARRAY_FOR_EACH(global, &module->globals) {
        if ((*global)->space != IR_PTR_CONSTANT || constant_size > CONSTANT_LIMIT)
            continue;
        constant_size = resources_append(constant_size, (*global)->size, (*global)->alignment);
        if (constant_size > CONSTANT_LIMIT)
            diagnose_error(backend->diagnostics, (*global)->symbol.location,
                           "this brings constant memory to %" PRIu64 " bytes, and the limit is %d",
                           constant_size, CONSTANT_LIMIT);
    }

    struct reach reach = {.module = module, .arena = backend->arena};
    ARRAY_FOR_EACH(function, &module->functions) {
        if (!(*function)->is_kernel)
            continue;
        resources_follow(&reach, *function);
        if (reach.shared_size > STATIC_SHARED_LIMIT)
            diagnose_error(backend->diagnostics, (*function)->symbol.location,
                           "the kernel's __shared__ variables take %" PRIu64
                           " bytes, and the limit is %d; only 'extern __shared__' can have more",
                           reach.shared_size, STATIC_SHARED_LIMIT);
    }
}
