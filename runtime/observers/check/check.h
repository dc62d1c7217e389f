/* The checkers.
 *
 *     check.c              the lifetime of their state
 *     findings.c           one report for each fault, however many threads have it
 *     allowed.c            the findings that the user intends
 *
 *     host/                the program's calls of the API: where they are, and those that fail
 *     streams/             races between streams, and with the host
 *     values/              undefined values
 *
 *     memory/regions.c     the allocations, live and freed
 *     memory/host.c        what the host does to them: copies, frees and leaks
 *     memory/spans.c       the allocation or variable that an address is in
 *     memory/access.c      bounds and alignment of each access
 *     memory/calls.c       a kernel's calls of malloc, free and the device runtime
 *
 *     races/race.c         the access history of each location
 *     races/rows.c         its fast paths, a vector at a time
 *     races/clean_traces.c a cache of sequences of accesses that have no race
 *     races/order.c        happens-before through barriers
 *     races/releases.c     happens-before through fences and flags
 *     races/launch_tree.c  happens-before between a kernel and those that it launches
 *     races/copies.c       asynchronous copies that have yet to be awaited
 *     races/skipped.c      barriers that some threads go past
 *     races/barriers.c     barriers and warp instructions that threads reach wrongly
 *     races/uniformity.c   .uni and .aligned, which say that a warp's lanes stay together
 */
#ifndef RUNTIME_OBSERVERS_CHECK_CHECK_H
#define RUNTIME_OBSERVERS_CHECK_CHECK_H

#include "runtime/observers/check/findings.h"
#include "runtime/observers/check/memory/regions.h"
#include "runtime/observers/check/races/launch_tree.h"
#include "runtime/observers/check/races/order.h"
#include "runtime/observers/check/streams/streams.h"
#include "runtime/observers/check/values/values.h"

struct session_check {
    struct regions regions;
    struct findings findings; /* those that have been shown */
    struct findings allowed;
    struct streams streams;
    struct failures failures;
    struct pointer_table frames;
    _Atomic u64 next_time;
    u32 *spare_owners; /* a zeroed table for a launch_order, or NULL */
    u32 running_launches, tree_count;
    bool has_launched;
    bool has_failed; /* a launch has failed, so the program cannot free its memory */
};

/* What a launch may do to some memory, and so how closely it must be watched for races. */
struct usage {
    bool has_writes, has_strong_writes;
    bool has_weak_accesses; /* or any whose scope is a block */
    u8 sizes, whole_sizes;  /* of the accesses, ORed together */
};

struct launch_check {
    struct arena arena;
    pthread_mutex_t lock; /* for the arena, the findings and the releases */
    struct findings findings;
    struct submission *submission; /* NULL unless races between streams are checked */
    struct launch_order order;

    struct region *regions[MOST_ORIGINS]; /* that the origins point to, or NULL */
    struct usage usages[MOST_ORIGINS], unknown_usage, shared_usage;
    atomic_bool *has_repeated_value; /* for each site */
    char *fault_text;
    size_t fault_size;
};

/* One allocation or variable, as a block's accesses see it. Its shadow memory is indexed by address
 * - `zero`. */
struct span {
    enum ptx_space space;
    u64 start, end, zero;
    struct region *region;             /* in global memory */
    const struct ptx_symbol *variable; /* in any other */
    char *bytes;

    u8 *defined; /* NULL if all of it is defined */
    u64 defined_until;
    struct history history; /* empty if there can be no race */
    bool has_strong_writes;
    bool has_footprint; /* see streams/streams.h */
};

/* The threads that wait at one barrier. */
struct barrier_arrivals {
    const struct site *site; /* of the first to arrive; NULL if none has */
    struct thread first;
    u32 waiting_warps;
    /* The last pair of different instructions that was found legal. */
    const struct site *allowed[2];
};

/* A warp's last collective, if its lanes arrived by different instructions. */
struct warp_sync {
    u32 lanes;
    const struct operation *at[WARP_SIZE];
};

/* Where a block is in the trie of clean traces, since its last barrier. See clean_traces.c. */
struct trace_cursor {
    struct trace_node *position, *stamped; /* NULL at the start */
    bool is_left;                          /* it has left the trie, so each access is checked */
};

/* The lanes of a warp that have come to a barrier ahead of the rest. */
struct early_arrival {
    const struct site *site;
    u32 lanes; /* 0 if there are none */
    u32 barrier;
};

/* A warp's last store, and how many barriers came before it. */
struct last_store {
    const struct site *site;
    u32 lanes, barrier_count;
};

struct block_check {
    struct trace_cursor cursor;
    struct block_order order;
    struct span *variables; /* as in code.variables */
    struct span stack;      /* all of local memory */
    struct memory_shadows memory;
    struct register_shadows registers[BLOCK_WARPS]; /* for each gang */
    const struct site **copies;      /* for each word of shared memory, the copy that it awaits */
    const struct site *last_barrier; /* or NULL */
    u32 barrier_count;
    struct last_store last_stores[BLOCK_WARPS];
    struct barrier_arrivals barriers[BARRIERS];
    struct warp_sync *last_syncs[BLOCK_WARPS];
    struct early_arrival early_arrivals[BLOCK_WARPS];
    const struct site *
        *calls; /* each thread's last from the user's code, if the plan calls the library */
    u64 stored_sites[BLOCK_WARPS]; /* by index, modulo 64 */
    u32 polling_warps;             /* those that have read a flag since the last barrier */
};

