/* The state of a launch: a grid, the workers that run its blocks, and a block's gangs of warps.
 *
 * Every thread has its own place in the code. Threads of a gang that are at the same place form a
 * group, and one group at a time is active. No thread's state is on the C stack between basic
 * blocks, so any group can give way to any other there.
 */
#ifndef RUNTIME_EXECUTOR_RUN_RUN_H
#define RUNTIME_EXECUTOR_RUN_RUN_H

#include "runtime/executor/native/native.h"
#include "runtime/executor/program.h"
#include "runtime/executor/run/lanes.h"

#include <setjmp.h>

enum { BLOCK_WARPS = DEVICE_MAX_BLOCK_THREADS / WARP_SIZE, BARRIERS = 16, RECENT_POLLS = 4 };

/* A loop is spinning once the weights of its polls that saw nothing new add up to the limit. */
enum { LOAD_POLL_WEIGHT = 1, ATOMIC_POLL_WEIGHT = 8, FUTILITY_LIMIT = 16 };

enum waiting { WAITING_AT_BARRIER, WAITING_FOR_LANES, WAITING_IN_LOOP, WAITING_FOR_TURN };

struct group {
    struct lanes lanes;
    const struct basic_block *at; /* what it runs next */

    /* Only for a group that waits: */
    enum waiting reason;
    u32 barrier;
    const struct operation *cause;
};

/* What the active lanes' values of an index have in common. See lanes/memory/survey.h. */
struct survey {
    bool is_usable; /* they differ from `bias` by 32 bits at most */
    s32 step;       /* by which they rise within each vector, or -1 */
    s32 lowest, highest;
    u32 varying_bits;
    u64 bias;
};

/* Spares a stream its checks while it stays within a window that has passed them. With its index's
 * lowest value as `i`, its lowest address is BASE + (i + SHIFT + shift) * scale + offset. */
struct shortcut {
    const struct stream *stream; /* or NULL */
    u32 shift, largest_sum;      /* the sum is unsigned, and may not overflow in any lane */
    u64 offset;                  /* from the start of the window */
    u64 room, misalignment;      /* how far into the window it may start, and on what bits */
    u64 start, length;           /* of the window in the host's memory, and of all lanes' bytes */
    u64 origin;
    const s32 *indices;
    u32 reads;
};

/* Where an access last went. */
struct access_history {
    u64 address, frontier; /* how far it has prefetched, if it is scattered */
    enum shape shape;
    u32 patience;
    struct shortcut shortcut;
};

struct gang {
    char *registers;
    struct lanes active;
    u32 warps, full_warps; /* those with any, and with all, of their lanes active */
    u64 care;              /* see CARE_ALWAYS */
    struct survey *surveys;
    struct access_history *histories;
    struct block *block;
    char *local; /* word by word, a row for each warp */
    u32 first_warp;
    struct lanes threads, alive;

    struct group *ready; /* the earliest last */
    struct group *waiting;
    u32 ready_count, waiting_count;

    /* How spinning is noticed. See run/gang.c. */
    u32 laps, budget_used;
    u32 poll_weight, futility;
    u64 poll_hash, recent_polls[RECENT_POLLS];
    bool is_watched; /* see `step` in observer.h */
    bool was_whole;
    u32 drifted_warps; /* whose lanes we may have put in different laps of a loop */
};

struct barrier {
    u32 partial_warps, lanes[BLOCK_WARPS]; /* the incomplete warps, and who has come of each */
    u32 warps, arrivals;                   /* complete warps as a set, and counted with repeats */
    u32 expected;                          /* warps, or 0 for all */
    u32 threads, votes;
};

enum { READ_DEVICE_MEMORY = 1, READ_HOST_MEMORY = 2 };

struct block {
    struct grid *grid;
    struct worker *worker;
    struct memory *memory;
    u64 number;
    u32 index[3]; /* of a pack's first */
    char *shared;
    u32 shared_size, local_size;

    struct gang *gangs;
    u32 gang_count;
    u32 live_warps;
    u32 barriers_in_use;
    struct barrier barriers[BARRIERS];

