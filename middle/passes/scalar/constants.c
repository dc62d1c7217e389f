/* Sparse conditional constant propagation (SCCP; Wegman and Zadeck, 1991).
 *
 *     loop:  %x = phi [entry: 1], [latch: %y]
 *            %c = compare ne %x, 1
 *            branch %c, change, latch          =>     %x is 1, and `change` never runs
 *     ...
 *     latch: %y = phi [loop: %x], [change: 2]
 *
 * It is optimistic: a block is assumed unreachable, and a value constant, until shown otherwise. A
 * value only moves down the lattice, from unseen to constant to varying, so the work is linear.
 */
#include "middle/ir/fold.h"
#include "middle/passes/passes.h"

/* In the order in which a value passes through them. */
enum lattice_level { UNSEEN, CONSTANT, VARYING };

struct fact {
    enum lattice_level level;
    uint64_t bits;
};

struct block_facts {
    bool runs;
    bool takes[2]; /* the edge to each successor */
};

struct solver {
    struct arena *arena;
    struct fact *facts;         /* by value id */
    struct block_facts *blocks; /* by block id */
    struct ir_value_list lowered;
    struct ir_block_list reached;
};

static struct fact fact_of(const struct solver *solver, const struct ir_value *value)
{
    if (value->block)
        return solver->facts[value->id];
    return (struct fact){ir_is_constant(value) ? CONSTANT : VARYING, value->bits};
}

static void lower(struct solver *solver, struct ir_value *value, struct fact fact)
{
    struct fact *known = &solver->facts[value->id];
    if (fact.level == CONSTANT && known->level == CONSTANT && fact.bits != known->bits)
        fact.level = VARYING;
    if (fact.level > known->level) {
        *known = fact;
        ARRAY_PUSH(solver->arena, &solver->lowered, value);
    }
}

static void take_edge(struct solver *solver, const struct ir_block *block, uint32_t index)
{
    struct ir_block *next = block->successors[index];
    if (solver->blocks[block->id].takes[index])
        return;
    solver->blocks[block->id].takes[index] = true;
    IR_FOR_EACH_PHI(phi, next) {
        if (solver->facts[phi->id].level != VARYING)
            lower(solver, phi, fact_of(solver, ir_phi_input(phi, block)));
    }
    if (!solver->blocks[next->id].runs)
        ARRAY_PUSH(solver->arena, &solver->reached, next);
    solver->blocks[next->id].runs = true;
}

static struct fact evaluate(const struct solver *solver, const struct ir_value *value)
{
    if (!ir_has_trait(value, IR_PURE))
        return (struct fact){VARYING, 0};
    uint64_t operands[3] = {0}, result = 0;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        struct fact fact = fact_of(solver, ir_operand(value, i));
        if (fact.level != CONSTANT)
            return fact;
        if (value->opcode == IR_SELECT)
            return fact_of(solver, ir_operand(value, fact.bits ? 1 : 2));
        operands[i] = fact.bits;
    }
    bool is_known = ir_fold(value, operands, &result);
    return (struct fact){is_known ? CONSTANT : VARYING, result};
}

static void visit(struct solver *solver, struct ir_value *value)
{
    if (value->opcode == IR_JUMP) {
        take_edge(solver, value->block, 0);
    } else if (value->opcode == IR_BRANCH) {
        struct fact condition = fact_of(solver, ir_operand(value, 0));
        for (uint32_t i = 0; i < 2; i++) {
            if (condition.level == VARYING || (condition.level == CONSTANT && condition.bits != i))
                take_edge(solver, value->block, i);
        }
    } else if (value->opcode != IR_PHI) {
        lower(solver, value, evaluate(solver, value));
    }
}

/* The users of a block's values are all visited after this, so they need not be queued. */
static void visit_block(struct solver *solver, const struct ir_block *block)
{
    IR_FOR_EACH_IN_BLOCK(value, block) {
        if (value == block->last)
            visit(solver, value);
        else if (value->opcode != IR_PHI)
            solver->facts[value->id] = evaluate(solver, value);
    }
}

static void visit_use(struct solver *solver, const struct ir_use *use)
{
    const struct ir_block *block = ir_use_block(use);
    const struct block_facts *facts = &solver->blocks[block->id];
    if (use->user->opcode != IR_PHI && facts->runs)
        visit(solver, use->user);
    else if (use->user->opcode == IR_PHI && facts->takes[block->successors[0] != use->user->block])
        lower(solver, use->user, fact_of(solver, use->value));
}

bool pass_constants(struct ir_function *function, struct arena *scratch)
{
    struct solver solver = {
        .arena = scratch,
        .facts = ARENA_NEW_ARRAY(scratch, struct fact, function->value_count),
        .blocks = ARENA_NEW_ARRAY(scratch, struct block_facts, function->block_count),
    };
    solver.blocks[function->entry->id].runs = true;
    ARRAY_PUSH(scratch, &solver.reached, function->entry);
    while (solver.reached.count > 0 || solver.lowered.count > 0) {
        if (solver.reached.count > 0) {
            visit_block(&solver, ARRAY_POP(&solver.reached));
        } else {
            IR_FOR_EACH_USE(use, ARRAY_POP(&solver.lowered))
                visit_use(&solver, use);
        }
    }

    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        const struct block_facts *block = &solver.blocks[value->block->id];
        if (solver.facts[value->id].level == CONSTANT)
            ir_replace(value, ir_constant(function, value->type, solver.facts[value->id].bits));
        else if (value->opcode == IR_BRANCH && block->takes[0] != block->takes[1])
            ir_branch_to_jump(value->block, value->block->successors[block->takes[1]]);
        else
            continue;
        changed = true;
    }
    if (changed)
        ir_remove_unreachable_blocks(function);
    return changed;
}
