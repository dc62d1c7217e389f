/* The decoder's working form of a kernel.
 *
 * A routine is a graph of nodes, a node is a list of steps, and a step is an operation whose
 * operands are still values rather than places. A value is either a temporary, which one step
 * defines before any uses it, or a variable, which only moves read and write. PTX registers start
 * as variables.
 */
#ifndef RUNTIME_EXECUTOR_DECODE_STEPS_H
#define RUNTIME_EXECUTOR_DECODE_STEPS_H

#include "runtime/executor/decode/decode.h"

#include <setjmp.h>

/* What a value depends on. One that depends on less than all of it is computed ahead. */
enum variance {
    SAME_FOR_LAUNCH = 0,
    VARIES_BY_BLOCK = 1,
    VARIES_BY_THREAD = 2,
    VARIES_BY_BOTH = 3,
    VARIES_FREELY = 7,
};

struct nodes ARRAY_OF(struct node *);
struct steps ARRAY_OF(struct step *);
struct values ARRAY_OF(struct decoded_value *);

struct decoded_value {
    struct decoder *decoder;
    enum width width;
    enum variance variance;
    bool is_variable;
    bool is_pinned;          /* it has one place for the whole kernel */
    struct step *definition; /* of a temporary; for a variable, the first of a chain of writes */
    struct decoded_value *replacement; /* what a pass has found to stand for it */
    const struct ptx_symbol *symbol;   /* of the register that a variable is, or is part of */

    bool is_written, is_needed, crosses_nodes, has_interval;
    u32 survey; /* one that lasts for the launch, or 0 */
    u32 start, end;
    struct node *node; /* the last that a pass saw it in */
    struct range *range;

    struct register_place place;
    u64 care;
};

struct step {
    enum opcode opcode;
    enum rounding rounding;
    union detail detail;
    struct decoded_value *result, *sources[SOURCE_COUNT];
    const struct ptx_instruction *instruction;
    struct step *next_write; /* of the same variable */
};

/* Declares `source` as a pointer to each source that the step has. */
#define FOR_EACH_SOURCE(source, step)                                                              \
    for (struct decoded_value **source = (step)->sources; source < (step)->sources + SOURCE_COUNT; \
         source++)                                                                                 \
        if (*source)

struct node {
    struct steps steps; /* the last one ends it */
    struct nodes successors, predecessors;
    const struct ptx_instruction *instructions;
    u32 instruction_count;
    bool follows_store, is_reachable;

    /* A call goes to one of these routines, and its one successor is where that returns to. */
    ARRAY(struct routine *) callees;
    bool is_call, is_return;

    u32 index;                             /* in its routine */
    struct values live;                    /* at its start */
    const struct decoded_value *last_mark; /* see liveness.c */
    u64 needs;
    struct basic_block *block;
};

enum { WIDTH_COUNT = 3 };

struct routine {
    const struct ptx_symbol *symbol;
    u32 index;
    bool *reaches; /* by index, the routines that may run during a call of this one */
    u32 reach_count;

    struct node *entry;
    struct nodes nodes;
    struct values crossing;     /* the values that live from one node into another */
    u32 slots_end[WIDTH_COUNT]; /* the slots that it and its callers use */
    u64 needs_during_calls;
};

struct decoder {
    struct arena arena;
    struct program_kernel *kernel;
    struct device *device;
    struct code *code;
    struct diagnostics diagnostics;
    enum executor_status status;
    jmp_buf escape; /* where an error leads */

    ARRAY(struct routine *) routines; /* callees before their callers */
    struct pointer_table routine_of;  /* by symbol */
    struct nodes return_sites;
    struct pointer_table shared_offsets;

    /* Pinned variables, through which routines talk. */
    struct values argument_words;
    struct decoded_value *return_site, *stack_top;

    /* Steps that run once for a launch, and once for a block. */
    struct node launch_setup, block_setup;
    struct table computed_ahead;
    u32 thread_values_ahead;

    /* Where new steps go, and what they are for. */
    struct node *node;
    const struct ptx_instruction *instruction;
};

/* ---- steps.c ---- */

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

static inline bool step_is_move(const struct step *step)
{
    return step->opcode == OP_MOVE_32 || step->opcode == OP_MOVE_64 ||
           step->opcode == OP_MOVE_PREDICATE;
}

static inline bool step_is_access(const struct step *step)
{
    return step->opcode == OP_LOAD || step->opcode == OP_STORE || step->opcode == OP_ATOMIC;
}

/* Adds a step to the current node. Returns its result, which is new if `width` is not 0. */
struct decoded_value *step_add(struct decoder *decoder, struct step step, enum width width);

/* Adds a pure step to the setup of the launch or of the block, unless it is there already. */
struct decoded_value *step_add_ahead(struct decoder *decoder, struct step step, enum width width,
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
struct step step_for_access(enum opcode opcode, enum ptx_space space, struct decoded_value *address,
                            s64 offset, u32 size);

/* Lists a variable's place for the observer. Returns the gap to leave after it. */
u32 decode_note_variable(struct decoder *decoder, const struct ptx_symbol *symbol, u64 offset);

/* Shows a value, which may be NULL, to an observer that wants every result. */
void decode_observe(struct decoder *decoder, const struct ptx_symbol *written,
                    struct decoded_value *value);

/* ---- The passes, in their order ---- */

void translate_routine(struct decoder *decoder, struct routine *routine);
void decode_order_nodes(struct decoder *decoder, struct routine *routine);
void decode_find_live_values(struct decoder *decoder, struct routine *routine);
void decode_mark_unset_registers(struct decoder *decoder, struct routine *routine);
void decode_simplify_routine(struct decoder *decoder, struct routine *routine);
void decode_remove_dead_steps(struct decoder *decoder);
void decode_assign_surveys(struct decoder *decoder, struct node *node);
void decode_remove_moves(struct node *node);
void decode_assign_places(struct decoder *decoder);
void decode_emit_code(struct decoder *decoder);

/* For the simplifier and its part in addresses.c. */
struct decoded_value *build_simplified(enum opcode opcode, struct decoded_value *a,
                                       struct decoded_value *b);
void decode_split_address(struct step *step);

#endif
