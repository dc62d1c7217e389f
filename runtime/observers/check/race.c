/* Races: two accesses to one location by different threads, of which one writes, one is weak, and
 * neither happens before the other.
 *
 * Each cell of memory remembers three accesses. One is its last weak write, which must be ordered
 * with everything. Reads and atomics need no order among themselves, and of those it keeps the
 * latest, and the one that was farthest from the latest. Since threads synchronise in nested
 * groups, a new access that races with any of them races with one of these two (Mellor-Crummey,
 * "On-the-fly detection of data races for programs with nested fork-join parallelism", 1991).
 *
 * Blocks on different host threads share the cells without a lock. A stamp is one word, so the
 * worst that can happen is that two accesses made in the same instant do not see each other.
 */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <string.h>

#define LOAD(cell) atomic_load_explicit(&(cell), memory_order_acquire)
#define STORE(cell, stamp) atomic_store_explicit(&(cell), stamp, memory_order_release)

/* One lane's access to one cell. */
struct visit {
    const struct request *request;
    struct block *block;
    const struct launch_order *launch;
    const struct block_order *order;
    u64 horizon; /* all stamps below it are ordered */
    u64 stamp;
    u32 lane;
    bool keeps_value; /* it writes what is there already */
};

static inline u32 owner_for(const struct visit *visit, u64 stamp)
{
    return visit->request->span->region ? owner_of(visit->launch, stamp) : visit->order->owner;
}

static inline enum distance distance_of(const struct visit *visit, u64 stamp)
{
    if (stamp < visit->horizon)
        return DISTANCE_NONE;
    u32 owner = owner_for(visit, stamp), apart = stamp_thread(stamp ^ visit->stamp);
    if (owner != visit->order->owner)
        return owner ? DISTANCE_GRID : DISTANCE_NONE;
    if (apart == 0 || stamp_time(stamp) < visit->order->barrier_time)
        return DISTANCE_NONE;
    return apart < WARP_SIZE ? DISTANCE_WARP : DISTANCE_BLOCK;
}

/* The stamp must be of this launch. */
static const struct site *site_of(const struct visit *visit, u64 stamp)
{
    return watch_of(visit->block)->launch->plan->sites.items[stamp_site(stamp)];
}

static bool is_ordered(const struct visit *visit, u64 stamp)
{
    return distance_of(visit, stamp) == DISTANCE_NONE ||
           order_holds(visit->block, stamp_thread(visit->stamp), stamp, owner_for(visit, stamp),
                       !site_of(visit, stamp)->facts.writes);
}

/* Volatile is strong, but does not make a warp run in step. So data that passes between threads in
 * volatile shared memory needs order like any other, unless a flag may have given it. */
static bool needs_order(const struct visit *visit, u64 stamp)
{
    const struct access_facts *ours = &visit->request->site->facts,
                              *theirs = &site_of(visit, stamp)->facts;
    if (!ours->writes && !theirs->writes)
        return false;
    if (!ours->is_strong || !theirs->is_strong)
        return true;
    if (ours->is_block_scoped || theirs->is_block_scoped)
        return distance_of(visit, stamp) == DISTANCE_GRID;
    bool has_polled =
        check_of(visit->block)->polling_warps >> stamp_thread(visit->stamp) / WARP_SIZE & 1;
    return !visit->request->span->region && !has_polled &&
           (ours->is_volatile_data || theirs->is_volatile_data);
}

static bool races_with(const struct visit *visit, u64 stamp)
{
    return distance_of(visit, stamp) != DISTANCE_NONE && needs_order(visit, stamp) &&
           !is_ordered(visit, stamp);
}

/* ---- Reports ---- */

static const char *advise(const struct visit *visit, const struct site *other,
                          enum distance distance)
{
    const struct access_facts *ours = &visit->request->site->facts;
    if (ours->is_strong && other->facts.is_strong && distance == DISTANCE_GRID)
        return "an atomic whose scope is a block is not atomic to other blocks";
    if (distance == DISTANCE_GRID)
        return "blocks are ordered only by the end of a kernel, or by __threadfence() and an "
               "atomic flag";
    return distance == DISTANCE_WARP ? "the lanes of a warp need not run in step, and no "
                                       "__syncwarp() or __syncthreads() comes between"
                                     : "no __syncthreads() comes between";
}

