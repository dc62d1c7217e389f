/* Hand-offs through flags ("Release and Acquire Patterns" in the manual).
 *
 *     data = 42;                    while (atomicAdd(&flag, 0) == 0) {}
 *     __threadfence();              use(data);
 *     atomicExch(&flag, 1);
 *
 * A strong write after a fence is a release. It gets a number, and its block logs which accesses it
 * covers. A strong read acquires all the releases on its flag so far, and all that their threads
 * had acquired. We ask for no fence after the read, since CUDA's own examples have none.
 *
 * So acquiring is cheap, and the logs are searched only when two accesses do conflict.
 */
#include "runtime/observers/check/check.h"

#include "support/hash.h"

#include <string.h>

enum { FLAG_BITS = 13, ANY_FLAG = 1 << FLAG_BITS, LONGEST_LOG = 1024, FLAGS_PER_FENCE = 64 };

struct release {
    u32 number, flag, warp;
    enum memory_scope scope;
    struct fenced covered;
};

struct log {
    ARRAY(struct release) releases;
    u64 forgotten_time; /* older accesses may have been covered by a release that was dropped */
};

/* ---- Acquired sets ---- */

static u32 acquired_number(const struct acquired_set *acquired, u32 flag)
{
    u32 number = acquired->floor;
    for (u32 i = 0; i < acquired->count; i++) {
        if ((acquired->flags[i].flag == flag || flag == ANY_FLAG) &&
            acquired->flags[i].number > number)
            number = acquired->flags[i].number;
    }
    return number;
}

/* If the set is full, the oldest flag is dropped, and the floor is raised to its number. */
static void add_acquired(struct acquired_set *acquired, u32 flag, u32 number)
{
    if (number <= acquired_number(acquired, flag))
        return;
    u32 place = 0, oldest = 0;
    for (; place < acquired->count && acquired->flags[place].flag != flag; place++)
        oldest = acquired->flags[place].number < acquired->flags[oldest].number ? place : oldest;
    if (place == KNOWN_FLAGS) {
        place = oldest;
        if (acquired->flags[oldest].number > acquired->floor)
            acquired->floor = acquired->flags[oldest].number;
    }
    acquired->count += place == acquired->count;
    acquired->flags[place].flag = flag;
    acquired->flags[place].number = number;
}

void acquired_join(struct acquired_set *into, const struct acquired_set *from)
{
    into->floor = from->floor > into->floor ? from->floor : into->floor;
    for (u32 i = 0; i < from->count; i++)
        add_acquired(into, from->flags[i].flag, from->flags[i].number);
}

/* ---- Releasing ---- */

static u32 flag_at(const struct block *block, u64 address)
{
    u64 identity =
        address - SHARED_WINDOW < WINDOW_SIZE ? address + (block->number << 20) : address;
    return (u32)mix_hash(0, identity) % ANY_FLAG;
}

/* Barriers are given addresses at which no variable lies. */
static u32 flag_of_barrier(const struct block *block, u32 barrier)
{
    return flag_at(block, SHARED_WINDOW + barrier);
}

static u64 later(u64 a, u64 b)
{
    return a > b ? a : b;
}

void order_fence(struct block *block, u32 warp, u32 lanes, enum memory_scope scope)
{
    struct block_order *order = &check_of(block)->order;
    struct warp_order *own = &order->warps[warp];
    u64 time = order_tick(block);
    order->has_fenced = true;
    for (int each = 0; each <= (int)scope; each++) {
        /* Fences are cumulative: one also covers what was acquired within the block. We do not know
         * how much that is, so we take all of the block's accesses. */
        bool knows_more = each == SCOPE_DEVICE && order->has_released_within &&
                          (own->acquiring_lanes & lanes || order->common.count);
        own->fenced[each] = (struct fenced){own->fenced[each].lanes | lanes, time, own->part_time,
                                            knows_more ? time : order->barrier_time};
        order->fence_time[each] = time;
    }
}

