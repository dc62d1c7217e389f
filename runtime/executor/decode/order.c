/* Orders a routine's nodes for the scheduler, which always runs the earliest threads.
 *
 * In reverse postorder, the place where two paths meet comes after both. Each loop is then pulled
 * together, so that threads that leave it wait for those that stay, and is given one way back, at
 * its end, so that threads that skip part of a lap wait too. The order of the PTX text will not
 * do: nvcc often jumps backwards without looping.
 */
#include "runtime/executor/decode/steps.h"

/* By a node's index in reverse postorder. */
struct membership {
    struct node *header;  /* of the innermost loop around it, other than one that it heads */
    struct nodes members; /* of the loop that it heads: nodes, and the headers of inner loops */
    bool is_header;
};

static void set_predecessors(struct arena *arena, const struct nodes *nodes)
{
    for (u32 i = 0; i < nodes->count; i++) {
        nodes->items[i]->index = i;
        nodes->items[i]->predecessors.count = 0;
    }
    ARRAY_FOR_EACH(node, nodes) {
        ARRAY_FOR_EACH(successor, &(*node)->successors)
            ARRAY_PUSH(arena, &(*successor)->predecessors, *node);
    }
}

/* While a node is on the path, its index counts the successors that were tried. */
static struct nodes reverse_postorder(struct arena *arena, struct node *entry)
{
    struct nodes path = {0}, finished = {0}, order = {0};
    entry->is_reachable = true;
    ARRAY_PUSH(arena, &path, entry);
    while (path.count > 0) {
        struct node *node = ARRAY_LAST(&path);
        if (node->index == node->successors.count) {
            ARRAY_PUSH(arena, &finished, ARRAY_POP(&path));
            continue;
        }
        struct node *next = node->successors.items[node->successors.count - ++node->index];
        if (!next->is_reachable)
            ARRAY_PUSH(arena, &path, next);
        next->is_reachable = true;
    }
    while (finished.count > 0)
        ARRAY_PUSH(arena, &order, ARRAY_POP(&finished));
    return order;
}

/* Walks back from the edges that return to `header`. Inner loops have been found already. */
static void find_loop(struct arena *arena, struct membership *loops, struct node *header)
{
    struct nodes work = {0};
    ARRAY_PUSH(arena, &work, header);
    while (work.count > 0) {
        const struct node *node = ARRAY_POP(&work);
        ARRAY_FOR_EACH(predecessor, &node->predecessors) {
            struct node *outermost = *predecessor;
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

/* The loop's nodes are those of `order` from `first` on. */
static void add_latch(struct decoder *decoder, struct nodes *order, u32 first)
{
    struct node *header = order->items[first], *latch = NULL;
    for (u32 i = first; i + 1 < order->count && !latch; i++) {
        ARRAY_FOR_EACH(successor, &order->items[i]->successors) {
            if (*successor == header)
                latch = ARENA_NEW(&decoder->arena, struct node);
        }
    }
    if (!latch)
        return;

    for (u32 i = first; i < order->count; i++) {
        ARRAY_FOR_EACH(successor, &order->items[i]->successors) {
            if (*successor == header) {
                *successor = latch;
                decoder->instruction = ARRAY_LAST(&order->items[i]->steps)->instruction;
            }
        }
    }
    decoder->node = latch;
    step_add(decoder, (struct step){.opcode = OP_JUMP}, 0);
    latch->is_reachable = true;
    ARRAY_PUSH(&decoder->arena, &latch->successors, header);
    ARRAY_PUSH(&decoder->arena, order, latch);
}

static void list_nest(struct decoder *decoder, const struct membership *loops, struct node *node,
                      struct nodes *order)
{
    u32 first = order->count;
    ARRAY_PUSH(&decoder->arena, order, node);
    ARRAY_FOR_EACH(member, &loops[node->index].members)
        list_nest(decoder, loops, *member, order);
    if (loops[node->index].is_header)
        add_latch(decoder, order, first);
}

void decode_order_nodes(struct decoder *decoder, struct routine *routine)
{
    struct arena *arena = &decoder->arena;
    struct nodes nodes = reverse_postorder(arena, routine->entry);
    set_predecessors(arena, &nodes);

    struct membership *loops = ARENA_NEW_ARRAY(arena, struct membership, nodes.count);
    for (u32 i = nodes.count; i-- > 0;)
        find_loop(arena, loops, nodes.items[i]);
    for (u32 i = 0; i < nodes.count; i++) {
        if (loops[i].header)
            ARRAY_PUSH(arena, &loops[loops[i].header->index].members, nodes.items[i]);
    }
    for (u32 i = 0; i < nodes.count; i++) {
        if (!loops[i].header)
            list_nest(decoder, loops, nodes.items[i], &routine->nodes);
    }
    set_predecessors(arena, &routine->nodes);
}
