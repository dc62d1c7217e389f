/* Scalar promotion (register promotion; part of LICM in LLVM): a loop that keeps updating one place
 * in memory holds its value in a register.
 *
 *     do                                    sum = c[i];
 *         c[i] += a[k];           =>        do sum += a[k];
 *     while (++k < n);                      while (++k < n);
 *                                           c[i] = sum;
 *
 * No other write in the loop may touch the place. If another read may, as a[k] could here without
 * __restrict__, the stores stay in the loop and only the loads go. They also stay unless one is
 * guaranteed to execute, since a store that the program would not have made can race with another
 * thread's.
 */
#include "middle/analysis/loops.h"
#include "middle/analysis/values/alias.h"
#include "middle/passes/passes.h"
#include "middle/transform/ssa.h"

enum { MOST_ACCESSES = 96 };

struct promoter {
    const struct loops *loops;
    const struct loop *loop;
    const struct ir_block *last_guaranteed;
    struct ir_value_list accesses; /* all of the loop's; those that were removed have no block */
    struct ssa_variables variables;
};

struct place {
    struct extent extent;
    enum ir_type type;
    uint32_t alignment;
    bool is_loaded, is_always_reached, is_always_stored, is_read_by_others;
};

static bool is_access_to(const struct ir_value *access, const struct place *place)
{
    if (!access->block || !alias_is_plain(access))
        return false;
    struct extent extent = alias_extent(access);
    return alias_is_same(&extent, &place->extent);
}

/* Returns false if something else may write to the place. */
static bool scan_accesses(const struct promoter *promoter, struct place *place)
{
    ARRAY_FOR_EACH(item, &promoter->accesses) {
        const struct ir_value *access = *item;
        if (is_access_to(access, place)) {
            bool is_guaranteed =
                dominates(promoter->loops->dominators, access->block, promoter->last_guaranteed);
            place->is_loaded |= access->opcode == IR_LOAD;
            place->is_always_reached |= is_guaranteed;
            place->is_always_stored |= is_guaranteed && access->opcode == IR_STORE;
            place->alignment = ir_alignment_at(place->alignment, access->alignment);
        } else if (access->block) {
            if (alias_may_write(access, &place->extent))
                return false;
            place->is_read_by_others |= alias_may_read(access, &place->extent);
        }
    }
    return true;
}

static struct ir_value *address_of(struct ir_builder *builder, const struct place *place)
{
    return ir_build_constant_offset(builder, place->extent.base, place->extent.offset);
}

static void store_at_exits(const struct promoter *promoter, const struct place *place,
                           struct ir_value *variable, struct location location)
{
    ARRAY_FOR_EACH(block, &promoter->loop->blocks) {
        struct ir_block *exit = loop_exit_from(promoter->loops, promoter->loop, *block);
        if (!exit)
            continue;
        struct ir_builder builder = ir_builder_before(ir_edge_split(*block, exit)->last);
        builder.location = location;
        struct ir_value *value = ir_build_load(&builder, place->type, variable, variable->size);
        ir_build_store(&builder, address_of(&builder, place), value, place->alignment);
    }
}

static void redirect_access(struct ir_value *access, const struct place *place,
                            struct ir_value *variable, bool keeps_stores)
{
    struct ir_builder builder = ir_builder_before(access);
    if (access->opcode == IR_LOAD) {
        struct ir_value *value = ir_build_load(&builder, place->type, variable, variable->size);
        ir_replace(access, ir_build_convert(&builder, IR_BITCAST, access->type, value));
        return;
    }
    ir_build_store(&builder, variable,
                   ir_build_convert(&builder, IR_BITCAST, place->type, ir_operand(access, 1)),
                   variable->size);
    if (!keeps_stores)
        ir_remove(access);
}

static bool promote(struct promoter *promoter, const struct ir_value *store)
{
    struct place place = {.extent = alias_extent(store),
                          .type = ir_operand(store, 1)->type,
                          .alignment = store->alignment};
    if (loop_contains(promoter->loops, promoter->loop, place.extent.base->block) ||
        !scan_accesses(promoter, &place) || !place.is_always_reached)
        return false;
    bool keeps_stores = place.is_read_by_others || !place.is_always_stored;
    if (keeps_stores && !place.is_loaded)
        return false;

    struct ir_builder builder = ir_builder_before(promoter->loop->preheader->last);
    struct ir_value *variable =
        ssa_add_variable(&promoter->variables, builder.function, place.type, NULL);
    builder.location = store->location;
    ir_build_store(
        &builder, variable,
        ir_build_load(&builder, place.type, address_of(&builder, &place), place.alignment),
        variable->size);
    if (!keeps_stores)
        store_at_exits(promoter, &place, variable, store->location);
    ARRAY_FOR_EACH(access, &promoter->accesses) {
        if (is_access_to(*access, &place))
            redirect_access(*access, &place, variable, keeps_stores);
    }
    return true;
}

static bool promote_in_loop(struct promoter *promoter, const struct loop *loop)
{
    promoter->loop = loop;
    promoter->accesses.count = 0;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (ir_communicates(value) || promoter->accesses.count > MOST_ACCESSES)
                return false;
            if (ir_has_trait(value, IR_READS | IR_WRITES))
                ARRAY_PUSH(promoter->variables.arena, &promoter->accesses, value);
        }
    }
    promoter->last_guaranteed = loop_last_guaranteed_block(promoter->loops, loop);
    bool changed = false;
    ARRAY_FOR_EACH(access, &promoter->accesses) {
        if ((*access)->block && (*access)->opcode == IR_STORE && alias_is_plain(*access))
            changed |= promote(promoter, *access);
    }
    return changed;
}

bool pass_promote(struct ir_function *function, struct arena *scratch)
{
    struct promoter promoter = {.loops = loops_prepare(function, scratch),
                                .variables = {.arena = scratch}};
    bool *is_stale = ARENA_NEW_ARRAY(scratch, bool, promoter.loops->all.count), changed = false;
    ARRAY_FOR_EACH(loop, &promoter.loops->all) {
        if (!is_stale[(*loop)->id] && promote_in_loop(&promoter, *loop)) {
            loop_mark_ancestors(*loop, is_stale);
            changed = true;
        }
    }
    ssa_promote(&promoter.variables, function);
    return changed;
}
