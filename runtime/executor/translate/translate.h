/* Translates PTX instructions into ops.
 *
 * Each kind of instruction has a function that takes the modifiers it knows, reads its operands,
 * and writes its result. Whatever is left over afterwards is refused by name, so no modifier is
 * ever ignored by accident. A value narrower than 32 bits has a 32-bit lane, in which the bits
 * above it mean nothing. */
#ifndef RUNTIME_EXECUTOR_TRANSLATE_TRANSLATE_H
#define RUNTIME_EXECUTOR_TRANSLATE_TRANSLATE_H

#include "runtime/executor/decode/ops.h"

enum { LONGEST_VECTOR = 8 };

/* What one of a function's own names stands for. */
struct symbol_binding {
    struct decoded_value **parts; /* the elements of a register, or the words of a parameter */
    u32 part_count;
    bool is_in_frame;
    struct decoded_value *address; /* in local memory, of something in the frame */
    struct decoded_block *block;   /* of a label */
};

/* An instruction's part in a multiplication and an addition that are run as one fma. */
struct contraction {
    struct contraction *product; /* of an add or sub: the mul that it takes in, or NULL */
    u32 side;                    /* the source that the product is: 0 or 1 */
    bool is_negated;             /* by a neg on the way */

    bool is_absorbed;                 /* of a mul: some sum takes it in */
    struct decoded_value *factors[2]; /* variables that keep its sources for those */
};

struct translator {
    struct decoder *decoder;
    struct decoded_function *function;
    const struct ptx_function *source;
    struct symbol_binding *bindings;  /* by a symbol's index */
    struct contraction *contractions; /* by an instruction's index */
    struct decoded_value *carry;      /* a variable: CC.CF */
    struct decoded_value *return_site;
    struct decoded_value *callers_stack_top; /* or NULL if the function leaves the stack alone */

    const struct ptx_instruction *instruction;
    u64 taken_modifiers, taken_operands;
    struct decoded_value *guard; /* or NULL */
};

typedef void translation(struct translator *translator);

static inline enum ptx_opcode opcode_of(const struct translator *translator)
{
    return translator->instruction->opcode;
}

/* ---- translate.c ---- */

/* The first is for what is not PTX, and the second for PTX that we do not run. */
_Noreturn void translator_reject(struct translator *translator, struct location where,
                                 const char *format, ...) __attribute__((format(printf, 3, 4)));
_Noreturn void translator_refuse(struct translator *translator, const char *what);

bool modifier_take(struct translator *translator, const char *modifier);

/* Takes the first that is there of some modifiers with spaces between, and returns its index, or
 * -1. The second function insists on one. */
int modifier_take_any(struct translator *translator, const char *modifiers);
int modifier_take_one(struct translator *translator, const char *modifiers);

/* Takes the next type, which must be among `allowed`. */
enum ptx_type modifier_take_type(struct translator *translator, u64 allowed);
enum ptx_type modifier_peek_type(const struct translator *translator);
u32 modifier_take_length(struct translator *translator);

#define TYPE_SET(type) (UINT64_C(1) << PTX_##type)
#define TYPES_OF_32_BITS (TYPE_SET(U32) | TYPE_SET(S32))
#define WIDE_INTEGERS (TYPES_OF_32_BITS | TYPE_SET(U64) | TYPE_SET(S64))
#define INTEGERS (WIDE_INTEGERS | TYPE_SET(U16) | TYPE_SET(S16))
#define WIDE_BITS (TYPE_SET(B32) | TYPE_SET(B64))
#define BITS (WIDE_BITS | TYPE_SET(B16))
#define BYTES (TYPE_SET(U8) | TYPE_SET(S8))
#define FULL_FLOATS (TYPE_SET(F32) | TYPE_SET(F64))
#define HALVES (TYPE_SET(F16) | TYPE_SET(F16X2) | TYPE_SET(BF16) | TYPE_SET(BF16X2))

struct decoded_block *translator_new_block(struct translator *translator);

/* Ends the current block with `op`, which leads to `next` if that is not NULL. Later ops go to
 * `next`, or else to a block that nothing reaches. */
struct decoded_value *translator_end_block(struct translator *translator, struct micro_op op,
                                           enum width width, struct decoded_block *next);

/* Adds an op that does more than compute, under the instruction's guard. */
struct decoded_value *translator_add_effect(struct translator *translator, struct micro_op op,
                                            enum width width);

/* The same, where `condition` holds as well. */
struct decoded_value *translator_add_effect_if(struct translator *translator,
                                               struct decoded_value *condition, struct micro_op op,
                                               enum width width);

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
bool operand_exists(const struct translator *translator, u32 index);

/* Returns NULL for an operand that is not one of the function's own names. */
struct symbol_binding *operand_binding(struct translator *translator,
                                       const struct ptx_operand *operand);

/* The number of the element that .x or the like names. */
u32 operand_component(struct translator *translator, const struct ptx_operand *name, u32 length);

struct decoded_value *operand_value(struct translator *translator,
                                    const struct ptx_operand *operand, enum ptx_type type);
