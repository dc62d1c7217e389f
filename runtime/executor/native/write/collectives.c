/* Shuffles and votes. If the lanes that one waits for are elsewhere, the interpreter takes over. */
#include "runtime/executor/native/write/writer.h"

/* Each lane gets the word of `table` that its source names. */
static struct llvm_value permute(struct writer *writer, struct llvm_value table,
                                 struct llvm_value sources)
{
    struct llvm_text *text = writer->text;
    u32 width = text->vector_lanes, count = WARP_SIZE / width;
    struct llvm_value pieces[WARP_SIZE], results[WARP_SIZE];
    for (u32 i = 0; i < count; i++)
        pieces[i] = text_slice(text, table, i * width, width, 1);
    for (u32 i = 0; i < count; i++) {
        struct llvm_value some = text_slice(text, sources, i * width, width, 1);
        if (width == 16) {
            results[i] = text_call(text, TYPE_I32, width, "x86.avx512.vpermi2var.d.512",
                                   (struct llvm_value[]){pieces[0], some, pieces[1]}, 3);
            continue;
        }
        for (u32 piece = 0; piece < count; piece++) {
            struct llvm_value found = text_call(text, TYPE_I32, width, "x86.avx2.permd",
                                                (struct llvm_value[]){pieces[piece], some}, 2);
            results[i] = piece == 0 ? found
                                    : EXPRESS(text, "(select (sge (and a 31) b) c d)", some,
                                              NUMBER(writer, piece * width), found, results[i]);
        }
    }
    return text_concatenate(text, results, count);
}

static struct llvm_value all_lanes_of(struct writer *writer, const struct flow_value *value)
{
    return text_broadcast(writer->text, write_lanes(writer, value, TYPE_I32, true), writer->lanes);
}

/* A shuffle from a lane that is not there reads zero. */
static struct llvm_value shuffle(struct writer *writer, const struct flow_op *op)
{
    struct llvm_value table =
        EXPRESSION(writer, "(select a b 0)", writer->mask, all_lanes_of(writer, op->sources[0]));
    return permute(writer, table, all_lanes_of(writer, op->sources[2]));
}

static struct llvm_value ballot(struct writer *writer, const struct flow_op *op)
{
    struct llvm_value votes = EXPRESSION(writer, "(bits (and a (ne b 0)))", writer->mask,
                                         all_lanes_of(writer, op->sources[0]));
    if (flow_is_simple_ballot(writer->flow, op))
        return votes;
    return EXPRESSION(writer, "(and a (or b (shl 1 c)))", votes,
                      all_lanes_of(writer, op->sources[1]),
                      text_ramp(writer->text, TYPE_I32, writer->lanes, WARP_SIZE, 1));
}

void write_collective(struct writer *writer, const struct flow_op *op)
{
    enum collective_kind kind = op->operation->detail.collective.kind;
    if (op->side_exit) {
        struct llvm_value elsewhere = text_constant(writer->text, TYPE_I32, 0);
        ARRAY_FOR_EACH(waiter, &writer->block->waiters)
            elsewhere =
                EXPRESSION(writer, "(or a (bits b))", elsewhere,
                           text_get(writer->text, writer->blocks[(*waiter)->index].waiting));
        write_side_exit_unless(
            writer, op,
            EXPRESSION(writer, "(not (any (and a (ne (and b c) 0))))", writer->mask,
                       write_lanes(writer, op->sources[1], TYPE_I32, true), elsewhere));
    }
    if (!op->result)
        return;
    struct parts result;
    if (kind == COLLECTIVE_SHUFFLE && writer->lanes == WARP_SIZE && writer->text->is_x86)
        result.of[0] = shuffle(writer, op);
    else if (kind == COLLECTIVE_BALLOT)
        result.of[0] = ballot(writer, op);
    else
        result = write_call_out(writer, op);
    write_define(writer, op->result, result);
}
