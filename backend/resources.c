/* Shared memory is known exactly. The stack and the registers are for ptxas to decide, so those are
 * estimates: the slots of each function, and the highest register pressure. */
#include "backend/resources.h"

#include "middle/analysis/pressure.h"
#include "middle/ir/edit.h"

#include <inttypes.h>

enum { MOST_REGISTERS = 255 };

void resources_follow(struct reach *reach, const struct ir_function *kernel)
{
    const struct ir_module *module = reach->module;
    if (!reach->seen_by)
        reach->seen_by = ARENA_NEW_ARRAY(reach->arena, const struct ir_function *,
                                         module->functions.count + module->globals.count);
    reach->shared_size = reach->functions.count = 0;
    ARRAY_PUSH(reach->arena, &reach->functions, kernel);
    for (uint32_t i = 0; i < reach->functions.count; i++) {
        ARRAY_FOR_EACH(constant, &reach->functions.items[i]->constant_list) {
            if ((*constant)->opcode != IR_ADDRESS || !(*constant)->uses)
                continue;
            const struct ir_symbol *symbol = (*constant)->symbol;
            uint32_t index = symbol->id + (symbol->is_function ? 0 : module->functions.count);
            if (reach->seen_by[index] == kernel)
                continue;
            reach->seen_by[index] = kernel;
            const struct ir_function *callee = ir_as_function(*constant);
            const struct ir_global *global = ir_as_global(*constant);
            if (callee && !callee->is_kernel) /* a launch gives a kernel memory of its own */
                ARRAY_PUSH(reach->arena, &reach->functions, callee);
            else if (global && global->space == IR_PTR_SHARED)
                reach->shared_size =
                    resources_append(reach->shared_size, global->size, global->alignment);
        }
    }
}

struct needs {
    int32_t pressure;
    uint64_t frame_size;
};

static struct needs measure(struct ir_function *function)
{
    struct arena scratch = {0};
    struct needs needs = {0};
    ir_renumber(function);
    needs.pressure =
        pressure_peak(pressure_compute(function, loops_compute(function, &scratch), &scratch));
    IR_FOR_EACH_IN_BLOCK(slot, function->entry) {
        if (slot->opcode == IR_SLOT)
            needs.frame_size = resources_append(needs.frame_size, slot->size, slot->alignment);
    }
    arena_release(&scratch);
    return needs;
}

/* ptxas keeps a few registers for itself, and takes more to start loads early. The line is fitted
 * to its counts for sm_90; docs/passes.md gives the error. */
static uint32_t estimate_registers(const struct ir_function *kernel, int32_t pressure)
{
    uint32_t registers = 9 + (uint32_t)pressure * 9 / 8;
    uint32_t most = kernel->max_registers ? kernel->max_registers : MOST_REGISTERS;
    return registers < most ? registers : most;
}

void resources_print(struct ir_module *module, FILE *stream)
{
    struct arena scratch = {0};
    struct reach reach = {.module = module, .arena = &scratch};
    struct needs *needs = ARENA_NEW_ARRAY(&scratch, struct needs, module->functions.count);
    ir_module_renumber(module);
    ARRAY_FOR_EACH(function, &module->functions) {
        if ((*function)->entry)
            needs[(*function)->symbol.id] = measure(*function);
    }
    ARRAY_FOR_EACH(kernel, &module->functions) {
        if (!(*kernel)->is_kernel || !(*kernel)->entry)
            continue;
        resources_follow(&reach, *kernel);
        struct needs total = {0};
        ARRAY_FOR_EACH(function, &reach.functions) {
            struct needs own = needs[(*function)->symbol.id];
            total.pressure = own.pressure > total.pressure ? own.pressure : total.pressure;
            total.frame_size += own.frame_size;
        }
        fprintf(stream,
                "ptxcc info    : Estimate for entry function '%s'\n"
                "ptxcc info    : About %u registers, %" PRIu64 " bytes stack frame, %" PRIu64
                " bytes smem\n",
                (*kernel)->symbol.name, estimate_registers(*kernel, total.pressure),
                total.frame_size, reach.shared_size);
    }
    arena_release(&scratch);
}
