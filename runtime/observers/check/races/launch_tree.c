/* As in order.h, a search that would take too long gives the answer "ordered". */
#include "runtime/observers/check/check.h"

#include "support/hash.h"

enum { LONGEST_SEARCH = 256 };

/* Work that a thread has queued, and what had happened before that. */
struct queued_work {
    struct tree_node *parent;
    u32 number; /* among its parent's */
    bool is_tail;
    const struct queued_work *before, *awaited; /* either may be NULL */
    const struct queued_work *first;            /* of its stream */
    const struct queued_work *last_wait;        /* in its stream, up to itself; or NULL */

    /* If it ran before its parent ended, how much work the parent had queued by then; else 0. */
    atomic_uint ran_after;

    /* It happens after its thread's accesses before `time`, its warp's before `warp_time`, and its
     * block's before `block_time`. */
    u32 owner, thread;
    u64 time, warp_time, block_time;
};

static struct tree_check *create_tree_check(struct launch_watch *launch, u64 start_time)
{
    struct arena arena = {0};
    struct tree_check *tree = ARENA_NEW(&arena, struct tree_check);
    *tree = (struct tree_check){launch->session,
                                start_time,
                                time_ranges_reserve(sizeof(u32)),
                                time_ranges_reserve(sizeof(void *)),
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .arena = arena};
    if (!tree->relatives)
        launch->grid->status = EXECUTOR_OUT_OF_MEMORY;
    launch->session->checker->tree_count++;
    children_set_observer_state(launch->grid->children, tree);
    return tree;
}

void launch_tree_end(void *state)
{
    struct tree_check *tree = state;
    pthread_mutex_lock(&tree->session->lock);
    tree->session->checker->tree_count--;
    pthread_mutex_unlock(&tree->session->lock);
    time_ranges_release(tree->owners, sizeof(u32));
    time_ranges_release(tree->relatives, sizeof(void *));
    struct arena arena = tree->arena;
    arena_release(&arena);
}

static void *allocate(struct tree_check *tree, size_t size)
{
    pthread_mutex_lock(&tree->lock);
    void *bytes = arena_allocate(&tree->arena, size);
    pthread_mutex_unlock(&tree->lock);
    return bytes;
}

struct tree_node *launch_tree_begin_launch(struct launch_watch *launch, u64 start_time)
{
    const struct grid *grid = launch->grid;
    struct queued_work *work = grid->origin ? grid->origin->observer_state : NULL;
    if (!work && !(grid->code->launches && checks_for(launch, KIND_RACE)))
        return NULL;
    struct tree_node *parent = work ? work->parent : NULL;
    if (parent && !parent->has_ended)
        work->ran_after = parent->work_count;
    struct tree_check *tree = parent ? parent->tree : create_tree_check(launch, start_time);
    struct tree_node *relative = allocate(tree, sizeof *relative);
    *relative = (struct tree_node){tree, launch->plan, *grid->launch, work,
                                   .depth = parent ? parent->depth + 1 : 0};
    return relative;
}

static u64 later(u64 a, u64 b)
{
    return a > b ? a : b;
}

/* When a launch tree has used up its time ranges, its later grids start anew. */
void *launch_tree_queued(const struct thread *thread, void *before, void *awaited, bool is_tail)
{
    struct block *block = thread->gang->block;
    struct tree_node *parent = watch_of(block)->launch->check->order.relative;
    if (!parent || (is_tail && !parent->work))
        return NULL;
    u64 time = order_tick(block);
    if ((time - parent->tree->start_time) >> TIME_RANGE_BITS >= MOST_TIME_RANGES)
        return NULL;

    const struct block_order *order = &check_of(block)->order;
    const struct warp_order *warp = &order->warps[thread_number(*thread) / WARP_SIZE];
    const struct queued_work *previous = before;
    struct queued_work *work = allocate(parent->tree, sizeof *work);
    *work = (struct queued_work){
        parent,
        ++parent->work_count,
        is_tail,
        previous,
        awaited,
        .first = previous ? previous->first : work,
        .last_wait = awaited    ? work
                     : previous ? previous->last_wait
                                : NULL,
        .owner = order->owner,
        .thread = thread_number(*thread),
        .time = time,
        .warp_time = later(warp->part_time, warp->read_time),
        .block_time = order->barrier_time,
    };
    return work;
}

/* ---- Order ---- */

/* Each of these searches counts `steps` down, and gives up at 0. */
static bool follows_work(const struct queued_work *ours, const struct queued_work *theirs,
                         u32 *steps)
{
    if (ours->first == theirs->first)
        return ours->number >= theirs->number;
    for (const struct queued_work *wait = ours->last_wait; wait && wait->number > theirs->number;
         wait = wait->before ? wait->before->last_wait : NULL) {
        if (--*steps == 0 || follows_work(wait->awaited, theirs, steps))
            return true;
    }
    return false;
}

static bool follows_access(const struct queued_work *ours, u32 owner, u64 stamp, u32 *steps)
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

/* Finds the lowest common ancestor's launches that lead to each grid. For a grid that is itself the
 * ancestor, that is NULL. */
static struct common_ancestor find_common_ancestor(const struct tree_node *ours,
                                                   const struct tree_node *theirs)
{
    struct common_ancestor ancestor = {theirs, .ours = NULL};
    while (ours != theirs) {
        if (ours->depth >= theirs->depth) {
            ancestor.ours = ours->work;
            ours = ancestor.ours->parent;
        } else {
            ancestor.theirs = theirs->work;
            theirs = ancestor.theirs->parent;
        }
    }

    /* A grid meets its descendants' stamps only if it has waited for them. */
    u32 steps = LONGEST_SEARCH;
    u32 ran_after = ancestor.theirs ? ancestor.theirs->ran_after : 0;
    ancestor.is_ordered = !ancestor.ours || ancestor.ours->is_tail ||
                          (ran_after && ran_after < ancestor.ours->number) ||
                          (ancestor.theirs && follows_work(ancestor.ours, ancestor.theirs, &steps));
    return ancestor;
}

/* Releases and acquires are not tracked between grids, so after any release we assume order. */
bool launch_tree_orders(struct block *block, const struct tree_node *theirs, u32 owner, u64 stamp)
{
    struct worker_watch *watch = watch_of(block);
    if (theirs->tree->has_released)
        return true;
    struct common_ancestor *ancestor =
        &watch->check->ancestors[mix_hash(0, (u64)theirs) % REMEMBERED_ANCESTORS];
    if (ancestor->relative != theirs)
        *ancestor = find_common_ancestor(watch->launch->check->order.relative, theirs);
    u32 steps = LONGEST_SEARCH;
    return ancestor->is_ordered ||
           (!ancestor->theirs && follows_access(ancestor->ours, owner, stamp, &steps));
}

const char *launch_tree_advice(const struct tree_node *ours, const struct tree_node *theirs)
{
    return find_common_ancestor(ours, theirs).theirs
               ? "kernels that device code launches are ordered only by one stream, by an event, "
                 "or by cudaStreamTailLaunch"
               : "a child follows only what its launching thread has done or synchronised with, "
                 "and only a launch to cudaStreamTailLaunch follows the child";
}
