/* Loop rotation (loop inversion). A `for` loop tests at the top and jumps back at the bottom: two
 * branches in each iteration. With a copy of the test in front, the test itself can go to the
 * bottom:
 *
 *     while (i < n) {                 if (i < n)
 *         body;               =>          do body;
 *     }                                   while (i < n);
 *
 * The body of such a loop is guaranteed to execute, so the loads in it may be hoisted. A convergent
 * test is not copied: the first iteration and the later ones would run different instructions.
 */
#include "middle/analysis/loops.h"
#include "middle/passes/passes.h"
#include "middle/transform/clone.h"
#include "middle/transform/ssa.h"

enum { LONGEST_TEST = 32 };

static bool can_copy(const struct ir_block *header)
{
    IR_FOR_EACH_IN_BLOCK(value, header) {
        if (ir_communicates(value))
            return false;
    }
    return ir_block_size(header) <= LONGEST_TEST;
}

static bool rotate(const struct loops *loops, const struct loop *loop, struct cloner *cloner,
                   struct ssa_variables *variables)
{
    struct ir_block *header = loop->header, *exit = loop_exit_from(loops, loop, header);
    if (header->successor_count != 2 || !exit || loop_exit_from(loops, loop, loop->latch) ||
        !can_copy(header))
        return false;
    struct ir_block *body = header->successors[header->successors[0] == exit];
    if (body->predecessors.count > 1)
        return false;

    struct ir_block_list region = {&header, 1, 1};
    ssa_demote_escaping(variables, &region);
    cloner->last = loop->preheader;
    ir_edge_redirect(loop->preheader, header, clone_region(cloner, &region, loop->preheader), NULL);
    ir_block_move_after(header, loop->latch);
    body->unroll = header->unroll;
    header->unroll = 0;
    return true;
}

bool pass_rotate(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    struct cloner cloner = {.arena = scratch, .function = function};
    struct ssa_variables variables = {.arena = scratch};
    bool changed = false;
    ARRAY_FOR_EACH(loop, &loops->all)
        changed |= rotate(loops, *loop, &cloner, &variables);
    ssa_promote(&variables, function);
    return changed;
}
