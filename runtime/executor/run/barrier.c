/* A block's sixteen barriers ("bar, barrier" in the manual).
 *
 * A warp arrives when all of its live threads have, from whichever instructions. A barrier opens
 * when the expected number of warps have arrived. Threads that have exited are not waited for.
 */
#include "runtime/executor/run/run.h"

static void deliver_reduction(struct gang *gang, const struct operation *operation,
                              const struct barrier *barrier, const struct lanes *lanes)
{
    enum barrier_kind kind = operation->detail.barrier;
    u32 result = kind == BARRIER_COUNT ? barrier->votes
                 : kind == BARRIER_ALL ? barrier->votes == barrier->threads
                                       : barrier->votes > 0;
    for (u32 warp = 0; warp < GANG_WARPS; warp++) {
        FOR_EACH_BIT(lane, lanes->of[warp])
            words_of(gang, operation->result, warp)[lane] = result;
    }
}

static void release_gang(struct gang *gang, u32 number)
{
    const struct barrier *barrier = &gang->block->barriers[number];
    for (u32 i = gang->waiting_count; i-- > 0;) {
        const struct group *group = &gang->waiting[i];
        if (group->reason != WAITING_AT_BARRIER || group->barrier != number)
            continue;
        struct lanes lanes = group->lanes;
        FOR_EACH_BIT(warp, lanes_warps(&lanes) & ~(barrier->warps >> gang->first_warp))
            lanes.of[warp] = 0;
        if (group->cause->result_width)
            deliver_reduction(gang, group->cause, barrier, &lanes);
        if (!lanes_are_empty(&lanes))
            gang_release(gang, i, lanes);
    }
}

static void open_if_complete(struct block *block, u32 number)
{
    struct barrier *barrier = &block->barriers[number];
    bool has_all_live_warps = (block->live_warps & ~barrier->warps) == 0;
    if (barrier->expected == 0 && !has_all_live_warps)
        return;
    if (barrier->arrivals < barrier->expected) {
        if (!has_all_live_warps || barrier->expected > block->grid->block_warps)
            return;
    }
    NOTIFY(block->grid->device->observer, barrier_opened, block, number, barrier->warps,
           !barrier->expected);
    for (u32 i = 0; i < block->gang_count; i++)
        release_gang(&block->gangs[i], number);
    barrier->warps = barrier->arrivals = barrier->threads = barrier->votes = 0;
    if (barrier->partial_warps == 0)
        block->barriers_in_use &= ~(1U << number);
}

/* Records that some lanes of one warp have arrived. */
static void admit(struct gang *gang, struct barrier *barrier, u32 warp, u32 lanes)
{
    u32 index = gang->first_warp + warp;
    lanes |= barrier->lanes[index];
    if (lanes == gang->alive.of[warp]) {
        barrier->lanes[index] = 0;
        barrier->partial_warps &= ~(1U << index);
        barrier->warps |= 1U << index;
        barrier->arrivals++;
    } else {
        barrier->lanes[index] = lanes;
        barrier->partial_warps |= 1U << index;
    }
}

static void arrive_at(struct gang *gang, const struct operation *operation, u32 number,
                      const struct lanes *lanes)
{
    struct block *block = gang->block;
    struct barrier *barrier = &block->barriers[number];
    FOR_EACH_BIT(warp, gang->warps) {
        u32 some = lanes->of[warp];
        if (!some)
            continue;
        u32 threads = words_of(gang, operation->source[1], warp)[__builtin_ctz(some)];
        if (threads % WARP_SIZE != 0)
            fault_raise((struct thread){gang, warp, __builtin_ctz(some)}, operation,
                        EXECUTOR_ILLEGAL_INSTRUCTION,
                        "a barrier for %u threads, which is not whole warps", threads);
        if (barrier_reduces(operation->detail.barrier)) {
            barrier->threads += __builtin_popcount(some);
            barrier->votes +=
                __builtin_popcount(some & *words_of(gang, operation->source[2], warp));
        }
        block->barriers_in_use |= 1U << number;
        barrier->expected = threads / WARP_SIZE;
        admit(gang, barrier, warp, some);
        if (barrier->expected)
            open_if_complete(block, number);
    }
    if (!barrier->expected)
        open_if_complete(block, number);
}

/* Whether this is a plain barrier that every live thread of the gang has reached at once. */
static bool is_plain(const struct gang *gang, const struct operation *operation)
{
    return gang->ready_count + gang->waiting_count == 0 &&
           operation->detail.barrier == BARRIER_SYNC &&
           operation->source[0].stride + operation->source[1].stride == 0 &&
           *words_of(gang, operation->source[0], 0) < BARRIERS &&
           *words_of(gang, operation->source[1], 0) == 0;
}

static bool arrive_whole(struct gang *gang, const struct basic_block *at, u32 number)
{
    struct block *block = gang->block;
    if (block->gang_count == 1 && !block->barriers_in_use) {
        NOTIFY(block->grid->device->observer, barrier_opened, block, number, block->live_warps,
               true);
        return true;
    }
    struct barrier *barrier = &block->barriers[number];
    gang_wait(gang,
              &(struct group){gang->active, at->targets[0], WAITING_AT_BARRIER, number, at->last});
    block->barriers_in_use |= 1U << number;
    barrier->expected = 0;
    barrier->warps |= gang->warps << gang->first_warp;
    barrier->arrivals += __builtin_popcount(gang->warps);
    open_if_complete(block, number);
    return false;
}

bool barrier_arrive(struct gang *gang, const struct basic_block *block)
{
    const struct operation *operation = block->last;
    if (is_plain(gang, operation))
        return arrive_whole(gang, block, *words_of(gang, operation->source[0], 0));

    for (struct lanes left = gang->active; !lanes_are_empty(&left);) {
        struct group group = {.at = block->targets[0], WAITING_AT_BARRIER, .cause = operation};
        group.barrier = gang_take_equal(gang, operation->source[0], &left, &group.lanes);
        if (group.barrier >= BARRIERS) {
            gang_activate(gang, &group.lanes);
            fault_raise(first_active(gang), operation, EXECUTOR_ILLEGAL_INSTRUCTION,
                        "there is no barrier %u", group.barrier);
        }
        if (operation->detail.barrier == BARRIER_ARRIVE)
            gang_make_ready(gang, group.at, &group.lanes);
        else
            gang_wait(gang, &group);
        arrive_at(gang, operation, group.barrier, &group.lanes);
    }
    return false;
}

void barrier_note_exits(struct block *block)
{
    u32 gang_warps = block->grid->code->gang_warps;
    FOR_EACH_BIT(number, block->barriers_in_use) {
        struct barrier *barrier = &block->barriers[number];
        FOR_EACH_BIT(index, barrier->partial_warps)
            admit(&block->gangs[index / gang_warps], barrier, index % gang_warps, 0);
        open_if_complete(block, number);
    }
}
