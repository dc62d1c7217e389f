/* Translates PTX instructions into steps.
 *
 * Each kind of instruction has a function that takes the modifiers it knows, reads its operands,
 * and writes its result. Whatever is left over afterwards is refused by name, so no modifier is
 * ever ignored by accident. A value narrower than 32 bits has a 32-bit lane, in which the bits
 * above it mean nothing.
 */
#ifndef RUNTIME_EXECUTOR_TRANSLATE_TRANSLATE_H
#define RUNTIME_EXECUTOR_TRANSLATE_TRANSLATE_H

#include "runtime/executor/decode/steps.h"

enum { LONGEST_VECTOR = 8 };

/* What one of a function's own names stands for. */
struct binding {
    struct value **parts; /* the elements of a register, or the words of a parameter */
    u32 part_count;
    bool is_in_frame;
    struct value *address; /* in local memory, of something in the frame */
    struct node *node;     /* of a label */
};

struct translator {
    struct decoder *decoder;
    struct routine *routine;
    const struct ptx_function *function;
    struct binding *bindings; /* by a symbol's index */
    struct value *carry;      /* a variable: CC.CF */
    struct value *return_site;
    struct value *callers_stack_top; /* or NULL if the function leaves the stack alone */

    const struct ptx_instruction *instruction;
    u64 taken_modifiers, taken_operands;
    struct value *guard; /* or NULL */
};

typedef void translation(struct translator *translator);

/* ---- translate.c ---- */

