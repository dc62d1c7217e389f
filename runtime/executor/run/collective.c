/* Warp collectives: shfl, vote, match, redux and bar.warp.sync.
 *
 * Each lane names the other participants in its member mask, and waits for those that have not
 * exited. They may arrive at different instructions of one kind. Usually they arrive together, and
 * no lane waits. All operands are read before any result is written. */
#include "runtime/executor/lanes/update.h"
#include "runtime/executor/run/run.h"

#include <string.h>

static u32 lanes_equal_to(const u32 *values, u32 participants, u32 value)
{
    u32 equal = 0;
    FOR_EACH_BIT(lane, participants)
        equal |= (u32)(values[lane] == value) << lane;
    return equal;
}

static u32 reduce(const struct operation *operation, const u32 *values, u32 participants)
{
    enum ptx_type type = operation->detail.collective.is_signed ? PTX_S32 : PTX_U32;
    u32 total = values[__builtin_ctz(participants)];
    FOR_EACH_BIT(lane, participants & (participants - 1))
        total =
            (u32)updated(operation->detail.collective.update, type, total, values[lane], 0, false);
    return total;
}

static u32 result_for(const struct operation *operation, const u32 *values, u32 participants,
                      u32 lane)
{
    switch (operation->detail.collective.kind) {
    case COLLECTIVE_BALLOT:
        return participants & ~lanes_equal_to(values, participants, 0);
    case COLLECTIVE_MATCH_ANY:
        return lanes_equal_to(values, participants, values[lane]);
    case COLLECTIVE_MATCH_ALL:
        return lanes_equal_to(values, participants, values[lane]) == participants ? participants
                                                                                  : 0;
    case COLLECTIVE_REDUCE:
        return reduce(operation, values, participants);
    case COLLECTIVE_SHUFFLE:
    case COLLECTIVE_SYNC:
        break;
    }
    return 0;
}

/* Writes the results of `lanes`, which are at `operation`. `values` holds the operands of the lanes
 * that are `present`, and zero for the others, which is what a shuffle from those reads. */
static void deliver(struct gang *gang, const struct operation *operation, u32 warp, u32 lanes,
                    const u32 *values, u32 present)
{
    const u32 *members = words_of(gang, operation->source[1], warp);
    u32 *results = words_of(gang, operation->result, warp);
    enum collective_kind kind = operation->detail.collective.kind;
    NOTIFY(gang->block->grid->device->observer, lanes_synchronized, gang, operation, warp, lanes,
           present);
    if (!operation->result_width)
        return;
    if (kind == COLLECTIVE_SHUFFLE) {
        const u32 *sources = words_of(gang, operation->source[2], warp);
        if (lanes == ALL_LANES) {
            _Pragma("GCC unroll 32") for (u32 lane = 0; lane < WARP_SIZE; lane++) results[lane] =
                values[sources[lane] % WARP_SIZE];
            return;
        }
        FOR_EACH_BIT(lane, lanes)
            results[lane] = values[sources[lane] % WARP_SIZE];
        return;
    }

    u32 last_participants = 0, result = 0;
    FOR_EACH_BIT(lane, lanes) {
        u32 participants = (members[lane] | 1U << lane) & present;
        if (participants != last_participants || kind == COLLECTIVE_MATCH_ANY)
            result = result_for(operation, values, participants, lane);
        results[lane] = result;
        last_participants = participants;
    }
}

/* The lanes that any of `lanes` waits for. */
static u32 members_of(const struct gang *gang, const struct operation *operation, u32 warp,
                      u32 lanes)
{
    const u32 *members = words_of(gang, operation->source[1], warp);
    u32 all = members[__builtin_ctz(lanes)];
    FOR_EACH_BIT(lane, operation->source[1].stride ? lanes : 0)
        all |= members[lane];
    return all & gang->alive.of[warp];
}

static bool waits_at_collective(const struct group *group, enum collective_kind kind)
{
    return group->reason == WAITING_FOR_LANES && group->cause->detail.collective.kind == kind;
}

/* Releases each lane whose members all wait at an instruction of this kind, with the same member
 * mask. */
static void complete_collective(struct gang *gang, u32 warp, enum collective_kind kind)
{
    u32 values[WARP_SIZE] = {0}, members[WARP_SIZE], present = 0, complete = 0;
    for (u32 i = 0; i < gang->waiting_count; i++) {
        const struct group *group = &gang->waiting[i];
        FOR_EACH_BIT(lane, waits_at_collective(group, kind) ? group->lanes.of[warp] : 0) {
            values[lane] = words_of(gang, group->cause->source[0], warp)[lane];
            members[lane] = members_of(gang, group->cause, warp, 1U << lane);
            present |= 1U << lane;
        }
    }
    FOR_EACH_BIT(lane, present) {
        if ((members[lane] & ~present) == 0 &&
            lanes_equal_to(members, members[lane], members[lane]) == members[lane])
            complete |= 1U << lane;
    }

    for (u32 i = gang->waiting_count; i-- > 0;) {
        const struct group *group = &gang->waiting[i];
        struct lanes done = {0};
        done.of[warp] = waits_at_collective(group, kind) ? group->lanes.of[warp] & complete : 0;
        if (done.of[warp]) {
            deliver(gang, group->cause, warp, done.of[warp], values, complete);
            gang_release(gang, i, done);
        }
    }
}

bool collective_arrive(struct gang *gang, const struct basic_block *block)
{
    const struct operation *operation = block->last;
    struct group late = {.at = block->targets[0], WAITING_FOR_LANES, .cause = operation};
    FOR_EACH_BIT(warp, gang->warps) {
        u32 lanes = gang->active.of[warp], values[WARP_SIZE];
        if (lanes != gang->alive.of[warp] && (members_of(gang, operation, warp, lanes) & ~lanes)) {
            late.lanes.of[warp] = lanes;
            continue;
        }
        memcpy(values, words_of(gang, operation->source[0], warp), sizeof values);
        FOR_EACH_BIT(lane, ~lanes)
            values[lane] = 0;
        deliver(gang, operation, warp, lanes, values, lanes);
    }
    if (lanes_are_empty(&late.lanes))
        return true;

    struct lanes done = gang->active;
    lanes_remove(&done, &late.lanes);
    if (!lanes_are_empty(&done))
        gang_make_ready(gang, late.at, &done);
    gang_wait(gang, &late);
    FOR_EACH_BIT(warp, gang->warps) {
        if (late.lanes.of[warp])
            complete_collective(gang, warp, operation->detail.collective.kind);
    }
    return false;
}

void collective_note_exits(struct gang *gang)
{
    u32 kinds = 0;
    for (u32 i = 0; i < gang->waiting_count; i++) {
        if (gang->waiting[i].reason == WAITING_FOR_LANES)
            kinds |= 1U << gang->waiting[i].cause->detail.collective.kind;
    }
    FOR_EACH_BIT(kind, kinds) {
        FOR_EACH_BIT(warp, gang->warps)
            complete_collective(gang, warp, kind);
    }
}