static void append(struct launch_check *launch, u32 owner, struct release release)
{
    struct log **slot = (struct log **)pointer_table_slot(&launch->arena, &launch->order.logs,
                                                          (void *)(uintptr_t)owner);
    struct log *log = *slot = *slot ? *slot : ARENA_NEW(&launch->arena, struct log);
    if (log->releases.count == LONGEST_LOG) {
        struct release *releases = log->releases.items;
        for (u32 i = 0; i < LONGEST_LOG / 2; i++)
            log->forgotten_time = later(log->forgotten_time, later(releases[i].covered.lanes_time,
                                                                   releases[i].covered.block_time));
        log->releases.count = LONGEST_LOG / 2;
        memcpy(releases, releases + LONGEST_LOG / 2, LONGEST_LOG / 2 * sizeof release);
    }
    ARRAY_PUSH(&launch->arena, &log->releases, release);
}

/* Logs a release, unless the warp's last one stands for it: a spinning lock repeats its own, and
 * after a fence a kernel may go on to make atomics all over memory. */
static void log_release(struct block *block, u32 warp, u32 lanes, u32 flag, u32 number,
                        enum memory_scope scope)
{
    struct block_order *order = &check_of(block)->order;
    struct warp_order *own = &order->warps[warp];
    u64 time = later(own->fenced[SCOPE_BLOCK].lanes_time, order->inherited_time[SCOPE_BLOCK]) +
               later(own->fenced[SCOPE_DEVICE].lanes_time, order->inherited_time[SCOPE_DEVICE]) +
               scope;
    if (own->released_time != time)
        own->release_count = own->released_lanes = 0;
    flag = own->release_count >= FLAGS_PER_FENCE ? ANY_FLAG : flag;
    if (own->released_flag == flag && !(lanes & ~own->released_lanes))
        return;
    own->released_lanes = lanes | (own->released_flag == flag ? own->released_lanes : 0);
    own->released_time = time;
    own->released_flag = flag;
    own->release_count++;

    struct fenced wider = {0};
    for (int each = (int)scope; each >= 0; each--) {
        struct fenced covered =
            own->fenced[each].lanes & lanes ? own->fenced[each] : (struct fenced){0};
        covered.lanes &= lanes;
        covered.block_time = later(covered.block_time, order->inherited_time[each]);
        if (covered.lanes == wider.lanes && covered.lanes_time == wider.lanes_time &&
            covered.block_time == wider.block_time)
            continue;
        append(watch_of(block)->launch->check, order->owner,
               (struct release){number, flag, warp, each, covered});
        order->has_released_within |= each == SCOPE_BLOCK;
        wider = covered;
    }
}

static void release(struct block *block, u32 warp, u32 lanes, u32 flag, enum memory_scope scope)
{
    struct block_order *order = &check_of(block)->order;
    struct launch_check *launch = watch_of(block)->launch->check;
    pthread_mutex_lock(&launch->lock);
    if (!launch->order.flags)
        launch->order.flags = ARENA_NEW_ARRAY(&launch->arena, struct acquired_set, ANY_FLAG);
    struct acquired_set *given = &launch->order.flags[flag];
    u32 number = ++launch->order.release_count;
    if (launch->order.relative)
        launch->order.relative->tree->has_released = true;
    acquired_join(given, &order->common);
    FOR_EACH_BIT(lane, lanes & order->warps[warp].acquiring_lanes)
        acquired_join(given, &order->threads[warp * WARP_SIZE + lane]);
    add_acquired(given, flag, number);
    log_release(block, warp, lanes, flag, number, scope);
    pthread_mutex_unlock(&launch->lock);
}

/* ---- Acquiring ---- */

static void acquire(struct block *block, u32 warp, u32 lanes, u32 flag)
{
    struct block_order *order = &check_of(block)->order;
    struct worker_watch *watch = watch_of(block);
    struct launch_check *launch = watch->launch->check;
    pthread_mutex_lock(&launch->lock);
    struct acquired_set given = launch->order.flags[flag];
    pthread_mutex_unlock(&launch->lock);
    if (!given.count)
        return;

    if (!order->threads)
        order->threads = ARENA_NEW_ARRAY(&watch->arena, struct acquired_set,
                                         round_up(block->grid->threads, WARP_SIZE));
    FOR_EACH_BIT(lane, lanes) {
        struct acquired_set *own = &order->threads[warp * WARP_SIZE + lane];
        if (order->warps[warp].acquiring_lanes >> lane & 1)
            acquired_join(own, &given);
        else
            *own = given;
    }
    order->warps[warp].acquiring_lanes |= lanes;
}