    s32 drift_left; /* instructions: see drift.c */
    u32 drift_rounds;
    struct copy_queue *copy_queues; /* one for each warp, or NULL: see copies.c */

    /* Since it last gave way: */
    bool made_progress; /* a thread ended, or changed what other blocks see */
    u32 reads;          /* READ_ flags */
    u32 idle_turns;     /* in a row without progress */
    u64 state_hash;
    u64 hashed_in, stuck_as_of; /* the epochs of that hash, and of the one before */
    bool is_stuck, has_given_way;

    char *state; /* registers, shared and local memory, in one piece */
    size_t state_size;
    struct block *next;
    void *observer_state;
};

/* Bytes that hold all of a gang's accesses, which are aligned. The size is 0 if that is not known.
 */
struct extent {
    u64 first, size;
};

/* Where threads wait, in the first few of some blocks that cannot go on. */
enum { SHOWN_BLOCKS = 2, SHOWN_PLACES = 8 };

struct waits {
    u32 block_count;
    struct block_waits {
        u64 number;
        u32 index[3], crowd_count;
        struct crowd { /* the threads at one instruction */
            struct group group;
            u32 threads, first[3];
        } crowds[SHOWN_PLACES];
    } blocks[SHOWN_BLOCKS];
};

struct worker {
    struct grid *grid;
    jmp_buf escape; /* where a fault leads */
    struct block *running, *spare;
    u32 running_count;
    u64 next_block, end_block; /* claimed and not yet started */

    /* Others read these, with the device's lock. See deadlock.c. */
    struct worker *next;
    enum { WORKER_MOVING, WORKER_STUCK, WORKER_DELEGATING /* it runs a child */ } state;
    u64 stuck_as_of;
    u32 reads; /* READ_ flags, since it became stuck */
    struct waits *waits;

    u64 random;
    void *observer_state;
    struct extent extent; /* this and the next are an observer's, from lanes/memory/measure.h */
    u64 (*addresses)[WARP_SIZE];
    s32 (*narrowed)[GANG_WARPS][WARP_SIZE];  /* the 64-bit indices of each changing survey */
    u64 (*arguments)[GANG_WARPS][WARP_SIZE]; /* of a call of the device runtime, or NULL */
    struct roll roll;                        /* the last that was called */
    u64 halves[GANG_WARPS][WARP_SIZE][2];    /* see lanes/memory/indivisible.h */
};

/* All that comes of one launch by the host. */
struct family {
    struct device *device;
    struct client *client; /* or NULL */
    u64 workspace;         /* of a cooperative launch */
    u64 pending_limit;
    atomic_size_t pending_launches, pending_events;
};

/* Where device code launched a grid. */
struct lineage {
    struct program_kernel *kernel;
    const struct ptx_instruction *instruction;
    u32 block[3], thread[3];
    u32 depth; /* of the child */
    void *observer_state;
};

/* How many of a grid's first blocks let their warps drift apart, and for how long. See drift.c. */
struct drift {
    u32 blocks;
    s32 instructions; /* of a block's warps together */
};

struct grid {
    struct task task; /* first, so that a pointer to it leads here */
    struct device *device;
    struct program_kernel *kernel;
    const struct code *code;
    const struct launch *launch;
    struct family *family;
    const struct lineage *lineage; /* NULL if the host launched it */
    struct brood *brood;           /* NULL unless it calls the device runtime */
    u32 depth;                     /* 1 if the host launched it */
    u32 number, threads, local_size;
    u32 block_warps;
    u32 pack_size, packs_per_row; /* see code.h. From here on a pack counts as one block. */
    struct drift drift;
    u64 block_count, workspace;
    u64 start_time;
    atomic_int status;
    atomic_bool has_called_for_help, shows_progress, has_warned;
    atomic_bool has_failed_child; /* whose fault is the status, and has been reported */
    _Atomic u64 next_display;
    void *observer_state;
    FILE *fault_stream; /* if an observer wants the report of a fault */
    const struct ptx_instruction *fault_instruction;

    _Alignas(64) _Atomic u64 claimed_blocks;
    atomic_int spare_places; /* for blocks beyond one per worker */

