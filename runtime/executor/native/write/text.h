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

enum type {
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

/* A value of LLVM's. A number that has no type yet is its own name. */
struct term {
    const char *name;
    enum type type;
    u32 lanes; /* 0 for a scalar */
};

struct label {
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

struct text {
    struct arena arena;
    u32 vector_lanes; /* of 32 bits, in the processor's registers */
    bool is_x86;
    enum rounding rounding; /* of the exact operators; only AVX-512 has any but the nearest */
    struct lines declarations, entry, body;
    struct table known; /* declarations, and constant vectors */
    u32 names;
};

#define EXPRESS(text, expression, ...)                                                             \
    text_express(text, expression, (const struct term[]){__VA_ARGS__},                             \
                 sizeof((const struct term[]){__VA_ARGS__}) / sizeof(struct term))

struct term text_express(struct text *text, const char *expression, const struct term *arguments,
                         size_t count);

/* ---- Single instructions. In a format, %T is a term with its type, %N is its name alone, %Y is
 * its type alone, and %L is a label; %s and %u are printf's. ---- */

void text_do(struct text *text, const char *format, ...);
struct term text_let(struct text *text, enum type type, u32 lanes, const char *format, ...);

/* Calls an intrinsic, which it declares. */
struct term text_call(struct text *text, enum type type, u32 lanes, const char *name,
                      const struct term *arguments, size_t count);

/* As it is in the name of an intrinsic: v8f32. */
const char *text_suffix(struct text *text, struct term term);

u32 type_bits(enum type type);
enum type type_of_size(u32 bytes, bool is_float);

/* ---- Constants and vectors ---- */

struct term text_number(struct text *text, u64 number);
struct term text_typed(struct text *text, struct term term, enum type type);
struct term text_constant(struct text *text, enum type type, u64 bits);
struct term text_vector(struct text *text, enum type type, u32 lanes, const u64 *elements);

/* Lane i holds (i % period) * stride. */
struct term text_ramp(struct text *text, enum type type, u32 lanes, u32 period, s64 stride);

/* Leaves a vector as it is, and a scalar too if `lanes` is 0. */
struct term text_broadcast(struct text *text, struct term term, u32 lanes);
struct term text_shuffle(struct text *text, struct term a, struct term b, u32 lanes,
                         const u64 *choices);
struct term text_slice(struct text *text, struct term vector, u32 first, u32 lanes, u32 step);
struct term text_concatenate(struct text *text, const struct term *parts, u32 count);
struct term text_lane(struct text *text, struct term vector, u32 lane);

/* The inverse of the operator `bits`. */
struct term text_mask_of(struct text *text, struct term word, u32 lanes);

/* ---- Memory and control ---- */

struct term text_load(struct text *text, struct term pointer, enum type type, u32 lanes,
                      enum aliasing aliasing);
void text_store(struct text *text, struct term pointer, struct term value, enum aliasing aliasing);

/* A field of %machine that does not change. It is read once, at the function's entry. */
struct term text_field(struct text *text, u32 offset, enum type type);

/* A variable, which LLVM turns into SSA values. Its term has the type of what it holds. */
struct term text_variable(struct text *text, enum type type, u32 lanes);
struct term text_get(struct text *text, struct term variable);
void text_set(struct text *text, struct term variable, struct term value);
void text_forget(struct text *text, struct term variable);

/* A pointer to bytes on the stack. */
struct term text_buffer(struct text *text, u32 size);

struct label text_label(struct text *text);
void text_place(struct text *text, struct label label);
void text_jump(struct text *text, struct label label);
void text_branch(struct text *text, struct term condition, struct label if_true,
                 struct label if_false, enum odds odds);

/* Goes to `label` unless the condition holds. */
void text_require(struct text *text, struct term condition, struct label label, enum odds odds);

/* Returns the whole module, whose one function takes the pointer %machine and returns a word. */
char *text_finish(struct text *text, u32 machine_size, struct arena *arena, size_t *size);

#endif
