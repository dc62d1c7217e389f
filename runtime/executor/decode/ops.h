/* The decoder's intermediate representation.
 *
 * A function is a control-flow graph of basic blocks, and a basic block is a list of micro-ops, or
 * ops for short. An op is an operation whose operands are still values, which have no place in the
 * register file yet.
 *
 * A value is either a temporary or a variable. A temporary is in SSA form: one op defines it,
 * before any uses it. Only moves read and write a variable. PTX registers start as variables. */
#ifndef RUNTIME_EXECUTOR_DECODE_OPS_H
#define RUNTIME_EXECUTOR_DECODE_OPS_H

#include "runtime/executor/decode/decode.h"

#include <setjmp.h>

/* Uniformity: which of the block's index and the thread's a value depends on. One that depends on
 * at most one of them, and on nothing that changes, is hoisted out of the kernel's code. */
enum variance {
    SAME_FOR_LAUNCH = 0,
    VARIES_BY_BLOCK = 1,
    VARIES_BY_THREAD = 2,
    VARIES_BY_BOTH = 3,
    VARIES_FREELY = 7,
};

/* Whether such a value can be computed once for a launch, or once for a block. */
static inline bool variance_allows_hoisting(enum variance variance)
{
    return variance == SAME_FOR_LAUNCH || variance == VARIES_BY_BLOCK ||
           variance == VARIES_BY_THREAD;
}

struct decoded_blocks ARRAY_OF(struct decoded_block *);
struct micro_ops ARRAY_OF(struct micro_op *);
struct decoded_values ARRAY_OF(struct decoded_value *);

struct decoded_value {
    struct decoder *decoder;
    enum width width;
    enum variance variance;
    bool is_variable;
    bool is_pinned; /* it has one place for the whole kernel */
    struct micro_op
        *definition; /* of a temporary; for a variable, the first of a chain of writes */
    struct decoded_value *replacement; /* what a pass has found to stand for it */
    const struct ptx_symbol *symbol;   /* of the register that a variable is, or is part of */

    bool is_written, is_needed, crosses_blocks, has_interval;
    u32 index_range; /* one that lasts for the launch, or 0 */
    u32 start, end;
    struct decoded_block *block; /* the last basic block that a pass saw it in */
    struct range *range;

    struct register_place place;
    u64 live_mask;
};

struct micro_op {
    enum opcode opcode;
    enum rounding rounding;
    union detail detail;
    struct decoded_value *result, *sources[SOURCE_COUNT];
    const struct ptx_instruction *instruction;
    struct micro_op *next_write; /* of the same variable */
};

/* Declares `source` as a pointer to each source that the op has. */
#define FOR_EACH_SOURCE(source, op)                                                                \
    for (struct decoded_value **source = (op)->sources; source < (op)->sources + SOURCE_COUNT;     \
         source++)                                                                                 \
        if (*source)

struct decoded_block {
    struct micro_ops ops; /* the last is the terminator */
    struct decoded_blocks successors, predecessors;
    const struct ptx_instruction *instructions;
    u32 instruction_count;
    bool follows_store, is_reachable;

    /* A call goes to one of these functions, and its one successor is where that returns to. */
    ARRAY(struct decoded_function *) callees;
    bool is_call, is_return;

    u32 index;                             /* in its function */
    struct decoded_values live;            /* at its start */
    const struct decoded_value *last_mark; /* see liveness.c */
    u64 live_in;
    struct basic_block *emitted;
};

enum { WIDTH_COUNT = 3 };

struct decoded_function {
    const struct ptx_symbol *symbol;
    u32 index;
    bool *reaches; /* by index, the functions that may run during a call of this one */
    u32 reach_count;

    struct decoded_block *entry;
    struct decoded_blocks blocks;
    struct decoded_values crossing; /* the values that are live across basic blocks */
    u32 slots_end[WIDTH_COUNT];     /* the slots that it and its callers use */
    u64 live_across_calls;
};

struct decoder {
    struct arena arena;
    struct program_kernel *kernel;
    struct device *device;
    struct code *code;
    struct diagnostics diagnostics;
    enum executor_status status;
    jmp_buf escape; /* an error jumps here */

    ARRAY(struct decoded_function *) functions; /* callees before their callers */
    struct pointer_table function_of;           /* by symbol */
    struct decoded_blocks return_sites;
    struct pointer_table shared_offsets;

    /* The calling convention: pinned variables that all functions share. */
    struct decoded_values argument_words;
    struct decoded_value *return_site, *stack_top;

