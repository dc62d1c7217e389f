/* SSA construction (mem2reg), by Cytron et al., "Efficiently Computing Static Single Assignment
 * Form" (1991).
 *
 *     then:  store %x, 1                    then:  jump done
 *     else:  store %x, 2           =>       else:  jump done
 *     done:  %v = load %x                   done:  %v = phi [then: 1], [else: 2]
 *
 * A variable needs a phi in the dominance frontier of each of its stores, if it is live there
 * (pruned SSA). That phi is a store in turn, which gives the iterated frontier. Renaming is then a
 * walk down the dominator tree, which knows each variable's value at every point.
 */
#include "middle/transform/ssa.h"

#include "middle/ir/dominators.h"

struct ir_value *ssa_add_variable(struct ssa_variables *variables, struct ir_function *function,
                                  enum ir_type type, const char *name)
{
    struct ir_builder builder = {.function = function};
    struct ir_value *slot = ir_build_slot(&builder, ir_type_size(type), ir_type_size(type), name);
    ARRAY_PUSH(variables->arena, &variables->list, (struct ssa_variable){slot, type});
    return slot;
}

static void demote_uses(struct ssa_variables *variables, struct ir_value *value,
                        const struct pointer_table *inside)
{
    struct ir_value *slot = NULL;
    IR_FOR_EACH_USE(use, value) {
        struct ir_block *block = ir_use_block(use);
        if (block == value->block || pointer_table_find(inside, block))
            continue;
        if (!slot)
            slot = ssa_add_variable(variables, block->function, value->type, value->name);
        struct ir_builder builder =
            ir_builder_before(use->user->opcode == IR_PHI ? block->last : use->user);
        ir_use_set(use, ir_build_load(&builder, value->type, slot, slot->size));
    }
    if (slot) {
        struct ir_builder builder = ir_builder_after(value);
        ir_build_store(&builder, slot, value, slot->size);
    }
}

void ssa_demote_escaping(struct ssa_variables *variables, const struct ir_block_list *blocks)
{
    struct pointer_table inside = {0};
    ARRAY_FOR_EACH(block, blocks)
        *pointer_table_slot(variables->arena, &inside, *block) = *block;
    ARRAY_FOR_EACH(block, blocks) {
        IR_FOR_EACH_IN_BLOCK(value, *block)
            demote_uses(variables, value, &inside);
    }
}

/* Each mark is the variable for which it was last set, so that none needs clearing. */
struct block_marks {
    const struct ssa_variable *stores, *is_live_in, *was_reached;
    uint32_t first_store; /* its id */
};

/* A variable's value, for as long as the walk stays below the block that gave it. */
struct definition {
    struct ir_value *value;
    struct ir_block *block;
};

struct promoted {
    const struct ssa_variable *variable;
    ARRAY(struct definition) stack;
};

struct promoter {
    struct arena *arena;
    struct ir_function *function;
    const struct dominators *dominators;
    const struct ir_block_list *frontiers;
    struct block_marks *marks; /* by block id */
    struct promoted **of_slot; /* by value id, below first_phi */
    uint32_t first_phi;
    ARRAY(struct promoted *) of_phi; /* by value id, from first_phi */
    struct ir_block_list stores, work;
};

static void mark_stores(struct promoter *promoter, const struct ssa_variable *variable)
{
    promoter->stores.count = 0;
    IR_FOR_EACH_USE(use, variable->slot) {
        const struct ir_value *store = use->user;
        struct block_marks *marks = &promoter->marks[store->block->id];
        if (store->opcode != IR_STORE)
            continue;
        if (marks->stores != variable)
            ARRAY_PUSH(promoter->arena, &promoter->stores, store->block);
        if (marks->stores != variable || store->id < marks->first_store)
            marks->first_store = store->id;
        marks->stores = variable;
    }
}

static void mark_live_in(struct promoter *promoter, const struct ssa_variable *variable,
                         struct ir_block *block)
{
    if (promoter->marks[block->id].is_live_in != variable)
        ARRAY_PUSH(promoter->arena, &promoter->work, block);
    promoter->marks[block->id].is_live_in = variable;
}

enum liveness {
    NEEDS_NO_PHI, /* one block stores it, above all its loads */
    LIVE_WHERE_MARKED,
    LIVE_FAR_AND_WIDE, /* live in so many blocks that a few dead phis cost less than the analysis */
};

enum { LONGEST_LIVE_RANGE = 256 };

static enum liveness mark_liveness(struct promoter *promoter, const struct ssa_variable *variable)
{
    bool is_simple = promoter->stores.count == 1;
    promoter->work.count = 0;
    IR_FOR_EACH_USE(use, variable->slot) {
        const struct ir_value *load = use->user;
        const struct block_marks *marks = &promoter->marks[load->block->id];
        if (load->opcode != IR_LOAD || (marks->stores == variable && marks->first_store < load->id))
            continue;
        is_simple = is_simple && marks->stores != variable &&
                    dominates(promoter->dominators, promoter->stores.items[0], load->block);
        mark_live_in(promoter, variable, load->block);
    }
    if (is_simple || promoter->work.count == 0)
        return NEEDS_NO_PHI;
    for (uint32_t blocks = 0, most = promoter->work.count + LONGEST_LIVE_RANGE;
         promoter->work.count > 0; blocks++) {
        if (blocks == most)
            return LIVE_FAR_AND_WIDE;
        const struct ir_block *block = ARRAY_POP(&promoter->work);
        ARRAY_FOR_EACH(from, &block->predecessors) {
            if (promoter->marks[(*from)->id].stores != variable)
                mark_live_in(promoter, variable, *from);
        }
    }
    return LIVE_WHERE_MARKED;
}

