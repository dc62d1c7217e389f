/* Code hoisting, a simple form of partial redundancy elimination (PRE). Value numbering finds a
 * repeated computation only if the first dominates the second. Where neither dominates the other,
 * one copy in their common dominator serves both:
 *
 *     if (i < n)  x = a[i];                   p = a + 4 * i;
 *     if (i < m)  y = a[i + 256];      =>     if (i < n)  x = p[0];
 *                                             if (i < m)  y = p[256];
 *
 * Some paths may then compute a value that they do not need, so a slow one moves only if the later
 * copy was sure to run. A cheap one moves only while there are registers to spare.
 */
#include "middle/analysis/pressure.h"
#include "middle/passes/passes.h"
#include "middle/passes/scalar/equality.h"

enum { FURTHEST_CLIMB = 32 };

struct hoister {
    const struct loops *loops;
    struct pressure *pressure;
    struct ir_value **latest; /* by hash; a collision only costs a chance */
    uint32_t size;
};

/* Whether `block` runs whenever `top`, which dominates it, does. A join is taken to, which only has
 * to be true as a rule. */
static bool always_follows(const struct dominators *dominators, const struct ir_block *top,
                           const struct ir_block *block)
{
    for (int steps = 0; block != top; block = dominator_of(dominators, block), steps++) {
        if (steps == FURTHEST_CLIMB ||
            (block->predecessors.count == 1 && block->predecessors.items[0]->successor_count == 2))
            return false;
    }
    return true;
}

/* The registers that the value takes in `top`, less those of operands that only the two copies
 * use. */
static int32_t added_pressure(const struct hoister *hoister, const struct ir_value *value,
                              const struct ir_block *top)
{
    int32_t added = (int32_t)pressure_weight(hoister->pressure, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const struct ir_value *operand = ir_operand(value, i);
        if (operand->block == top && operand->uses->next && !operand->uses->next->next)
            added -= (int32_t)pressure_weight(hoister->pressure, operand);
    }
    return added > 0 ? added : 0;
}

/* Moves `earlier` to where it dominates `value`, if that pays. */
static bool hoist_over(struct hoister *hoister, struct ir_value *earlier,
                       const struct ir_value *value)
{
    const struct loops *loops = hoister->loops;
    struct ir_block *top = earlier->block;
    for (int steps = 0; !dominates(loops->dominators, top, value->block); steps++) {
        if (steps == FURTHEST_CLIMB)
            return false;
        top = dominator_of(loops->dominators, top);
    }
    if (top == earlier->block)
        return true;
    if (loop_of(loops, top) != loop_of(loops, value->block) ||
        loop_of(loops, top) != loop_of(loops, earlier->block))
        return false;

    struct live_interval added = {pressure_block_interval(hoister->pressure, top).end,
                                  pressure_interval(hoister->pressure, value).start};
    if (ir_has_trait(value, IR_SLOW) ? !always_follows(loops->dominators, top, value->block)
                                     : pressure_in(hoister->pressure, added) >= PRESSURE_MODERATE)
        return false;
    pressure_add(hoister->pressure, added, added_pressure(hoister, value, top));
    ir_place(earlier, top, top->last);
    return true;
}

bool pass_hoist_common(struct ir_function *function, struct arena *scratch)
{
    if (!function->entry->next)
        return false;
    const struct loops *loops = loops_compute(function, scratch);
    struct hoister hoister = {
        .loops = loops,
        .pressure = pressure_compute(function, loops, scratch),
        .size = 4 * function->value_count + 1,
    };
    hoister.latest = ARENA_NEW_ARRAY(scratch, struct ir_value *, hoister.size);
    bool changed = false;
    ARRAY_FOR_EACH(block, &loops->dominators->order) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (!ir_has_trait(value, IR_PURE))
                continue;
            struct ir_value **latest = &hoister.latest[equality_hash(value) % hoister.size];
            if (*latest && equality_holds(*latest, value) && hoist_over(&hoister, *latest, value)) {
                (*latest)->flags &= value->flags;
                ir_replace(value, *latest);
                changed = true;
            } else {
                *latest = value;
            }
        }
    }
    return changed;
}
