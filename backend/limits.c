/* Checks the limits on constant and shared memory (CUDA Programming Guide, "Compute Capabilities").
 * ptxas would refuse such a module without naming the source line, so we report it first. */
#include "backend/machine.h"

#include <inttypes.h>

enum { CONSTANT_LIMIT = 64 << 10, STATIC_SHARED_LIMIT = 48 << 10 };

static uint64_t add_variable(uint64_t total, const struct ir_global *global)
{
    return ((total + global->alignment - 1) & -(uint64_t)global->alignment) + global->size;
}

/* What the kernel and all that it calls declare. `seen_by` holds, for each function and then each
 * variable, the last kernel that reached it. */
static uint64_t shared_size(struct backend *backend, const struct ir_module *module,
                            const struct ir_function *kernel, const struct ir_function **seen_by)
{
    uint64_t total = 0;
    ARRAY(const struct ir_function *) work = {0};
    ARRAY_PUSH(backend->arena, &work, kernel);
    while (work.count > 0) {
        const struct ir_function *function = ARRAY_POP(&work);
        ARRAY_FOR_EACH(constant, &function->constant_list) {
            if ((*constant)->opcode != IR_ADDRESS || !(*constant)->uses)
                continue;
            const struct ir_symbol *symbol = (*constant)->symbol;
            uint32_t index = symbol->id + (symbol->is_function ? 0 : module->functions.count);
            if (seen_by[index] == kernel)
                continue;
            seen_by[index] = kernel;
            const struct ir_function *callee = ir_as_function(*constant);
            if (callee && !callee->is_kernel) /* a launch gives a kernel memory of its own */
                ARRAY_PUSH(backend->arena, &work, callee);
            else if (!callee && ((const struct ir_global *)symbol)->space == IR_PTR_SHARED)
                total = add_variable(total, (const struct ir_global *)symbol);
        }
    }
    return total;
}

void limits_check(struct backend *backend, const struct ir_module *module)
{
    uint64_t constant_size = 0;
    ARRAY_FOR_EACH(global, &module->globals) {
        if ((*global)->space != IR_PTR_CONSTANT || constant_size > CONSTANT_LIMIT)
            continue;
        constant_size = add_variable(constant_size, *global);
        if (constant_size > CONSTANT_LIMIT)
            diagnose_error(backend->diagnostics, (*global)->symbol.location,
                           "this brings constant memory to %" PRIu64 " bytes, and the limit is %d",
                           constant_size, CONSTANT_LIMIT);
    }

    const struct ir_function **seen_by =
        ARENA_NEW_ARRAY(backend->arena, const struct ir_function *,
                        module->functions.count + module->globals.count);
    ARRAY_FOR_EACH(function, &module->functions) {
        uint64_t size =
            (*function)->is_kernel ? shared_size(backend, module, *function, seen_by) : 0;
        if (size > STATIC_SHARED_LIMIT)
            diagnose_error(backend->diagnostics, (*function)->symbol.location,
                           "the kernel's __shared__ variables take %" PRIu64
                           " bytes, and the limit is %d; only 'extern __shared__' can have more",
                           size, STATIC_SHARED_LIMIT);
    }
}
