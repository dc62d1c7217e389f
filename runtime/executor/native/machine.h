/* What compiled code and the executor share while a thread block runs. */
#ifndef RUNTIME_EXECUTOR_NATIVE_MACHINE_H
#define RUNTIME_EXECUTOR_NATIVE_MACHINE_H

#include "runtime/executor/code.h"

/* A bounds-check cache: the range of mapped memory that an access was last found in. Its `enum
 * cache_kind` says whether it counts addresses, offsets or indices. */
struct bounds_cache {
    u64 start, size;
    char *host; /* the host's address of the start; in a cache of indices, of index 0 */
    u64 limit;  /* how many aligned places in it have room for the access */
};

/* A unit's `safepoint` is the number of the one that it stopped at, with UNIT_HELD if it still
 * waits at that barrier; or UNIT_EXITED. */
enum { UNIT_EXITED = 1 << 29, UNIT_HELD = 1 << 30 };

struct simd_unit {
    u32 safepoint;
    u32 lanes;      /* those that have threads */
    u32 first_lane; /* in its warp */

    /* Where its own part of each row is, among the interpreter's registers and local memory. */
    char *words, *longs, *predicates, *local;
    char *frame;
};

struct machine_state {
    /* These do not change while compiled code runs. */
    char *registers, *shared; /* the first gang's */
    u32 shared_size, local_size;
    u32 index[3], multiprocessor;
    u64 memory_start;
    struct simd_unit *units;
    u32 unit_count;
    u32 stops_after_pass;
    u32 is_fresh;             /* all units have threads, and are at the start */
    void (*trampoline)(void); /* see run/trampoline.c */

    /* Has the interpreter run an op for some lanes of a unit, from and to its own registers. */
    void (*run_op)(struct machine_state *machine, u32 op, u32 unit, u32 lanes);

    /* The same for a group of loads. Returns a copy of what they reach, segment after segment. */
    char *(*load_group)(struct machine_state *machine, u32 op, u32 unit, u32 lanes);

    u32 unit; /* the first to run, and then the one that paused */
    s32 fuel; /* the loop iterations that are left before it must return */

    struct bounds_cache bounds_caches[]; /* these do not change either */
};

enum outcome {
    OUTCOME_ENDED,
    OUTCOME_PAUSED,     /* a unit has stopped at a loop or at a side exit */
    OUTCOME_PASS_ENDED, /* each unit has had its turn, as `stops_after_pass` asks */
};

/* Runs the units in turn from barrier to barrier, until all have exited. */
typedef enum outcome machine_code(struct machine_state *machine);

#endif
