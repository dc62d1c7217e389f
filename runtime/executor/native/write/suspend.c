/* Stops a unit at a safepoint, and starts it there again. See flow/safepoints.c. */
#include "runtime/executor/native/write/writer.h"

static void save(struct writer *writer, u32 offset, struct llvm_value term)
{
    write_store_at(writer, UNIT_FIELD(writer, frame, TYPE_PTR), offset,
                   term.type == TYPE_I1 ? EXPRESSION(writer, "(bits a)", term) : term, ALIAS_FRAME);
}

static void restore(struct writer *writer, u32 offset, struct llvm_value variable)
{
    bool is_mask = variable.type == TYPE_I1;
    struct llvm_value term = write_load_at(writer, UNIT_FIELD(writer, frame, TYPE_PTR), offset,
                                           is_mask ? TYPE_I32 : variable.type,
                                           is_mask ? 0 : variable.lanes, ALIAS_FRAME);
    text_set(writer->text, variable,
             is_mask ? text_mask_of(writer->text, term, variable.lanes) : term);
}

void write_suspend(struct writer *writer, const struct flow_safepoint *safepoint)
{
    struct llvm_text *text = writer->text;
    ARRAY_FOR_EACH(each, &safepoint->changed) {
        const struct flow_value *value = *each;
        for (u32 i = 0; i < flow_parts(writer->flow, value); i++) {
            struct llvm_value term =
                value->crosses_blocks ? text_get(text, writer->variables[value->number].of[i])
                                      : write_base(writer, value, i, write_type_of(value), false);
            save(writer, value->frame_offset + i * (u32)sizeof(u64), term);
        }
    }
    if (!safepoint->block->is_whole || safepoint->kind != SAFEPOINT_BARRIER)
        save(writer, FRAME_RUNNING, writer->mask);
    ARRAY_FOR_EACH(waiter, flow_waiters_at(safepoint))
        save(writer, (*waiter)->mask_offset,
             text_get(text, writer->blocks[(*waiter)->index].waiting));
    write_set_safepoint(writer, NUMBER(writer, safepoint->number));
    if (safepoint->kind == SAFEPOINT_LOOP && safepoint->block->yields)
        text_require(text, EXPRESS(text, "(slt a 0)", text_get(text, writer->fuel)),
                     writer->unit_waits, ODDS_ALMOST_NEVER);
    text_jump(text,
              safepoint->kind == SAFEPOINT_BARRIER ? writer->unit_waits : writer->unit_pauses);
}

void write_resume(struct writer *writer, const struct flow_safepoint *safepoint)
{
    const struct block_state *state = &writer->blocks[safepoint->block->index];
    text_place(writer->text, writer->resumes[safepoint->number]);
    ARRAY_FOR_EACH(value, &safepoint->kept) {
        for (u32 i = 0; i < flow_parts(writer->flow, *value); i++)
            restore(writer, (*value)->frame_offset + i * (u32)sizeof(u64),
                    writer->variables[(*value)->number].of[i]);
    }
    restore(writer, FRAME_RUNNING, state->waiting);
    ARRAY_FOR_EACH(waiter, flow_waiters_at(safepoint))
        restore(writer, (*waiter)->mask_offset, writer->blocks[(*waiter)->index].waiting);
    if (!writer->flow->has_passes)
        write_set_safepoint(writer, NUMBER(writer, 0));
    text_jump(writer->text, state->run);
}

void write_side_exit_unless(struct writer *writer, const struct flow_op *op,
                            struct llvm_value condition)
{
    struct llvm_label leave = text_label(writer->text), stay = text_label(writer->text);
    text_branch(writer->text, condition, stay, leave, ODDS_ALMOST_ALWAYS);
    text_place(writer->text, leave);
    write_suspend(writer, op->side_exit);
    text_place(writer->text, stay);
}
