/* Lowering the code of one function.
 *
 * Every variable gets a stack slot, and every use of it loads or stores. The optimiser's sroa pass
 * (mem2reg) turns the slots into SSA values. An expression is lowered for one of five things: its
 * value, the place that it designates, the object that it initialises, the branch that it decides,
 * or its side effects. The files for expressions are in expressions/.
 */
#ifndef FRONTEND_LOWER_CODE_CODE_H
#define FRONTEND_LOWER_CODE_CODE_H

#include "frontend/lower/module/module.h"

/* Where an object is: a lowered lvalue. */
struct place {
    struct ir_value *address; /* in any space */
    uint32_t alignment;
    bool is_volatile;
    const struct field *bit_field; /* if it is one; the address is that of its first byte */
};

/* An object to destroy at the end of the full expression. */
struct temporary {
    struct place place;
    const struct type *type;
    /* A cleanup flag, if only some paths construct it: a byte that says whether one did. */
    struct ir_value *flag;
};

/* A `({ })` that is being lowered, and what was alive when it began. */
struct open_expression {
    const struct variable *live;
    uint32_t temporary_count;
};

/* A variable that is bound directly to an SSA value, and has no slot. */
struct held_value {
    const struct variable *variable;
    struct ir_value *value;
};

struct emitter {
    struct lowering *lowering;
    struct item *item;
    struct ir_builder builder;
    struct place result;                  /* of a function that returns a class */
    const struct variable *nrvo_variable; /* it lives in `result` (NRVO) */
    ARRAY(struct temporary) temporaries;
    ARRAY(struct open_expression) open_expressions;
    ARRAY(struct held_value) held;
    uint32_t conditional_depth;
    struct expression
        *consumer;            /* the innermost call or dereference around what is being lowered */
    struct ir_value *varargs; /* the address of the buffer of variadic arguments */
};

/* Functions and statements (function.c, statements.c, assembly.c) */

/* Gives the item's function its code, once, if it has a body. */
void function_lower(struct lowering *lowering, struct item *item);

struct emitter emitter_begin(struct lowering *lowering, struct ir_function *function);

/* Sets the source location for new code, unless `token` is NULL. Returns the previous location. */
struct location emitter_locate(struct emitter *emitter, const struct token *token);

/* Records a deferred error, which is reported only if device code can reach this point (see
 * module/reach.c). */
void emit_problem(struct emitter *emitter, const char *message);

/* The same for a problem that is an error only under the conditions of `kind`. Lowering goes on as
 * usual. */
void emit_possible_problem(struct emitter *emitter, enum problem_kind kind, const char *message);

/* Reports a bug in the compiler, unless an error in the program may have caused it. */
void emit_internal_error(struct emitter *emitter, const char *complaint);

/* Ends the function's code, and verifies it. */
void emitter_finish(struct emitter *emitter);

/* Gives an automatic variable its slot. */
struct place emit_variable(struct emitter *emitter, struct variable *variable);
void emit_return(struct emitter *emitter, struct expression *value, const struct variable *live);

void lower_statement(struct emitter *emitter, const struct statement *statement);
void lower_assembly(struct emitter *emitter, const struct statement *statement);

static inline struct ir_block *emit_block(struct emitter *emitter, const char *name)
{
    return ir_block_create(emitter->builder.function, name);
}

static inline struct ir_value *emit_constant(struct emitter *emitter, enum ir_type type,
                                             uint64_t bits)
{
    return ir_constant(emitter->builder.function, type, bits);
}

/* Values (values.c, operators.c, calls.c, builtins.c) */

/* A scalar's value; a glvalue is read. For void, NULL. */
struct ir_value *lower_value(struct emitter *emitter, struct expression *expression);
void lower_effects(struct emitter *emitter, struct expression *expression);

/* An assignment or an update. Returns its target, and any scalar value that it has. */
struct place lower_modification(struct emitter *emitter, struct expression *expression,
                                struct ir_value **value);

/* Constant folding: returns the instruction, or in its place the constant that it computes. */
struct ir_value *emit_folded(struct emitter *emitter, struct ir_value *instruction);

struct ir_value *emit_integer(struct emitter *emitter, const struct type *type, uint64_t bits);
struct ir_value *emit_conversion(struct emitter *emitter, struct ir_value *value,
                                 const struct type *from, const struct type *to);
struct ir_value *lower_unary(struct emitter *emitter, struct expression *expression);
struct ir_value *lower_binary(struct emitter *emitter, struct expression *expression);

/* Between a scalar's type in a register and its type in memory. */
struct ir_value *emit_to_stored(struct emitter *emitter, struct ir_value *value);
struct ir_value *emit_from_stored(struct emitter *emitter, struct ir_value *value,
                                  const struct type *type);

/* `object` is what a constructor, or a function that returns a class, initialises. */
struct ir_value *lower_call(struct emitter *emitter, struct expression *call, struct place object);

/* Puts the arguments from `first` on into a buffer, as `...` takes them, and gives its address. */
struct ir_value *lower_varargs(struct emitter *emitter, struct expression_list arguments,
                               uint32_t first);