static bool comes_after(struct location a, struct location b)
{
    return a.line != b.line ? a.line > b.line : a.column > b.column;
}

/* The report is at the access that is later in the source, whichever ran first. */
static void report(const struct visit *visit, u64 stamp, enum severity severity)
{
    const struct request *request = visit->request;
    struct worker_watch *watch = watch_of(visit->block);
    const struct launch *launch = visit->block->grid->launch;
    const struct site *sites[2] = {request->site, site_of(visit, stamp)};
    struct finding *finding =
        finding_count((struct thread){request->gang, request->warp, visit->lane}, KIND_RACE,
                      severity, sites[0], sites[1]);
    if (!finding)
        return;

    u64 blocks[2] = {visit->block->number, owner_for(visit, stamp) - 1};
    u32 threads[2] = {stamp_thread(visit->stamp), stamp_thread(stamp)};
    int first = comes_after(sites[1]->where, sites[0]->where), other = !first;
    finding->where = sites[first]->where;
    finding->other = sites[other]->where;
    finding_set_thread(finding, launch, blocks[first], threads[first]);

    finding->subject = span_name(watch, request->span);
    finding->message = arena_format(
        &watch->arena, "%s at offset %" PRIu64 " of %s is not ordered with the %s at %s:%u%s",
        access_noun(sites[first]), request->addresses[visit->lane] - request->span->start,
        finding->subject, access_noun(sites[other]), finding->other.file->path, finding->other.line,
        severity == SEVERITY_WARNING ? ", though the same value is written" : "");
    finding_note(finding, (struct event){.where = finding->other},
                 arena_format(&watch->arena, "the other access is by %s; %s",
                              describe_thread(&watch->arena, launch, blocks[other], threads[other]),
                              advise(visit, sites[1], distance_of(visit, stamp))));
}

/* ---- The careful way ---- */

/* Threads that all write one value may each read it back. */
static bool reads_own_value(const struct visit *visit, u64 write)
{
    u64 stored = check_of(visit->block)->stored_sites[stamp_thread(visit->stamp) / WARP_SIZE];
    return !visit->request->site->facts.writes && stored >> stamp_site(write) % 64 & 1 &&
           watch_of(visit->block)->launch->check->has_repeated_value[stamp_site(write)];
}

/* A thread that has seen the result of the last atomic on a cell comes after all of them, as when
 * the last block to count itself in resets the counter. */
static bool has_observed(const struct visit *visit, u64 stamp)
{
    return stamp >= visit->launch->start_time << TIME_SHIFT &&
           owner_for(visit, stamp) == visit->order->owner &&
           site_of(visit, stamp)->facts.observes &&
           !site_of(visit, stamp)->facts.is_volatile_data && is_ordered(visit, stamp);
}

static void check_cell(const struct visit *visit, u64 write, u64 latest, u64 farthest)
{
    const struct site *site = visit->request->site;
    bool is_harmless = false;
    if (races_with(visit, write)) {
        is_harmless = visit->keeps_value || reads_own_value(visit, write);
        if (visit->keeps_value)
            watch_of(visit->block)->launch->check->has_repeated_value[site->index] = true;
        report(visit, write, is_harmless ? SEVERITY_WARNING : SEVERITY_ERROR);
    }

    const u64 others[] = {latest, farthest};
    for (int i = 0; i < 2; i++) {
        if (!races_with(visit, others[i]) ||
            (site_of(visit, others[i])->facts.is_strong && !site->facts.is_strong &&
             has_observed(visit, others[!i])))
            continue;
        report(visit, others[i],
               is_harmless && visit->keeps_value ? SEVERITY_WARNING : SEVERITY_ERROR);
        break;
    }
}

/* ---- The quick way ---- */

/* Whether a stamp is of this thread in this stretch of time, or is behind the horizon. */
static inline bool is_own_or_old(const struct visit *visit, u64 stamp)
{
    const u64 identity =
        ~(((UINT64_C(1) << STRETCH_BITS) - 1) << TIME_SHIFT | ((1U << SITE_BITS) - 1));
    return (stamp < visit->horizon) | !((stamp ^ visit->stamp) & identity);
}

