/* All that the checker may ask of lowering, which defines it. Constants are evaluated by lowering
 * them, and lowering asks the checker for bodies; this header keeps that from being an include
 * cycle. */
#ifndef FRONTEND_CHECK_EVALUATOR_H
#define FRONTEND_CHECK_EVALUATOR_H

#include "frontend/check/checker.h"

/* A scalar that is known when compiling. */
struct constant {
    uint64_t bits;         /* sign-extended; a floating value's as a double; an address's offset */
    struct entity *entity; /* the function or variable that an address points into, or NULL */
    bool is_address;       /* perhaps of a string, which is no entity */
};

/* Evaluates a prvalue of scalar type. If it is no constant, reports why and returns false. */
bool lower_constant(struct checker *checker, struct expression *expression,
                    struct constant *constant);

/* The template parameter object for this prvalue of class type. Equal values give the same object.
 * NULL after an error. */
struct variable *lower_template_object(struct checker *checker, struct expression *value);

#endif
