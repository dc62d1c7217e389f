/* Clocks, and the order that barriers make within a block and within a warp. */
#include "runtime/observers/check/check.h"

#include <string.h>
#include <sys/mman.h>

enum { TIME_RANGE = 1 << TIME_RANGE_BITS, TIME_RANGES_AT_ONCE = 64 };

/* Half of the times that a stamp can hold. */
static const u64 TIME_TO_START_OVER = UINT64_C(1) << (63 - TIME_SHIFT);

void *time_ranges_reserve(size_t entry_size)
{
    void *table = mmap(NULL, MOST_TIME_RANGES * entry_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return table == MAP_FAILED ? NULL : table;
}

void time_ranges_release(void *table, size_t entry_size)
{
    if (table)
        munmap(table, MOST_TIME_RANGES * entry_size);
}

/* Mapping a table costs as much as a small launch, so one is kept for the next. */
static u32 *take_owners(struct session_check *checker)
{
    u32 *owners = checker->spare_owners ?: time_ranges_reserve(sizeof(u32));
    checker->spare_owners = NULL;
    return owners;
}

static void give_back_owners(struct session_check *checker, const struct launch_order *order)
{
    enum { MOST_CLEARED = 1 << 16 };
    u64 used = (checker->next_time - order->start_time) / TIME_RANGE;
    if (!order->owners || checker->spare_owners || used > MOST_CLEARED)
        time_ranges_release(order->owners, sizeof(u32));
    else
        checker->spare_owners = memset(order->owners, 0, used * sizeof(u32));
}

void order_begin_launch(struct launch_watch *launch)
{
    struct session_check *checker = launch->session->checker;
    if (checker->next_time > TIME_TO_START_OVER && checker->running_launches == 0 &&
        checker->tree_count == 0) {
        regions_forget_histories(&checker->regions);
        checker->next_time = 0;
    }
    u64 now = atomic_fetch_add(&checker->next_time, TIME_RANGE) + TIME_RANGE;
    struct tree_node *relative = launch_tree_begin_launch(launch, now);
    launch->check->order =
        (struct launch_order){.start_time = relative ? relative->tree->start_time : now,
                              .owners = relative ? relative->tree->owners : take_owners(checker),
                              .relative = relative,
                              .atomics_lock = PTHREAD_MUTEX_INITIALIZER};
    if (!launch->check->order.owners)
        launch->grid->status = EXECUTOR_OUT_OF_MEMORY;
}

void order_end_launch(struct launch_watch *launch)
{
    struct launch_order *order = &launch->check->order;
    if (order->relative)
        order->relative->has_ended = true;
    else
        give_back_owners(launch->session->checker, order);
}

static void begin_time_range(struct block *block)
{
    struct worker_watch *watch = watch_of(block);
    struct worker_clock *clock = &watch->check->clock;
    struct launch_order *launch = &watch->launch->check->order;
    struct block_order *order = &check_of(block)->order;
    if (clock->next == clock->end) {
        clock->next = atomic_fetch_add(&watch->launch->session->checker->next_time,
                                       TIME_RANGES_AT_ONCE * TIME_RANGE);
        clock->end = clock->next + TIME_RANGES_AT_ONCE * TIME_RANGE;
    }
    if (order->now != clock->next) {
        order->unbroken_since = clock->next;
        order->is_unbroken = false;
    }
    order->now = clock->next;
    clock->next += TIME_RANGE;
    u64 time_range = (order->now - launch->start_time) / TIME_RANGE;
    if (time_range < MOST_TIME_RANGES)
        launch->owners[time_range] = order->owner;
    if (time_range < MOST_TIME_RANGES && launch->relative)
        launch->relative->tree->relatives[time_range] = launch->relative;
}

/* What is left from the last block to use this state is all older than the new one's start. */
void order_begin_block(struct block *block)
{
    struct block_order *order = &check_of(block)->order;
    order->owner = (u32)(block->number % UINT32_MAX) + 1;
    begin_time_range(block);
    order->barrier_time = order->unbroken_since = order->now;
    order->is_unbroken = true;
    order->has_stamped = false;
    if (!order->has_fenced && !order->threads)
        return;

    order->has_fenced = order->has_released_within = false;
    order->common = (struct acquired_set){0};
    memset(order->fence_time, 0, sizeof order->fence_time);
    memset(order->inherited_time, 0, sizeof order->inherited_time);
    memset(order->known_blocks, 0, sizeof order->known_blocks);
    FOR_EACH_BIT(warp, block->live_warps)
        order->warps[warp] = (struct warp_order){.pairs = order->warps[warp].pairs};
}

u64 order_tick(struct block *block)
{
    struct block_order *order = &check_of(block)->order;
    if (check_of(block)->cursor.position)
        clean_trace_leave(block);
    if (order->has_stamped && ++order->now % TIME_RANGE == 0)
        begin_time_range(block);
    order->has_stamped = false;
    return order->now;
}

void order_barrier(struct block *block)
{
    struct block_order *order = &check_of(block)->order;
    check_of(block)->cursor = (struct trace_cursor){0};
    order->barrier_time = order_tick(block);
    memcpy(order->inherited_time, order->fence_time, sizeof order->fence_time);
    for (u32 warp = 0; order->threads && warp * WARP_SIZE < block->grid->threads; warp++) {
        FOR_EACH_BIT(lane, order->warps[warp].acquiring_lanes)
            acquired_join(&order->common, &order->threads[warp * WARP_SIZE + lane]);
        order->warps[warp].acquiring_lanes = 0;
    }
}

static void share_acquired(struct block_order *order, u32 warp, u32 lanes)
{
    struct acquired_set all = {0}, *threads = &order->threads[warp * WARP_SIZE];
    FOR_EACH_BIT(lane, lanes & order->warps[warp].acquiring_lanes)
        acquired_join(&all, &threads[lane]);
    FOR_EACH_BIT(lane, lanes)
        threads[lane] = all;
    order->warps[warp].acquiring_lanes |= lanes;
}

void order_warp_barrier(struct block *block, u32 warp, u32 lanes, bool is_whole)
{
    struct block_order *order = &check_of(block)->order;
    struct warp_order *own = &order->warps[warp];
    u64 time = own->part_time = order_tick(block);
    if (own->acquiring_lanes & lanes)
        share_acquired(order, warp, lanes);

    /* Any of these lanes may now release what another has fenced. */
    for (int scope = 0; order->has_fenced && scope < SCOPE_COUNT; scope++) {
        if (own->fenced[scope].lanes & lanes)
            own->fenced[scope].lanes |= lanes;
    }
    if (is_whole) {
        own->time = time;
        return;
    }

    if (!own->pairs)
        own->pairs = arena_allocate(&watch_of(block)->arena, WARP_SIZE * sizeof *own->pairs);
    u64 joined[WARP_SIZE] = {0};
    FOR_EACH_BIT(lane, lanes) {
        FOR_EACH_BIT(other, ~lanes)
            joined[other] =
                joined[other] > own->pairs[lane][other] ? joined[other] : own->pairs[lane][other];
        joined[lane] = time;
    }
    FOR_EACH_BIT(lane, lanes)
        memcpy(own->pairs[lane], joined, sizeof joined);
}

/* Shuffles and votes "do not guarantee any memory ordering", so they publish no write. But a lane
 * cannot come to one before its loads are done. */
void order_exchange(struct block *block, u32 warp)
{
    struct block_order *order = &check_of(block)->order;
    order->warps[warp].read_time = order_tick(block);

    /* One lane often acquires a flag for its warp, and passes on what it saw. */
    if (order->warps[warp].acquiring_lanes)
        share_acquired(order, warp, ALL_LANES);
}

bool order_holds(struct block *block, u32 thread, u64 stamp, u32 owner, bool is_read)
{
    const struct block_order *order = &check_of(block)->order;
    const struct warp_order *warp = &order->warps[thread / WARP_SIZE];
    u32 other = stamp_thread(stamp);
    u64 time = stamp_time(stamp);
    if (owner == order->owner && other / WARP_SIZE == thread / WARP_SIZE &&
        (time < warp->time || (is_read && time < warp->read_time) ||
         (warp->pairs && time < warp->pairs[thread % WARP_SIZE][other % WARP_SIZE])))
        return true;
    return order->threads && is_acquired(block, thread, stamp, owner);
}

void order_lock_atomics(struct launch_order *launch, struct worker_watch *watch)
{
    pthread_mutex_lock(&launch->atomics_lock);
    watch->check->clock.holds_atomics_lock = true;
}

void order_unlock_atomics(struct launch_order *launch, struct worker_watch *watch)
{
    if (watch->check->clock.holds_atomics_lock)
        pthread_mutex_unlock(&launch->atomics_lock);
    watch->check->clock.holds_atomics_lock = false;
}
