/* A flow is the native tier's IR of a kernel: one control-flow graph in SSA form, with calls
 * inlined.
 *
 * Compiled code runs a *unit* at a time: a warp, a part of one, or a single thread. A flow is made
 * for one shape of thread block and one size of unit, and says how each value differs between a
 * unit's lanes. It also keeps the interpreter's place for every value, for on-stack replacement. */
#ifndef RUNTIME_EXECUTOR_NATIVE_FLOW_FLOW_H
#define RUNTIME_EXECUTOR_NATIVE_FLOW_FLOW_H

#include "runtime/executor/state/grid.h"

/* ---- Values ---- */

/* A unit is cut into equal segments, so that threadIdx.x is consecutive within each. With blocks of
 * 8 x 8 threads, a warp has four segments. */
enum { MOST_SEGMENTS = 4, SHORTEST_SEGMENT = WARP_SIZE / MOST_SEGMENTS };

/* The lattice of the uniformity analysis: a value needs one scalar, one for each segment, or a
 * vector. */
enum shape_kind { SHAPE_UNKNOWN, SHAPE_UNIFORM, SHAPE_SEGMENTED, SHAPE_VARYING };

/* An affine shape: unless it is varying, lane i of a segment holds base + i * stride. With
 * SHAPE_UNIFORM all segments share one base. */
struct lane_shape {
    enum shape_kind kind;
    s64 stride;
    u32 zeros; /* how many low bits of each base are known to be zero */
};

/* Pointer provenance: the object that an address is derived from. A kernel's parameter is
 * ROOT_PARAMETER plus its offset. */
enum root {
    ROOT_UNSEEN,
    ROOT_NUMBER, /* no pointer */
    ROOT_UNKNOWN,
    ROOT_LOCAL,
    ROOT_SHARED,
    ROOT_PARAMETER_SPACE,
    ROOT_GLOBAL, /* more than one of those below */
    ROOT_VARIABLE,
    ROOT_PARAMETER,
};

enum value_origin {
    ORIGIN_CONSTANT,
    ORIGIN_LAUNCH, /* the interpreter computes it once, and it is read from its register */
    ORIGIN_BLOCK,  /* it is computed once for a thread block */
    ORIGIN_OP,
    ORIGIN_PHI,
};

struct flow_value {
    u32 number;
    enum value_origin origin;
    enum width width; /* 0 for the constant that stands for an absent or unset register */
    u64 bits;         /* of a constant */
    struct register_place place;
    struct flow_op *op;
    struct flow_block *block;
    u32 position; /* of a phi, among its block's live registers */
    struct flow_value *replacement;

    struct lane_shape shape;
    /* It is written under a mask, since waiting lanes still need their old values. */
    bool is_blended;
    bool is_assumed; /* its shape holds only if no lane overflows, which is checked */

    enum root root;
    bool is_float, feeds_address, is_gathered; /* the last: it depends on a varying load */
    bool is_raw;                               /* a NaN in it has not been made canonical yet */
    bool needs_bits;                           /* some use can tell one NaN from another */

    bool crosses_blocks;
    u32 frame_offset; /* or 0 */
};

struct flow_values ARRAY_OF(struct flow_value *);

/* ---- Ops ---- */

enum address_region { REGION_GLOBAL, REGION_SHARED, REGION_LOCAL, REGION_GLOBAL_OR_LOCAL };

/* What a bounds cache counts in. An offset is an address minus its base and its constant part. */
enum cache_kind { CACHE_OF_ADDRESSES, CACHE_OF_OFFSETS, CACHE_OF_INDICES };

/* See accesses.c. */
struct flow_access {
    enum address_region region;
    enum root root;
    u32 bounds_cache;
    enum cache_kind cache_kind;
    u32 span, room; /* the bytes that its check covers; the same, counted from an aligned address */
    s64 least_index, most_index; /* the indices for which its address arithmetic cannot overflow */
    bool starts_at_least; /* its cache of indices starts at `least_index`, or else is empty */
    u32 history;          /* the frame's offset of its last address, or 0 if it does not prefetch */
    bool is_regular, is_sequential; /* the second: a scalar whose address rises in a loop */
    u32 pitch;                      /* of a regular one: the bytes from one lane to the next */

    /* A group of loads has one check, which its first member makes. */
    struct flow_op *leader, *next_member;
    s64 distance;                /* from the leader's address */
    s64 lowest, highest;         /* of the members' distances */
    s32 least_shift, most_shift; /* beyond the leader's */
};

struct flow_op {
    u32 number;
    const struct operation *operation;
    struct flow_value *result, *sources[SOURCE_COUNT];
    struct flow_access access;

    /* Where it returns to the interpreter if a guard fails, or NULL. */
    struct flow_safepoint *side_exit;
};

#define FOR_EACH_OPERAND(source, op)                                                               \
    for (struct flow_value **source = (op)->sources; source < (op)->sources + SOURCE_COUNT;        \
         source++)