    /* With the device's lock: */
    u64 changed_in;  /* the last epoch that one of its workers began */
    u64 stuck_since; /* a time; 0 unless every worker is stuck */
};

/* ---- Registers ---- */

static inline void *row_of(const struct gang *gang, struct place place, u32 warp)
{
    return gang->registers + place.offset + (size_t)warp * place.stride;
}

static inline u32 *words_of(const struct gang *gang, struct place place, u32 warp)
{
    return row_of(gang, place, warp);
}

static inline u64 *longs_of(const struct gang *gang, struct place place, u32 warp)
{
    return row_of(gang, place, warp);
}

/* Shared and local addresses wrap at 32 bits. */
static inline u64 generic_address(enum ptx_space space, u64 address)
{
    return space == PTX_SHARED  ? SHARED_WINDOW + (u32)address
           : space == PTX_LOCAL ? LOCAL_WINDOW + (u32)address
                                : address;
}

/* The generic address that a lane of an access reaches. */
static inline u64 access_address(const struct operation *operation, const struct gang *gang,
                                 u32 warp, u32 lane)
{
    const struct access *access = &operation->detail.access;
    u64 index;
    if (access->index_kind == INDEX_64) {
        index = longs_of(gang, operation->source[INDEX], warp)[lane];
    } else {
        u32 sum = words_of(gang, operation->source[INDEX], warp)[lane] +
                  *words_of(gang, operation->source[SHIFT], 0) + access->shift;
        index = access->index_kind == INDEX_S32 ? (u64)(s64)(s32)sum : sum;
    }
    u64 address =
        *longs_of(gang, operation->source[BASE], 0) + index * access->scale + (u64)access->offset;
    return generic_address(access->space, address);
}

/* Where a byte of one thread's local memory is. Only the rest of its word follows it. */
static inline char *local_byte(const struct gang *gang, u32 warp, u32 lane, u32 address)
{
    size_t word = (size_t)warp * (gang->block->local_size / 4) + address / 4;
    return gang->local + 4 * (word * WARP_SIZE + lane) + address % 4;
}

