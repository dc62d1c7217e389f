/* If-conversion: a branch becomes a select. When a warp's threads diverge at a branch it runs both
 * sides anyway, one after the other. If they are short and safe to speculate, every thread may as
 * well run both, and choose:
 *
 *           branch %c, then, done
 *     then: %y = fneg f32 %x                  =>     %y = fneg f32 %x
 *     done: %r = phi [then: %y], [entry: %x]         %r = select f32 %c, %y, %x
 *
 * In the same way, the two branches of `if (x < width && y < height)` become one.
 */
#include "middle/analysis/cost.h"
#include "middle/analysis/values/alias.h"
#include "middle/ir/dominators.h"
#include "middle/passes/passes.h"

/* In instructions. */
enum { LONGEST_SIDE = 3, LONGEST_CONDITION = 4, MOST_SELECTS = 4, MOST_SWEEPS = 8 };

/* What its users would absorb still counts, as a select would come between. */
static int speculation_cost(const struct ir_value *value)
{
    if (value->opcode == IR_BITCAST || value->opcode == IR_SPECIAL)
        return 0;
    int cost = (int)cost_of_instruction(value);
    return cost > 0 ? cost : 1;
}

/* Whether `head` is the only predecessor of `block`, and the block can be speculated within
 * `budget`. */
static bool is_cheap_side(const struct ir_block *head, const struct ir_block *block, int budget)
{
    if (block == head || block->predecessors.count != 1)
        return false;
    for (const struct ir_value *value = block->first; value->next; value = value->next) {
        bool is_harmless = (ir_has_trait(value, IR_PURE) && !ir_has_trait(value, IR_SLOW)) ||
                           (value->opcode == IR_LOAD && alias_is_safe_to_load(value));
        if (!is_harmless || (budget -= speculation_cost(value)) < 0)
            return false;
    }
    return true;
}

static void hoist_into(struct ir_block *head, struct ir_block *side)
{
    while (side->first->next)
        ir_place(side->first, head, head->last);
}

static uint32_t count_selects(const struct ir_block *join, const struct ir_block *a,
                              const struct ir_block *b)
{
    uint32_t count = 0;
    IR_FOR_EACH_PHI(phi, join)
        count += ir_phi_input(phi, a) != ir_phi_input(phi, b);
    return count;
}

/* Gives the phis of `join` the same input from both `ways`, chosen by head's condition. */
static void select_inputs(struct ir_block *head, struct ir_block *join, struct ir_block *ways[2])
{
    struct ir_builder builder = ir_builder_before(head->last);
    IR_FOR_EACH_PHI(phi, join) {
        struct ir_value *a = ir_phi_input(phi, ways[0]), *b = ir_phi_input(phi, ways[1]);
        if (a == b)
            continue;
        struct ir_value *select = ir_build_select(&builder, ir_operand(head->last, 0), a, b);
        select->name = phi->name;
        for (uint32_t i = 0; i < 2; i++)
            ir_set_operand(phi, ir_predecessor_index(join, ways[i]), select);
    }
}

/* Converts a diamond (if-else), or a triangle (a plain if), in which `head` jumps straight to the
 * join. */
static bool convert_choice(struct ir_block *head)
{
    struct ir_block *ways[2], *joins[2];
    for (uint32_t i = 0; i < 2; i++) {
        struct ir_block *side = head->successors[i];
        bool is_side = side->successor_count == 1 && is_cheap_side(head, side, LONGEST_SIDE);
        ways[i] = is_side ? side : head;
        joins[i] = is_side ? side->successors[0] : side;
    }
    if (joins[0] != joins[1] || count_selects(joins[0], ways[0], ways[1]) > MOST_SELECTS)
        return false;

    for (uint32_t i = 0; i < 2; i++) {
        if (ways[i] != head)
            hoist_into(head, ways[i]);
    }
    select_inputs(head, joins[0], ways);
    struct ir_block *dropped = head->successors[ways[0] == head];
    ir_branch_to_jump(head, head->successors[ways[0] != head]);
    ir_block_remove(dropped);
    while (head->successor_count == 1 && head->successors[0]->predecessors.count == 1)
        ir_block_merge(head);
    return true;
}

/* Head's successor `index` is a second test, which shares head's other successor. */
static bool join_conditions(struct ir_block *head, uint32_t index)
{
    struct ir_block *second = head->successors[index], *shared = head->successors[1 - index];
    if (second->successor_count != 2 ||
        (second->successors[0] != shared && second->successors[1] != shared) ||
        !is_cheap_side(head, second,
                       LONGEST_CONDITION - 2 * (int)count_selects(shared, head, second)))
        return false;

    hoist_into(head, second);
    struct ir_block *ways[2] = {head, head};
    ways[index] = second;
    select_inputs(head, shared, ways);

    struct ir_builder builder = ir_builder_before(head->last);
    struct ir_value *first = ir_operand(head->last, 0), *other = ir_operand(second->last, 0);
    bool shares_true = second->successors[0] == shared;
    if (shares_true != (index == 1))
        first = ir_build_with_constant(&builder, IR_XOR, first, 1);
    ir_set_operand(second->last, 0,
                   ir_build_binary(&builder, shares_true ? IR_OR : IR_AND, first, other));
    ir_branch_to_jump(head, second);
    ir_block_merge(head);
    return true;
}

static bool convert(struct ir_block *head)
{
    return head->function && head->successor_count == 2 &&
           (convert_choice(head) || join_conditions(head, 0) || join_conditions(head, 1));
}

/* A sweep goes forwards, so that merging only appends to a long block. Nested ifs take several
 * sweeps. */
bool pass_if_convert(struct ir_function *function, struct arena *scratch)
{
    const struct ir_block_list *order = &dominators_compute(function, scratch)->order;
    bool changed = false, progressed = true;
    for (int sweep = 0; progressed && sweep < MOST_SWEEPS; sweep++) {
        progressed = false;
        ARRAY_FOR_EACH(block, order) {
            while (convert(*block))
                changed = progressed = true;
        }
    }
    return changed;
}
