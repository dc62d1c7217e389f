/* The intermediate representation (IR): typed, and in static single assignment (SSA) form.
 * docs/ir.md defines it.
 *
 * A module holds globals and functions, a function holds basic blocks, and a block holds
 * instructions. An instruction is the value that it computes, and every value knows its uses. All
 * of it lives in the module's arena. builder.h makes code, and edit.h changes it.
 */
#ifndef MIDDLE_IR_IR_H
#define MIDDLE_IR_IR_H

#include "middle/ir/types.h"
#include "support/source.h"

struct ir_value_list ARRAY_OF(struct ir_value *);
struct ir_block_list ARRAY_OF(struct ir_block *);

/* Symbols */

/* What globals and functions have in common. It is the first member of both. */
struct ir_symbol {
    const char *name;
    enum ir_linkage linkage; /* IR_EXTERNAL for a declaration */
    bool is_function;
    bool is_kept; /* the host may refer to it; kernels are kept in any case */
    struct location location;
    uint32_t id; /* its place in the module's list of globals or of functions */
};

/* Eight bytes of a global's initial value that hold a generic address. */
struct ir_relocation {
    uint64_t offset;
    struct ir_symbol *target;
    int64_t addend;
};

/* An external global in shared memory with no size is CUDA's `extern __shared__` array. */
struct ir_global {
    struct ir_symbol symbol;
    enum ir_type space; /* IR_PTR_GLOBAL, IR_PTR_SHARED or IR_PTR_CONSTANT */
    uint64_t size;
    uint32_t alignment;
    bool is_managed;
    bool is_read_only;    /* not even the host changes it, so loads from it fold */
    const uint8_t *bytes; /* `size` of them, or NULL for zeros */
    ARRAY(struct ir_relocation) relocations;
};

/* How one parameter or result is passed. An aggregate has type IR_TUPLE, a size and an alignment;
 * in the code, its address stands for it. */
struct ir_passing {
    enum ir_type type;
    bool is_signed; /* says how an integer of under 32 bits is extended */
    bool is_restrict;
    uint32_t size, alignment;
};

struct ir_signature {
    struct ir_passing result;
    uint32_t parameter_count;
    struct ir_passing *parameters;
};

enum ir_inlining { IR_INLINE_IF_WORTHWHILE, IR_INLINE_ALWAYS, IR_INLINE_NEVER };

/* Memory that ir_compact copies a function's code to. */
struct ir_semispace {
    char *bytes;
    size_t size, used;
};

struct ir_function {
    struct ir_symbol symbol;
    struct ir_module *module;
    const struct ir_signature *signature;
    bool is_kernel;
    enum ir_inlining inlining;
    uint32_t max_threads, min_blocks; /* __launch_bounds__, or 0 */
    uint32_t max_registers;           /* __maxnreg__, or 0 */

    struct ir_value **parameters;
    struct ir_block *entry, *last_block;     /* NULL in a declaration */
    uint32_t value_count, block_count;       /* every id is below these */
    uint32_t opcode_counts[IR_OPCODE_COUNT]; /* of the instructions in its blocks */
    uint32_t gap_count;   /* roughly how many instructions do not follow the one before in memory */
    bool is_numbered;     /* nothing was placed since ir_renumber */
    uint64_t idle_passes; /* a bit for each pass that is known to find nothing to do here */
    struct ir_semispace code, old_code;
    struct table constants; /* each exists once, so equal constants are one value */
    struct ir_value_list constant_list;
    struct interned *free_constants, *free_constants_end; /* see new_constant in module.c */
};

struct ir_module {
    struct arena *arena;
    ARRAY(struct ir_global *) globals;
    ARRAY(struct ir_function *) functions;
    struct table symbols;
    bool is_optimised;       /* it has been through a default pipeline, and needs no other */
    uint64_t unrolled_size;  /* instructions that unrolling has added */
    struct arena *spare;     /* scratch memory that passes reuse, or NULL */
    struct remarks *remarks; /* where passes explain themselves, or NULL */
};

/* Code */

enum { IR_UNROLL_FULLY = INT32_MAX };

/* A basic block. Its two successors are never the same block. */
struct ir_block {
    struct ir_function *function;
    struct ir_block *previous, *next;
    struct ir_value *first, *last; /* phis come first, and a terminator last */
    struct ir_block_list predecessors;
    struct ir_block *successors[2];
    uint32_t successor_count;
    uint32_t id;
    uint32_t index_hint; /* its likely place among the predecessors of a large join */
    uint32_t unroll;     /* on a loop's header: #pragma unroll's count, IR_UNROLL_FULLY, or 0 */
    const char *name;
};

/* An operand, and a link in its value's list of uses. */
struct ir_use {
    struct ir_value *value, *user;
    struct ir_use *next, **link; /* `link` is the pointer that leads here */
};

