/* Dead code elimination, and coalescing of the moves that simplify.c put around variables:
 *
 *     t = MOVE i    u = ADD t, 1    i = MOVE u      =>      i = ADD i, 1
 */
#include "runtime/executor/decode/ops.h"

/* ---- Dead ops ---- */

/* A load stays even if its result is dead, since it may fault. */
static bool has_effect(const struct micro_op *op)
{
    return !(opcode_infos[op->opcode].traits & (PURE | READS));
}

static void need(struct decoded_values *work, struct decoded_value *value)
{
    if (!value->is_needed)
        ARRAY_PUSH(&value->decoder->arena, work, value);
    value->is_needed = true;
}

static void need_sources(struct decoded_values *work, struct micro_op *op)
{
    FOR_EACH_SOURCE(source, op)
    need(work, *source);
}

static void find_roots(struct decoded_values *work, const struct decoded_block *block)
{
    ARRAY_FOR_EACH(each, &block->ops) {
        struct micro_op *op = *each;
        if (has_effect(op)) {
            need_sources(work, op);
        } else if (op->result->is_variable) {
            op->next_write = op->result->definition;
            op->result->definition = op;
        }
    }
}

static void sweep(struct decoded_block *block)
{
    u32 kept = 0;
    ARRAY_FOR_EACH(each, &block->ops) {
        struct micro_op *op = *each;
        if (op->result && !op->result->is_needed && op->opcode != OP_LOAD)
            op->result = NULL;
        if (op->result || has_effect(op))
            block->ops.items[kept++] = op;
    }
    block->ops.count = kept;
}

void decode_remove_dead_ops(struct decoder *decoder)
{
    struct decoded_values work = {0};
    if (decoder->code->has_dynamic_stack)
        need(&work, decoder->stack_top);
    ARRAY_FOR_EACH(function, &decoder->functions) {
        ARRAY_FOR_EACH(block, &(*function)->blocks)
            find_roots(&work, *block);
    }
    while (work.count > 0) {
        for (struct micro_op *op = ARRAY_POP(&work)->definition; op; op = op->next_write)
            need_sources(&work, op);
    }

    decoder->hoisted = (struct table){0}; /* it may name ops that are about to be removed */
    sweep(&decoder->launch_setup);
    sweep(&decoder->block_setup);
    ARRAY_FOR_EACH(function, &decoder->functions) {
        ARRAY_FOR_EACH(block, &(*function)->blocks)
            sweep(*block);
    }
}

/* ---- Moves ---- */

static bool stays_in_block(const struct decoded_value *value)
{
    return !value->is_variable && !value->is_pinned && !value->crosses_blocks;
}

/* A temporary's `start` and `end` become the positions of its definition and of its last use. A
 * variable's are those of its read and its write, or the ends of the block. */
static void note_positions(const struct decoded_block *block)
{
    ARRAY_FOR_EACH(op, &block->ops) {
        struct decoded_value *operands[] = {(*op)->result, (*op)->sources[0]};
        for (size_t i = 0; i < COUNT_OF(operands); i++) {
            if (operands[i]) {
                operands[i]->replacement = NULL;
                operands[i]->start = 0;
                operands[i]->end = block->ops.count;
            }
        }
    }
    for (u32 position = 0; position < block->ops.count; position++) {
        struct micro_op *op = block->ops.items[position];
        FOR_EACH_SOURCE(source, op)
        *((*source)->is_variable ? &(*source)->start : &(*source)->end) = position;
        if (op->result)
            *(op->result->is_variable ? &op->result->end : &op->result->start) = position;
    }
}

void decode_remove_moves(struct decoded_block *block)
{
    note_positions(block);
    ARRAY_FOR_EACH(op, &block->ops) {
        struct decoded_value *variable = (*op)->result, *value = (*op)->sources[0];
        if (variable && variable->is_variable && stays_in_block(value) && !value->replacement &&
            !op_is_move(value->definition) && value->start >= variable->start) {
            value->replacement = variable;
            variable->end = value->start;
        }
    }
    ARRAY_FOR_EACH(op, &block->ops) {
        struct decoded_value *copy = (*op)->result, *variable = (*op)->sources[0];
        if (op_is_move(*op) && stays_in_block(copy) && copy->end <= variable->end)
            copy->replacement = variable;
    }

    u32 kept = 0;
    ARRAY_FOR_EACH(each, &block->ops) {
        struct micro_op *op = *each;
        FOR_EACH_SOURCE(source, op)
        {
            if (stays_in_block(*source) && (*source)->replacement)
                *source = (*source)->replacement;
        }
        if (op->result && stays_in_block(op->result) && op->result->replacement)
            op->result = op->result->replacement;
        if (!op_is_move(op) || op->result != op->sources[0])
            block->ops.items[kept++] = op;
    }
    block->ops.count = kept;
}
