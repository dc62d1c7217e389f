/* What the files that check statements share. */
#ifndef FRONTEND_CHECK_STATEMENTS_BODY_H
#define FRONTEND_CHECK_STATEMENTS_BODY_H

#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"

/* A `goto`, or a `switch` on its way to one of its cases. */
struct jump {
    const struct token *token;
    const struct scope *scope;
    struct label *label;
};

/* The state of the function being checked. Statements are added to the innermost open block. */
struct body {
    struct function *function;
    struct statement *block;
    struct variable *live; /* the last variable in scope that has a destructor */
    uint32_t depth;        /* of `({ })` */

    struct label *on_break, *on_continue;
    struct label *on_return; /* in a destructor, which must then destroy its members */
    struct statement *selection;
    struct table cases; /* of that switch, by value */
    struct pointer_table labels_by_name;
    ARRAY(struct label *) named_labels;
    ARRAY(struct jump) gotos;
    uint32_t return_count, nrvo_return_count;
    struct variable *nrvo_variable; /* the local that those returns name */
};

/* Building (blocks.c) */

struct statement *statement_add(struct checker *checker, enum statement_kind kind,
                                const struct token *token);

/* These two add nothing for an error. */
void statement_add_expression(struct checker *checker, struct expression *expression);
void statement_add_variable(struct checker *checker, struct variable *variable);

struct label *label_create(struct checker *checker, const struct token *token);
void label_place(struct checker *checker, struct label *label);
void label_jump(struct checker *checker, struct label *label, const struct token *token);

/* A block has a scope of its own. It is not added to the one around it. */
struct open_block {
    struct statement *outer;
    struct scope *outer_scope;
};

struct open_block block_open(struct checker *checker, const struct token *token);
struct statement *block_close(struct checker *checker, struct open_block open);
void block_close_and_add(struct checker *checker, struct open_block open);

/* Statements (statements.c, loops.c and assembly.c) */

void check_statement(struct checker *checker, const struct statement_syntax *syntax);
void check_simple_statement(struct checker *checker, struct range tokens);

/* Wraps the statement in a block. `is_controlled` is for the body of a loop, an `if` or a
 * `switch`. */
struct statement *check_substatement(struct checker *checker, const struct statement_syntax *syntax,
                                     bool is_controlled);

/* An expression, or a declaration that is added to the block and stands for its variable. */
struct expression *check_condition(struct checker *checker, struct range tokens);

void check_loop(struct checker *checker, const struct statement_syntax *syntax, uint32_t unroll);

/* `#pragma unroll`, and the statement after it. */
void check_unrolled(struct checker *checker, const struct statement_syntax *syntax);

/* Adds `for (index = 0; index < count; index++)`, whose body the caller sets. */
struct statement *loop_add_counted(struct checker *checker, uint64_t count, struct variable **index,
                                   const struct token *token);

void check_assembly(struct checker *checker, struct range tokens);

/* Labels and jumps (jumps.c) */

void check_label(struct checker *checker, const struct token *name);
void check_jump(struct checker *checker, const struct statement_syntax *syntax);
void jump_check_bypass(struct checker *checker, struct jump jump);

/* At the end of the function: checks each `goto`. */
void jumps_finish(struct checker *checker);

/* Declarations in blocks (locals.c and bindings.c) */

/* Reports a type such as `T::value_type` among these specifiers, unless `typename` comes first. */
void require_typename(struct checker *checker, struct range tokens);

/* `value`, unless it is NULL, initialises a declaration that has no initialiser of its own. Returns
 * the last variable declared, or NULL. */
struct variable *check_local_declaration(struct checker *checker, struct range tokens,
                                         struct expression *value);

/* Adds a nameless variable. Its type may have `auto` in it. NULL after an error. */
struct variable *local_add_hidden(struct checker *checker, const struct type *type,
                                  struct expression *value);

/* Makes a name in the current block stand for an object. */
void local_add_name(struct checker *checker, struct entity entity);

/* The `[` of a structured binding, `auto &[a, b] = pair`, or NULL if the tokens are something
 * else. */
const struct token *binding_bracket(struct range tokens);
void check_bindings(struct checker *checker, struct range tokens, struct expression *value);

/* Special members (members.c). These add statements to the current function. */

void members_initialise(struct checker *checker);
void members_destroy(struct checker *checker);
void members_assign(struct checker *checker);
void members_set_vtables(struct checker *checker);

/* The call that a forwarding member makes with its own parameters. */
struct expression *members_forward(struct checker *checker);

/* Adds a defaulted comparison's body (defaulted_comparisons.c). False if the function is none. */
bool comparison_add_default(struct checker *checker);

/* Returning (functions.c). `value` is NULL for a bare `return`. */
void statement_add_return(struct checker *checker, struct expression *value,
                          const struct token *token);

#endif