/* If the call is of printf, or a memcpy or memset of a known size, lowers it; else returns NULL. */
struct ir_value *lower_library_call(struct emitter *emitter, struct expression *call);
struct ir_value *lower_builtin(struct emitter *emitter, struct expression *expression);
void lower_builtin_object(struct emitter *emitter, struct expression *expression,
                          struct place object);

/* The instruction that stands for __builtin_is_constant_evaluated() has this name. */
extern const char IS_CONSTANT_EVALUATED[];

/* Execution spaces: which host functions and constants device code may use (spaces.c) */

void spaces_check_call(struct emitter *emitter, struct expression *call);
void spaces_check_address(struct emitter *emitter, const struct expression *object);

/* Stops the kernel, with a message that says that this function is the host's. */
void emit_host_call_failure(struct emitter *emitter, const struct function *function);

/* __int128 (int128.c) */

struct ir_value *int128_load(struct emitter *emitter, struct place place);
void int128_store(struct emitter *emitter, struct place place, struct ir_value *wide);
struct ir_value *int128_from_word(struct emitter *emitter, struct ir_value *word, bool is_signed);
struct ir_value *int128_convert(struct emitter *emitter, struct ir_value *value,
                                const struct type *from, const struct type *to);
struct ir_value *int128_apply(struct emitter *emitter, enum token_kind operation, bool is_signed,
                              struct ir_value *left, struct ir_value *right);

/* An i32 that is -1, 0 or 1. */
struct ir_value *int128_compare(struct emitter *emitter, bool is_signed, struct ir_value *left,
                                struct ir_value *right);

/* Records a problem if the type is __int128, signed or unsigned. */
void int128_refuse(struct emitter *emitter, const struct type *type);

/* Places (places.c, bit_fields.c) */

/* A prvalue is put into a temporary. */
struct place lower_place(struct emitter *emitter, struct expression *expression);
struct place place_at(struct emitter *emitter, struct place whole, uint64_t offset);
struct place emit_slot(struct emitter *emitter, const struct type *type, const char *name);
struct ir_value *emit_address(struct emitter *emitter, struct place place);

struct ir_value *emit_load(struct emitter *emitter, struct place place, const struct type *type);
/* Returns the value that the place then holds, which a bit-field may have truncated. */
struct ir_value *emit_store(struct emitter *emitter, struct place place, const struct type *type,
                            struct ir_value *value);
void emit_copy(struct emitter *emitter, struct place to, struct place from, uint64_t size);

/* threadIdx.x, blockDim.y and so on; NULL if the expression is none of them. */
struct ir_value *lower_index(struct emitter *emitter, const struct expression *expression);

struct ir_value *bit_field_load(struct emitter *emitter, struct place place);
struct ir_value *bit_field_store(struct emitter *emitter, struct place place,
                                 struct ir_value *value);

/* Expressions with control flow or scopes in them (control.c) */

enum want { WANT_EFFECTS, WANT_VALUE, WANT_PLACE, WANT_INITIALISED };

static inline bool expression_is_compound(const struct expression *expression)
{
    return expression->kind >= EXPRESSION_CONDITIONAL && expression->kind <= EXPRESSION_BLOCK;
}

/* `place` is the object to initialise, or where to put the wanted place. */
struct ir_value *lower_compound(struct emitter *emitter, struct expression *expression,
                                enum want want, struct place *place);

/* Lowers a condition that is a full expression. */
void lower_condition(struct emitter *emitter, struct expression *condition,
                     struct ir_block *if_true, struct ir_block *if_false);

/* Construction and destruction (initialise.c, lifetimes.c) */

void lower_initialiser(struct emitter *emitter, struct expression *initialiser, struct place place);

/* Zero-initialises (C++17 [dcl.init] 6). */
void emit_clear(struct emitter *emitter, struct place place, const struct type *type);

/* A loop over the elements of an array. Its body goes between the two calls. */
struct element_loop {
    struct ir_block *header, *exit;
    struct place counter, element;
    struct ir_value *index;
};

struct element_loop element_loop_begin(struct emitter *emitter, struct place array,
                                       uint64_t element_size, struct ir_value *count,
                                       bool is_backwards);
void element_loop_end(struct emitter *emitter, const struct element_loop *loop);

/* Destroys one object, or `count` of them in a row if that is not NULL. */
void emit_destroy(struct emitter *emitter, struct place place, const struct type *type,
                  struct ir_value *count);

/* Destroys the variables from `live` back to, but not including, `survivor`. */
void emit_leave_scopes(struct emitter *emitter, const struct variable *live,
                       const struct variable *survivor);

/* The same for a jump to a label, or with NULL for a return. It may leave a `({ })`, and so the
 * temporaries of the expression around that. */
void emit_leave_for(struct emitter *emitter, const struct variable *live,
                    const struct label *target);

struct place lower_temporary(struct emitter *emitter, struct expression *initialiser);
void temporaries_add(struct emitter *emitter, struct place place, const struct type *type);

/* Destroys those made since there were `count`: the end of a full expression. */
void temporaries_destroy(struct emitter *emitter, uint32_t count);

#endif
