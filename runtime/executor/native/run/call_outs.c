/* Call-outs: the slow paths on which compiled code calls the interpreter. */
#include "runtime/executor/native/run/runner.h"

#include "runtime/executor/run/run.h"

#include <stdlib.h>
#include <string.h>

/* Compiled code does not compute the index ranges that accesses share, so each call-out computes
 * its own. */
void call_out_run(const struct operation *operation, struct gang *gang)
{
    enum opcode opcode = operation->opcode;
    if ((opcode != OP_LOAD && opcode != OP_STORE && opcode != OP_ATOMIC) ||
        operation->detail.access.is_async) {
        gang_run_operation(gang, operation);
        return;
    }
    struct operation afresh = *operation;
    afresh.detail.access.index_range = SPARE_INDEX_RANGE;
    afresh.detail.access.computes_range = true;
    gang_run_operation(gang, &afresh);
}

/* The machine follows its runner. */
static struct runner *runner_of(struct machine_state *machine)
{
    return (struct runner *)machine - 1;
}

static struct gang *activate(struct runner *runner, u32 unit, u32 bits)
{
    struct unit_location location = location_of(runner, unit);
    struct lanes lanes = lanes_at(location, bits);
    if (!runner->has_block_setup)
        block_run_setup(runner->block);
    runner->has_block_setup = true;
    gang_activate(location.gang, &lanes);
    location.gang->live_mask = SLOW_ALWAYS;
    return location.gang;
}

/* Compiled code has checked that all members of a collective are active. */
static void run_op(struct machine_state *machine, u32 number, u32 unit, u32 lanes)
{
    struct runner *runner = runner_of(machine);
    const struct flow_op *op = runner->flow->ops.items[number];
    struct gang *gang = activate(runner, unit, lanes);
    bounds_caches_move(runner, op, gang);
    if (op->operation->opcode != OP_COLLECTIVE) {
        call_out_run(op->operation, gang);
        return;
    }
    gang->alive = gang->active;
    collective_arrive(gang, op->result->block->source);
}

static char *copy_for(struct runner *runner, const struct flow_op *leader)
{
    const struct flow *flow = runner->flow;
    if (!runner->copies)
        runner->copies = calloc(flow->ops.count, sizeof *runner->copies);
    if (runner->copies && !runner->copies[leader->number])
        runner->copies[leader->number] =
            calloc(MOST_SEGMENTS, flow_span_of(flow, leader, leader->access.pitch));
    if (!runner->copies || !runner->copies[leader->number])
        fault_silently(runner->block->worker, EXECUTOR_OUT_OF_MEMORY);
    return runner->copies[leader->number];
}

static char *load_group(struct machine_state *machine, u32 number, u32 unit, u32 lanes)
{
    struct runner *runner = runner_of(machine);
    const struct flow *flow = runner->flow;
    const struct flow_op *leader = flow->ops.items[number];
    struct gang *gang = activate(runner, unit, lanes);
    struct unit_location location = location_of(runner, unit);
    char *copy = copy_for(runner, leader);
    u32 span = flow_span_of(flow, leader, leader->access.pitch),
        parts = flow_parts(flow, leader->sources[INDEX]);
    bounds_caches_move(runner, leader, gang);
    for (const struct flow_op *op = leader; op; op = op->access.next_member) {
        struct operation load = *op->operation;

        load.source[INDEX] = leader->operation->source[INDEX];
        load.result.offset = flow->code->spare_register;
        call_out_run(&load, gang);
        const char *row = row_of(gang, load.result, location.warp);
        char *first = copy + op->access.distance - leader->access.lowest;
        FOR_EACH_BIT(lane, lanes)
            memcpy(first + lane / flow->segment_lanes % parts * span +
                       lane % flow->segment_lanes * leader->access.pitch,
                   row + (location.first_lane + lane) * (load.result_width / WARP_SIZE),
                   load.detail.access.size);
    }
    return copy;
}

void call_outs_prepare(struct runner *runner)
{
    runner->machine->run_op = run_op;
    runner->machine->load_group = load_group;
}
