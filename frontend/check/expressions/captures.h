/* The captures of a lambda that is being checked. */
#ifndef FRONTEND_CHECK_EXPRESSIONS_CAPTURES_H
#define FRONTEND_CHECK_EXPRESSIONS_CAPTURES_H

#include "frontend/check/names/names.h"

struct capture {
    struct field *field;
    struct expression *source; /* the object that is copied, or else the field's first value */
    bool is_copied, is_used;
};

struct lambda_captures {
    struct checker *checker;
    struct record *closure;
    struct scope *scope; /* where the body finds their names */
    ARRAY(struct capture) list;
    bool is_implicit; /* those added from now on are dropped if they are unused */
};

/* Reads the brackets that the lambda begins with. */
void captures_read(struct lambda_captures *captures, struct range lambda, bool is_generic);

/* Completes the closure with those that `body` uses, or with all if that is NULL, and returns the
 * closure object. */
struct expression *captures_finish(struct lambda_captures *captures, const struct statement *body);

#endif
