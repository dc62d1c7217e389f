/* Block layout. A block is placed once all its predecessors are, and if possible right after one of
 * them, so that control falls through with no jump. A loop is finished before anything that follows
 * it is begun. */
#include "backend/machine.h"

struct layout {
    const struct loops *loops;
    struct arena *arena;
    uint32_t *edges_awaited;     /* by block id */
    struct ir_block_list *ready; /* by loop id, with one more list for blocks in no loop */
};

/* A loop's header waits among the blocks of the loop around it. */
static struct ir_block_list *ready_list(const struct layout *layout, const struct loop *loop)
{
    return &layout->ready[loop ? loop->id : layout->loops->all.count];
}

static void release_successors(struct layout *layout, const struct ir_block *block)
{
    for (uint32_t i = block->successor_count; i-- > 0;) {
        struct ir_block *next = block->successors[i];
        if (!is_forward_edge(layout->loops->dominators, block, next) ||
            --layout->edges_awaited[next->id] > 0)
            continue;
        const struct loop *loop = loop_of(layout->loops, next);
        ARRAY_PUSH(layout->arena,
                   ready_list(layout, loop && loop->header == next ? loop->parent : loop), next);
    }
}

static struct ir_block *choose_next(const struct layout *layout, const struct ir_block *last)
{
    const struct loop *loop = loop_of(layout->loops, last);
    while (loop && ready_list(layout, loop)->count == 0)
        loop = loop->parent;
    struct ir_block_list *ready = ready_list(layout, loop);
    return ready->count > 0 ? ARRAY_POP(ready) : NULL;
}

/* Edge splitting. The copies for a phi go at the end of its predecessors. On a loop's exit they
 * would run in every iteration, so such an edge gets a block of its own. It is not printed if it
 * stays empty. */
static void split_loop_exits(struct ir_function *function, const struct loops *loops)
{
    IR_FOR_EACH_BLOCK(block, function) {
        const struct loop *loop = loop_of(loops, block);
        struct ir_block *exit = loop ? loop_exit_from(loops, loop, block) : NULL;
        if (exit && exit->first->opcode == IR_PHI)
            ir_edge_split(block, exit);
    }
}

void layout_function(struct machine *machine)
{
    struct ir_function *function = machine->function;
    ir_renumber(function);
    split_loop_exits(function, loops_compute(function, machine->arena));
    machine->loops = loops_compute(function, machine->arena);

    struct layout layout = {
        .loops = machine->loops,
        .arena = machine->arena,
        .edges_awaited = ARENA_NEW_ARRAY(machine->arena, uint32_t, function->block_count),
        .ready =
            ARENA_NEW_ARRAY(machine->arena, struct ir_block_list, machine->loops->all.count + 1),
    };
    IR_FOR_EACH_BLOCK(block, function) {
        ARRAY_FOR_EACH(from, &block->predecessors)
            layout.edges_awaited[block->id] +=
                is_forward_edge(layout.loops->dominators, *from, block);
    }
    for (struct ir_block *last = function->entry, *next; last; last = next) {
        release_successors(&layout, last);
        next = choose_next(&layout, last);
        if (next)
            ir_block_move_after(next, last);
    }
}
