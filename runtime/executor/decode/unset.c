/* Marks the registers that may be read before they are written, for an observer that tracks
 * undefined values. They are the ones that are live at the start of their function. Each is given
 * the result of an UNSET operation there, which stands for the first instruction that reads it. */
#include "runtime/executor/decode/ops.h"

/* A variable's `is_written` says that it has been marked. */
static void mark_sources(struct decoder *decoder, struct micro_op *op)
{
    FOR_EACH_SOURCE(source, op)
    {
        struct decoded_value *variable = *source;
        if (!variable->symbol || variable->is_written)
            continue;
        variable->is_written = true;
        decoder->instruction = op->instruction;
        variable_write(variable,
                       op_append(decoder,
                                 (struct micro_op){OP_UNSET, .detail.written = variable->symbol},
                                 variable->width));
    }
}

void decode_mark_unset_registers(struct decoder *decoder, struct decoded_function *function)
{
    struct decoded_block marks = {0}, *entry = function->entry;
    decoder->block = &marks;
    ARRAY_FOR_EACH(value, &function->crossing)
        (*value)->is_written = true;
    ARRAY_FOR_EACH(value, &entry->live)
        (*value)->is_written = false;
    ARRAY_FOR_EACH(block, &function->blocks) {
        ARRAY_FOR_EACH(op, &(*block)->ops)
            mark_sources(decoder, *op);
    }
    decoder->block = entry;
    if (marks.ops.count == 0)
        return;
    ARRAY_FOR_EACH(op, &entry->ops)
        ARRAY_PUSH(&decoder->arena, &marks.ops, *op);
    entry->ops = marks.ops;
    decode_find_live_values(decoder, function);
}
