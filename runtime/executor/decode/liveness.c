/* Finds the values that are live at the start of each node.
 *
 * One value at a time, we walk back from its uses to its definitions. Most values never leave
 * their node, and cost nothing. Pinned values are left out: they are live everywhere.
 */
#include "runtime/executor/decode/steps.h"

struct range {
    struct nodes readers; /* which use it before they define it */
    struct nodes writers;
};

static struct range *range_of(struct routine *routine, struct decoded_value *value)
{
    struct arena *arena = &value->decoder->arena;
    if (!value->crosses_nodes) {
        value->crosses_nodes = true;
        value->range = ARENA_NEW(arena, struct range);
        if (!value->is_variable)
            ARRAY_PUSH(arena, &value->range->writers, value->node);
        ARRAY_PUSH(arena, &routine->crossing, value);
    }
    return value->range;
}

/* A value's `node` is the last that defined it. Lanes may wait at a collective before it reads its
 * sources, so those must be kept as carefully as values that cross. */
static void scan_node(struct arena *arena, struct routine *routine, struct node *node)
{
    ARRAY_FOR_EACH(each, &node->steps) {
        struct step *step = *each;
        FOR_EACH_SOURCE(source, step)
        {
            bool comes_in = (*source)->node != node;
            if ((*source)->is_pinned || !(comes_in || step->opcode == OP_COLLECTIVE))
                continue;
            struct range *range = range_of(routine, *source);
            if (comes_in)
                ARRAY_PUSH(arena, &range->readers, node);
        }
        if (step->result && !step->result->is_pinned) {
            step->result->node = node;
            if (step->result->is_variable)
                ARRAY_PUSH(arena, &range_of(routine, step->result)->writers, node);
        }
    }
}

/* A node's `last_mark` says that it defines the value. */
static void walk_back(struct arena *arena, struct decoded_value *value)
{
    struct nodes *work = &value->range->readers;
    ARRAY_FOR_EACH(writer, &value->range->writers)
        (*writer)->last_mark = value;
    while (work->count > 0) {
        struct node *node = ARRAY_POP(work);
        if (node->live.count > 0 && ARRAY_LAST(&node->live) == value)
            continue;
        ARRAY_PUSH(arena, &node->live, value);
        ARRAY_FOR_EACH(predecessor, &node->predecessors) {
            if ((*predecessor)->last_mark != value)
                ARRAY_PUSH(arena, work, *predecessor);
        }
    }
}

void decode_find_live_values(struct decoder *decoder, struct routine *routine)
{
    ARRAY_FOR_EACH(value, &routine->crossing) {
        (*value)->crosses_nodes = false;
        (*value)->node = NULL;
    }
    routine->crossing.count = 0;
    ARRAY_FOR_EACH(node, &routine->nodes) {
        (*node)->live.count = 0;
        (*node)->last_mark = NULL;
        scan_node(&decoder->arena, routine, *node);
    }
    ARRAY_FOR_EACH(value, &routine->crossing)
        walk_back(&decoder->arena, *value);
}