static bool covers(const struct release *release, u64 stamp)
{
    const struct fenced *covered = &release->covered;
    u32 thread = stamp_thread(stamp);
    u64 time = stamp_time(stamp);
    return time < covered->block_time ||
           (thread / WARP_SIZE == release->warp &&
            (time < covered->warp_time ||
             (covered->lanes >> thread % WARP_SIZE & 1 && time < covered->lanes_time)));
}

bool is_acquired(struct block *block, u32 thread, u64 stamp, u32 owner)
{
    static const struct acquired_set nothing;
    struct block_order *order = &check_of(block)->order;
    struct launch_check *launch = watch_of(block)->launch->check;
    bool has_acquired = order->warps[thread / WARP_SIZE].acquiring_lanes >> thread % WARP_SIZE & 1;
    const struct acquired_set *own = has_acquired ? &order->threads[thread] : &nothing;
    __typeof__(*order->known_blocks) *remembered = &order->known_blocks[owner % REMEMBERED_BLOCKS];
    if (remembered->owner == owner && stamp_time(stamp) < remembered->time)
        return true;
    if (!own->count && !order->common.count)
        return false;

    pthread_mutex_lock(&launch->lock);
    const struct log *log = pointer_table_find(&launch->order.logs, (void *)(uintptr_t)owner);
    bool is_ordered = log && stamp_time(stamp) < log->forgotten_time;
    for (u32 i = log ? log->releases.count : 0; i-- > 0 && !is_ordered;) {
        const struct release *release = &log->releases.items[i];
        if (!covers(release, stamp) || (release->scope == SCOPE_BLOCK && owner != order->owner))
            continue;
        bool is_common = release->number <= acquired_number(&order->common, release->flag);
        is_ordered = is_common || release->number <= acquired_number(own, release->flag);
        if (is_common)
            *remembered = (__typeof__(*remembered)){owner, release->covered.block_time};
    }
    pthread_mutex_unlock(&launch->lock);
    return is_ordered;
}

/* ---- Barriers and accesses ---- */

void order_arrive(struct block *block, u32 warp, u32 lanes, u32 barrier)
{
    order_fence(block, warp, lanes, SCOPE_BLOCK);
    release(block, warp, lanes, flag_of_barrier(block, barrier), SCOPE_BLOCK);
}

void order_depart(struct block *block, u32 warp, u32 barrier)
{
    acquire(block, warp, ALL_LANES, flag_of_barrier(block, barrier));
}

/* Takes from `lanes` those that have the first one's address. */
static u32 take_alike(const u64 *addresses, u32 *lanes)
{
    u32 taken = 0;
    FOR_EACH_BIT(lane, *lanes)
        taken |= (u32)(addresses[lane] == addresses[__builtin_ctz(*lanes)]) << lane;
    *lanes &= ~taken;
    return taken;
}

void order_before_access(const struct site *site, struct gang *gang)
{
    struct block *block = gang->block;
    struct block_order *order = &check_of(block)->order;
    const struct access_facts *facts = &site->facts;
    enum memory_scope scope = facts->is_block_scoped ? SCOPE_BLOCK : SCOPE_DEVICE;
    if (!facts->observes && !facts->releases && !order->has_fenced)
        return;

    /* They are found now, since the access may overwrite their register. */
    warp_addresses *addresses = site_addresses(site, gang);
    FOR_EACH_BIT(warp, gang->warps) {
        u32 number = gang->first_warp + warp, left = facts->writes ? gang->active.of[warp] : 0;
        if (facts->releases)
            order_fence(block, number, left, scope);
        if (!order->inherited_time[SCOPE_BLOCK])
            left &= order->warps[number].fenced[SCOPE_BLOCK].lanes;
        while (left) {
            u32 flag = flag_at(block, addresses[warp][__builtin_ctz(left)]);
            release(block, number, take_alike(addresses[warp], &left), flag, scope);
        }
    }
}

void order_after_access(const struct site *site, struct gang *gang)
{
    if (!site->facts.observes || !watch_of(gang->block)->launch->check->order.release_count)
        return;
    warp_addresses *addresses = site_addresses(site, gang);
    FOR_EACH_BIT(warp, gang->warps) {
        for (u32 left = gang->active.of[warp]; left;) {
            u32 flag = flag_at(gang->block, addresses[warp][__builtin_ctz(left)]);
            acquire(gang->block, gang->first_warp + warp, take_alike(addresses[warp], &left), flag);
        }
    }
}
