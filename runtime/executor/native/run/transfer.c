/* On-stack replacement (OSR): moves a running block between compiled code and the interpreter.
 *
 * A unit's values are in its frame, as scalars or vectors; the interpreter has a row for each
 * register. Every safepoint can exit to the interpreter. To enter compiled code, each unit must be
 * at a safepoint, with values of the shapes that the code was compiled for. So the interpreter
 * first runs each unit up to one. */
#include "runtime/executor/native/run/runner.h"

#include "runtime/executor/lanes/semantics.h"
#include "runtime/executor/run/run.h"

#include <string.h>

/* A safepoint is rarely more than an iteration away. */
enum { MOST_BLOCKS_TO_A_SAFEPOINT = 512 };

struct transfer {
    const struct flow *flow;
    struct unit_location location;
    struct simd_unit *unit;
    char *frame;
};

static struct transfer transfer_for(const struct runner *runner, u32 unit)
{
    return (struct transfer){runner->flow, location_of(runner, unit), &runner->machine->units[unit],
                             runner->machine->units[unit].frame};
}

static u32 *frame_word(const struct transfer *transfer, u32 offset)
{
    return (u32 *)(transfer->frame + offset);
}

/* ---- One lane of a register, and of a value ---- */

static u64 read_register(struct unit_location location, struct register_place place,
                         enum width width, u32 lane)
{
    lane += location.first_lane;
    return width == WIDTH_64   ? longs_of(location.gang, place, location.warp)[lane]
           : width == WIDTH_32 ? words_of(location.gang, place, location.warp)[lane]
                               : *words_of(location.gang, place, location.warp) >> lane & 1;
}

static void write_register(struct unit_location location, struct register_place place, u32 lane,
                           u64 bits)
{
    u32 *words = words_of(location.gang, place, location.warp);
    lane += location.first_lane;
    if (place.stride == WIDTH_64)
        longs_of(location.gang, place, location.warp)[lane] = bits;
    else if (place.stride == WIDTH_32)
        words[lane] = (u32)bits;
    else
        *words = (*words & ~(1U << lane)) | (u32)(bits & 1) << lane;
}

static u64 cut_to_width(u64 bits, enum width width)
{
    return width == WIDTH_64 ? bits : width == WIDTH_32 ? (u32)bits : bits & 1;
}

static u64 lane_offset(const struct flow *flow, const struct flow_value *value, u32 lane)
{
    return (u64)value->shape.stride * (lane % flow->segment_lanes);
}

static char *place_in_frame(const struct transfer *transfer, const struct flow_value *value,
                            u32 lane)
{
    const struct flow *flow = transfer->flow;
    char *start = transfer->frame + value->frame_offset;
    if (value->shape.kind == SHAPE_VARYING)
        return start + lane * (value->width / WARP_SIZE);
    return start + lane / flow->segment_lanes % flow_parts(flow, value) * sizeof(u64);
}

static size_t size_in_frame(const struct flow_value *value)
{
    return value->width == WIDTH_64 ? sizeof(u64) : sizeof(u32);
}

static u64 read_value(const struct transfer *transfer, const struct flow_value *value, u32 lane)
{
    if (value->origin == ORIGIN_CONSTANT)
        return value->bits;
    if (flow_is_hoisted(value))
        return read_register(transfer->location, value->place, value->width, lane);
    u64 bits = 0;
    memcpy(&bits, place_in_frame(transfer, value, lane), size_in_frame(value));
    if (value->width == WIDTH_PREDICATE && value->shape.kind == SHAPE_VARYING)
        return bits >> lane & 1;
    return value->is_raw ? bits_of_f32(canonical(f32_of_bits((u32)bits)))
                         : bits + lane_offset(transfer->flow, value, lane);
}

static void write_value(const struct transfer *transfer, const struct flow_value *value, u32 lane,
                        u64 bits)
{
    if (value->width == WIDTH_PREDICATE && value->shape.kind == SHAPE_VARYING)
        bits = (*frame_word(transfer, value->frame_offset) & ~(1U << lane)) | bits << lane;
    bits -= lane_offset(transfer->flow, value, lane);
    memcpy(place_in_frame(transfer, value, lane), &bits, size_in_frame(value));
}

bool transfer_check_assumptions(const struct runner *runner)
{
    const struct flow *flow = runner->flow;
    ARRAY_FOR_EACH(op, &flow->launch_setup.ops) {
        const struct flow_value *value = op->result;
        for (u32 i = 0; value->is_assumed && value->shape.stride && i < runner->machine->unit_count;
             i++) {
            struct transfer transfer = transfer_for(runner, i);
            FOR_EACH_BIT(lane, transfer.unit->lanes) {
                if (read_value(&transfer, value, lane) - lane_offset(flow, value, lane) !=
                    read_value(&transfer, value, lane - lane % flow->segment_lanes))
                    return false;
            }
        }
    }
    return true;
}