/* ---- Blocks ---- */

struct flow_edge {
    struct flow_block *from, *to;
    u32 choice;                 /* the target's number in the interpreter's block */
    struct flow_value **values; /* for each live register of `to` */
};

struct binding_list ARRAY_OF(struct flow_binding {
    struct register_place place;
    struct flow_value *value;
});

struct flow_blocks ARRAY_OF(struct flow_block *);
struct flow_edges ARRAY_OF(struct flow_edge *);

struct flow_block {
    u32 index; /* of two blocks that lanes wait at, the earlier runs first */
    const struct basic_block *source;
    enum opcode ending;
    ARRAY(struct flow_op) ops; /* the last one ends it */
    struct flow_edges outgoing, incoming;
    bool is_reachable;

    struct binding_list live; /* at its start */
    struct flow_values phis;

    bool is_header, polls; /* a loop header; that loop may spin-wait */
    bool yields;           /* that loop lets the other units run every few iterations */
    u32 loop_end;          /* the index of that loop's last block */

    bool diverges;
    struct flow_blocks waiters;       /* where other lanes may wait while it runs, in order */
    bool is_whole;                    /* all lanes of the unit are active in it */
    u32 mask_offset;                  /* in the frame, if lanes may wait here; else 0 */
    struct flow_safepoint *safepoint; /* of a header */
    struct flow_safepoint
        *barrier_safepoint; /* if it ends with a barrier that compiled code waits at */
};

/* ---- Safepoints: where compiled code may stop ---- */

enum safepoint_kind { SAFEPOINT_START, SAFEPOINT_LOOP, SAFEPOINT_BARRIER, SAFEPOINT_SIDE_EXIT };

struct flow_safepoint {
    u32 number;
    enum safepoint_kind kind;
    struct flow_block *block;   /* which the running lanes are in, or go on to */
    struct flow_block *barrier; /* the block that a barrier ends */
    u32 position;               /* of a side exit's op */
    struct binding_list live;   /* of the running lanes */
    /* The values that are live in any lane, and so have a place in the frame. */
    struct flow_values kept;
    struct flow_values changed; /* those that may have changed since the frame was last written */
};

/* ---- The whole ---- */

/* The offset in a frame of the lanes that were running. */
enum { FRAME_RUNNING = 0 };

struct flow {
    struct arena arena;
    const struct code *code;
    u32 block[3], threads;
    u32 lanes, segment_lanes;
    u32 vector_lanes; /* of 32 bits, in the processor's registers */
    bool interleaves; /* see struct unit_plan */
    u32 assumptions;

    struct flow_blocks blocks;
    struct flow_block *entry;
    struct flow_block launch_setup, block_setup;
    struct flow_values values;
    ARRAY(struct flow_op *) ops;
    struct flow_value *zero;
    struct liveness *liveness; /* see ssa.c */

    ARRAY(struct flow_safepoint *) safepoints;
    ARRAY(struct flow_op *) bounds_caches; /* the first access that uses each */
    ARRAY(struct flow_pointer {
        enum root root;
        bool is_written;
    })
    pointers; /* its parameters */
    u32 frame_size;
    bool has_passes; /* units take turns: at barriers, or in loops that yield */
};

static inline u32 flow_segments(const struct flow *flow)
{
    return flow->lanes / flow->segment_lanes;
}

/* How many scalars or vectors hold a value. */
static inline u32 flow_parts(const struct flow *flow, const struct flow_value *value)
{
    return value->shape.kind == SHAPE_SEGMENTED ? flow_segments(flow) : 1;
}

/* Whether it is computed before any unit runs: a constant, or part of the launch's or the thread
 * block's setup. */
static inline bool flow_is_hoisted(const struct flow_value *value)
{
    return value->origin < ORIGIN_OP;
}

static inline bool flow_is_launch_constant(const struct flow_value *value)
{
    return value->origin <= ORIGIN_LAUNCH;
}

static inline bool root_is_pointer(enum root root)
{
    return root > ROOT_NUMBER;
}

static inline bool root_is_global(enum root root)
{
    return root >= ROOT_GLOBAL;
}

/* Whether it is a global variable, or one particular parameter. */
static inline bool root_is_identified(enum root root)
{
    return root >= ROOT_VARIABLE;
}

static inline bool root_is_parameter(enum root root)
{
    return root >= ROOT_PARAMETER;
}

static inline bool region_may_be_local(enum address_region region)
{
    return region >= REGION_LOCAL;
}

static inline bool shape_is_scalar(struct lane_shape shape)
{
    return shape.kind <= SHAPE_UNIFORM && shape.stride == 0;
}

static inline bool flow_is_access(const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    return opcode == OP_LOAD || opcode == OP_STORE || opcode == OP_ATOMIC;
}

static inline bool flow_is_lanewise(const struct flow_op *op)
{
    return op->operation->opcode < OP_CONSTANT;
}

