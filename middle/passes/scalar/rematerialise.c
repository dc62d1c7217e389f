/* Rematerialisation: where registers are scarce, a cheap value is computed again near its uses,
 * instead of being kept. This undoes the hoisting and the value numbering that did not pay.
 *
 *           %above = sub i32 %i, %width           loop: ...
 *     loop: ...                            =>           %above = sub i32 %i, %width
 *           load (offset %a, %above)                    load (offset %a, %above)
 *
 * That frees a register only if the operands are live there anyway, can be recomputed in their
 * turn, or are shared: ten addresses may all come from one base.
 *
 * First every such value is evicted, which shows how low the peak pressure can get. Then as many as
 * fit under that peak get their registers back, the most expensive first.
 */
#include "middle/analysis/cost.h"
#include "middle/analysis/pressure.h"
#include "middle/analysis/values/alias.h"
#include "middle/passes/passes.h"

#include <stdlib.h>

enum {
    MOST_COPIES = 8, /* of the most expensive value; a cheaper one may have more */
    LOOP_WEIGHT = 8, /* how many times more often a loop's body runs than the code around it */
    SHARES = 64,     /* of a register, so that its users can divide it among them */
};

/* In machine instructions, for one value. More is worth it to avoid a spill. */
enum { HIGHEST_COST = 8, HIGHEST_COST_NEAR_SPILLS = 24 };

struct value_facts {
    bool can_recompute, is_used_elsewhere, is_evicted;
    uint32_t use_count;
    uint32_t cost;   /* of recomputing it, with the operands that must be recomputed too */
    uint32_t shares; /* of the registers that doing so keeps live */
    uint32_t live_until, operands_kept_until; /* program points */
    uint32_t last_local_use;                  /* in its own block */
    const struct ir_block *copied_for;        /* the block that `copy` is in */
    struct ir_value *copy;
};

struct eviction {
    struct ir_value *value;
    struct live_interval freed;
    uint64_t penalty; /* in instructions executed */
};

struct rematerialiser {
    struct arena *arena;
    const struct loops *loops;
    struct pressure *pressure;
    uint32_t value_count, highest_cost;
    struct value_facts *facts; /* by value id */
    ARRAY(struct eviction) evictions;
};

static bool is_repeatable(const struct ir_value *value)
{
    if (value->opcode == IR_LOAD)
        return alias_is_plain(value) && ir_operand(value, 0)->type == IR_PTR_CONSTANT;
    return ir_has_trait(value, IR_PURE);
}

/* Whether a copy that is placed at `point` must have a copy of this operand too. */
static bool needs_copy(const struct rematerialiser *state, struct ir_value *operand, uint32_t point)
{
    const struct ir_value *holder = pressure_holder(operand);
    if (!holder->block || !state->facts[holder->id].can_recompute ||
        (pressure_weight(state->pressure, holder) == 0 && holder->type != IR_I1))
        return false;
    return state->facts[holder->id].is_evicted || state->facts[holder->id].live_until < point;
}

static void note_uses(struct rematerialiser *state, const struct ir_value *user)
{
    uint32_t point = pressure_interval(state->pressure, user).start;
    if (state->facts[user->id].last_local_use < point)
        state->facts[user->id].last_local_use = point;
    for (uint32_t i = 0; !cost_is_absorbed(user) && i < user->operand_count; i++) {
        const struct ir_value *holder = pressure_holder(ir_operand(user, i));
        struct value_facts *facts = &state->facts[holder->id];
        facts->use_count++;
        if (ir_use_block(&user->operands[i]) != holder->block)
            facts->is_used_elsewhere = true;
        else if (user->opcode == IR_PHI)
            facts->last_local_use = pressure_block_interval(state->pressure, holder->block).end;
        else if (point > facts->last_local_use)
            facts->last_local_use = point;
    }
}

static void assess(struct rematerialiser *state, const struct ir_value *value)
{
    struct value_facts *facts = &state->facts[value->id];
    facts->live_until = pressure_interval(state->pressure, value).end;
    if (!is_repeatable(value) || cost_is_absorbed(value))
        return;
    facts->cost = cost_of_instruction(value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const struct ir_value *holder = pressure_holder(ir_operand(value, i));
        const struct value_facts *operand = &state->facts[holder->id];
        if (needs_copy(state, ir_operand(value, i), facts->live_until)) {
            facts->cost += operand->cost;
            facts->shares += operand->shares / operand->use_count;
        } else if (holder->block && operand->live_until < facts->live_until) {
            facts->shares += SHARES * pressure_weight(state->pressure, holder) / operand->use_count;
        }
    }
    uint32_t weight = value->type == IR_I1 ? 1 : pressure_weight(state->pressure, value);
    facts->can_recompute = facts->cost <= state->highest_cost && facts->shares < SHARES * weight &&
                           facts->cost * facts->use_count <= MOST_COPIES * state->highest_cost;
}

/* Keeps the operands that a copy at `point` will read live until then. */
static void keep_operands(struct rematerialiser *state, const struct ir_value *value,
                          uint32_t point)
{
    if (state->facts[value->id].operands_kept_until >= point)
        return;
    state->facts[value->id].operands_kept_until = point;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const struct ir_value *holder = pressure_holder(ir_operand(value, i));
        struct value_facts *operand = &state->facts[holder->id];
        if (needs_copy(state, ir_operand(value, i), point)) {
            keep_operands(state, holder, point);
        } else if (holder->block && operand->live_until < point) {
            pressure_add(state->pressure, (struct live_interval){operand->live_until, point},
                         (int32_t)pressure_weight(state->pressure, holder));
            operand->live_until = point;
        }
    }
}

