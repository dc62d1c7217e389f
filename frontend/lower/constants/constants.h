/* Constant evaluation. To evaluate an expression we lower it into a function of its own and
 * interpret that. So the semantics of C++ are implemented once, and a constexpr function may do
 * whatever other code can. */
#ifndef FRONTEND_LOWER_CONSTANTS_CONSTANTS_H
#define FRONTEND_LOWER_CONSTANTS_CONSTANTS_H

#include "frontend/lower/code/code.h"

/* Expressions and variables (evaluate.c) */

/* Gives the item's global its size and initial value, once. Returns whether it has the latter. */
bool variable_evaluate(struct lowering *lowering, struct item *item);

/* These return NULL, and report nothing, if the value is not a known number. */
struct ir_value *lower_if_constant(struct emitter *emitter, struct expression *expression);
struct ir_value *lower_constant_variable(struct emitter *emitter, struct variable *variable);

/* Whether the whole expression, with its side effects, can be evaluated at compile time. */
bool lower_is_foldable(struct emitter *emitter, struct expression *expression);

/* Reports that `subject` must be a constant, and why it is not. */
void report_not_constant(struct checker *checker, const struct token *token, const char *subject,
                         struct not_constant why_not_constant);

/* The interpreter (interpret.c) */

struct evaluation {
    struct ir_global *target; /* the one global that the code may write, if any */
    bool may_call_any;        /* it may call any device function, and not only constexpr ones */

    uint64_t bits; /* the result, zero-extended */
    /* If the result is an address: the symbol that it is an offset from. */
    struct ir_symbol *symbol;
    struct not_constant why_not_constant;
};

/* Runs a function that has no parameters. The target gets the bytes that were written to it. */
bool interpret(struct lowering *lowering, const struct ir_function *function,
               struct evaluation *evaluation);

#endif
