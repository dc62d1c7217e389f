/* Finding natural loops. An edge to a block that dominates its source is a back edge, and walking
 * backwards from there to the header finds the body. Inner headers are taken first, so that the
 * walk for an outer loop can step over each inner one whole. */
#include "middle/analysis/loops.h"

#include "middle/ir/edit.h"

static void find_loop(struct loops *loops, struct ir_block *header, struct ir_block_list *work,
                      struct arena *arena)
{
    struct ir_block *entry = NULL;
    ARRAY_FOR_EACH(from, &header->predecessors) {
        if (dominates(loops->dominators, header, *from))
            ARRAY_PUSH(arena, work, *from);
        else
            entry = *from;
    }
    if (work->count == 0 || !entry)
        return;

    struct loop *loop = ARENA_NEW(arena, struct loop);
    *loop = (struct loop){.header = header, .id = loops->all.count, .is_innermost = true};
    if (work->count == 1)
        loop->latch = work->items[0];
    if (work->count + 1 == header->predecessors.count && entry->successor_count == 1)
        loop->preheader = entry;
    ARRAY_PUSH(arena, &loops->all, loop);

    loops->innermost[header->id] = loop;
    while (work->count > 0) {
        struct ir_block *block = ARRAY_POP(work);
        struct loop *inner = loops->innermost[block->id];
        while (inner && inner->parent)
            inner = inner->parent;
        if (inner == loop)
            continue;
        if (inner) {
            inner->parent = loop;
            loop->is_innermost = false;
            block = inner->header;
        } else {
            loops->innermost[block->id] = loop;
        }
        ARRAY_FOR_EACH(from, &block->predecessors)
            ARRAY_PUSH(arena, work, *from);
    }
}

const struct loops *loops_compute(const struct ir_function *function, struct arena *arena)
{
    struct loops *loops = ARENA_NEW(arena, struct loops);
    loops->dominators = dominators_compute(function, arena);
    loops->block_count = function->block_count;
    loops->innermost = ARENA_NEW_ARRAY(arena, struct loop *, function->block_count);

    const struct ir_block_list *order = &loops->dominators->order;
    struct ir_block_list work = {0};
    for (uint32_t i = order->count; i-- > 0;)
        find_loop(loops, order->items[i], &work, arena);
    ARRAY_FOR_EACH(block, order) {
        for (struct loop *loop = loop_of(loops, *block); loop; loop = loop->parent) {
            loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
            ARRAY_PUSH(arena, &loop->blocks, *block);
        }
    }
    return loops;
}

static void gather_edges(const struct loops *loops, const struct loop *loop, bool from_inside,
                         struct arena *arena)
{
    struct ir_block_list sources = {0};
    ARRAY_FOR_EACH(from, &loop->header->predecessors) {
        if (loop_contains(loops, loop, *from) == from_inside)
            ARRAY_PUSH(arena, &sources, *from);
    }
    struct ir_block *gate = ir_block_split_predecessors(loop->header, &sources);
    gate->name = from_inside ? "latch" : "preheader";
    if (!from_inside)
        ir_block_move_after(gate, loop->header->previous);
}

const struct loops *loops_prepare(struct ir_function *function, struct arena *arena)
{
    const struct loops *loops = loops_compute(function, arena);
    ARRAY_FOR_EACH(loop, &loops->all) {
        if (!(*loop)->preheader)
            gather_edges(loops, *loop, false, arena);
        if (!(*loop)->latch)
            gather_edges(loops, *loop, true, arena);
    }
    return loops->block_count == function->block_count ? loops : loops_compute(function, arena);
}

bool loop_contains(const struct loops *loops, const struct loop *loop, const struct ir_block *block)
{
    const struct loop *inner = loop_of(loops, block);
    while (inner && inner->depth > loop->depth)
        inner = inner->parent;
    return inner == loop;
}

struct ir_block *loop_exit_from(const struct loops *loops, const struct loop *loop,
                                const struct ir_block *block)
{
    for (uint32_t i = 0; i < block->successor_count; i++) {
        if (!loop_contains(loops, loop, block->successors[i]))
            return block->successors[i];
    }
    return NULL;
}

struct ir_block *loop_last_guaranteed_block(const struct loops *loops, const struct loop *loop)
{
    struct ir_block *sure = loop->latch;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        if (loop_exit_from(loops, loop, *block))
            sure = dominators_meet(loops->dominators, sure, *block);
    }
    return sure;
}

uint32_t loop_size(const struct loop *loop)
{
    uint32_t size = 0;
    ARRAY_FOR_EACH(block, &loop->blocks)
        size += ir_block_size(*block);
    return size;
}

void loop_mark_ancestors(const struct loop *loop, bool *marks)
{
    while ((loop = loop->parent) && !marks[loop->id])
        marks[loop->id] = true;
}

struct ir_block *loops_climb_out(const struct loops *loops, struct ir_block *block,
                                 const struct ir_block *home)
{
    for (struct loop *loop; (loop = loop_of(loops, block)) && !loop_contains(loops, loop, home);)
        block = dominator_of(loops->dominators, loop->header);
    return block;
}
