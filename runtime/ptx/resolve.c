/* Binds each name to its declaration, once the whole module is read, since labels and functions
 * may be used first. On the way it notes what each function refers to, for those who must know
 * what a kernel can reach. */
#include "runtime/ptx/reader.h"

#include <fnmatch.h>

/* A name in an initialiser or a list of targets sees all of its scope. */
static const uint32_t IN_DECLARATION = UINT32_MAX;

struct resolver {
    struct ptx_reader *reader;
    struct ptx_function *user; /* NULL in the initialiser of a module's variable */
    struct ptx_scope *scope;
    uint32_t position;
    struct pointer_table last_user; /* of each of the module's symbols */
};

static enum ptx_special find_special_register(const char *name)
{
    static const char *const patterns[PTX_SPECIAL_COUNT] = {
#define REGISTER(id, pattern) [PTX_SPECIAL_##id] = "%" pattern,
#include "runtime/ptx/special_registers.def"
#undef REGISTER
    };
    for (enum ptx_special special = PTX_NOT_SPECIAL + 1; special < PTX_SPECIAL_COUNT; special++) {
        if (fnmatch(patterns[special], name, FNM_EXTMATCH) == 0)
            return special;
    }
    return PTX_NOT_SPECIAL;
}

/* "Arrays as Operands". A constant index becomes an offset. */
static void resolve_index(struct ptx_reader *reader, struct ptx_operand *array)
{
    const struct ptx_symbol *symbol = array->symbol;
    if (!symbol || symbol->kind != PTX_VARIABLE || symbol->variable.space == PTX_REG) {
        diagnose_error(reader->diagnostics, array->where, "'%s' is not an array", array->name);
    } else if (array->items.items[0]->kind == PTX_INTEGER) {
        array->bits += array->items.items[0]->bits * ptx_element_size(&symbol->variable);
        array->items.count = 0;
    }
}

static void resolve_name(struct resolver *resolver, struct ptx_operand *operand, bool is_callee)
{
    struct ptx_reader *reader = resolver->reader;
    struct ptx_symbol *symbol =
        ptx_look_up(reader, resolver->scope, operand->name, resolver->position);
    if (!symbol) {
        operand->special = resolver->position == IN_DECLARATION
                               ? PTX_NOT_SPECIAL
                               : find_special_register(operand->name);
        if (!operand->special)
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
    if (operand->is_generic || operand->byte_mask)
        diagnose_error(resolver->reader->diagnostics, operand->where,
                       "generic() and masks are only for initialisers");
    if (operand->kind == PTX_NAME)
        resolve_name(resolver, operand, is_callee);
    if (operand->kind == PTX_NAME && operand->items.count > 0)
        resolve_index(resolver->reader, operand);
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

    resolver.position = IN_DECLARATION;
    ARRAY_FOR_EACH(name, &reader->deferred) {
        resolver.user = name->user;
        resolver.scope = name->scope;
        resolve_name(&resolver, name->operand, false);
    }
}