enum ir_flag {
    IR_NO_SIGNED_WRAP = 1 << 0,  /* add, sub, mul, shl */
    IR_VOLATILE = 1 << 1,        /* load, store, copy, fill, asm */
    IR_READ_ONLY = 1 << 2,       /* load: nothing writes there while the kernel runs */
    IR_CLOBBERS_MEMORY = 1 << 3, /* asm */
    IR_WHOLE = 1 << 4, /* load: the program reads as many bytes here as the alignment says */
};

enum { IR_FLAG_COUNT = 5 };
extern const char *const ir_flag_names[IR_FLAG_COUNT];

enum { IR_ALLOCA_ALIGNMENT = 16 }; /* enough for any type, as on the host */

enum { IR_NOT_TIED = -1 };

/* How an input reaches inline PTX. */
struct ir_constraint {
    enum ir_type type;     /* of its register, or IR_VOID if it must be a constant */
    int32_t tied_output;   /* the output that starts with its value, as for "+r"; or IR_NOT_TIED */
    bool allows_immediate; /* a constant need not be moved to a register */
};

/* Inline PTX. In the text, %0 and up are the outputs and then the inputs, and %% is a percent sign.
 */
struct ir_asm {
    const char *text;
    uint32_t output_count, input_count;
    const enum ir_type *outputs; /* of their registers */
    const struct ir_constraint *inputs;
    bool is_selected; /* the back end's own instruction, whose inputs have no constraints */
};

struct ir_value {
    enum ir_opcode opcode : 8;
    enum ir_type type : 8;
    unsigned flags : 8;
    uint32_t id;
    uint32_t operand_count, operand_capacity;
    struct ir_use *operands;
    struct ir_use *uses;

    struct ir_block *block; /* NULL unless it is an instruction */
    struct ir_value *previous, *next;
    const char *name; /* may be NULL, and need not be unique */
    struct location location;

    union {
        uint64_t bits;            /* constant: zero-extended. Covers all of this union. */
        struct ir_symbol *symbol; /* address */
        uint32_t index;           /* parameter, extract */
        enum ir_predicate predicate;
        enum ir_special special;
        struct {
            uint32_t size, alignment; /* slot, load, store, copy, fill */
        };
        struct {
            enum ir_atomic atomic;
            enum ir_scope scope;
        };
        const struct ir_signature *signature; /* call */
        const struct ir_asm *assembly;
    };
};

/* Modules (module.c). Names are not copied, and must be new to the module. */

struct ir_module *ir_module_create(struct arena *arena);
struct ir_symbol *ir_module_find(const struct ir_module *module, const char *name);

/* Whether the driver supplies the C function of this name. Not vprintf, which only printf calls. */
bool ir_is_system_call(const char *name);

/* Sets each symbol's id again, after some were taken from the lists. */
void ir_module_renumber(struct ir_module *module);

/* These start with internal linkage. The signature is copied. */
struct ir_global *ir_global_create(struct ir_module *module, const char *name, enum ir_type space,
                                   uint64_t size, uint32_t alignment);
struct ir_function *ir_function_create(struct ir_module *module, const char *name,
                                       const struct ir_signature *signature);

const struct ir_signature *ir_signature_copy(struct arena *arena,
                                             const struct ir_signature *signature);
bool ir_signatures_match(const struct ir_signature *a, const struct ir_signature *b);

/* Constants (module.c) belong to one function, and are in no block. */

/* `bits` is truncated to the type's width. With a pointer type and 0, this is the null pointer. */
struct ir_value *ir_constant(struct ir_function *function, enum ir_type type, uint64_t bits);
struct ir_value *ir_float_constant(struct ir_function *function, enum ir_type type, double number);
struct ir_value *ir_undefined(struct ir_function *function, enum ir_type type);

/* A pointer into the global's own space; for a function, a generic one. */
struct ir_value *ir_address(struct ir_function *function, struct ir_symbol *symbol);

uint64_t ir_float_bits(enum ir_type type, double number);
double ir_float_value(const struct ir_value *constant);

/* Questions about values (query.c). */

static inline struct ir_value *ir_operand(const struct ir_value *value, uint32_t index)
{
    return value->operands[index].value;
}

static inline bool ir_is_constant(const struct ir_value *value)
{
    return value->opcode == IR_CONSTANT;
}

/* Whether the value is the constant with these bits, once they are truncated to its width. */
static inline bool ir_is_bits(const struct ir_value *value, uint64_t bits)
{
    return ir_is_constant(value) && value->bits == (bits & ir_type_mask(value->type));
}

