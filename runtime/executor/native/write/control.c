/* Writes a basic block, and its masked control flow. See flow/divergence.c for the order.
 *
 * Each block has a mask of the lanes that wait there. A branch adds its lanes to its targets'
 * masks, and goes to the earliest block that may have any. One that finds none passes on to the
 * next. */
#include "runtime/executor/native/write/writer.h"

/* A loop that polls uses up its fuel sooner, since it may be waiting for a unit that has yet to
 * run. */
enum { POLLING_ITERATION_COST = 64 };

/* With longer turns, cache lines would be evicted before the next unit uses them, where addresses
 * are a large power of two apart. */
enum { ITERATIONS_IN_A_TURN = 4 };

/* With more phis than this, the copies on a loop's exit edge are skipped unless a lane takes it. */
enum { MOST_PHIS_EACH_ITERATION = 2 };

static struct block_state *state_of(const struct writer *writer, const struct flow_block *block)
{
    return &writer->blocks[block->index];
}

static bool is_live_at(const struct flow_value *value, const struct flow_block *block)
{
    ARRAY_FOR_EACH(binding, &block->live) {
        if (binding->value == value)
            return true;
    }
    return false;
}

static bool is_live_at_any(const struct flow_value *value, const struct flow_blocks *blocks)
{
    ARRAY_FOR_EACH(block, blocks) {
        if (is_live_at(value, *block))
            return true;
    }
    return false;
}

/* ---- Edges ---- */

struct edge_copies {
    const struct flow_edge *edge;
    struct llvm_value lanes;
    struct parts *inputs; /* of its target's phis */
};

/* All inputs are read before any phi is written. */
static struct edge_copies read_edge(struct writer *writer, const struct flow_edge *edge,
                                    struct llvm_value lanes)
{
    const struct flow_values *phis = &edge->to->phis;
    struct edge_copies copies = {edge, lanes,
                                 ARENA_NEW_ARRAY(&writer->text->arena, struct parts, phis->count)};
    for (u32 i = 0; i < phis->count; i++) {
        const struct flow_value *phi = phis->items[i];
        copies.inputs[i] =
            write_parts(writer, edge->values[phi->position], phi, phi->needs_bits && !phi->is_raw);
    }
    return copies;
}

static bool must_blend(const struct flow_edge *edge, const struct flow_value *phi)
{
    const struct flow_block *block = edge->from;
    ARRAY_FOR_EACH(other, &block->outgoing) {
        if (phi->is_blended && block->diverges && *other != edge && is_live_at(phi, (*other)->to))
            return true;
    }
    return phi->is_blended && block->ending != OP_BARRIER && is_live_at_any(phi, &block->waiters);
}

static void take_edge(struct writer *writer, const struct edge_copies *copies)
{
    const struct flow_block *to = copies->edge->to;
    struct llvm_value waiting = state_of(writer, to)->waiting;
    for (u32 i = 0; i < to->phis.count; i++)
        write_assign(writer, to->phis.items[i], copies->inputs[i],
                     must_blend(copies->edge, to->phis.items[i]) ? &copies->lanes : NULL);
    bool may_have_lanes = copies->edge->from->ending == OP_SWITCH || copies->edge->from->diverges;
    ARRAY_FOR_EACH(waiter, &copies->edge->from->waiters)
        may_have_lanes |= *waiter == to;
    if (!flow_only_exits(to) && writer->lanes)
        text_set(writer->text, waiting,
                 may_have_lanes ? EXPRESSION(writer, "(or a b)", copies->lanes,
                                             text_get(writer->text, waiting))
                                : copies->lanes);
}

/* Jumps to the first of these blocks that has waiting lanes. `certain` is known to have some. */
static void go_on(struct writer *writer, const struct flow_blocks *next,
                  const struct flow_block *certain)
{
    struct llvm_text *text = writer->text;
    ARRAY_FOR_EACH(each, next) {
        const struct block_state *state = state_of(writer, *each);
        if (*each == certain || (*each)->index > writer->block->index) {
            text_jump(text, *each == certain ? state->run : state->test);
            return;
        }
        struct llvm_label none = text_label(text);
        text_branch(text, EXPRESS(text, "(any a)", text_get(text, state->waiting)), state->run,
                    none, ODDS_EVEN);
        text_place(text, none);
    }
    text_jump(text, writer->unit_exits);
}

