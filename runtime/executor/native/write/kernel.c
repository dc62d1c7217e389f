/* Writes the function that runs one thread block:
 *
 *     compute what the whole block shares
 *     do
 *         for each unit
 *             go to where it stopped, and run it to a barrier or to its end
 *     while any unit waits at a barrier
 */
#include "runtime/executor/native/write/writer.h"

/* Beyond this, LLVM would need more than 256 MiB. */
enum { MOST_LINES = 160000 };

/* The variables and labels of those two loops. */
struct passes {
    struct llvm_value unit, has_waiting;
    struct llvm_label next_unit, unit_done;
};

bool write_needs_block_setup(const struct flow *flow)
{
    ARRAY_FOR_EACH(op, &flow->block_setup.ops) {
        if (flow_is_lanewise(op) && !flow_meaning_of(flow, op))
            return true;
    }
    return false;
}

static void prepare(struct writer *writer)
{
    struct flow *flow = writer->flow;
    struct llvm_text *text = writer->text;
    writer->defined = ARENA_NEW_ARRAY(&text->arena, struct parts, flow->values.count);
    writer->variables = ARENA_NEW_ARRAY(&text->arena, struct parts, flow->values.count);
    writer->groups = ARENA_NEW_ARRAY(&text->arena, struct parts, flow->ops.count);
    writer->blocks = ARENA_NEW_ARRAY(&text->arena, struct block_state, flow->blocks.count);
    writer->resumes = ARENA_NEW_ARRAY(&text->arena, struct llvm_label, flow->safepoints.count);
    ARRAY_FOR_EACH(value, &flow->values) {
        if ((*value)->crosses_blocks)
            writer->variables[(*value)->number] = write_new_variables(writer, *value);
    }
    for (u32 i = 0; i < flow->blocks.count; i++) {
        writer->blocks[i].test = text_label(text);
        writer->blocks[i].run = text_label(text);
        writer->blocks[i].waiting = text_variable(text, TYPE_I1, writer->lanes);
    }
    for (u32 i = 0; i < flow->safepoints.count; i++)
        writer->resumes[i] = text_label(text);
    for (size_t i = 0; i < COUNT_OF(writer->buffers); i++)
        writer->buffers[i] = text_buffer(text, WIDTH_64);
    writer->fuel = text_variable(text, TYPE_I32, 0);
    writer->unit_exits = text_label(text);
    writer->unit_waits = text_label(text);
    writer->unit_pauses = text_label(text);
}

static void write_block_setup(struct writer *writer)
{
    bool is_done = write_needs_block_setup(writer->flow);
    ARRAY_FOR_EACH(op, &writer->flow->block_setup.ops) {
        if (is_done)
            writer->defined[op->result->number].of[0] = write_read_register(
                writer, op->result->place, write_type_of(op->result), 0, 0, ALIAS_FIXED);
        else
            write_op(writer, op);
    }
}

static void write_start(struct writer *writer)
{
    const struct flow_block *entry = writer->flow->entry;
    text_place(writer->text, writer->resumes[0]);
    ARRAY_FOR_EACH(phi, &entry->phis)
        write_assign(writer, *phi, write_parts(writer, writer->flow->zero, *phi, false), NULL);
    struct llvm_value lanes = writer->flow->threads % writer->flow->lanes == 0
                                  ? text_constant(writer->text, TYPE_I32, ALL_LANES)
                                  : UNIT_FIELD(writer, lanes, TYPE_I32);
    text_set(writer->text, writer->blocks[entry->index].waiting,
             text_mask_of(writer->text, lanes, writer->lanes));
    text_jump(writer->text, writer->blocks[entry->index].run);
}

/* A unit that is held has come to its barrier already, and goes on in the next pass. */
static void write_dispatch(struct writer *writer, const struct passes *passes)
{
    struct llvm_text *text = writer->text;
    struct llvm_label other = text_label(text);
    write_forget_values(writer, NULL);
    for (u32 i = 0; writer->lanes && i < writer->flow->blocks.count; i++)
        text_set(text, writer->blocks[i].waiting, NUMBER(writer, 0));
    if (!writer->flow->has_passes) {
        struct llvm_label resumes = text_label(text);
        text_branch(text, EXPRESS(text, "(ne a 0)", MACHINE_FIELD(writer, is_fresh, TYPE_I32)),
                    writer->resumes[0], resumes, ODDS_ALMOST_ALWAYS);
        text_place(text, resumes);
    }
    struct llvm_value safepoint =
        write_load_at(writer, write_unit(writer), offsetof(struct simd_unit, safepoint), TYPE_I32,
                      0, ALIAS_FRAME);
    text_do(text, "switch %T, %L [", safepoint, other);
    ARRAY_FOR_EACH(each, &writer->flow->safepoints) {
        if ((*each)->kind != SAFEPOINT_SIDE_EXIT)
            text_do(text, "  i32 %u, %L", (*each)->number, writer->resumes[(*each)->number]);
    }
    const char *weights = "";
    ARRAY_FOR_EACH(each, &writer->flow->safepoints) {
        if ((*each)->kind != SAFEPOINT_SIDE_EXIT)
            weights = arena_format(
                &text->arena, "%s, i32 %u", weights,
                (*each)->kind == SAFEPOINT_LOOP && !(*each)->block->yields ? 1 : 100000);
    }
    ARRAY_PUSH(
        &text->arena, &text->body,
        arena_format(&text->arena, "  ], !prof !{!\"branch_weights\", i32 1000%s}", weights));
    text_place(text, other);
    text_require(text, EXPRESS(text, "(ne a b)", safepoint, NUMBER(writer, UNIT_EXITED)),
                 passes->unit_done, ODDS_EVEN);
    write_set_safepoint(writer, EXPRESS(text, "(xor a b)", safepoint, NUMBER(writer, UNIT_HELD)));
    text_jump(text, writer->unit_waits);
}