/* Whether a gather multiplies the lanes' indices itself. */
static inline bool flow_is_scaled_in_hardware(const struct flow_op *op)
{
    u32 scale = op->operation->detail.access.scale;
    return op->operation->opcode != OP_ATOMIC && scale <= 8 && !(scale & (scale - 1));
}

/* Lanes that are sent to such a block end at once. */
static inline bool flow_only_exits(const struct flow_block *block)
{
    return block->ending == OP_EXIT && block->ops.count == 1;
}

static inline bool flow_is_in_loop(const struct flow_block *block, const struct flow_block *header)
{
    return block && block->index >= header->index && block->index <= header->loop_end;
}

/* No lanes wait while their unit is at its start or at a barrier. */
static inline const struct flow_blocks *flow_waiters_at(const struct flow_safepoint *safepoint)
{
    static const struct flow_blocks none;
    return safepoint->kind == SAFEPOINT_START || safepoint->kind == SAFEPOINT_BARRIER
               ? &none
               : &safepoint->block->waiters;
}

/* A vote of all active lanes, whose result is uniform. */
static inline bool flow_is_simple_ballot(const struct flow *flow, const struct flow_op *op)
{
    const struct flow_value *members = op->sources[1];
    return op->operation->detail.collective.kind == COLLECTIVE_BALLOT && flow->lanes == WARP_SIZE &&
           ((members->origin == ORIGIN_CONSTANT && members->bits == ALL_LANES) ||
            (members->block == op->result->block && members->op &&
             members->op->operation->opcode == OP_ACTIVE_MASK));
}

/* ---- flow.c ---- */

/* If units are interleaved, they take turns in loops over memory, as a GPU's warps do. What one
 * brings into the cache is then still there for the next. */
struct unit_plan {
    u32 lanes;
    bool interleaves;
};

/* Speculative assumptions, which code may be specialised for. Each is checked at run time. */
enum assumption {
    ASSUMES_NO_OVERFLOW = 1,        /* of sums of a thread's index, between lanes */
    ASSUMES_DISTINCT_ARRAYS = 2,    /* see flow_has_distinct_arrays */
    ASSUMES_NO_NEGATIVE_OFFSET = 4, /* p[i] is not below p; see accesses.c */
    ASSUMES_ALL = 7,
};

/* Analyses the kernel that `block` is a thread block of. Returns NULL if it is too large. */
struct flow *flow_create(const struct block *block, struct unit_plan plan, u32 assumptions);
void flow_destroy(struct flow *flow);

/* A guess at how often a block runs. */
u64 flow_weight_of(const struct flow *flow, const struct flow_block *block);

/* ---- The passes, in their order. The two that refine return whether anything changed. ---- */

bool flow_build_graph(struct flow *flow);
void flow_build_ssa(struct flow *flow, const struct block *block);
void flow_analyze_uses(struct flow *flow, const struct block *block);
void flow_list_pointers(struct flow *flow);
bool flow_refine_shapes(struct flow *flow);
bool flow_refine_divergence(struct flow *flow);
void flow_find_whole_blocks(struct flow *flow);
void flow_plan_accesses(struct flow *flow);
void flow_plan_safepoints(struct flow *flow);

/* ---- Questions ---- */

struct binding_list flow_live_before(struct flow *flow, const struct flow_block *block,
                                     u32 position);

/* The address in a parameter. */
u64 flow_value_of_root(enum root root, const struct launch *launch);

/* Whether an op can tell one NaN among its operands from another. */
bool flow_sees_nans(const struct flow_op *op);

/* Lists in order the blocks where lanes may be after a block ends. If the block does not diverge,
 * `edge` is the edge taken, or NULL if its lanes exit. */
void flow_list_next(struct flow *flow, const struct flow_block *block, const struct flow_edge *edge,
                    struct flow_blocks *next);

/* How many bytes a regular access, or its whole group, reaches in each segment. */
u32 flow_span_of(const struct flow *flow, const struct flow_op *leader, u32 pitch);

/* Whether a loop would yield if its units were interleaved. */
bool flow_may_yield(const struct flow *flow, const struct flow_block *header);

/* Whether a barrier is __syncthreads(), the one kind that compiled code waits at. */
bool flow_is_plain_barrier(const struct flow_op *op);

/* The lanes of a warp may run one after another if there is no warp collective, and if their
 * accesses are independent. */
bool flow_needs_whole_warps(const struct flow *flow);
bool flow_has_independent_lanes(struct flow *flow);

/* That analysis assumes that different parameters point to different arrays. This checks it for a
 * launch. */
bool flow_has_distinct_arrays(const struct flow *flow, const struct grid *grid);

/* Returns what a lanewise op computes, as write/text.h reads it, or NULL if only the interpreter
 * knows. */
const char *flow_meaning_of(const struct flow *flow, const struct flow_op *op);

#endif
