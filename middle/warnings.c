/* The warning for an uninitialised variable, one that is read before it is set:
 *
 *     float sum;
 *     for (int i = 0; i < n; i++)
 *         sum += v[i];
 *
 * Its members are not tracked separately, and any use of its address except a load counts as
 * setting it. So there are no false positives, and what depends on the path that is taken is left
 * to `ptxrun --check`.
 */
#include "middle/warnings.h"

#include "middle/analysis/unset.h"
#include "middle/ir/edit.h"

struct accesses {
    struct ir_value_list pointers, loads, writes;
};

static void find_accesses(struct arena *arena, struct ir_value *slot, struct accesses *accesses)
{
    accesses->pointers.count = accesses->loads.count = accesses->writes.count = 0;
    ARRAY_PUSH(arena, &accesses->pointers, slot);
    for (uint32_t i = 0; i < accesses->pointers.count; i++) {
        IR_FOR_EACH_USE(use, accesses->pointers.items[i]) {
            enum ir_opcode opcode = use->user->opcode;
            struct ir_value_list *list = opcode == IR_OFFSET || opcode == IR_SPACECAST
                                             ? &accesses->pointers
                                         : opcode == IR_LOAD ? &accesses->loads
                                                             : &accesses->writes;
            if (opcode != IR_LOAD || unset_matters_at(use->user))
                ARRAY_PUSH(arena, list, use->user);
        }
    }
}

/* A template's instances share one warning. */
void warn_of_unset_variables(struct ir_module *module, struct diagnostics *diagnostics)
{
    struct arena arena = {0};
    struct table warned = {0};
    struct accesses accesses = {0};
    ARRAY_FOR_EACH(each, &module->functions) {
        struct ir_function *function = *each;
        if (!function->entry || location_is_in_library(function->symbol.location))
            continue;
        ir_renumber(function);
        struct unset_finder *finder = unset_finder_create(function, &arena);
        IR_FOR_EACH_IN_BLOCK(slot, function->entry) {
            if (slot->opcode != IR_SLOT || !unset_matters_for(slot))
                continue;
            find_accesses(&arena, slot, &accesses);
            const struct ir_value *read =
                unset_first_read(finder, &accesses.writes, &accesses.loads, UNSET_ON_EVERY_PATH);
            if (!read || table_find(&warned, &read->location, sizeof read->location))
                continue;
            *table_slot(&arena, &warned, &read->location, sizeof read->location) = slot;
            diagnose_warning(diagnostics, read->location, "variable '%s' is read before it is set",
                             slot->name);
            diagnose_note(diagnostics, slot->location, "give it a value where it is declared");
        }
    }
    arena_release(&arena);
}