/* `edge` is NULL for an exit. */
static void follow(struct writer *writer, const struct flow_edge *edge)
{
    struct flow_blocks next = {0};
    if (edge) {
        struct edge_copies copies = read_edge(writer, edge, writer->mask);
        take_edge(writer, &copies);
    }
    flow_list_next(writer->flow, writer->block, edge, &next);
    go_on(writer, &next, edge ? edge->to : NULL);
}

static bool leaves_loop(const struct writer *writer, const struct flow_edge *edge)
{
    for (u32 i = edge->from->index + 1; i-- > 0;) {
        const struct flow_block *header = writer->flow->blocks.items[i];
        if (header->is_header && flow_is_in_loop(edge->from, header))
            return edge->to->index > header->loop_end;
    }
    return false;
}

static void split_lanes(struct writer *writer, const struct llvm_value *lanes)
{
    const struct flow_edges *edges = &writer->block->outgoing;
    struct llvm_text *text = writer->text;
    struct edge_copies *copies = ARENA_NEW_ARRAY(&text->arena, struct edge_copies, edges->count);
    for (u32 i = 0; i < edges->count; i++)
        copies[i] = read_edge(writer, edges->items[i], lanes[i]);
    for (u32 i = 0; i < edges->count; i++) {
        bool may_be_skipped = edges->items[i]->to->phis.count > MOST_PHIS_EACH_ITERATION &&
                              leaves_loop(writer, edges->items[i]);
        struct llvm_label end = text_label(text);
        if (may_be_skipped)
            text_require(text, EXPRESS(text, "(any a)", lanes[i]), end, ODDS_EVEN);
        take_edge(writer, &copies[i]);
        if (may_be_skipped) {
            text_jump(text, end);
            text_place(text, end);
        }
    }
    struct flow_blocks next = {0};
    flow_list_next(writer->flow, writer->block, NULL, &next);
    go_on(writer, &next, NULL);
}

/* ---- Endings ---- */

static void write_branch(struct writer *writer, const struct flow_op *last)
{
    struct llvm_text *text = writer->text;
    struct llvm_value condition = write_lanes(writer, last->sources[0], TYPE_I1, true);
    if (writer->block->diverges) {
        split_lanes(writer,
                    (struct llvm_value[]){EXPRESS(text, "(and a (not b))", writer->mask, condition),
                                          EXPRESS(text, "(and a b)", writer->mask, condition)});
        return;
    }
    struct llvm_label sides[] = {text_label(text), text_label(text)};
    text_branch(text, condition, sides[1], sides[0], ODDS_EVEN);
    for (u32 i = 0; i < COUNT_OF(sides); i++) {
        text_place(text, sides[i]);
        follow(writer, writer->block->outgoing.items[i]);
    }
}

/* For an invalid target we take the side exit, and the interpreter reports it. */
static void write_switch(struct writer *writer, const struct flow_op *last)
{
    struct llvm_text *text = writer->text;
    const struct flow_edges *edges = &writer->block->outgoing;
    struct llvm_value choice = write_lanes(writer, last->sources[0], TYPE_I32, true),
                      lost = writer->mask;
    struct llvm_value *lanes = ARENA_NEW_ARRAY(&text->arena, struct llvm_value, edges->count);
    for (u32 i = 0; i < edges->count; i++) {
        struct llvm_value is_taken =
            EXPRESS(text, "(eq a b)", choice, NUMBER(writer, edges->items[i]->choice));
        if (writer->block->diverges) {
            lanes[i] = EXPRESS(text, "(and a b)", writer->mask, is_taken);
            lost = EXPRESS(text, "(and a (not b))", lost, is_taken);
        } else {
            struct llvm_label other = text_label(text);
            text_require(text, is_taken, other, ODDS_EVEN);
            follow(writer, edges->items[i]);
            text_place(text, other);
        }
    }
    if (!writer->block->diverges) {
        write_suspend(writer, last->side_exit);
        return;
    }
    write_side_exit_unless(writer, last, EXPRESS(text, "(not (any a))", lost));
    split_lanes(writer, lanes);
}