/* ---- To the interpreter ---- */

static void fill_registers(const struct transfer *transfer, const struct binding_list *live,
                           u32 lanes)
{
    ARRAY_FOR_EACH(binding, live) {
        FOR_EACH_BIT(lane, lanes)
            write_register(transfer->location, binding->place, lane,
                           read_value(transfer, binding->value, lane));
    }
}

static void make_ready(const struct transfer *transfer, const struct flow_block *block, u32 bits)
{
    struct lanes lanes = lanes_at(transfer->location, bits);
    if (bits)
        gang_make_ready(transfer->location.gang, block->source, &lanes);
}

static u32 running_lanes(const struct transfer *transfer, const struct flow_safepoint *safepoint)
{
    return safepoint->kind == SAFEPOINT_START || safepoint->block->is_whole
               ? transfer->unit->lanes
               : *frame_word(transfer, FRAME_RUNNING);
}

static const struct flow_safepoint *safepoint_of(const struct runner *runner, u32 unit, u32 turn)
{
    u32 safepoint = runner->machine->units[unit].safepoint;
    bool has_exited = safepoint == UNIT_EXITED || (safepoint == 0 && unit < turn);
    return has_exited ? NULL : runner->flow->safepoints.items[safepoint & ~UNIT_HELD];
}

/* Whether a unit is in the middle of a basic block, where the interpreter cannot have a group. */
static bool is_within_block(const struct runner *runner, const struct flow_safepoint *safepoint,
                            u32 unit, u32 turn)
{
    return safepoint->kind == SAFEPOINT_SIDE_EXIT ||
           (safepoint->kind == SAFEPOINT_BARRIER &&
            (unit < turn || runner->machine->units[unit].safepoint & UNIT_HELD));
}

static void exit_unit(const struct runner *runner, u32 unit, u32 turn)
{
    struct transfer transfer = transfer_for(runner, unit);
    const struct flow_safepoint *safepoint = safepoint_of(runner, unit, turn);
    if (!safepoint)
        return;
    u32 alive = running_lanes(&transfer, safepoint);
    fill_registers(&transfer, &safepoint->live, alive);
    if (!is_within_block(runner, safepoint, unit, turn))
        make_ready(&transfer, safepoint->block, alive);
    ARRAY_FOR_EACH(waiter, flow_waiters_at(safepoint)) {
        u32 lanes = *frame_word(&transfer, (*waiter)->mask_offset);
        fill_registers(&transfer, &(*waiter)->live, lanes);
        make_ready(&transfer, *waiter, lanes);
        alive |= lanes;
    }
    struct unit_location location = transfer.location;
    location.gang->alive.of[location.warp] |= alive << location.first_lane;
    runner->block->live_warps |= 1U << (location.gang->first_warp + location.warp);
}

static void finish_block(const struct runner *runner, u32 unit,
                         const struct flow_safepoint *safepoint)
{
    struct transfer transfer = transfer_for(runner, unit);
    struct gang *gang = transfer.location.gang;
    struct lanes lanes = lanes_at(transfer.location, running_lanes(&transfer, safepoint));
    const struct flow_block *block = safepoint->barrier ?: safepoint->block;
    gang_activate(gang, &lanes);
    gang->live_mask = UINT64_MAX & ~SLOW_IF_WATCHED;
    for (u32 i = safepoint->position; !safepoint->barrier && i + 1 < block->ops.count; i++)
        call_out_run(block->ops.items[i].operation, gang);
    gang_finish_block(gang, block->source);
}

void transfer_to_interpreter(struct runner *runner, u32 turn, bool is_fresh)
{
    struct block *block = runner->block;
    if (is_fresh)
        block_begin_life(block);
    block_clear_threads(block);
    if (!runner->has_block_setup)
        block_run_setup(block);
    for (u32 i = 0; i < runner->machine->unit_count; i++)
        exit_unit(runner, i, turn);
    for (u32 i = 0; i < runner->machine->unit_count; i++) {
        const struct flow_safepoint *safepoint = safepoint_of(runner, i, turn);
        if (safepoint && is_within_block(runner, safepoint, i, turn))
            finish_block(runner, i, safepoint);
    }
}

/* ---- From the interpreter ---- */

static u32 own_lanes(const struct transfer *transfer, const struct lanes *lanes)
{
    return lanes->of[transfer->location.warp] >> transfer->location.first_lane &
           transfer->unit->lanes;
}

