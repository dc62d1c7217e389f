/* As in order.c, what would take too long to find out counts as ordered. */
#include "runtime/observers/check/check.h"

#include "support/hash.h"

enum { LONGEST_SEARCH = 256 };

/* Work that a thread has queued, and what had happened before that. */
struct milestone {
    struct relative *parent;
    u32 number; /* among its parent's */
    bool is_tail;
    const struct milestone *before, *awaited; /* either may be NULL */
    const struct milestone *first;            /* of its stream */
    const struct milestone *last_wait;        /* in its stream, up to itself; or NULL */

    /* If it ran before its parent ended, how many milestones the parent had by then; else 0. */
    atomic_uint ran_after;

    /* The thread's own accesses before `time` happen before it. So do its warp's before the next,
     * and its block's before the last. */
    u32 owner, thread;
    u64 time, warp_time, block_time;
};

static struct kin *create_kin(struct launch_watch *launch, u64 start_time)
{
    struct arena arena = {0};
    struct kin *kin = ARENA_NEW(&arena, struct kin);
    *kin = (struct kin){launch->session,
                        start_time,
                        stretches_reserve(sizeof(u32)),
                        stretches_reserve(sizeof(void *)),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .arena = arena};
    if (!kin->relatives)
        launch->grid->status = EXECUTOR_OUT_OF_MEMORY;
    launch->session->checker->family_count++;
    brood_set_observer_state(launch->grid->brood, kin);
    return kin;
}

void family_end(void *state)
{
    struct kin *kin = state;
    pthread_mutex_lock(&kin->session->lock);
    kin->session->checker->family_count--;
    pthread_mutex_unlock(&kin->session->lock);
    stretches_release(kin->owners, sizeof(u32));
    stretches_release(kin->relatives, sizeof(void *));
    struct arena arena = kin->arena;
    arena_release(&arena);
}

static void *allocate(struct kin *kin, size_t size)
{
    pthread_mutex_lock(&kin->lock);
    void *bytes = arena_allocate(&kin->arena, size);
    pthread_mutex_unlock(&kin->lock);
    return bytes;
}

struct relative *family_begin_launch(struct launch_watch *launch, u64 start_time)
{
    const struct grid *grid = launch->grid;
    struct milestone *milestone = grid->lineage ? grid->lineage->observer_state : NULL;
    if (!milestone && !(grid->code->launches && checks_for(launch, KIND_RACE)))
        return NULL;
    struct relative *parent = milestone ? milestone->parent : NULL;
    if (parent && !parent->has_ended)
        milestone->ran_after = parent->milestone_count;
    struct kin *kin = parent ? parent->kin : create_kin(launch, start_time);
    struct relative *relative = allocate(kin, sizeof *relative);
    *relative = (struct relative){kin, launch->plan, *grid->launch, milestone,
                                  .depth = parent ? parent->depth + 1 : 0};
    return relative;
}

static u64 later(u64 a, u64 b)
{
    return a > b ? a : b;
}

/* When a family has used up its stretches, its later grids start anew. */
void *family_queued(const struct thread *thread, void *before, void *awaited, bool is_tail)
{
    struct block *block = thread->gang->block;
    struct relative *parent = watch_of(block)->launch->check->order.relative;
    if (!parent || (is_tail && !parent->milestone))
        return NULL;
    u64 time = order_tick(block);
    if ((time - parent->kin->start_time) >> STRETCH_BITS >= MOST_STRETCHES)
        return NULL;

    const struct block_order *order = &check_of(block)->order;
    const struct warp_order *warp = &order->warps[thread_number(*thread) / WARP_SIZE];
    const struct milestone *previous = before;
    struct milestone *milestone = allocate(parent->kin, sizeof *milestone);
    *milestone = (struct milestone){
        parent,
        ++parent->milestone_count,
        is_tail,
        previous,
        awaited,
        .first = previous ? previous->first : milestone,
        .last_wait = awaited    ? milestone
                     : previous ? previous->last_wait
                                : NULL,
        .owner = order->owner,
        .thread = thread_number(*thread),
        .time = time,
        .warp_time = later(warp->part_time, warp->read_time),
        .block_time = order->barrier_time,
    };
    return milestone;
}

/* ---- Order ---- */

/* Each of these searches spends `steps`. */
static bool follows_work(const struct milestone *ours, const struct milestone *theirs, u32 *steps)
{
    if (ours->first == theirs->first)
        return ours->number >= theirs->number;
    for (const struct milestone *wait = ours->last_wait; wait && wait->number > theirs->number;
         wait = wait->before ? wait->before->last_wait : NULL) {
        if (--*steps == 0 || follows_work(wait->awaited, theirs, steps))
            return true;
    }
    return false;
}

static bool follows_access(const struct milestone *ours, u32 owner, u64 stamp, u32 *steps)
{
    u32 thread = stamp_thread(stamp);
    for (; ours; ours = ours->before) {
        u64 limit = thread == ours->thread ? ours->time
                    : thread / WARP_SIZE == ours->thread / WARP_SIZE
                        ? later(ours->warp_time, ours->block_time)
                        : ours->block_time;
        if ((owner == ours->owner && stamp_time(stamp) < limit) || --*steps == 0 ||
            (ours->awaited && follows_access(ours->awaited, owner, stamp, steps)))
            return true;
    }
    return false;
}

/* The launches, by two grids' first ancestor in common, that lead to each. That of a grid which is
 * itself the ancestor is NULL. */
static struct fork find_fork(const struct relative *ours, const struct relative *theirs)
{
    struct fork fork = {theirs, .ours = NULL};
    while (ours != theirs) {
        if (ours->depth >= theirs->depth) {
            fork.ours = ours->milestone;
            ours = fork.ours->parent;
        } else {
            fork.theirs = theirs->milestone;
            theirs = fork.theirs->parent;
        }
    }

    /* A grid meets its descendants' stamps only if it has waited for them. */
    u32 steps = LONGEST_SEARCH;
    u32 ran_after = fork.theirs ? fork.theirs->ran_after : 0;
    fork.is_ordered = !fork.ours || fork.ours->is_tail ||
                      (ran_after && ran_after < fork.ours->number) ||
                      (fork.theirs && follows_work(fork.ours, fork.theirs, &steps));
    return fork;
}

/* Hand-offs through flags are not followed from grid to grid, so any one may have given order. */
bool family_orders(struct block *block, const struct relative *theirs, u32 owner, u64 stamp)
{
    struct worker_watch *watch = watch_of(block);
    if (theirs->kin->has_released)
        return true;
    struct fork *fork = &watch->check->forks[mix_hash(0, (u64)theirs) % REMEMBERED_FORKS];
    if (fork->relative != theirs)
        *fork = find_fork(watch->launch->check->order.relative, theirs);
    u32 steps = LONGEST_SEARCH;
    return fork->is_ordered || (!fork->theirs && follows_access(fork->ours, owner, stamp, &steps));
}

const char *family_advice(const struct relative *ours, const struct relative *theirs)
{
    return find_fork(ours, theirs).theirs
               ? "kernels that device code launches are ordered only by one stream, by an event, "
                 "or by cudaStreamTailLaunch"
               : "a child follows only what its launching thread has done or synchronised with, "
                 "and only a launch to cudaStreamTailLaunch follows the child";
}
