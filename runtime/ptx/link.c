/* Links modules ("Linking Directives" in the manual).
 *
 * Nothing is moved or copied: each shared name is pointed at its one definition. A .visible one
 * wins over any that is .weak, and among those the first wins, or for variables the largest. */
#include "runtime/ptx/syntax.h"

static void offer(struct diagnostics *diagnostics, void **slot, struct ptx_symbol *symbol)
{
    const struct ptx_symbol *rival = *slot;
    if (!rival) {
        *slot = symbol;
    } else if (rival->linkage == PTX_WEAK) {
        bool is_larger = symbol->kind == PTX_VARIABLE && rival->kind == PTX_VARIABLE &&
                         symbol->variable.size > rival->variable.size;
        if (symbol->linkage != PTX_WEAK || is_larger)
            *slot = symbol;
    } else if (symbol->linkage != PTX_WEAK && symbol->module != rival->module) {
        diagnose_error(diagnostics, symbol->where, "multiple definition of '%s'", symbol->name);
        diagnose_note(diagnostics, rival->where, "it was first defined here");
    }
}

static void bind(struct diagnostics *diagnostics, struct ptx_symbol *symbol,
                 struct ptx_symbol *definition)
{
    if (symbol->kind != definition->kind ||
        (symbol->kind == PTX_VARIABLE && symbol->variable.space != definition->variable.space)) {
        diagnose_error(diagnostics, symbol->where, "'%s' does not match its definition",
                       symbol->name);
        diagnose_note(diagnostics, definition->where, "it is defined here");
        return;
    }
    symbol->definition = definition;
}

/* An .extern .shared array that nobody defines is the launch's dynamic shared memory. */
static bool needs_definition(const struct ptx_symbol *symbol, bool (*is_built_in)(const char *))
{
    if (symbol->kind == PTX_FUNCTION)
        return symbol->is_used && !is_built_in(symbol->name);
    return symbol->is_used && symbol->variable.space != PTX_SHARED;
}

bool ptx_link(struct arena *arena, struct diagnostics *diagnostics, struct ptx_module **modules,
              size_t count, bool (*is_built_in)(const char *name))
{
    uint32_t earlier_errors = diagnostics->error_count;
    struct ptx_symbols symbols = {0};
    for (size_t i = 0; i < count; i++) {
        modules[i]->index = (uint32_t)i;
        ARRAY_FOR_EACH(symbol, &modules[i]->symbols)
            ARRAY_PUSH(arena, &symbols, *symbol);
    }

    struct table exported = {0};
    ARRAY_FOR_EACH(each, &symbols) {
        if ((*each)->linkage != PTX_PRIVATE && ptx_is_defined(*each))
            offer(diagnostics, table_slot_string(arena, &exported, (*each)->name),
                  (*each)->definition);
    }

    ARRAY_FOR_EACH(each, &symbols) {
        struct ptx_symbol *symbol = *each;
        struct ptx_symbol *definition = table_find_string(&exported, symbol->name);
        if (definition && (symbol->definition->linkage == PTX_WEAK || !ptx_is_defined(symbol)))
            bind(diagnostics, symbol, definition);
        else if (!ptx_is_defined(symbol) && needs_definition(symbol, is_built_in))
            diagnose_error(diagnostics, symbol->where, "undefined reference to '%s'", symbol->name);
        symbol->definition->is_address_taken |= symbol->is_address_taken;
    }
    return diagnostics->error_count == earlier_errors;
}