static void place_phis(struct promoter *promoter, struct promoted *promoted)
{
    const struct ssa_variable *variable = promoted->variable;
    mark_stores(promoter, variable);
    enum liveness liveness = mark_liveness(promoter, variable);
    if (liveness == NEEDS_NO_PHI)
        return;
    while (promoter->stores.count > 0) {
        const struct ir_block *block = ARRAY_POP(&promoter->stores);
        ARRAY_FOR_EACH(join, &promoter->frontiers[block->id]) {
            struct block_marks *marks = &promoter->marks[(*join)->id];
            if (marks->was_reached == variable ||
                (liveness == LIVE_WHERE_MARKED && marks->is_live_in != variable))
                continue;
            marks->was_reached = variable;
            struct ir_value *phi = ir_phi_create(*join, variable->type);
            phi->name = variable->slot->name;
            while (promoter->first_phi + promoter->of_phi.count <= phi->id)
                ARRAY_PUSH(promoter->arena, &promoter->of_phi, promoted);
            ARRAY_PUSH(promoter->arena, &promoter->stores, *join);
        }
    }
}

static struct ir_value *current_value(const struct promoter *promoter, struct promoted *promoted,
                                      const struct ir_block *block)
{
    while (promoted->stack.count > 0 &&
           !dominates(promoter->dominators, ARRAY_LAST(&promoted->stack).block, block))
        promoted->stack.count--;
    return promoted->stack.count > 0 ? ARRAY_LAST(&promoted->stack).value
                                     : ir_undefined(promoter->function, promoted->variable->type);
}

/* The variable that an instruction loads, stores or is a phi of, or NULL. */
static struct promoted *variable_of(const struct promoter *promoter, const struct ir_value *value)
{
    if (value->opcode == IR_PHI)
        return value->id >= promoter->first_phi
                   ? promoter->of_phi.items[value->id - promoter->first_phi]
                   : NULL;
    bool is_access = value->opcode == IR_LOAD || value->opcode == IR_STORE;
    return is_access && ir_operand(value, 0)->opcode == IR_SLOT
               ? promoter->of_slot[ir_operand(value, 0)->id]
               : NULL;
}

static void rename_in_block(struct promoter *promoter, struct ir_block *block)
{
    IR_FOR_EACH_IN_BLOCK(value, block) {
        struct promoted *promoted = variable_of(promoter, value);
        if (!promoted)
            continue;
        if (value->opcode == IR_LOAD) {
            ir_replace(value, current_value(promoter, promoted, block));
            continue;
        }
        struct ir_value *defined = value->opcode == IR_PHI ? value : ir_operand(value, 1);
        if (defined->block && !defined->name)
            defined->name = promoted->variable->slot->name;
        ARRAY_PUSH(promoter->arena, &promoted->stack, (struct definition){defined, block});
        if (value->opcode == IR_STORE)
            ir_remove(value);
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        struct ir_block *next = block->successors[i];
        uint32_t index = next->first->opcode == IR_PHI ? ir_predecessor_index(next, block) : 0;
        IR_FOR_EACH_PHI(phi, next) {
            if (variable_of(promoter, phi))
                ir_set_operand(phi, index,
                               current_value(promoter, variable_of(promoter, phi), block));
        }
    }
}

void ssa_promote(struct ssa_variables *variables, struct ir_function *function)
{
    if (variables->list.count == 0)
        return;
    ir_renumber(function);
    struct arena arena = {0};
    struct promoter promoter = {
        .arena = &arena,
        .function = function,
        .dominators = dominators_compute(function, &arena),
        .marks = ARENA_NEW_ARRAY(&arena, struct block_marks, function->block_count),
        .of_slot = ARENA_NEW_ARRAY(&arena, struct promoted *, function->value_count),
        .first_phi = function->value_count,
    };
    promoter.frontiers = dominators_frontiers(promoter.dominators, function, &arena);

    ARRAY_FOR_EACH(variable, &variables->list) {
        struct promoted *promoted = promoter.of_slot[variable->slot->id] =
            ARENA_NEW(&arena, struct promoted);
        promoted->variable = variable;
        place_phis(&promoter, promoted);
    }
    ARRAY_FOR_EACH(block, &promoter.dominators->preorder)
        rename_in_block(&promoter, *block);
    ARRAY_FOR_EACH(variable, &variables->list)
        ir_remove(variable->slot);
    variables->list.count = 0;
    arena_release(&arena);
}
