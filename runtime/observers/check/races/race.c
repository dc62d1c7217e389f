/* Data races: two accesses to one location by different threads, of which one writes, one is weak,
 * and neither happens before the other.
 *
 * Each cell of memory remembers three accesses. One is its last weak write, which must be ordered
 * with everything. Reads and atomics need no order among themselves, and of those it keeps the
 * latest, and the one that was farthest from the latest. Since threads synchronise in nested
 * groups, a new access that races with any of them races with one of these two (Mellor-Crummey,
 * "On-the-fly detection of data races for programs with nested fork-join parallelism", 1991).
 *
 * Blocks on different host threads share the cells without a lock. A stamp is one word, so the
 * worst that can happen is that two accesses made in the same instant do not see each other. */
#include "runtime/observers/check/races/rows.h"

#include <inttypes.h>
#include <string.h>

#define LOAD(cell) __atomic_load_n(&(cell), __ATOMIC_ACQUIRE)
#define STORE(cell, stamp) __atomic_store_n(&(cell), stamp, __ATOMIC_RELEASE)

/* One lane's access to one cell. */
struct cell_access {
    const struct warp_request *request;
    struct block *block;
    const struct launch_order *launch;
    const struct block_order *order;
    u64 ordered_before; /* all stamps below it happen before this access */
    u64 stamp;
    u32 lane;
    bool keeps_value; /* it writes what is there already */
};

static inline u32 owner_for(const struct cell_access *access, u64 stamp)
{
    return access->request->span->region ? owner_of(access->launch, stamp) : access->order->owner;
}

/* Returns NULL for a stamp of this launch, or of one outside its tree. */
static inline const struct tree_node *relative_for(const struct cell_access *access, u64 stamp)
{
    return access->request->span->region ? relative_of(access->launch, stamp) : NULL;
}

static inline enum distance distance_of(const struct cell_access *access, u64 stamp)
{
    if (stamp < access->ordered_before)
        return DISTANCE_NONE;
    u32 owner = owner_for(access, stamp), apart = stamp_thread(stamp ^ access->stamp);
    const struct tree_node *relative = relative_for(access, stamp);
    if (relative)
        return launch_tree_orders(access->block, relative, owner, stamp) ? DISTANCE_NONE
                                                                         : DISTANCE_TREE;
    if (owner != access->order->owner)
        return owner ? DISTANCE_GRID : DISTANCE_NONE;
    if (apart == 0 || stamp_time(stamp) < access->order->barrier_time)
        return DISTANCE_NONE;
    return apart < WARP_SIZE ? DISTANCE_WARP : DISTANCE_BLOCK;
}

/* The stamp must be of this launch or its launch tree. */
static const struct site *site_of(const struct cell_access *access, u64 stamp)
{
    const struct tree_node *relative = relative_for(access, stamp);
    return (relative ? relative->plan : watch_of(access->block)->launch->plan)
        ->sites.items[stamp_site(stamp)];
}

static bool is_ordered(const struct cell_access *access, u64 stamp)
{
    enum distance distance = distance_of(access, stamp);
    if (distance == DISTANCE_NONE || distance == DISTANCE_TREE)
        return distance == DISTANCE_NONE;
    return order_holds(access->block, stamp_thread(access->stamp), stamp, owner_for(access, stamp),
                       !site_of(access, stamp)->facts.writes);
}

/* Volatile is strong, but does not make a warp run in lockstep. So data that passes between threads
 * in volatile memory needs order like any other, unless a flag may have given it. */
static bool needs_order(const struct cell_access *access, u64 stamp)
{
    const struct access_facts *ours = &access->request->site->facts,
                              *theirs = &site_of(access, stamp)->facts;
    if (!ours->writes && !theirs->writes)
        return false;
    if (!ours->is_strong || !theirs->is_strong)
        return !(ours->is_speculative && theirs->is_strong) &&
               !(theirs->is_speculative && ours->is_strong);
    if (ours->is_block_scoped || theirs->is_block_scoped)
        return distance_of(access, stamp) >= DISTANCE_GRID;
    bool has_polled =
        check_of(access->block)->polling_warps >> stamp_thread(access->stamp) / WARP_SIZE & 1;
    return (!access->request->span->region || (ours->is_volatile && theirs->is_volatile)) &&
           !has_polled && (ours->is_volatile_data || theirs->is_volatile_data);
}

static bool races_with(const struct cell_access *access, u64 stamp)
{
    return distance_of(access, stamp) != DISTANCE_NONE && needs_order(access, stamp) &&
           !is_ordered(access, stamp);
}

/* ---- Reports ---- */

/* Both accesses came after the block's last barrier. If the source has that between them, the one
 * above it was made in the next iteration of a loop. */
