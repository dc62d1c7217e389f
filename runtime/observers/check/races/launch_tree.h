/* Happens-before between the grids of a launch tree: a kernel that launches others, and its
 * descendants.
 *
 * Its grids share their access histories, so an access may find the stamp of another grid in the
 * tree, a relative. The two grids have a lowest common ancestor. The stamp happens before
 * everything in our grid if, among that ancestor's launches:
 *
 *   - ours is a tail launch;
 *   - the stamp is the ancestor's own, and happens before our launch, or before work that ours
 *     follows; or
 *   - ours follows theirs, in a stream or through events, or after a wait for children.
 *
 * A tail launch by the root follows everything, so it starts a tree of its own. */
#ifndef RUNTIME_OBSERVERS_CHECK_LAUNCH_TREE_H
#define RUNTIME_OBSERVERS_CHECK_LAUNCH_TREE_H

#include "runtime/observers/session.h"

/* A grid of a launch tree. */
struct tree_node {
    struct tree_check *tree;
    const struct plan *plan;
    struct launch launch;
    struct queued_work *work; /* its launch; NULL for the root */
    u32 depth;
    atomic_uint work_count;
    atomic_bool has_ended;
};

struct tree_check {
    struct session *session;
    u64 start_time;
    u32 *owners;                        /* as in a launch_order, for all of its grids */
    const struct tree_node **relatives; /* the grid that owns each of those time ranges */
    atomic_bool has_released; /* some thread has made a release, through a fence and a flag */

    pthread_mutex_t lock;
    struct arena arena;
};

/* The lowest common ancestor of our grid and a relative, as its two launches that lead to them. */
enum { REMEMBERED_ANCESTORS = 32 };

struct common_ancestor {
    const struct tree_node *relative;
    const struct queued_work *ours, *theirs;
    bool is_ordered; /* all that the relative does comes first */
};

/* With the session's lock held. Returns NULL for a launch that has no launch tree. */
struct tree_node *launch_tree_begin_launch(struct launch_watch *launch, u64 start_time);

/* The observer's events. */
void *launch_tree_queued(const struct thread *thread, void *before, void *awaited, bool is_tail);
void launch_tree_end(void *state);

/* Whether an access by block `owner` of another grid happens before all that this block does. */
bool launch_tree_orders(struct block *block, const struct tree_node *theirs, u32 owner, u64 stamp);

/* Says what would order the two. */
const char *launch_tree_advice(const struct tree_node *ours, const struct tree_node *theirs);

#endif
