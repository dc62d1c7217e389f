/* Liveness analysis: finds the values that are live at the start of each basic block.
 *
 * One value at a time, we walk back from its uses to its definitions. Most values never leave their
 * block, and cost nothing. Pinned values are left out: they are live everywhere. */
#include "runtime/executor/decode/ops.h"

struct range {
    struct decoded_blocks readers; /* which use it before they define it */
    struct decoded_blocks writers;
};

static struct range *range_of(struct decoded_function *function, struct decoded_value *value)
{
    struct arena *arena = &value->decoder->arena;
    if (!value->crosses_blocks) {
        value->crosses_blocks = true;
        value->range = ARENA_NEW(arena, struct range);
        if (!value->is_variable)
            ARRAY_PUSH(arena, &value->range->writers, value->block);
        ARRAY_PUSH(arena, &function->crossing, value);
    }
    return value->range;
}

/* A value's `block` is the last that defined it. Lanes may wait at a collective before it reads its
 * sources, so those are treated as live across blocks. */
static void scan_block(struct arena *arena, struct decoded_function *function,
                       struct decoded_block *block)
{
    ARRAY_FOR_EACH(each, &block->ops) {
        struct micro_op *op = *each;
        FOR_EACH_SOURCE(source, op)
        {
            bool comes_in = (*source)->block != block;
            if ((*source)->is_pinned || !(comes_in || op->opcode == OP_COLLECTIVE))
                continue;
            struct range *range = range_of(function, *source);
            if (comes_in)
                ARRAY_PUSH(arena, &range->readers, block);
        }
        if (op->result && !op->result->is_pinned) {
            op->result->block = block;
            if (op->result->is_variable)
                ARRAY_PUSH(arena, &range_of(function, op->result)->writers, block);
        }
    }
}

/* A block's `last_mark` says that it defines the value. */
static void walk_back(struct arena *arena, struct decoded_value *value)
{
    struct decoded_blocks *work = &value->range->readers;
    ARRAY_FOR_EACH(writer, &value->range->writers)
        (*writer)->last_mark = value;
    while (work->count > 0) {
        struct decoded_block *block = ARRAY_POP(work);
        if (block->live.count > 0 && ARRAY_LAST(&block->live) == value)
            continue;
        ARRAY_PUSH(arena, &block->live, value);
        ARRAY_FOR_EACH(predecessor, &block->predecessors) {
            if ((*predecessor)->last_mark != value)
                ARRAY_PUSH(arena, work, *predecessor);
        }
    }
}

void decode_find_live_values(struct decoder *decoder, struct decoded_function *function)
{
    ARRAY_FOR_EACH(value, &function->crossing) {
        (*value)->crosses_blocks = false;
        (*value)->block = NULL;
    }
    function->crossing.count = 0;
    ARRAY_FOR_EACH(block, &function->blocks) {
        (*block)->live.count = 0;
        (*block)->last_mark = NULL;
        scan_block(&decoder->arena, function, *block);
    }
    ARRAY_FOR_EACH(value, &function->crossing)
        walk_back(&decoder->arena, *value);
}