struct decoded_value *operand_read(struct translator *translator, u32 index, enum ptx_type type);
struct decoded_value *operand_read_extended(struct translator *translator, u32 index,
                                            enum ptx_type type);
u64 operand_read_immediate(struct translator *translator, u32 index);

/* An address or an index, which has the width of its register. */
struct decoded_value *operand_read_address_register(struct translator *translator,
                                                    const struct ptx_operand *name);

/* Of a list in braces, or of a register with up to four elements. */
struct decoded_value *operand_read_element(struct translator *translator,
                                           const struct ptx_operand *vector, u32 index,
                                           enum ptx_type type);
void operand_read_vector(struct translator *translator, const struct ptx_operand *operand,
                         enum ptx_type type, u32 length, struct decoded_value **values);

/* These keep the old value in lanes whose guard is false. */
void operand_assign(struct translator *translator, struct decoded_value *variable,
                    struct decoded_value *value);
void operand_write(struct translator *translator, const struct ptx_operand *operand,
                   enum ptx_type type, struct decoded_value *value);
void operand_write_result(struct translator *translator, enum ptx_type type,
                          struct decoded_value *value);
void operand_write_vector(struct translator *translator, const struct ptx_operand *operand,
                          enum ptx_type type, u32 length, struct decoded_value **values);

/* For d|p, where the predicate is optional. */
void operand_write_results(struct translator *translator, enum ptx_type type,
                           struct decoded_value *value, struct decoded_value *predicate);

/* ---- build.c ---- */

/* The one of four operations, such as MIN_U32 to MIN_S64, that suits a type and a value. */
#define FOR_SIGN(stem, type, value)                                                                \
    (is_signed(type) ? FOR_WIDTH(stem##_S, value) : FOR_WIDTH(stem##_U, value))

struct decoded_value *build_constant_like(const struct decoded_value *model, u64 bits);
struct decoded_value *build_extend(struct decoded_value *a, enum ptx_type type);
struct decoded_value *build_extend_to_64(struct decoded_value *a, enum ptx_type type);
struct decoded_value *build_add(struct decoded_value *a, struct decoded_value *b);
struct decoded_value *build_subtract(struct decoded_value *a, struct decoded_value *b);
struct decoded_value *build_clamp_signed(struct decoded_value *a, s64 least, s64 most);
struct decoded_value *build_min_or_max(bool is_least, enum ptx_type type, struct decoded_value *a,
                                       struct decoded_value *b);
struct decoded_value *build_distance(enum ptx_type type, struct decoded_value *a,
                                     struct decoded_value *b);
struct decoded_value *build_not(struct decoded_value *predicate);
struct decoded_value *build_is_zero(struct decoded_value *a);
struct decoded_value *build_is_nan(struct decoded_value *a);
struct decoded_value *build_select(struct decoded_value *predicate, struct decoded_value *if_true,
                                   struct decoded_value *if_false);
struct decoded_value *build_one_if(struct decoded_value *predicate);

/* The elements of packed values, from the lowest. */
struct decoded_value *build_extract(struct decoded_value *packed, u32 bits, u32 index);
struct decoded_value *build_pack(struct decoded_value **elements, u32 bits, u32 count);

/* ---- arithmetic/compare.c and arithmetic/float.c ---- */

/* The first takes .eq, .lt or the like, and the second applies what it returned. */
int compare_take_signed(struct translator *translator);
struct decoded_value *compare_signed(int comparison, struct decoded_value *a,
                                     struct decoded_value *b);

/* Returns an f32 for the narrower formats. */
struct decoded_value *float_widen(struct decoded_value *bits, enum ptx_type type, bool flushes);
struct decoded_value *float_narrow(struct decoded_value *single, struct narrowing narrowing);
struct decoded_value *float_rounded(enum opcode opcode, enum rounding rounding,
                                    struct decoded_value *const sources[3]);

/* An f32 from which a narrower format can be rounded as if from the exact result. */
struct decoded_value *float_rounded_to_odd(enum opcode opcode,
                                           struct decoded_value *const sources[3]);

/* ---- arithmetic/contraction.c ---- */

struct contraction *contractions_find(struct arena *arena, const struct ptx_symbol *function);

/* ---- special.c and control/frames.c ---- */

struct decoded_value *special_value(struct decoder *decoder, enum special special);
struct decoded_value *special_read_register(struct translator *translator,
                                            const struct ptx_operand *name);

/* Part of a .param variable that is held in registers. */
struct decoded_value *frame_read_parameter(struct translator *translator,
                                           const struct ptx_operand *name, u64 offset, u32 size);
void frame_write_parameter(struct translator *translator, const struct ptx_operand *name,
                           u64 offset, u32 size, struct decoded_value *value);

void translate_prologue(struct translator *translator);
void translate_epilogue(struct translator *translator);

/* ---- The instructions ---- */

#define INSTRUCTION(id, function) translation translate_##function;
#define ARITHMETIC INSTRUCTION
#define CONTROL INSTRUCTION
#include "runtime/executor/translate/instructions.def"

#endif