/* Goes over the registers twice: to write the frame, and then to see that it holds them all. */
static bool fill_frame(const struct transfer *transfer, const struct binding_list *live, u32 lanes,
                       bool checks)
{
    ARRAY_FOR_EACH(binding, live) {
        const struct flow_value *value = binding->value;
        FOR_EACH_BIT(lane, value->width ? lanes : 0) {
            u64 bits = read_register(transfer->location, binding->place, value->width, lane);
            u64 base = bits - lane_offset(transfer->flow, value, lane);
            if (!checks && !flow_is_hoisted(value))
                write_value(transfer, value, lane, bits);
            else if (checks &&
                     (cut_to_width(read_value(transfer, value, lane), value->width) != bits ||
                      (value->shape.zeros && base << (64 - value->shape.zeros) % 64)))
                return false;
        }
    }
    return true;
}

/* Returns the lanes that it has found a place for. */
static u32 enter_waiters(const struct transfer *transfer, const struct flow_safepoint *safepoint,
                         u32 lanes, bool checks)
{
    const struct gang *gang = transfer->location.gang;
    ARRAY_FOR_EACH(waiter, flow_waiters_at(safepoint)) {
        u32 some = 0;
        for (u32 i = 0; i < gang->ready_count; i++) {
            if (gang->ready[i].at == (*waiter)->source)
                some = own_lanes(transfer, &gang->ready[i].lanes) & ~lanes;
        }
        some = fill_frame(transfer, &(*waiter)->live, some, checks) ? some : 0;
        *frame_word(transfer, (*waiter)->mask_offset) = some;
        lanes |= some;
    }
    return lanes;
}

static bool enter_safepoint(const struct transfer *transfer, const struct flow_safepoint *safepoint,
                            u32 running)
{
    u32 alive = own_lanes(transfer, &transfer->location.gang->alive);
    if ((safepoint->kind == SAFEPOINT_START || safepoint->block->is_whole) &&
        running != transfer->unit->lanes)
        return false;
    *frame_word(transfer, FRAME_RUNNING) = running;
    transfer->unit->safepoint = safepoint->number;
    fill_frame(transfer, &safepoint->live, running, false);
    return enter_waiters(transfer, safepoint, running, false) == alive &&
           fill_frame(transfer, &safepoint->live, running, true) &&
           enter_waiters(transfer, safepoint, running, true) == alive;
}

static bool enter_group(const struct transfer *transfer, const struct group *group, bool is_held)
{
    ARRAY_FOR_EACH(each, &transfer->flow->safepoints) {
        const struct flow_safepoint *safepoint = *each;
        bool is_there =
            is_held ? safepoint->barrier && safepoint->barrier->source->last == group->cause
                    : safepoint->kind == SAFEPOINT_LOOP || safepoint->kind == SAFEPOINT_BARRIER ||
                          (safepoint->kind == SAFEPOINT_START && !safepoint->block->is_header);
        if (is_there && safepoint->block->source == group->at &&
            enter_safepoint(transfer, safepoint, own_lanes(transfer, &group->lanes))) {
            transfer->unit->safepoint |= is_held ? UNIT_HELD : 0;
            return true;
        }
    }
    return false;
}

/* The earliest group with any of the unit's lanes, or NULL. */
static const struct group *group_among(const struct transfer *transfer, const struct group *groups,
                                       u32 count)
{
    while (count-- > 0) {
        if (own_lanes(transfer, &groups[count].lanes))
            return &groups[count];
    }
    return NULL;
}

static bool enter_unit(const struct transfer *transfer)
{
    const struct gang *gang = transfer->location.gang;
    const struct group *ready = group_among(transfer, gang->ready, gang->ready_count);
    const struct group *waiting = group_among(transfer, gang->waiting, gang->waiting_count);
    transfer->unit->safepoint = UNIT_EXITED;
    if (waiting)
        return waiting->reason == WAITING_AT_BARRIER && enter_group(transfer, waiting, true);
    return !ready || enter_group(transfer, ready, false);
}

static bool bring_to_safepoint(const struct transfer *transfer)
{
    struct gang *gang = transfer->location.gang;
    struct lanes lanes = lanes_at(transfer->location, transfer->unit->lanes);
    for (u32 i = 0; i < MOST_BLOCKS_TO_A_SAFEPOINT; i++) {
        if (enter_unit(transfer))
            return true;
        if (!gang_step(gang, &lanes))
            break;
    }
    return false;
}

/* Running one unit may release others from a barrier, so all are entered again at the end. */
bool transfer_from_interpreter(struct runner *runner)
{
    for (u32 round = 0; round < 2; round++) {
        for (u32 i = 0; i < runner->machine->unit_count; i++) {
            struct transfer transfer = transfer_for(runner, i);
            if (!(round == 0 ? bring_to_safepoint(&transfer) : enter_unit(&transfer)))
                return false;
        }
    }
    if (runner->block->barriers_in_use > 1 || runner->block->barriers->expected)
        return false;
    block_clear_threads(runner->block);
    return true;
}