static const char *advise_on_loop(const struct cell_access *access, const struct site *a,
                                  const struct site *b)
{
    const struct site *upper = a->where.line < b->where.line ? a : b, *lower = upper == a ? b : a;
    const struct site *barrier = check_of(access->block)->last_barrier;
    if (!barrier || barrier->where.file != a->where.file || barrier->where.file != b->where.file ||
        upper->where.line >= barrier->where.line || barrier->where.line >= lower->where.line)
        return NULL;
    return arena_format(&watch_of(access->block)->arena,
                        "the %s at line %u belongs to the next iteration of the loop, so add a "
                        "__syncthreads() after line %u, at the end of the loop's body",
                        access_noun(upper), upper->where.line, lower->where.line);
}

static const char *advise(const struct cell_access *access, u64 stamp)
{
    enum distance distance = distance_of(access, stamp);
    const struct site *other = site_of(access, stamp);
    if (relative_for(access, stamp))
        return launch_tree_advice(access->launch->relative, relative_for(access, stamp));
    const struct access_facts *ours = &access->request->site->facts;
    if (ours->is_strong && other->facts.is_strong && !ours->is_volatile &&
        distance == DISTANCE_GRID)
        return "an atomic whose scope is a block is not atomic to other blocks";
    if (ours->is_volatile && other->facts.is_volatile && distance == DISTANCE_GRID)
        return "volatile neither orders blocks nor makes an update atomic; use an atomic function, "
               "such as atomicAdd()";
    if (distance == DISTANCE_GRID)
        return "blocks are ordered only by the end of a kernel, or by __threadfence() and an "
               "atomic flag";
    return advise_on_loop(access, access->request->site, other)
               ?: distance == DISTANCE_WARP ? "the lanes of a warp need not run in step, and no "
                                              "__syncwarp() or __syncthreads() comes between"
                                            : "no __syncthreads() comes between";
}

static bool comes_after(struct location a, struct location b)
{
    return a.line != b.line ? a.line > b.line : a.column > b.column;
}

/* The report is at the access that is later in the source, whichever ran first. Between two
 * grids it is at the one that ran later. */
static void report(const struct cell_access *access, u64 stamp, enum severity severity)
{
    const struct warp_request *request = access->request;
    struct worker_watch *watch = watch_of(access->block);
    const struct tree_node *relative = relative_for(access, stamp);
    const struct launch *own = access->block->grid->launch;
    const struct launch *launches[2] = {own, relative ? &relative->launch : own};
    const struct site *sites[2] = {request->site, site_of(access, stamp)};
    struct finding *finding =
        finding_count((struct thread){request->gang, request->warp, access->lane}, KIND_RACE,
                      severity, sites[0], sites[1]);
    if (!finding)
        return;

    u64 blocks[2] = {access->block->number, owner_for(access, stamp) - 1};
    u32 threads[2] = {stamp_thread(access->stamp), stamp_thread(stamp)};
    const struct location places[2] = {finding->where, finding->other};
    bool are_both_users = !sites[0]->is_in_library && !sites[1]->is_in_library;
    int first = are_both_users && !relative && comes_after(places[1], places[0]), other = !first;
    finding->where = places[first];
    finding->other = places[other];
    finding_set_thread(finding, launches[first], blocks[first], threads[first]);

    finding->subject = span_name(watch, request->span);
    finding->message = arena_format(
        &watch->arena, "%s at offset %" PRIu64 " of %s is not ordered with the %s at %s:%u%s",
        access_noun(sites[first]), request->addresses[access->lane] - request->span->start,
        finding->subject, access_noun(sites[other]), finding->other.file->path, finding->other.line,
        severity == SEVERITY_WARNING ? ", though the same value is written" : "");
    finding_note(
        finding, (struct event){.where = finding->other},
        arena_format(&watch->arena, "the other access is by %s%s; %s",
                     relative ? arena_format(&watch->arena, "kernel '%s', ", relative->plan->name)
                              : "",
                     describe_thread(&watch->arena, launches[other], blocks[other], threads[other]),
                     advise(access, stamp)));
}

/* ---- Cells ---- */

/* Threads that all write one value may each read it back. */
static bool reads_own_value(const struct cell_access *access, u64 write)
{
    u64 stored = check_of(access->block)->stored_sites[stamp_thread(access->stamp) / WARP_SIZE];
    return !access->request->site->facts.writes && !relative_for(access, write) &&
           stored >> stamp_site(write) % 64 & 1 &&
           watch_of(access->block)->launch->check->has_repeated_value[stamp_site(write)];
}

/* A thread that has seen the result of the last atomic on a cell comes after all of them, as when
 * the last block to count itself in resets the counter. */
static bool has_observed(const struct cell_access *access, u64 stamp)
{
    return stamp >= access->launch->start_time << TIME_SHIFT &&
           (owner_for(access, stamp) == access->order->owner || relative_for(access, stamp)) &&
           site_of(access, stamp)->facts.observes &&
           !site_of(access, stamp)->facts.is_volatile_data && is_ordered(access, stamp);
}

