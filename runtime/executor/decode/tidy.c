/* Removes the steps whose results nobody needs, and the moves that the simplifier put around
 * variables:
 *
 *     t = MOVE i      u = ADD t, 1      i = MOVE u      =>      i = ADD i, 1
 */
#include "runtime/executor/decode/steps.h"

/* ---- Dead steps ---- */

/* A load stays even if its result is dead, since it may fault. */
static bool has_effect(const struct step *step)
{
    return !(opcode_infos[step->opcode].traits & (PURE | READS));
}

static void need(struct values *work, struct decoded_value *value)
{
    if (!value->is_needed)
        ARRAY_PUSH(&value->decoder->arena, work, value);
    value->is_needed = true;
}

static void need_sources(struct values *work, struct step *step)
{
    FOR_EACH_SOURCE(source, step)
    need(work, *source);
}

static void find_roots(struct values *work, const struct node *node)
{
    ARRAY_FOR_EACH(each, &node->steps) {
        struct step *step = *each;
        if (has_effect(step)) {
            need_sources(work, step);
        } else if (step->result->is_variable) {
            step->next_write = step->result->definition;
            step->result->definition = step;
        }
    }
}

static void sweep(struct node *node)
{
    u32 kept = 0;
    ARRAY_FOR_EACH(each, &node->steps) {
        struct step *step = *each;
        if (step->result && !step->result->is_needed && step->opcode != OP_LOAD)
            step->result = NULL;
        if (step->result || has_effect(step))
            node->steps.items[kept++] = step;
    }
    node->steps.count = kept;
}

void decode_remove_dead_steps(struct decoder *decoder)
{
    struct values work = {0};
    if (decoder->code->has_dynamic_stack)
        need(&work, decoder->stack_top);
    ARRAY_FOR_EACH(routine, &decoder->routines) {
        ARRAY_FOR_EACH(node, &(*routine)->nodes)
            find_roots(&work, *node);
    }
    while (work.count > 0) {
        for (struct step *step = ARRAY_POP(&work)->definition; step; step = step->next_write)
            need_sources(&work, step);
    }

    decoder->computed_ahead = (struct table){0}; /* some of which is about to go */
    sweep(&decoder->launch_setup);
    sweep(&decoder->block_setup);
    ARRAY_FOR_EACH(routine, &decoder->routines) {
        ARRAY_FOR_EACH(node, &(*routine)->nodes)
            sweep(*node);
    }
}

/* ---- Moves ---- */

static bool stays_in_node(const struct decoded_value *value)
{
    return !value->is_variable && !value->is_pinned && !value->crosses_nodes;
}

/* A temporary's `start` and `end` become the positions of its definition and of its last use. A
 * variable's are those of its read and its write, or the ends of the node. */
static void note_positions(const struct node *node)
{
    ARRAY_FOR_EACH(step, &node->steps) {
        struct decoded_value *operands[] = {(*step)->result, (*step)->sources[0]};
        for (size_t i = 0; i < COUNT_OF(operands); i++) {
            if (operands[i]) {
                operands[i]->replacement = NULL;
                operands[i]->start = 0;
                operands[i]->end = node->steps.count;
            }
        }
    }
    for (u32 position = 0; position < node->steps.count; position++) {
        struct step *step = node->steps.items[position];
        FOR_EACH_SOURCE(source, step)
        *((*source)->is_variable ? &(*source)->start : &(*source)->end) = position;
        if (step->result)
            *(step->result->is_variable ? &step->result->end : &step->result->start) = position;
    }
}

void decode_remove_moves(struct node *node)
{
    note_positions(node);
    ARRAY_FOR_EACH(step, &node->steps) {
        struct decoded_value *variable = (*step)->result, *value = (*step)->sources[0];
        if (variable && variable->is_variable && stays_in_node(value) && !value->replacement &&
            !step_is_move(value->definition) && value->start >= variable->start) {
            value->replacement = variable;
            variable->end = value->start;
        }
    }
    ARRAY_FOR_EACH(step, &node->steps) {
        struct decoded_value *copy = (*step)->result, *variable = (*step)->sources[0];
        if (step_is_move(*step) && stays_in_node(copy) && copy->end <= variable->end)
            copy->replacement = variable;
    }

    u32 kept = 0;
    ARRAY_FOR_EACH(each, &node->steps) {
        struct step *step = *each;
        FOR_EACH_SOURCE(source, step)
        {
            if (stays_in_node(*source) && (*source)->replacement)
                *source = (*source)->replacement;
        }
        if (step->result && stays_in_node(step->result) && step->result->replacement)
            step->result = step->result->replacement;
        if (!step_is_move(step) || step->result != step->sources[0])
            node->steps.items[kept++] = step;
    }
    node->steps.count = kept;
}