    /* Hoisted ops, which run once for a launch, and once for a thread block. */
    struct decoded_block launch_setup, block_setup;
    struct table hoisted;
    u32 hoisted_thread_values;

    /* Where new ops go, and the instruction that they come from. */
    struct decoded_block *block;
    const struct ptx_instruction *instruction;
};

/* ---- ops.c ---- */

enum trait {
    PURE = 1,   /* its result depends on its sources alone */
    READS = 2,  /* it depends on more, but has no effect */
    MASKED = 4, /* it touches only the active lanes */
};

struct opcode_info {
    enum trait traits;
    enum width result, second_source; /* of a lanewise operation */
};

extern const struct opcode_info opcode_infos[OPCODE_COUNT];

/* The one of two operations, such as ADD_32 and ADD_64, that suits a value. */
#define FOR_WIDTH(stem, value) ((value)->width == WIDTH_64 ? OP_##stem##64 : OP_##stem##32)

struct decoded_value *value_new(struct decoder *decoder, enum width width);
struct decoded_value *value_new_variable(struct decoder *decoder, enum width width);
struct decoded_value *value_new_pinned(struct decoder *decoder);
bool value_is_constant(const struct decoded_value *value, u64 *bits);

static inline bool value_is_uniform(const struct decoded_value *value)
{
    return value->variance <= VARIES_BY_BLOCK;
}

static inline bool op_is_move(const struct micro_op *op)
{
    return op->opcode == OP_MOVE_32 || op->opcode == OP_MOVE_64 || op->opcode == OP_MOVE_PREDICATE;
}

static inline bool op_is_access(const struct micro_op *op)
{
    return op->opcode == OP_LOAD || op->opcode == OP_STORE || op->opcode == OP_ATOMIC;
}

/* Adds an op to the current block. Returns its result, which is new if `width` is not 0. */
struct decoded_value *op_append(struct decoder *decoder, struct micro_op op, enum width width);

/* Adds a pure op to the setup of the launch or of the thread block. If an equal op is there
 * already, returns its result (value numbering). */
struct decoded_value *op_hoist(struct decoder *decoder, struct micro_op op, enum width width,
                               enum variance variance);

struct decoded_value *build_constant(struct decoder *decoder, enum width width, u64 bits);
struct decoded_value *build_unary(enum opcode opcode, struct decoded_value *a);
struct decoded_value *build_binary(enum opcode opcode, struct decoded_value *a,
                                   struct decoded_value *b);
struct decoded_value *build_ternary(enum opcode opcode, struct decoded_value *a,
                                    struct decoded_value *b, struct decoded_value *c);
struct decoded_value *build_with_constant(enum opcode opcode, struct decoded_value *a, u64 b);

/* The moves from and to a variable. */
struct decoded_value *variable_read(struct decoded_value *variable);
void variable_write(struct decoded_value *variable, struct decoded_value *value);

/* An access to one scalar at a plain address. */
struct micro_op op_for_access(enum opcode opcode, enum ptx_space space,
                              struct decoded_value *address, s64 offset, u32 size);

/* Lists a variable's place for the observer. Returns the gap to leave after it. */
u32 decode_note_variable(struct decoder *decoder, const struct ptx_symbol *symbol, u64 offset);

/* Shows a value, which may be NULL, to an observer that wants every result. */
void decode_observe(struct decoder *decoder, const struct ptx_symbol *written,
                    struct decoded_value *value);

/* ---- The passes, in their order ---- */

void translate_function(struct decoder *decoder, struct decoded_function *function);
void decode_order_blocks(struct decoder *decoder, struct decoded_function *function);
void decode_find_live_values(struct decoder *decoder, struct decoded_function *function);
void decode_mark_unset_registers(struct decoder *decoder, struct decoded_function *function);
void decode_simplify_function(struct decoder *decoder, struct decoded_function *function);
void decode_remove_dead_ops(struct decoder *decoder);
void decode_assign_index_ranges(struct decoder *decoder, struct decoded_block *block);
void decode_remove_moves(struct decoded_block *block);
void decode_assign_places(struct decoder *decoder);
void decode_emit_code(struct decoder *decoder);

/* For the simplifier and its part in addresses.c. */
struct decoded_value *build_simplified(enum opcode opcode, struct decoded_value *a,
                                       struct decoded_value *b);
void decode_split_address(struct micro_op *op);

#endif
