/* Marks the registers that may be read before they are written, for an observer that tracks
 * undefined values. They are the ones that are live at the start of their function. Each is given
 * the result of an UNSET operation there, which stands for the first instruction that reads it. */
#include "runtime/executor/decode/steps.h"

/* A variable's `is_written` says that it has been marked. */
static void mark_sources(struct decoder *decoder, struct step *step)
{
    FOR_EACH_SOURCE(source, step)
    {
        struct decoded_value *variable = *source;
        if (!variable->symbol || variable->is_written)
            continue;
        variable->is_written = true;
        decoder->instruction = step->instruction;
        variable_write(
            variable, step_add(decoder, (struct step){OP_UNSET, .detail.written = variable->symbol},
                               variable->width));
    }
}

void decode_mark_unset_registers(struct decoder *decoder, struct routine *routine)
{
    struct node marks = {0}, *entry = routine->entry;
    decoder->node = &marks;
    ARRAY_FOR_EACH(value, &routine->crossing)
        (*value)->is_written = true;
    ARRAY_FOR_EACH(value, &entry->live)
        (*value)->is_written = false;
    ARRAY_FOR_EACH(node, &routine->nodes) {
        ARRAY_FOR_EACH(step, &(*node)->steps)
            mark_sources(decoder, *step);
    }
    decoder->node = entry;
    if (marks.steps.count == 0)
        return;
    ARRAY_FOR_EACH(step, &entry->steps)
        ARRAY_PUSH(&decoder->arena, &marks.steps, *step);
    entry->steps = marks.steps;
    decode_find_live_values(decoder, routine);
}