static void check_cell(const struct cell_access *access, u64 write, u64 latest, u64 farthest)
{
    const struct site *site = access->request->site;
    bool is_harmless = false;
    if (races_with(access, write)) {
        is_harmless = access->keeps_value || reads_own_value(access, write);
        if (access->keeps_value)
            watch_of(access->block)->launch->check->has_repeated_value[site->index] = true;
        report(access, write, is_harmless ? SEVERITY_WARNING : SEVERITY_ERROR);
    }

    const u64 others[] = {latest, farthest};
    for (int i = 0; i < 2; i++) {
        if (!races_with(access, others[i]) ||
            (site_of(access, others[i])->facts.is_strong && !site->facts.is_strong &&
             has_observed(access, others[!i])))
            continue;
        report(access, others[i],
               is_harmless && access->keeps_value ? SEVERITY_WARNING : SEVERITY_ERROR);
        break;
    }
}

static void record_other_access(const struct cell_access *access, const struct history *history,
                                u64 cell)
{
    u64 latest = LOAD(history->latest[cell]), farthest = LOAD(history->farthest[cell]);
    check_cell(access, LOAD(history->write[cell]), latest, farthest);
    enum distance distance = distance_of(access, latest);
    if (distance != DISTANCE_NONE && distance >= distance_of(access, farthest))
        STORE(history->farthest[cell], latest);
    STORE(history->latest[cell], access->stamp);
}

/* The value goes in before the stamp, so that whoever sees the stamp can compare values. The
 * operation itself then stores it again. */
static void record_weak_write(struct cell_access *access, const struct history *history, u64 cell,
                              char *memory, const char *value)
{
    u64 write = LOAD(history->write[cell]), latest = LOAD(history->latest[cell]);
    u64 farthest = LOAD(history->farthest[cell]);
    access->keeps_value = memcmp(memory, value, 1U << history->shift) == 0;
    check_cell(access, write, latest, farthest);
    if (latest >= access->ordered_before)
        STORE(history->latest[cell], 0);
    if (farthest >= access->ordered_before)
        STORE(history->farthest[cell], 0);
    memcpy(memory, value, 1U << history->shift);
    STORE(history->write[cell], access->stamp);
}

char *race_scratch_bytes(struct block *block)
{
    struct worker_watch *watch = watch_of(block);
    if (!watch->check->scratch_bytes)
        watch->check->scratch_bytes = arena_allocate(&watch->arena, block->shared_size);
    return watch->check->scratch_bytes;
}

bool race_check(const struct warp_request *request)
{
    const struct site *site = request->site;
    const struct span *span = request->span;
    struct block *block = request->gang->block;
    struct block_check *check = check_of(block);
    const struct launch_order *launch = &watch_of(block)->launch->check->order;
    u32 warp = request->gang->first_warp + request->warp, shift = span->history.shift;
    u32 size = site->operation.detail.access.size;
    if (site->index >> SITE_BITS || size >> shift == 0)
        return true;
    check->order.has_stamped = true;
    check->stored_sites[warp] |= (u64)site->facts.writes << site->index % 64;

    u64 barrier = check->order.barrier_time << TIME_SHIFT;
    const struct order_bounds bounds = {
        .ordered_before = span->region ? launch->start_time << TIME_SHIFT : barrier,
        .own_start = span->region ? check->order.unbroken_since << TIME_SHIFT : 0,
        .own_end = (check->order.now + 1) << TIME_SHIFT,
        .barrier = barrier,
        .warp_barrier = check->order.warps[warp].time << TIME_SHIFT,
        .knows_own = !span->region || check->order.is_unbroken,
        .stamp = check->order.now << TIME_SHIFT | (u64)warp * WARP_SIZE << SITE_BITS | site->index};
    bool is_weak_write = site->facts.writes && !site->facts.is_strong;
    const char *values = row_of(request->gang, site->operation.source[OPERAND], request->warp);
    bool is_plain = true;
    for (u32 done = 0; done < size; done += 1U << shift) {
        u32 slow_lanes = is_weak_write ? rows_record_writes(request, &bounds, done, values + done)
                                       : rows_record_others(request, &bounds, done);
        is_plain &= !slow_lanes;
        FOR_EACH_BIT(lane, slow_lanes) {
            u64 offset = request->addresses[lane] - span->zero + done;
            struct cell_access access = {request,
                                         block,
                                         launch,
                                         &check->order,
                                         bounds.ordered_before,
                                         bounds.stamp | lane << SITE_BITS,
                                         .lane = lane};
            if (is_weak_write)
                record_weak_write(&access, &span->history, history_cell(&span->history, offset),
                                  span->bytes + offset, values + lane * (size == 8 ? 8 : 4) + done);
            else
                record_other_access(&access, &span->history, history_cell(&span->history, offset));
        }
    }
    return is_plain;
}