/* The first is for what is not PTX, and the second for PTX that we do not run. */
_Noreturn void reject(struct translator *translator, struct location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void refuse(struct translator *translator, const char *what);

bool take(struct translator *translator, const char *modifier);

/* Takes the first that is there of some modifiers with spaces between, and returns its index, or
 * -1. The second function insists on one. */
int take_any(struct translator *translator, const char *modifiers);
int take_one(struct translator *translator, const char *modifiers);

/* Takes the next type, which must be among `allowed`. */
enum ptx_type take_type(struct translator *translator, u64 allowed);
enum ptx_type peek_type(const struct translator *translator);
u32 take_vector_length(struct translator *translator);

#define TYPE_SET(type) (UINT64_C(1) << PTX_##type)
#define TYPES_OF_32_BITS (TYPE_SET(U32) | TYPE_SET(S32))
#define WIDE_INTEGERS (TYPES_OF_32_BITS | TYPE_SET(U64) | TYPE_SET(S64))
#define INTEGERS (WIDE_INTEGERS | TYPE_SET(U16) | TYPE_SET(S16))
#define WIDE_BITS (TYPE_SET(B32) | TYPE_SET(B64))
#define BITS (WIDE_BITS | TYPE_SET(B16))
#define BYTES (TYPE_SET(U8) | TYPE_SET(S8))
#define FULL_FLOATS (TYPE_SET(F32) | TYPE_SET(F64))
#define HALVES (TYPE_SET(F16) | TYPE_SET(F16X2) | TYPE_SET(BF16) | TYPE_SET(BF16X2))

struct node *new_node(struct translator *translator);

/* Ends the current node with `step`, which leads to `next` if that is not NULL. Later steps go to
 * `next`, or else to a node that nothing reaches. */
struct value *end_node(struct translator *translator, struct step step, enum width width,
                       struct node *next);

/* Adds a step that does more than compute, under the instruction's guard. */
struct value *add_effect(struct translator *translator, struct step step, enum width width);

/* ---- operands.c ---- */

static inline u32 bits_of(enum ptx_type type)
{
    return ptx_types[type].bits;
}

static inline bool is_signed(enum ptx_type type)
{
    return ptx_types[type].class == PTX_SIGNED;
}

static inline bool is_float(enum ptx_type type)
{
    return ptx_types[type].class == PTX_FLOAT;
}

static inline bool is_packed(enum ptx_type type)
{
    return ptx_types[type].element != type;
}

static inline enum width width_of(enum ptx_type type)
{
    return type == PTX_PRED ? WIDTH_PREDICATE : bits_of(type) > 32 ? WIDTH_64 : WIDTH_32;
}

const struct ptx_operand *operand_at(struct translator *translator, u32 index);
bool has_operand(const struct translator *translator, u32 index);

/* Returns NULL for an operand that is not one of the function's own names. */
struct binding *binding_of(struct translator *translator, const struct ptx_operand *operand);

struct value *read_from(struct translator *translator, const struct ptx_operand *operand,
                        enum ptx_type type);
struct value *read_operand(struct translator *translator, u32 index, enum ptx_type type);
struct value *read_extended(struct translator *translator, u32 index, enum ptx_type type);
u64 read_immediate(struct translator *translator, u32 index);
void read_vector(struct translator *translator, const struct ptx_operand *operand,
                 enum ptx_type type, u32 length, struct value **values);

/* These keep the old value in lanes whose guard is false. */
void assign(struct translator *translator, struct value *variable, struct value *value);
void write_to(struct translator *translator, const struct ptx_operand *operand, enum ptx_type type,
              struct value *value);
void write_result(struct translator *translator, enum ptx_type type, struct value *value);
void write_vector(struct translator *translator, const struct ptx_operand *operand,
                  enum ptx_type type, u32 length, struct value **values);

/* For d|p, where the predicate is optional. */
void write_results(struct translator *translator, enum ptx_type type, struct value *value,
                   struct value *predicate);

/* The address of a variable in its own space, or of a function. */
struct value *address_of(struct translator *translator, const struct ptx_operand *name);

/* The elements of packed values, from the lowest. */
struct value *element_of(struct value *packed, u32 bits, u32 index);
struct value *pack_elements(struct value **elements, u32 bits, u32 count);

/* ---- Building blocks, in integer.c and compare.c ---- */

struct value *like(const struct value *model, u64 bits);
struct value *extend(struct value *a, enum ptx_type type);
struct value *extend_to_64(struct value *a, enum ptx_type type);
struct value *add(struct value *a, struct value *b);
struct value *subtract(struct value *a, struct value *b);
struct value *clamp_signed(struct value *a, s64 least, s64 most);
struct value *negation(struct value *predicate);
struct value *is_zero(struct value *a);
struct value *is_nan(struct value *a);
struct value *choose(struct value *predicate, struct value *if_true, struct value *if_false);
struct value *one_if(struct value *predicate);

/* ---- float.c ---- */

/* Takes .rn, .rz, .rm or .rp. */
enum rounding take_rounding(struct translator *translator);

/* Returns an f32 for the narrower formats. */
struct value *widen_float(struct value *bits, enum ptx_type type, bool flushes);
struct value *narrow_float(struct value *single, struct narrowing narrowing);
struct value *rounded(enum opcode opcode, enum rounding rounding, struct value *const sources[3]);

/* An f32 from which a narrower format can be rounded as if from the exact result. */
struct value *rounded_to_odd(enum opcode opcode, struct value *const sources[3]);

/* ---- special.c and control.c ---- */

struct value *special_value(struct decoder *decoder, enum special special);
struct value *read_special_register(struct translator *translator, const struct ptx_operand *name);

/* Part of a .param variable that is held in registers. */
struct value *read_parameter(struct translator *translator, const struct ptx_operand *name,
                             u64 offset, u32 size);
void write_parameter(struct translator *translator, const struct ptx_operand *name, u64 offset,
                     u32 size, struct value *value);

void translate_prologue(struct translator *translator);
void translate_epilogue(struct translator *translator);

/* ---- The instructions ---- */

translation translate_add, translate_multiply, translate_multiply_24,
    translate_divide; /* integer.c */
translation translate_sign, translate_extreme, translate_distance, translate_dot, translate_video;
translation translate_logic, translate_table_logic, translate_shift, translate_funnel; /* bits.c */
translation translate_count, translate_find_nth, translate_reverse, translate_extract;
translation translate_insert, translate_extend, translate_mask, translate_permute;
translation translate_float, translate_copy_sign; /* float.c */
translation translate_set, translate_set_predicate, translate_select,
    translate_test;                                                            /* compare.c */
translation translate_convert;                                                 /* convert.c */
translation translate_move, translate_load, translate_store, translate_atomic; /* memory.c */
translation translate_async_copy, translate_convert_address, translate_test_space;
translation translate_texture, translate_hint;                                  /* special.c */
translation translate_branch, translate_call, translate_return, translate_exit; /* control.c */
translation translate_trap, translate_stack;
translation translate_barrier, translate_fence, translate_shuffle; /* synchronize.c */
translation translate_vote, translate_match, translate_reduce, translate_active_mask;
translation translate_elect;

#endif
