/* Writes a function in LLVM's assembly language.
 *
 * Arithmetic is written as nested expressions, in which the letters from `a` on are the arguments:
 *
 *     EXPRESS(text, "m = (and a 255) (select (eq m 0) b (zext:i64 m))", word, other)
 *
 * An operator is LLVM's instruction, comparison or intrinsic of that name, and a conversion names
 * its type after a colon. A number takes the type of the operands beside it, and a scalar beside a
 * vector is broadcast. The value is that of the last expression. We add these operators:
 *
 *     as:TYPE       the same bits              resize:TYPE   zext or trunc, if need be
 *     not           all bits inverted          at            a pointer plus a number of bytes
 *     any, all      of a mask's lanes          bits          a mask as a word
 *     exact.add     and sub, mul, div and fma: they pass on their first NaN
 */
#ifndef RUNTIME_EXECUTOR_NATIVE_WRITE_TEXT_H
#define RUNTIME_EXECUTOR_NATIVE_WRITE_TEXT_H

#include "runtime/executor/code.h"

enum llvm_type {
    TYPE_NUMBER,
    TYPE_I1,
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_F32,
    TYPE_F64,
    TYPE_PTR
};

static inline bool type_is_integer(enum llvm_type type)
{
    return type < TYPE_F32;
}

/* Whether it has fewer than 32 bits. */
static inline bool type_is_narrow(enum llvm_type type)
{
    return type < TYPE_I32;
}

/* A value of LLVM's. A number that has no type yet is its own name. */
struct llvm_value {
    const char *name;
    enum llvm_type type;
    u32 lanes; /* 0 for a scalar */
};

struct llvm_label {
    u32 number;
};

/* LLVM may assume that accesses of different kinds do not overlap. */
enum aliasing {
    ALIAS_ANY,
    ALIAS_FIXED, /* nothing writes it */
    ALIAS_POLLED,
    ALIAS_GLOBAL,
    ALIAS_SHARED,
    ALIAS_LOCAL,
    ALIAS_FRAME,
};

enum odds { ODDS_EVEN, ODDS_ALMOST_ALWAYS, ODDS_ALMOST_NEVER };

struct lines ARRAY_OF(const char *);

struct llvm_text {
    struct arena arena;
    u32 vector_lanes; /* of 32 bits, in the processor's registers */
    bool is_x86;
    enum rounding rounding; /* of the exact operators; only AVX-512 has any but the nearest */
    struct lines declarations, entry, body;
    struct table known; /* declarations, and constant vectors */
    u32 names;
};

#define EXPRESS(text, expression, ...)                                                             \
    text_express(text, expression, (const struct llvm_value[]){__VA_ARGS__},                       \
                 sizeof((const struct llvm_value[]){__VA_ARGS__}) / sizeof(struct llvm_value))

struct llvm_value text_express(struct llvm_text *text, const char *expression,
                               const struct llvm_value *arguments, size_t count);

/* ---- Single instructions. In a format, %T is a term with its type, %N is its name alone, %Y is
 * its type alone, and %L is a label; %s and %u are printf's. ---- */

void text_do(struct llvm_text *text, const char *format, ...);
struct llvm_value text_let(struct llvm_text *text, enum llvm_type type, u32 lanes,
                           const char *format, ...);

/* Calls an intrinsic, which it declares. */
struct llvm_value text_call(struct llvm_text *text, enum llvm_type type, u32 lanes,
                            const char *name, const struct llvm_value *arguments, size_t count);

/* As it is in the name of an intrinsic: v8f32. */
const char *text_suffix(struct llvm_text *text, struct llvm_value term);

u32 type_bits(enum llvm_type type);
enum llvm_type type_of_size(u32 bytes, bool is_float);

/* ---- Constants and vectors ---- */

struct llvm_value text_number(struct llvm_text *text, u64 number);
struct llvm_value text_typed(struct llvm_text *text, struct llvm_value term, enum llvm_type type);
struct llvm_value text_constant(struct llvm_text *text, enum llvm_type type, u64 bits);
struct llvm_value text_vector(struct llvm_text *text, enum llvm_type type, u32 lanes,
                              const u64 *elements);

/* Lane i holds (i % period) * stride. */
struct llvm_value text_ramp(struct llvm_text *text, enum llvm_type type, u32 lanes, u32 period,
                            s64 stride);

/* Leaves a vector as it is, and a scalar too if `lanes` is 0. */
struct llvm_value text_broadcast(struct llvm_text *text, struct llvm_value term, u32 lanes);
struct llvm_value text_shuffle(struct llvm_text *text, struct llvm_value a, struct llvm_value b,
                               u32 lanes, const u64 *choices);
struct llvm_value text_slice(struct llvm_text *text, struct llvm_value vector, u32 first, u32 lanes,
                             u32 step);
struct llvm_value text_concatenate(struct llvm_text *text, const struct llvm_value *parts,
                                   u32 count);
struct llvm_value text_lane(struct llvm_text *text, struct llvm_value vector, u32 lane);

/* The inverse of the operator `bits`. */
struct llvm_value text_mask_of(struct llvm_text *text, struct llvm_value word, u32 lanes);

/* ---- Memory and control ---- */

struct llvm_value text_load(struct llvm_text *text, struct llvm_value pointer, enum llvm_type type,
                            u32 lanes, enum aliasing aliasing);
void text_store(struct llvm_text *text, struct llvm_value pointer, struct llvm_value value,
                enum aliasing aliasing);

/* A field of %machine that does not change. It is read once, at the function's entry. */
struct llvm_value text_field(struct llvm_text *text, u32 offset, enum llvm_type type);

/* A variable, which LLVM turns into SSA values. Its term has the type of what it holds. */
struct llvm_value text_variable(struct llvm_text *text, enum llvm_type type, u32 lanes);
struct llvm_value text_get(struct llvm_text *text, struct llvm_value variable);
void text_set(struct llvm_text *text, struct llvm_value variable, struct llvm_value value);
void text_forget(struct llvm_text *text, struct llvm_value variable);

/* A pointer to bytes on the stack. */
struct llvm_value text_buffer(struct llvm_text *text, u32 size);

struct llvm_label text_label(struct llvm_text *text);
void text_place(struct llvm_text *text, struct llvm_label label);
void text_jump(struct llvm_text *text, struct llvm_label label);
void text_branch(struct llvm_text *text, struct llvm_value condition, struct llvm_label if_true,
                 struct llvm_label if_false, enum odds odds);

/* Goes to `label` unless the condition holds. */
void text_require(struct llvm_text *text, struct llvm_value condition, struct llvm_label label,
                  enum odds odds);

/* Returns the whole module, whose one function takes the pointer %machine and returns a word. */
char *text_finish(struct llvm_text *text, u32 machine_size, struct arena *arena, size_t *size);

#endif