static uint64_t count_executions(const struct rematerialiser *state, const struct ir_value *value)
{
    uint64_t count = 0;
    IR_FOR_EACH_USE(use, value) {
        uint64_t frequency = ir_use_block(use) != value->block;
        for (uint32_t depth = loop_depth(state->loops, ir_use_block(use)); depth > 0; depth--)
            frequency = frequency < UINT32_MAX ? frequency * LOOP_WEIGHT : frequency;
        count += frequency;
    }
    return count;
}

static void try_to_evict(struct rematerialiser *state, struct ir_value *value)
{
    struct value_facts *facts = &state->facts[value->id];
    struct live_interval freed = {facts->last_local_use, facts->live_until};
    int32_t weight = (int32_t)pressure_weight(state->pressure, value);
    if (!facts->can_recompute || !facts->is_used_elsewhere || weight == 0 ||
        freed.end <= freed.start)
        return;
    facts->is_evicted = true;
    pressure_add(state->pressure, freed, -weight);
    keep_operands(state, value, freed.end);
    ARRAY_PUSH(state->arena, &state->evictions,
               (struct eviction){value, freed,
                                 facts->cost * (1 + count_executions(state, value)) * 2 / weight});
}

static int compare_evictions(const void *left, const void *right)
{
    const struct eviction *a = left, *b = right;
    if (a->penalty != b->penalty)
        return a->penalty > b->penalty ? -1 : 1;
    return a->value->id < b->value->id ? -1 : 1;
}

/* Returns whether any value stays evicted. */
static bool readmit(struct rematerialiser *state, int32_t limit)
{
    bool is_any_left = false;
    qsort(state->evictions.items, state->evictions.count, sizeof(struct eviction),
          compare_evictions);
    ARRAY_FOR_EACH(eviction, &state->evictions) {
        int32_t weight = (int32_t)pressure_weight(state->pressure, eviction->value);
        if (pressure_in(state->pressure, eviction->freed) + weight <= limit) {
            pressure_add(state->pressure, eviction->freed, weight);
            state->facts[eviction->value->id].is_evicted = false;
        } else {
            is_any_left = true;
        }
    }
    return is_any_left;
}

/* The value, or a copy of it before `user` if it needs one. One copy serves the rest of a block. */
static struct ir_value *recompute(struct rematerialiser *state, struct ir_value *value,
                                  struct ir_value *user, uint32_t point)
{
    if (value->id >= state->value_count || value->block == user->block ||
        !needs_copy(state, value, point))
        return value;
    struct value_facts *facts = &state->facts[value->id];
    if (facts->copied_for == user->block)
        return facts->copy;
    struct ir_function *function = user->block->function;
    struct ir_value *copy = ir_value_copy(function, value);
    for (uint32_t i = 0; i < value->operand_count; i++)
        ir_add_operand(function, copy, recompute(state, ir_operand(value, i), user, point));
    ir_place(copy, user->block, user);
    facts->copied_for = user->block;
    return facts->copy = copy;
}

static void serve(struct rematerialiser *state, struct ir_use *use, struct ir_value *user)
{
    const struct ir_value *holder = pressure_holder(use->value);
    if (holder->id < state->value_count && state->facts[holder->id].is_evicted)
        ir_use_set(use, recompute(state, use->value, user,
                                  pressure_block_interval(state->pressure, user->block).start));
}

static void rewrite_block(struct rematerialiser *state, struct ir_block *block)
{
    IR_FOR_EACH_IN_BLOCK(user, block) {
        for (uint32_t i = 0; user->opcode != IR_PHI && i < user->operand_count; i++)
            serve(state, &user->operands[i], user);
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        if (block->successors[i]->first->opcode != IR_PHI)
            continue;
        uint32_t index = ir_predecessor_index(block->successors[i], block);
        IR_FOR_EACH_PHI(phi, block->successors[i])
            serve(state, &phi->operands[index], block->last);
    }
}

bool pass_rematerialise(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_compute(function, scratch);
    struct rematerialiser state = {
        .arena = scratch,
        .loops = loops,
        .pressure = pressure_compute(function, loops, scratch),
        .value_count = function->value_count,
    };
    int32_t peak = pressure_peak(state.pressure);
    if (peak <= PRESSURE_FREE)
        return false;

    state.highest_cost = peak > PRESSURE_NEAR_SPILLS ? HIGHEST_COST_NEAR_SPILLS : HIGHEST_COST;
    state.facts = ARENA_NEW_ARRAY(scratch, struct value_facts, function->value_count);
    IR_FOR_EACH_INSTRUCTION(user, function)
        note_uses(&state, user);
    const struct ir_block_list *order = &loops->dominators->order;
    ARRAY_FOR_EACH(block, order) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            assess(&state, value);
            try_to_evict(&state, value);
        }
    }
    int32_t lowest = pressure_peak(state.pressure);
    if (lowest >= peak || !readmit(&state, lowest > PRESSURE_FREE ? lowest : PRESSURE_FREE))
        return false;
    /* Backwards, so that what a copy is made from has not been changed yet. */
    for (uint32_t i = order->count; i-- > 0;)
        rewrite_block(&state, order->items[i]);
    pass_apply(pass_dead_code, function);
    return true;
}
