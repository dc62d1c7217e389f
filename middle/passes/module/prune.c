/* Global dead code elimination (LLVM's GlobalDCE): removes the symbols that nothing can reach, most
 * of them functions that were inlined everywhere. The search starts from the kernels, and from what
 * the host or another file may refer to. */
#include "middle/passes/passes.h"

struct search {
    struct arena *arena;
    bool *is_reached[2]; /* by is_function, and then by id */
    ARRAY(struct ir_symbol *) work;
};

static void reach(struct search *search, struct ir_symbol *symbol)
{
    bool *is_reached = &search->is_reached[symbol->is_function][symbol->id];
    if (!*is_reached)
        ARRAY_PUSH(search->arena, &search->work, symbol);
    *is_reached = true;
}

static void reach_from(struct search *search, const struct ir_symbol *symbol)
{
    if (!symbol->is_function) {
        ARRAY_FOR_EACH(relocation, &((const struct ir_global *)symbol)->relocations)
            reach(search, relocation->target);
        return;
    }
    ARRAY_FOR_EACH(constant, &((const struct ir_function *)symbol)->constant_list) {
        if ((*constant)->opcode == IR_ADDRESS && (*constant)->uses)
            reach(search, (*constant)->symbol);
    }
}

static bool is_exported(const struct ir_symbol *symbol)
{
    return symbol->is_kept || symbol->linkage == IR_VISIBLE || symbol->linkage == IR_WEAK;
}

/* Returns whether the symbol stays, and if so gives it the next id. */
static bool keep(struct ir_module *module, const struct search *search, struct ir_symbol *symbol,
                 uint32_t *count)
{
    bool stays = search->is_reached[symbol->is_function][symbol->id];
    if (stays)
        symbol->id = (*count)++;
    else
        *table_slot_string(module->arena, &module->symbols, symbol->name) = NULL;
    return stays;
}

bool pass_prune(struct ir_module *module, struct arena *scratch)
{
    ir_module_renumber(module);
    struct search search = {
        .arena = scratch,
        .is_reached = {ARENA_NEW_ARRAY(scratch, bool, module->globals.count),
                       ARENA_NEW_ARRAY(scratch, bool, module->functions.count)},
    };
    ARRAY_FOR_EACH(global, &module->globals) {
        if (is_exported(&(*global)->symbol))
            reach(&search, &(*global)->symbol);
    }
    ARRAY_FOR_EACH(function, &module->functions) {
        if (is_exported(&(*function)->symbol) || (*function)->is_kernel)
            reach(&search, &(*function)->symbol);
    }
    while (search.work.count > 0)
        reach_from(&search, ARRAY_POP(&search.work));

    uint32_t globals = 0, functions = 0;
    ARRAY_FOR_EACH(global, &module->globals) {
        if (keep(module, &search, &(*global)->symbol, &globals))
            module->globals.items[globals - 1] = *global;
    }
    ARRAY_FOR_EACH(function, &module->functions) {
        if (keep(module, &search, &(*function)->symbol, &functions))
            module->functions.items[functions - 1] = *function;
    }
    bool changed = globals + functions < module->globals.count + module->functions.count;
    module->globals.count = globals;
    module->functions.count = functions;
    return changed;
}