static inline u64 mix_hash(u64 hash, u64 word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* ---- gang.c ---- */

static inline void gang_activate(struct gang *gang, const struct lanes *lanes)
{
    gang->active = *lanes;
    gang->warps = lanes_warps(&gang->active);
    gang->full_warps = lanes_find_warps(&gang->active, ALL_LANES);
}

static inline void gang_watch(struct gang *gang, bool is_watched)
{
    gang->is_watched = is_watched;
    gang->care = (gang->care & ~CARE_WATCHED) | (is_watched ? CARE_WATCHED : 0);
}

void gang_run_operations(struct gang *gang, const struct operation *operations);

/* The first runs until no group is ready, and the second for one basic block. */
void gang_run(struct gang *gang);
void gang_step_randomly(struct gang *gang);

/* Runs one warp alone, until it waits, comes to a barrier, or has used up a budget of instructions.
 * Returns whether it ran at all. */
bool gang_run_warp(struct gang *gang, u32 warp, s32 *budget);

void gang_make_ready(struct gang *gang, const struct basic_block *at, const struct lanes *lanes);
void gang_wait(struct gang *gang, const struct group *group);

/* Makes some lanes of a waiting group ready. If none are left, another takes the group's index. */
void gang_release(struct gang *gang, u32 index, struct lanes lanes);

/* Moves the lanes that share the first one's value of a register from `lanes` to `taken`. */
u32 gang_take_alike(const struct gang *gang, struct place place, struct lanes *lanes,
                    struct lanes *taken);

/* ---- barrier.c and collective.c. Each returns whether the active lanes may go on. ---- */

bool barrier_arrive(struct gang *gang, const struct basic_block *block);
void barrier_note_exits(struct block *block);
bool collective_arrive(struct gang *gang, const struct basic_block *block);
void collective_note_exits(struct gang *gang);

/* ---- block.c ---- */

/* Returns NULL without memory. A block's state can be reused for any block of its grid. */
struct block *block_create(struct worker *worker);
void block_destroy(struct block *block);
void block_start(struct block *block, u64 number);

enum turn { TURN_ENDED, TURN_GAVE_WAY, TURN_INTERRUPTED /* by the random schedule */ };
enum turn block_run(struct block *block);

/* ---- drift.c ---- */

struct drift drift_plan(struct grid *grid);
void drift_begin_block(struct block *block);

/* Returns when no warp can run, or when they may go on together. */
void drift_run(struct block *block);

/* ---- copies.c ---- */

handler run_async_store, run_copy_control;
void copies_forget(struct block *block);
void copies_release(struct block *block);

/* ---- worker.c ---- */

void worker_run(struct task *task);

/* To be called now and then: leaves if the launch has failed, calls for help, shows progress. */
void worker_attend(struct worker *worker);
u32 worker_random(struct worker *worker, u32 bound);

/* ---- deadlock.c ---- */

void deadlock_add_worker(struct worker *worker);
void deadlock_remove_worker(struct worker *worker);

/* The worker begins, or ends, running its grid's children. */
void deadlock_delegate(struct worker *worker, bool begins);

/* After a round in which a block gave way. It was stuck if nothing came of it. */
void deadlock_consider(struct worker *worker, bool is_stuck);

/* ---- launch.c ---- */

/* Runs a launch that has been checked, but none of its children. `lineage` may be NULL. */
enum executor_status grid_run(struct family *family, const struct launch *launch,
                              const struct lineage *lineage, struct brood **brood);

/* ---- nested/family.c ---- */

/* Returns NULL without memory. */
struct brood *brood_create(struct grid *grid);
void brood_set_observer_state(struct brood *brood, void *state);

/* Runs its work, unless its grid ended with a fault, and destroys it. */
enum executor_status brood_finish(struct brood *brood, enum executor_status status);

/* For a grid that seems to wait for its children. Tail launches are left. */
bool brood_may_run_early(struct grid *grid);
void brood_run_early(struct worker *worker);

/* ---- fault.c ---- */

#define IN_PARENT_WINDOW "in the shared or local memory of the kernel that launched this one"

struct thread {
    struct gang *gang;
    u32 warp, lane;
};

static inline struct thread first_active(struct gang *gang)
{
    u32 warp = __builtin_ctz(gang->warps);
    return (struct thread){gang, warp, __builtin_ctz(gang->active.of[warp])};
}

static inline u32 place_in_pack(const struct gang *gang, u32 warp)
{
    return (gang->first_warp + warp) / gang->block->grid->block_warps;
}

static inline u32 warp_in_block(const struct gang *gang, u32 warp)
{
    return (gang->first_warp + warp) % gang->block->grid->block_warps;
}

void thread_index(struct thread thread, u32 index[3]);
void block_index(struct thread thread, u32 index[3]);

/* Ends the launch with `status`, and unless it had already failed, says why. */
_Noreturn void fault(struct thread thread, const struct operation *operation,
                     enum executor_status status, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
_Noreturn void fault_access(struct thread thread, const struct operation *operation, u64 address);
_Noreturn void fault_silently(struct worker *worker, enum executor_status status);

/* Says why a call of the device runtime fails, the first time that one does at this instruction. */
void report_refusal(struct thread thread, const struct operation *operation, const char *message);

void waits_add_block(struct waits *waits, struct block *block);
void waits_merge(struct waits *into, const struct waits *from);

/* `block` is the caller's own, and `waits` may be of any worker's. */
_Noreturn void fault_deadlock(struct block *block, const struct waits *waits);
void warn_of_endless_wait(struct grid *grid, const struct waits *waits);
void warn_of_waiting_for_children(struct grid *grid, const struct waits *waits);

void show_progress(struct grid *grid, u64 now);
void hide_progress(struct grid *grid);

/* ---- Handlers that need no vectors ---- */

handler run_constant, run_parameter, run_special, run_clock,
    run_active_mask; /* services/special.c */
handler run_fence, run_check_stack, run_trap;
handler run_print, run_allocate, run_free, run_assert_fail; /* services/library.c */
handler run_texture, run_texture_query, run_surface;        /* services/texture.c */
handler run_device_call;                                    /* nested/calls.c */

#endif
