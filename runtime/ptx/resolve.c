/* Binds each name to its declaration, once the whole module is read, since labels and functions
 * may be used first. On the way it notes what each function refers to, for those who must know
 * what a kernel can reach. */
#include "runtime/ptx/reader.h"

#include <string.h>

struct resolver {
    struct ptx_reader *reader;
    struct ptx_function *user; /* NULL in the initialiser of a module's variable */
    struct ptx_scope *scope;
    uint32_t position;
    struct pointer_table last_user; /* of each of the module's symbols */
};

/* "Special Registers" in the manual, each by the start of its name. */
static bool is_special_register(const char *name)
{
    static const char *const stems[] = {
        "tid",         "ntid",       "laneid",   "warpid",        "nwarpid",       "ctaid",
        "nctaid",      "smid",       "nsmid",    "gridid",        "lanemask_",     "clock",
        "globaltimer", "envreg",     "pm",       "cluster",       "nclusterid",    "is_explicit_",
        "total_smem_", "aggr_smem_", "dynamic_", "reserved_smem", "current_graph",
    };
    for (size_t i = 0; name[0] == '%' && i < COUNT_OF(stems); i++) {
        if (strncmp(name + 1, stems[i], strlen(stems[i])) == 0)
            return true;
    }
    return false;
}

static void resolve_name(struct resolver *resolver, struct ptx_operand *operand, bool is_callee)
{
    struct ptx_reader *reader = resolver->reader;
    struct ptx_symbol *symbol =
        ptx_look_up(reader, resolver->scope, operand->name, resolver->position);
    if (!symbol) {
        if (!resolver->user || !is_special_register(operand->name))
            diagnose_error(reader->diagnostics, operand->where, "'%s' is not declared",
                           operand->name);
        return;
    }
    operand->symbol = symbol;
    symbol->is_used = true;
    symbol->is_address_taken |= !is_callee;
    if (is_callee && symbol->kind != PTX_FUNCTION)
        resolver->user->calls_indirectly = true;

    if (resolver->user && !symbol->owner) {
        void **last_user = pointer_table_slot(reader->arena, &resolver->last_user, symbol);
        if (*last_user != resolver->user)
            ARRAY_PUSH(reader->arena, &resolver->user->references, symbol);
        *last_user = resolver->user;
    }
}

static void resolve_operand(struct resolver *resolver, struct ptx_operand *operand, bool is_callee)
{
    if (operand->kind == PTX_NAME)
        resolve_name(resolver, operand, is_callee);
    ARRAY_FOR_EACH(item, &operand->items)
        resolve_operand(resolver, *item, false);
}

static void resolve_function(struct resolver *resolver, struct ptx_function *function)
{
    resolver->user = function;
    resolver->position = 0;
    ARRAY_FOR_EACH(instruction, &function->instructions) {
        resolver->scope = instruction->scope;
        if (instruction->guard)
            resolve_operand(resolver, instruction->guard, false);

        bool awaits_callee = instruction->opcode == PTX_CALL;
        ARRAY_FOR_EACH(operand, &instruction->operands) {
            resolve_operand(resolver, *operand, awaits_callee);
            awaits_callee &= (*operand)->kind != PTX_NAME;
        }
        resolver->position++;
    }
}

void ptx_resolve_names(struct ptx_reader *reader)
{
    struct resolver resolver = {.reader = reader};
    for (uint32_t i = 0; i < reader->module->symbols.count; i++) {
        struct ptx_symbol *symbol = reader->module->symbols.items[i];
        if (symbol->kind == PTX_FUNCTION)
            resolve_function(&resolver, &symbol->function);
    }

    resolver.position = UINT32_MAX;
    ARRAY_FOR_EACH(name, &reader->deferred) {
        resolver.user = name->user;
        resolver.scope = name->scope;
        resolve_name(&resolver, name->operand, false);
    }
}