struct worker_check {
    const struct site *serving; /* the call of the executor's that is being made */
    struct common_ancestor ancestors[REMEMBERED_ANCESTORS];
    struct findings findings;
    u32 shown_count;
    struct worker_clock clock;
    struct table trace_nodes, skips;
    struct footprint footprint;
    u32 optional_pieces; /* that may yet be added to it: see footprint_is_wanted */

    char *scratch_bytes; /* as many as shared memory has */
    struct recent_span {
        struct span global;
        u32 variable;
        struct mark *mark;
        struct finding *undefined; /* set once an undefined value that it read has been reported */
    } * recent;                    /* for each site, what it last reached */
};

/* A request: one warp's part in an access, all within one span. */
struct warp_request {
    const struct site *site;
    struct gang *gang;
    u32 warp, lanes;
    struct span *span;
    const u64 *addresses;
    bool is_row; /* the addresses are consecutive, apart from those of inactive lanes */
};

static inline struct block_check *check_of(const struct block *block)
{
    return block->observer_state;
}

static inline struct thread first_of(struct gang *gang, u32 warp, u32 lanes)
{
    return (struct thread){gang, warp, __builtin_ctz(lanes)};
}

static inline struct finding *count_divergence(struct thread thread, const struct site *site,
                                               const struct site *other)
{
    return finding_count(thread, KIND_BARRIER_DIVERGENCE, SEVERITY_ERROR, site, other);
}

static inline bool checks_for(const struct launch_watch *launch, enum kind kind)
{
    return session_checks(launch->session, kind);
}

/* If no other work seems able to overlap a launch, only its first accesses are recorded. They
 * matter only if a stream is created later. */
static inline bool footprint_is_wanted(const struct span *span, const struct worker_watch *watch)
{
    return span->has_footprint &&
           (watch->check->optional_pieces > 0 || span->region->is_host_visible);
}

/* ---- check.c. Those for a session or a launch expect the session's lock to be held. ---- */

void check_begin(struct session *session);
void check_begin_launch(struct launch_watch *launch);
void check_begin_worker(struct worker_watch *watch);
void check_end_worker(struct worker_watch *watch);
void check_end_launch(struct launch_watch *launch);
void check_finish(struct session *session);

void check_call(const struct site *site, struct gang *gang);

/* Whether a place is in a header of the system's or of CCCL's, as far as its path tells. */
bool is_library_code(struct location where);

/* The site to report: for one in a library header, the thread's last call from the user's code. */
const struct site *users_site(const struct block *block, u32 thread, const struct site *site);

/* ---- spans.c ---- */

void spans_begin_launch(struct launch_watch *launch);
void spans_begin_block(struct block *block);

/* Returns the span that holds `size` bytes at an address and that the site may reach, or NULL. */
struct span *span_find(const struct site *site, struct block *block, u64 address, u64 size);

/* Finds what an address that is in no span was meant for. Returns false if nothing is near. */
bool span_find_nearest(const struct site *site, struct block *block, u64 address,
                       struct span *span);

/* "shared array 'tile'", or "the allocation passed as argument 2". */
const char *span_name(struct worker_watch *watch, const struct span *span);

/* ---- access.c ---- */

/* It runs the operation too. */
void check_access(const struct site *site, struct gang *gang);

/* Whether the bytes are in local memory beyond the variables that have fixed places. */
bool is_on_stack(const struct block *block, u64 address, u64 size);

/* "read", "write" or "atomic". */
const char *access_noun(const struct site *site);

/* ---- calls.c: the observer's events of these names ---- */

void check_call_refused(const struct thread *thread, const char *message);
void check_call_allocated(const struct thread *thread, u64 address, size_t size);
void check_call_frees(const struct thread *thread, u64 address);

/* ---- race.c ---- */

/* Returns true if the fast path found no race in any lane. */
bool race_check(const struct warp_request *request);

/* A scratch copy of shared memory. race_check stores the value of a write, which must not reach the
 * real memory if the write happens at another time. */
char *race_scratch_bytes(struct block *block);

/* ---- copies.c ---- */

void copies_begin_block(struct block *block);

/* It takes the place of race_check, for the shared memory of a kernel with asynchronous copies. */
bool copies_check(const struct warp_request *request);
void copies_landed(struct block *block, const struct operation *store, u32 warp, u32 lanes,
                   u32 waited, const u32 *offsets);

/* ---- skipped.c ---- */

void skipped_note_store(const struct site *site, const struct gang *gang);
void skipped_check(struct block *block, const struct site *barrier);

/* ---- clean_traces.c. The worker's extent must be that of the access. ---- */

/* Returns true on a hit: the access is known to have no race. On a miss, check it, and then call
 * clean_trace_extend. */
bool clean_trace_follow(const struct site *site, struct gang *gang);
void clean_trace_extend(const struct site *site, struct gang *gang, const struct span *span,
                        bool is_clean);

/* Records the accesses that were skipped, and stops using the cache until the next barrier. */
void clean_trace_leave(struct block *block);

/* ---- barriers.c ---- */

void check_barrier(const struct site *site, struct gang *gang);
void check_barrier_opened(struct block *block, u32 number, u32 warps, bool is_for_all);
void check_masks(const struct site *site, struct gang *gang);
void check_warp_sync(struct gang *gang, const struct operation *operation, u32 warp, u32 lanes,
                     u32 present);
void check_deadlock(struct block *block);
void check_fence(const struct site *site, struct gang *gang);

/* Two threads are at different barriers, and must not be. */
void report_divergence(const struct site *sites[2], const struct thread threads[2]);

/* ---- uniformity.c ---- */

void check_uniformity(const struct site *site, struct gang *gang);
void check_alignment(const struct site *site, struct gang *gang, u32 warp);

#endif