static void write_return(struct writer *writer, enum outcome outcome)
{
    write_store_at(writer, writer->machine, offsetof(struct machine_state, fuel),
                   text_get(writer->text, writer->fuel), ALIAS_FRAME);
    text_do(writer->text, "ret i32 %u", (u32)outcome);
}

static void write_unit_endings(struct writer *writer, const struct passes *passes)
{
    struct llvm_text *text = writer->text;
    text_place(text, writer->unit_pauses);
    write_store_at(writer, writer->machine, offsetof(struct machine_state, unit),
                   writer->unit_number, ALIAS_FRAME);
    write_return(writer, OUTCOME_PAUSED);

    text_place(text, writer->unit_waits);
    text_set(text, passes->has_waiting, NUMBER(writer, 1));
    text_jump(text, passes->unit_done);

    text_place(text, writer->unit_exits);
    if (writer->flow->has_passes)
        write_set_safepoint(writer, NUMBER(writer, UNIT_EXITED));
    text_jump(text, passes->unit_done);
}

static void write_pass_ending(struct writer *writer, const struct passes *passes)
{
    struct llvm_text *text = writer->text;
    struct llvm_label stop = text_label(text), end = text_label(text);
    text_place(text, passes->unit_done);
    struct llvm_value next = EXPRESS(text, "(add a 1)", writer->unit_number);
    text_set(text, passes->unit, next);
    text_require(text,
                 EXPRESS(text, "(uge a b)", next, MACHINE_FIELD(writer, unit_count, TYPE_I32)),
                 passes->next_unit, ODDS_EVEN);
    text_require(text, EXPRESS(text, "(eq a 0)", MACHINE_FIELD(writer, stops_after_pass, TYPE_I32)),
                 stop, ODDS_ALMOST_ALWAYS);
    if (writer->flow->has_passes) {
        text_require(text, text_get(text, passes->has_waiting), end, ODDS_EVEN);
        text_set(text, passes->unit, NUMBER(writer, 0));
        text_set(text, passes->has_waiting, NUMBER(writer, 0));
    }
    text_jump(text, writer->flow->has_passes ? passes->next_unit : end);
    text_place(text, stop);
    write_return(writer, OUTCOME_PASS_ENDED);
    text_place(text, end);
    write_return(writer, OUTCOME_ENDED);
}

/* A pass that begins midway may have left units waiting before. */
static void write_function(struct writer *writer)
{
    struct llvm_text *text = writer->text;
    struct passes passes = {.unit = text_variable(text, TYPE_I32, 0)};
    passes.has_waiting = text_variable(text, TYPE_I1, 0);
    passes.next_unit = text_label(text);
    passes.unit_done = text_label(text);
    struct llvm_value first = write_load_at(
        writer, writer->machine, offsetof(struct machine_state, unit), TYPE_I32, 0, ALIAS_FRAME);
    text_set(text, passes.unit, first);
    text_set(text, passes.has_waiting, EXPRESS(text, "(ne a 0)", first));
    text_set(text, writer->fuel,
             write_load_at(writer, writer->machine, offsetof(struct machine_state, fuel), TYPE_I32,
                           0, ALIAS_FRAME));
    write_block_setup(writer);
    text_jump(text, passes.next_unit);

    text_place(text, passes.next_unit);
    writer->unit_number = text_get(text, passes.unit);
    write_dispatch(writer, &passes);
    write_start(writer);
    ARRAY_FOR_EACH(safepoint, &writer->flow->safepoints) {
        if ((*safepoint)->kind == SAFEPOINT_LOOP || (*safepoint)->kind == SAFEPOINT_BARRIER)
            write_resume(writer, *safepoint);
    }
    ARRAY_FOR_EACH(block, &writer->flow->blocks) {
        if (text->body.count <= MOST_LINES)
            write_block(writer, *block);
    }
    write_unit_endings(writer, &passes);
    write_pass_ending(writer, &passes);
}

char *write_kernel(struct flow *flow, const struct global_memory *memory, struct arena *arena,
                   size_t *size)
{
    struct llvm_text text = {.vector_lanes = flow->vector_lanes, .is_x86 = flow->vector_lanes >= 8};
    struct writer writer = {.text = &text,
                            .flow = flow,
                            .memory = memory,
                            .lanes = flow->lanes > 1 ? flow->lanes : 0,
                            .machine = {"%machine", TYPE_PTR, 0}};
    prepare(&writer);
    write_function(&writer);
    char *module = text.body.count > MOST_LINES
                       ? NULL
                       : text_finish(&text,
                                     (u32)offsetof(struct machine_state,
                                                   bounds_caches[flow->bounds_caches.count]),
                                     arena, size);
    arena_release(&text.arena);
    return module;
}
