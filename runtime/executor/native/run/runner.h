/* Runs a kernel's compiled code for one worker. */
#ifndef RUNTIME_EXECUTOR_NATIVE_RUN_RUNNER_H
#define RUNTIME_EXECUTOR_NATIVE_RUN_RUNNER_H

#include "runtime/executor/native/flow/flow.h"
#include "runtime/executor/native/machine.h"

struct runner {
    struct machine_state *machine;
    const struct flow *flow;
    machine_code *code;
    struct block *block;
    bool needs_block_setup, has_block_setup;
    bool has_stale_units; /* not all are at their start */
    u32 units_per_warp;
    char *frames;
    s32 fuel; /* for the next call */

    bool has_negative_offset;         /* which breaks ASSUMES_NO_NEGATIVE_OFFSET */
    struct bounds_cache *next_caches; /* where accesses have been found since the last call */
    struct address_range *spans;      /* the address range of each of those */
    bool has_new_caches;
    char **copies; /* by op, for groups of loads; or NULL */
};

/* Why compiled code returned. Except after ENDING_DONE, the interpreter continues the block. */
enum ending { ENDING_DONE, ENDING_YIELDED, ENDING_SIDE_EXIT, ENDING_OVERFLOWED };

/* ---- runner.c ---- */

/* Returns NULL without memory. */
struct runner *runner_create(const struct flow *flow, machine_code *code, struct block *block);
void runner_destroy(struct runner *runner);

/* Runs a block from its start. The block's registers need only be set up for the launch. */
enum ending runner_start(struct runner *runner, struct block *block, u64 number);

/* Goes on with a block that the interpreter has begun. Returns false if it cannot yet. */
bool runner_resume(struct runner *runner, struct block *block, enum ending *ending);

/* The gang, warp and lane at which the interpreter has a unit. */
struct unit_location {
    struct gang *gang;
    u32 warp, first_lane;
};

static inline struct unit_location location_of(const struct runner *runner, u32 unit)
{
    u32 warp = unit / runner->units_per_warp;
    return (struct unit_location){&runner->block->gangs[warp / GANG_WARPS], warp % GANG_WARPS,
                                  unit % runner->units_per_warp * runner->flow->lanes};
}

static inline struct lanes lanes_at(struct unit_location location, u32 bits)
{
    four_warps warps = {0, 1, 2, 3};
    bits <<= location.first_lane;
    return (struct lanes){.halves = {(four_warps)(warps == location.warp) & bits,
                                     (four_warps)(warps + 4 == location.warp) & bits}};
}

/* ---- call_outs.c ---- */

void call_outs_prepare(struct runner *runner);

/* Runs one of the interpreter's operations for the active lanes, out of its usual context. */
void call_out_run(const struct operation *operation, struct gang *gang);

/* ---- bounds_caches.c ---- */

void bounds_caches_guess(struct runner *runner);

/* Refills an op's bounds cache, if it has one, with the range around the first active lane's
 * address. */
void bounds_caches_move(struct runner *runner, const struct flow_op *op, struct gang *gang);

/* ---- trampoline.c ---- */

typedef void trampoline(void);

/* Returns NULL where compiled code makes plain calls. */
trampoline *trampoline_for(u32 vector_lanes);

/* ---- transfer.c ---- */

/* Whether the values that are hoisted have the shapes that the flow has assumed. */
bool transfer_check_assumptions(const struct runner *runner);

/* The units before number `turn` have already run in this pass. */
void transfer_to_interpreter(struct runner *runner, u32 turn, bool is_fresh);
bool transfer_from_interpreter(struct runner *runner);

#endif