static void write_barrier(struct writer *writer, const struct flow_op *last)
{
    const struct flow_block *block = writer->block;
    if (!block->barrier_safepoint) {
        write_suspend(writer, last->side_exit);
        return;
    }
    struct llvm_value elsewhere = text_constant(writer->text, TYPE_I1, false);
    ARRAY_FOR_EACH(waiter, &block->waiters)
        elsewhere = EXPRESSION(writer, "(or a b)", elsewhere,
                               text_get(writer->text, state_of(writer, *waiter)->waiting));
    if (last->side_exit)
        write_side_exit_unless(writer, last, EXPRESSION(writer, "(not (any a))", elsewhere));
    struct edge_copies copies = read_edge(writer, block->outgoing.items[0], writer->mask);
    take_edge(writer, &copies);
    write_suspend(writer, block->barrier_safepoint);
}

static void write_ending(struct writer *writer, const struct flow_op *last)
{
    const struct flow_block *block = writer->block;
    switch (block->ending) {
    case OP_BRANCH:
        write_branch(writer, last);
        break;
    case OP_SWITCH:
        write_switch(writer, last);
        break;
    case OP_BARRIER:
        write_barrier(writer, last);
        break;
    case OP_COLLECTIVE:
        write_collective(writer, last);
        follow(writer, block->outgoing.items[0]);
        break;
    default:
        follow(writer, block->ending == OP_EXIT ? NULL : block->outgoing.items[0]);
        break;
    }
}

/* ---- Blocks ---- */

/* Sets dead values to undef. Since blocks may be skipped, LLVM would otherwise keep each value live
 * for a later iteration or unit. `header` is NULL for the whole kernel. */
void write_forget_values(struct writer *writer, const struct flow_block *header)
{
    ARRAY_FOR_EACH(each, &writer->flow->values) {
        const struct flow_value *value = *each;
        if (!value->crosses_blocks || !writer->lanes ||
            (header && (!flow_is_in_loop(value->block, header) || is_live_at(value, header) ||
                        is_live_at_any(value, &header->waiters))))
            continue;
        for (u32 i = 0; i < flow_parts(writer->flow, value); i++)
            text_forget(writer->text, writer->variables[value->number].of[i]);
    }
}

/* Also clears the masks of the loop's blocks, except its waiters: LLVM cannot prove that they are
 * empty. */
static void begin_iteration(struct writer *writer, const struct flow_block *header)
{
    struct llvm_text *text = writer->text;
    struct llvm_value fuel = EXPRESS(text, "(sub a b)", text_get(text, writer->fuel),
                                     NUMBER(writer, header->polls ? POLLING_ITERATION_COST : 1));
    struct llvm_label empty = text_label(text), iteration = text_label(text);
    text_set(text, writer->fuel, fuel);
    struct llvm_value stops = header->yields ? EXPRESS(text, "(eq (and a b) 0)", fuel,
                                                       NUMBER(writer, ITERATIONS_IN_A_TURN - 1))
                                             : EXPRESS(text, "(slt a 0)", fuel);
    text_branch(text, stops, empty, iteration, header->yields ? ODDS_EVEN : ODDS_ALMOST_NEVER);
    text_place(text, empty);
    write_suspend(writer, header->safepoint);
    text_place(text, iteration);

    write_forget_values(writer, header);
    struct flow_block *const *waiter = header->waiters.items;
    for (u32 i = header->index, passed = 0; writer->lanes && i <= header->loop_end; i++) {
        if (passed < header->waiters.count && waiter[passed]->index == i)
            passed++;
        else
            text_set(text, writer->blocks[i].waiting, NUMBER(writer, 0));
    }
}

void write_block(struct writer *writer, const struct flow_block *block)
{
    struct llvm_text *text = writer->text;
    const struct block_state *state = state_of(writer, block);
    writer->block = block;
    if (writer->lanes) {
        text_place(text, state->test);
        text_branch(text, EXPRESS(text, "(any a)", text_get(text, state->waiting)), state->run,
                    block->waiters.count ? state_of(writer, block->waiters.items[0])->test
                                         : writer->unit_exits,
                    ODDS_EVEN);
    }

    text_place(text, state->run);
    writer->is_whole = block->is_whole;
    writer->mask = block->is_whole
                       ? text_broadcast(text, text_constant(text, TYPE_I1, true), writer->lanes)
                       : text_get(text, state->waiting);
    if (writer->lanes)
        text_set(text, state->waiting, NUMBER(writer, 0));
    if (block->is_header)
        begin_iteration(writer, block);
    for (u32 i = 0; i + 1 < block->ops.count; i++)
        write_op(writer, &block->ops.items[i]);
    write_ending(writer, &ARRAY_LAST(&block->ops));
}
