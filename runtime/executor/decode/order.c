/* Orders a function's basic blocks for the scheduler, which always runs the threads at the
 * earliest.
 *
 * In reverse postorder, the join of two paths comes after both. Each loop is then made contiguous,
 * so that threads that leave it wait for those that stay. It also gets a single latch, at its end,
 * so that threads that skip part of an iteration wait too. The order of the PTX text would not
 * work: nvcc often jumps backwards without looping. */
#include "runtime/executor/decode/ops.h"

/* By a block's index in reverse postorder. */
struct membership {
    struct decoded_block
        *header; /* of the innermost loop around it, other than one that it heads */
    /* Of the loop that it heads: blocks, and the headers of inner loops. */
    struct decoded_blocks members;
    bool is_header;
};

static void set_predecessors(struct arena *arena, const struct decoded_blocks *blocks)
{
    for (u32 i = 0; i < blocks->count; i++) {
        blocks->items[i]->index = i;
        blocks->items[i]->predecessors.count = 0;
    }
    ARRAY_FOR_EACH(block, blocks) {
        ARRAY_FOR_EACH(successor, &(*block)->successors)
            ARRAY_PUSH(arena, &(*successor)->predecessors, *block);
    }
}

/* While a block is on the path, its index counts the successors that were tried. */
static struct decoded_blocks reverse_postorder(struct arena *arena, struct decoded_block *entry)
{
    struct decoded_blocks path = {0}, finished = {0}, order = {0};
    entry->is_reachable = true;
    ARRAY_PUSH(arena, &path, entry);
    while (path.count > 0) {
        struct decoded_block *block = ARRAY_LAST(&path);
        if (block->index == block->successors.count) {
            ARRAY_PUSH(arena, &finished, ARRAY_POP(&path));
            continue;
        }
        struct decoded_block *next =
            block->successors.items[block->successors.count - ++block->index];
        if (!next->is_reachable)
            ARRAY_PUSH(arena, &path, next);
        next->is_reachable = true;
    }
    while (finished.count > 0)
        ARRAY_PUSH(arena, &order, ARRAY_POP(&finished));
    return order;
}

/* Finds the natural loop of `header`, by walking back from its back edges. Inner loops have been
 * found already. */
static void find_loop(struct arena *arena, struct membership *loops, struct decoded_block *header)
{
    struct decoded_blocks work = {0};
    ARRAY_PUSH(arena, &work, header);
    while (work.count > 0) {
        const struct decoded_block *block = ARRAY_POP(&work);
        ARRAY_FOR_EACH(predecessor, &block->predecessors) {
            struct decoded_block *outermost = *predecessor;
            if (outermost->index < header->index)
                continue;
            loops[header->index].is_header = true;
            while (loops[outermost->index].header)
                outermost = loops[outermost->index].header;
            if (outermost != header) {
                loops[outermost->index].header = header;
                ARRAY_PUSH(arena, &work, outermost);
            }
        }
    }
}

/* The loop's blocks are those of `order` from `first` on. */
static void add_latch(struct decoder *decoder, struct decoded_blocks *order, u32 first)
{
    struct decoded_block *header = order->items[first], *latch = NULL;
    for (u32 i = first; i + 1 < order->count && !latch; i++) {
        ARRAY_FOR_EACH(successor, &order->items[i]->successors) {
            if (*successor == header)
                latch = ARENA_NEW(&decoder->arena, struct decoded_block);
        }
    }
    if (!latch)
        return;

    for (u32 i = first; i < order->count; i++) {
        ARRAY_FOR_EACH(successor, &order->items[i]->successors) {
            if (*successor == header) {
                *successor = latch;
                decoder->instruction = ARRAY_LAST(&order->items[i]->ops)->instruction;
            }
        }
    }
    decoder->block = latch;
    op_append(decoder, (struct micro_op){.opcode = OP_JUMP}, 0);
    latch->is_reachable = true;
    ARRAY_PUSH(&decoder->arena, &latch->successors, header);
    ARRAY_PUSH(&decoder->arena, order, latch);
}

static void list_nest(struct decoder *decoder, const struct membership *loops,
                      struct decoded_block *block, struct decoded_blocks *order)
{
    u32 first = order->count;
    ARRAY_PUSH(&decoder->arena, order, block);
    ARRAY_FOR_EACH(member, &loops[block->index].members)
        list_nest(decoder, loops, *member, order);
    if (loops[block->index].is_header)
        add_latch(decoder, order, first);
}

void decode_order_blocks(struct decoder *decoder, struct decoded_function *function)
{
    struct arena *arena = &decoder->arena;
    struct decoded_blocks blocks = reverse_postorder(arena, function->entry);
    set_predecessors(arena, &blocks);

    struct membership *loops = ARENA_NEW_ARRAY(arena, struct membership, blocks.count);
    for (u32 i = blocks.count; i-- > 0;)
        find_loop(arena, loops, blocks.items[i]);
    for (u32 i = 0; i < blocks.count; i++) {
        if (loops[i].header)
            ARRAY_PUSH(arena, &loops[loops[i].header->index].members, blocks.items[i]);
    }
    for (u32 i = 0; i < blocks.count; i++) {
        if (!loops[i].header)
            list_nest(decoder, loops, blocks.items[i], &function->blocks);
    }
    set_predecessors(arena, &function->blocks);
}