/* Whether the value is this operation, with a constant for its second operand. */
static inline bool ir_is_with_constant(const struct ir_value *value, enum ir_opcode opcode)
{
    return value->opcode == opcode && ir_is_constant(ir_operand(value, 1));
}

static inline int64_t ir_signed_value(const struct ir_value *constant)
{
    return ir_sign_extend(constant->type, constant->bits);
}

static inline bool ir_has_one_use(const struct ir_value *value)
{
    return value->uses && !value->uses->next;
}

/* Whether the value has any of these traits: its opcode's, or for inline PTX its own. */
bool ir_has_trait(const struct ir_value *value, unsigned traits);

/* Whether the instruction must stay even if nothing uses its value. */
bool ir_has_effect(const struct ir_value *instruction);

/* Whether it can be moved and shared freely: a pure operation, or inline PTX with no side effects.
 */
bool ir_is_function_of_operands(const struct ir_value *value);

/* Whether other threads may notice when it runs: it is convergent, atomic or volatile. */
bool ir_communicates(const struct ir_value *instruction);

/* Takes constant time, so a pass can ask before it walks through the function. */
static inline bool ir_contains(const struct ir_function *function, enum ir_opcode opcode)
{
    return function->opcode_counts[opcode] > 0;
}

/* How many instructions the block has, without its phis. */
uint32_t ir_block_size(const struct ir_block *block);
uint32_t ir_function_size(const struct ir_function *function);

/* The function or the global whose address this is, or NULL. */
struct ir_function *ir_as_function(const struct ir_value *value);
struct ir_global *ir_as_global(const struct ir_value *value);

/* The type of the register that an asm constraint letter asks for; IR_VOID if there is none. */
enum ir_type ir_constraint_type(char letter);

/* The reverse. For IR_VOID it is 'n', and for a type that no constraint asks for, 0. */
char ir_constraint_letter(enum ir_type type);

/* The type of the instruction: nothing, its one output's, or a tuple. */
enum ir_type ir_asm_type(const struct ir_asm *assembly);

/* Strips constant offsets from a pointer, and adds them to `*offset`. */
struct ir_value *ir_strip_offsets(struct ir_value *pointer, int64_t *offset);

/* What is known of an address that lies `offset` bytes past one with this alignment. */
uint32_t ir_alignment_at(uint32_t alignment, uint64_t offset);

uint32_t ir_predecessor_index(const struct ir_block *block, const struct ir_block *predecessor);
struct ir_value *ir_phi_input(const struct ir_value *phi, const struct ir_block *predecessor);
struct ir_value *ir_first_after_phis(const struct ir_block *block);

/* Where a use takes place: for a phi's operand, at the end of the matching predecessor. */
struct ir_block *ir_use_block(const struct ir_use *use);

/* Loops. The body may remove the current item, but not the one after it. */

#define IR_WALK(type, item, start, step, condition)                                                \
    for (type *item = (start), *item##_after;                                                      \
         item && (condition) && (item##_after = item->step, 1); item = item##_after)

/* Prefetching. The processor cannot look ahead in a linked list, so a walk through a large function
 * would wait for memory at every step. But what comes later in the list mostly lies later in
 * memory (see ir_compact), so we ask for that early. `direction` is 1 or -1. Always true. */
static inline bool ir_prefetch(const void *item, int direction)
{
    enum { DISTANCE = 2048, CACHE_LINE = 64 };
    uintptr_t ahead = (uintptr_t)item + (uintptr_t)(direction * DISTANCE);
    __builtin_prefetch((const void *)ahead);
    __builtin_prefetch((const void *)(ahead + CACHE_LINE));
    __builtin_prefetch((const void *)(ahead + 2 * CACHE_LINE));
    return true;
}

#define IR_FOR_EACH_BLOCK(block, function)                                                         \
    IR_WALK(struct ir_block, block, (function)->entry, next, ir_prefetch(block, 1))
#define IR_FOR_EACH_IN_BLOCK(value, block)                                                         \
    IR_WALK(struct ir_value, value, (block)->first, next, ir_prefetch(value, 1))
#define IR_FOR_EACH_IN_BLOCK_REVERSE(value, block)                                                 \
    IR_WALK(struct ir_value, value, (block)->last, previous, ir_prefetch(value, -1))
#define IR_FOR_EACH_PHI(phi, block)                                                                \
    IR_WALK(struct ir_value, phi, (block)->first, next, phi->opcode == IR_PHI)
#define IR_FOR_EACH_USE(use, value) IR_WALK(struct ir_use, use, (value)->uses, next, 1)

/* Two loops in one, so `break` only leaves the block. */
#define IR_FOR_EACH_INSTRUCTION(value, function)                                                   \
    IR_FOR_EACH_BLOCK(value##_block, function)                                                     \
        IR_FOR_EACH_IN_BLOCK(value, value##_block)

#endif
