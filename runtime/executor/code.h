/* Decoded code: what the decoder makes of a kernel, and what the scheduler runs.
 *
 * Up to eight warps of a block form a gang, which has one register file. A register holds a row of
 * 32 lanes for each warp. So an operation is a short loop of vector instructions, and one dispatch
 * serves every warp of the gang that is at the same basic block.
 *
 * Block fusion: small thread blocks would leave most of a gang empty. If they use no shared memory
 * and no barriers, neighbours along x are run as one fused block. For example, eight blocks of 32
 * threads fill one gang. */
#ifndef RUNTIME_EXECUTOR_CODE_H
#define RUNTIME_EXECUTOR_CODE_H

#include "runtime/executor/executor.h"
#include "runtime/ptx/device_calls.h"
#include "runtime/ptx/syntax.h"

/* PTX's names for its types. */
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef unsigned __int128 u128;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef __int128 s128;
typedef float f32;
typedef double f64;

enum { WARP_SIZE = DEVICE_WARP_SIZE, GANG_WARPS = 8 };

#define ALL_LANES UINT32_MAX

/* Declares `index` as the number of each set bit in turn, from the lowest. */
#define FOR_EACH_BIT(index, bits)                                                                  \
    for (u32 index##_left = (bits), index;                                                         \
         index##_left && (index = __builtin_ctz(index##_left), 1);                                 \
         index##_left &= index##_left - 1)

/* "Generic Addressing" in the manual: each other state space is a window in the generic address
 * space. No host address can be in one. */
#define SHARED_WINDOW UINT64_C(0x7f51000000000000)
#define LOCAL_WINDOW UINT64_C(0x7f52000000000000)
#define PARAMETER_WINDOW UINT64_C(0x7f53000000000000)
#define FUNCTION_WINDOW UINT64_C(0x7f54000000000000)
#define PARENT_WINDOW UINT64_C(0x7f55000000000000) /* see nested/launches.c */
#define HANDLE_WINDOW UINT64_C(0x7f56000000000000) /* see nested/streams.c */
#define WINDOW_SIZE (UINT64_C(1) << 32)

/* Variables start past address 0, and a small overrun at either end is harmless, as on a GPU. */
enum { SHARED_MARGIN = DEVICE_RESERVED_SHARED, LOCAL_MARGIN = 32, FUNCTION_SPACING = 16 };

/* Compiled code may read this far to either side of shared memory, for inactive lanes. */
enum { SHARED_SLACK = 8192 };

/* Red zones between variables, for an observer that wants gaps. The first is a whole number of rows
 * of banks. */
enum { SHARED_GAP = 256, LOCAL_GAP = 32 };

enum opcode {
#define UNARY(id, ...) OP_##id,
#define BINARY UNARY
#define TERNARY UNARY
#define COMPARE UNARY
#define SELECT UNARY
#define LOGIC UNARY
#include "runtime/executor/lanes/lanewise.def"
#define OPERATION(id, traits) OP_##id,
#include "runtime/executor/operations.def"
#undef OPERATION
    OPCODE_COUNT
};

/* The size of one warp's row of a register. */
enum width { WIDTH_PREDICATE = 4, WIDTH_32 = 4 * WARP_SIZE, WIDTH_64 = 8 * WARP_SIZE };

/* Where a register is in the file. One that is the same for a whole block has a single row, which
 * all warps read: its stride is 0. */
struct register_place {
    u32 offset, stride;
};

enum rounding { ROUND_NEAREST, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP, ROUND_NEAREST_AWAY };

enum special {
    SPECIAL_THREAD_X,
    SPECIAL_THREAD_Y,
    SPECIAL_THREAD_Z,
    SPECIAL_LANE,
    SPECIAL_WARP,
    SPECIAL_FUSED_INDEX,
    SPECIAL_BLOCK_X, /* of the first, in a fused block */
    SPECIAL_BLOCK_Y,
    SPECIAL_BLOCK_Z,
    SPECIAL_MULTIPROCESSOR,
    /* The rest hold for a whole launch. */
    SPECIAL_THREADS_X,
    SPECIAL_THREADS_Y,
    SPECIAL_THREADS_Z,
    SPECIAL_BLOCKS_X,
    SPECIAL_BLOCKS_Y,
    SPECIAL_BLOCKS_Z,
    SPECIAL_GRID,
    SPECIAL_DYNAMIC_SHARED,
    SPECIAL_WORKSPACE_HIGH,
    SPECIAL_WORKSPACE_LOW,
};

static inline bool special_is_thread_index(enum special special)
{
    return special <= SPECIAL_THREAD_Z;
}

static inline bool special_is_block_index(enum special special)
{
    return special >= SPECIAL_BLOCK_X && special <= SPECIAL_BLOCK_Z;
}

static inline bool special_is_block_size(enum special special)
{
    return special >= SPECIAL_THREADS_X && special <= SPECIAL_THREADS_Z;
}

static inline bool special_varies_by_thread(enum special special)
{
    return special < SPECIAL_BLOCK_X;
}

static inline bool special_is_launch_constant(enum special special)
{
    return special >= SPECIAL_THREADS_X;
}

/* What an atomic does to memory, or a reduction to a warp's values. */
enum update {
    UPDATE_ADD,
    UPDATE_MIN,
    UPDATE_MAX,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
    UPDATE_INCREMENT,
    UPDATE_DECREMENT,
    UPDATE_EXCHANGE,
    UPDATE_COMPARE_EXCHANGE,
    UPDATE_MBARRIER, /* adds to the counts, and starts the next phase if none is left */
};

static inline bool update_is_bitwise(enum update update)
{
    return update == UPDATE_AND || update == UPDATE_OR || update == UPDATE_XOR;
}

/* The bits at which an mbarrier's fields start. The last is signed. */
enum { MBARRIER_PENDING = 0, MBARRIER_EXPECTED = 20, MBARRIER_PHASE = 40, MBARRIER_TRANSACTIONS };
enum { MBARRIER_LARGEST_COUNT = (1 << MBARRIER_EXPECTED) - 1 };

enum index_kind { INDEX_S32, INDEX_U32, INDEX_64 };

/* A gang's first few index ranges are recomputed as it runs. The rest are computed once for a
 * launch. */
enum { SPARE_INDEX_RANGE = 0, VARYING_INDEX_RANGES = 8 };

/* The addressing mode: a lane's address is BASE + (INDEX + SHIFT + shift) * scale + offset. Only
 * the index differs between lanes. The inner sum has the index's width, and is extended as its kind
 * says. */
struct memory_access {
    s64 offset;
    u32 scale, shift;
    enum index_kind index_kind;
    enum ptx_space space;
    enum ptx_type type; /* of a scalar */
    enum update update;
    u32 index_range, history; /* indices into a gang's `index_ranges` and `histories` */
    u8 size;
    u8 whole_size, skew; /* of the vector that it is an element of, and its offset in that */
    bool computes_range; /* else it reuses the index range of an earlier access */
    bool is_spill;       /* the decoder added it, and it is not in the PTX */
    bool polls;          /* it may be part of a spin-wait */
    bool is_half;        /* it is one half of an indivisible access of 16 bytes */
    bool is_async;       /* a store of cp.async, which completes later: see run/copies.c */
};

/* A bounds test, such as `i < n`: whether INDEX + SHIFT is below OPERAND. Only the index differs
 * between lanes. */
struct bound {
    u32 index_range;
    u32 bias; /* added to both sides, it makes the comparison a signed one */
    bool includes_limit, is_inverted;
};

/* How to round an f32 to a narrower format. What is left over, in units of the last place, rounds
 * away from zero if it exceeds the threshold. Overflow gives the limit. */
struct narrowing {
    s32 fraction_bits, least_exponent, ties_to_even;
    f32 positive_threshold, negative_threshold;
    u32 positive_limit, negative_limit, infinity, sign_bit;
};

struct narrowing narrowing_to(enum ptx_type type, enum rounding rounding, bool stays_finite);

/* What a thread does about its asynchronous copies. The last two take an mbarrier's address. */
struct copy_control {
    enum { COPIES_COMMIT, COPIES_WAIT, COPIES_ATTACH, COPIES_TEST } action;
    u32 pending_groups; /* that a wait may leave */
};

enum barrier_kind { BARRIER_SYNC, BARRIER_ARRIVE, BARRIER_COUNT, BARRIER_ALL, BARRIER_ANY };

/* Whether it is a bar.red. */
static inline bool barrier_reduces(enum barrier_kind kind)
{
    return kind >= BARRIER_COUNT;
}

enum collective_kind {
    COLLECTIVE_SYNC,
    COLLECTIVE_SHUFFLE,
    COLLECTIVE_BALLOT,
    COLLECTIVE_MATCH_ANY,
    COLLECTIVE_MATCH_ALL,
    COLLECTIVE_REDUCE,
};

/* The sources of an access to a texture or a surface. Above its layer, the last has a signed offset
 * in texels for each dimension. */
enum { TEXTURE_OBJECT, TEXTURE_X, TEXTURE_LAYER = TEXTURE_X + 3 };
enum { LAYER_BITS = 16, LAYER_MASK = (1 << LAYER_BITS) - 1, OFFSET_BITS = 4 };

enum boundary { BOUNDARY_TRAP, BOUNDARY_CLAMP, BOUNDARY_ZERO };

struct texture_access {
    u32 coordinates; /* how many, without the layer */
    bool is_layered, is_cube, has_integer_coordinates;
    bool gathers; /* it yields one corner of the four that a filter would weigh */
    u32 channel, corner;
    u32 size; /* this and the next are for a surface */
    enum boundary boundary;
};

enum texture_query {
    QUERY_WIDTH,
    QUERY_HEIGHT,
    QUERY_DEPTH,
    QUERY_LAYERS,
    QUERY_SAMPLES_OR_LAYOUT,
    QUERY_LEVELS,
    QUERY_NORMALIZED,
    QUERY_FILTER,
    QUERY_ADDRESSING, /* and one more for each later dimension */
};

/* Some of the 64-bit words of a call's arguments. See translate/control/device_runtime.c. */
enum { DEVICE_CALL_LONGS = 12 };

struct call_part {
    struct device_call name;
    u32 first, count;
    bool is_last;
};

union detail {
    u64 bits;
    bool is_inverted;
    enum special special;
    struct memory_access access;
    struct bound bound;

    struct narrowing narrowing;
    enum barrier_kind barrier;
    struct copy_control copies;
    const struct ptx_symbol *written;
    void *observer_state;
    struct {
        enum collective_kind kind;
        enum update update;
        bool is_signed;
    } collective;
    struct texture_access texture;
    enum texture_query query;
    struct call_part call_part;
};

/* Live masks, which avoid most masking. A pure operation writes all 32 lanes of a row, active or
 * not. That is safe unless the register is live in a thread that waits at another basic block.
 *
 * So each register is hashed to one of the bits below LIVE_REGISTER_BITS. A basic block's `live_in`
 * has the bits of its live registers, a gang's `live_mask` those of all its waiting threads, and an
 * operation's `live_mask` that of its result. An operation takes the slow path only if its mask and
 * the gang's have a bit in common. The last three bits use the same test for other purposes. */
#define LIVE_REGISTER_BITS 61
#define SLOW_IF_WATCHED (UINT64_C(1) << 61) /* set in every operation, and in a watched gang */
#define LIVE_EVERYWHERE (UINT64_C(1) << 62) /* a register that is live in every thread */
#define SLOW_ALWAYS (UINT64_C(1) << 63)     /* a guard or a rounding mode; set in every gang */

/* The sources of an access, of which there may be two operands, and the guard of any operation. */
enum { INDEX, BASE, OPERAND, SHIFT = OPERAND + 2, GUARD, SOURCE_COUNT };

struct gang;
struct operation;
typedef void handler(const struct operation *operation, struct gang *gang);

struct operation {
    handler *run;
    u64 live_mask;
    struct register_place result, source[SOURCE_COUNT];
    union detail detail;
    enum opcode opcode;
    enum rounding rounding;
    u16 result_width; /* an enum width, or 0 */
    bool is_guarded;
    bool outlives_block;                       /* its result may be live in another basic block */
    const struct ptx_instruction *instruction; /* or NULL */
};

/* The handlers for one set of vector instructions. */
struct vector_set {
    handler *(*find_handler)(const struct operation *operation);
    u32 lanes;
};

/* A kernel's basic blocks are one array. If threads are ready at two of them, the earlier one runs
 * first. */
struct basic_block {
    const struct operation *operations; /* up to one with no handler */
    const struct operation *last;       /* the terminator */
    const struct basic_block **targets;
    u32 target_count;
    u64 live_in;                                /* see LIVE_REGISTER_BITS */
    const struct ptx_instruction *instructions; /* the PTX that it was decoded from */
    u32 instruction_count;
    bool follows_store; /* the random schedule may split a warp here */

    /* A call is a jump or a switch, and a return is a switch on the number of the call. */
    u32 function; /* callees have lower numbers, unless they are recursive */
    u32 call_number;
    bool is_call, is_return;
};

/* A variable of shared or local memory that has one place for the whole launch. */
struct placed_variable {
    const struct ptx_symbol *symbol;
    u32 offset;
};

struct code {
    struct basic_block *blocks;
    u32 block_count;
    const struct basic_block *entry;
    const struct basic_block **return_targets; /* by the number of a call; some may be NULL */
    const struct operation *launch_setup;      /* fills the registers that all blocks share */
    const struct operation *block_setup;       /* and those that all threads of a block share */
    const struct vector_set *vectors;
    handler *run_masked; /* runs any pure operation, and writes only the active lanes */
    u32 gang_warps;
    u32 registers_size, index_range_count, access_count;
    u32 spare_register; /* its offset */
    u32 dynamic_shared_start;
    u32 local_size; /* of every function's frame together */
    ARRAY(struct placed_variable) variables;
    bool has_dynamic_stack, prints, allows_fusion;
    bool calls_runtime, launches; /* the device runtime; kernels */
    bool asks_for_workspace;      /* of a cooperative launch */
    bool copies_async;
    bool may_drift; /* see run/drift.c */
    void *observer_state;
};

#endif
