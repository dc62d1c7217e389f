/* Symbol names and linkage. Without -rdc only kernels are visible. With it, a symbol that several
 * files may define is weak, or is private to each file if no program could tell the copies
 * apart. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/module/module.h"
#include "frontend/mangle/mangle.h"

static bool is_in_class_template(const struct scope *scope)
{
    return scope->record && (scope->record->template || scope->in_template);
}

static enum ir_linkage function_linkage(const struct lowering *lowering,
                                        const struct function *function, bool is_private)
{
    bool is_relocatable = lowering->checker->options.relocatable;
    if (!function->ir->entry)
        return IR_EXTERNAL;
    if (is_private || !function_runs_on_device(function))
        return IR_INTERNAL;
    if (!is_relocatable)
        return function_is_kernel(function) ? IR_VISIBLE : IR_INTERNAL;
    if (function_is_inline(function))
        return function_is_kernel(function) ? IR_WEAK : IR_INTERNAL;
    return function->template || is_in_class_template(function->home) ? IR_WEAK : IR_VISIBLE;
}

static enum ir_linkage variable_linkage(const struct lowering *lowering,
                                        const struct variable *variable, bool is_private)
{
    if (variable_is_dynamic_shared(variable))
        return IR_EXTERNAL;
    if (!lowering->checker->options.relocatable || is_private ||
        (variable->global->is_read_only && !variable->global->symbol.is_kept) ||
        variable->storage == STORAGE_SHARED)
        return IR_INTERNAL;
    if (!variable->is_defined)
        return IR_EXTERNAL;
    bool may_be_repeated = variable->arguments || variable->home->kind == SCOPE_BLOCK ||
                           is_in_class_template(variable->home) ||
                           variable->attributes.keywords & KEYWORD_BIT(INLINE);
    return may_be_repeated ? IR_WEAK : IR_VISIBLE;
}

/* Local entities of one name in one function get discriminators, as the Itanium C++ ABI has it
 * (5.1.6). */
static const char *unique_name(struct lowering *lowering, const char *name)
{
    void **count = table_slot_string(lowering->arena, &lowering->name_counts, name);
    uintptr_t earlier = (uintptr_t)*count;
    *count = (void *)(earlier + 1);
    if (earlier == 0)
        return name;
    return unique_name(lowering, arena_format(lowering->arena, earlier <= 10 ? "%s_%u" : "%s__%u_",
                                              name, (unsigned)earlier - 1));
}

void linkage_assign(struct lowering *lowering, struct item *item)
{
    struct ir_symbol *symbol = item->symbol;
    const char *name = item->name;
    if (item->function) {
        struct mangled mangled = function_is_kernel(item->function) && !item->function->symbol
                                     ? mangle_kernel(lowering->checker, item->function)
                                     : mangle_function(lowering->checker, item->function);
        name = item->function->symbol ? item->function->symbol : mangled.text;
        symbol->linkage = function_linkage(lowering, item->function, mangled.is_private);
    } else if (item->variable) {
        struct mangled mangled = mangle_variable(lowering->checker, item->variable);
        name = mangled.text;
        symbol->linkage = variable_linkage(lowering, item->variable, mangled.is_private);
    }
    symbol->name = unique_name(lowering, name);
}