static inline void record_other_access(struct visit *visit, const struct history *history, u64 cell,
                                       bool is_plain)
{
    u64 write = LOAD(history->write[cell]), latest = LOAD(history->latest[cell]);
    if (!is_plain || (!is_own_or_old(visit, write) && distance_of(visit, write) != DISTANCE_NONE))
        check_cell(visit, write, is_plain ? 0 : latest,
                   is_plain ? 0 : LOAD(history->farthest[cell]));
    if (!is_own_or_old(visit, latest)) {
        enum distance distance = distance_of(visit, latest);
        if (distance != DISTANCE_NONE &&
            distance >= distance_of(visit, LOAD(history->farthest[cell])))
            STORE(history->farthest[cell], latest);
    }
    STORE(history->latest[cell], visit->stamp);
}

static inline void record_weak_write(struct visit *visit, const struct history *history, u64 cell,
                                     char *memory, const char *value, size_t size)
{
    u64 write = LOAD(history->write[cell]), latest = LOAD(history->latest[cell]);
    u64 farthest = LOAD(history->farthest[cell]);
    if (!(is_own_or_old(visit, write) & is_own_or_old(visit, latest) &
          is_own_or_old(visit, farthest))) {
        visit->keeps_value = memcmp(memory, value, size) == 0;
        check_cell(visit, write, latest, farthest);
        if (latest >= visit->horizon)
            STORE(history->latest[cell], 0);
        if (farthest >= visit->horizon)
            STORE(history->farthest[cell], 0);
    }

    /* The value goes in before the stamp, so that whoever sees the stamp can compare values. The
     * operation itself then stores it again. */
    memcpy(memory, value, size);
    STORE(history->write[cell], visit->stamp);
}

static inline __attribute__((always_inline)) void visit_lanes(struct visit *visit, u32 shift)
{
    const struct request *request = visit->request;
    const struct site *site = request->site;
    const struct history history = request->span->history;
    const u64 first_stamp = visit->stamp, zero = request->span->zero;
    const u32 size = site->operation.detail.access.size, cell_size = 1U << shift;

    if (site->facts.writes && !site->facts.is_strong) {
        const char *values = row_of(request->gang, site->operation.source[2], request->warp);
        char *bytes = request->span->bytes;
        FOR_EACH_BIT(lane, request->lanes) {
            u64 offset = request->addresses[lane] - zero;
            visit->lane = lane;
            visit->stamp = first_stamp | lane << SITE_BITS;
            for (u32 done = 0; done < size; done += cell_size)
                record_weak_write(visit, &history, (offset + done) >> shift, bytes + offset + done,
                                  values + lane * (size == 8 ? 8 : 4) + done, cell_size);
        }
        return;
    }

    bool is_plain = !site->facts.writes && !request->span->has_strong_writes;
    FOR_EACH_BIT(lane, request->lanes) {
        u64 offset = request->addresses[lane] - zero;
        visit->lane = lane;
        visit->stamp = first_stamp | lane << SITE_BITS;
        for (u32 done = 0; done < size; done += cell_size)
            record_other_access(visit, &history, (offset + done) >> shift, is_plain);
    }
}

void race_check(const struct request *request)
{
    const struct site *site = request->site;
    struct block *block = request->gang->block;
    struct block_check *check = check_of(block);
    const struct launch_order *launch = &watch_of(block)->launch->check->order;
    u32 warp = request->gang->first_warp + request->warp, shift = request->span->history.shift;
    if (site->index >> SITE_BITS || site->operation.detail.access.size >> shift == 0)
        return;

    struct visit visit = {
        request,
        block,
        launch,
        &check->order,
        .horizon = (request->span->region ? launch->start_time : check->order.barrier_time)
                   << TIME_SHIFT,
        .stamp = check->order.now << TIME_SHIFT | (u64)warp * WARP_SIZE << SITE_BITS | site->index};
    check->order.has_stamped = true;
    check->stored_sites[warp] |= (u64)site->facts.writes << site->index % 64;
    switch (shift) {
    case 0:
        visit_lanes(&visit, 0);
        break;
    case 1:
        visit_lanes(&visit, 1);
        break;
    case 2:
        visit_lanes(&visit, 2);
        break;
    default:
        visit_lanes(&visit, 3);
        break;
    }
}
