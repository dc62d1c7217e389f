/* What a lambda in host code takes from the function around it. */
#ifndef FRONTEND_HOST_LOCALS_H
#define FRONTEND_HOST_LOCALS_H

#include "frontend/host/declaration.h"

enum local_kind {
    LOCAL_VARIABLE,
    LOCAL_CONST_VARIABLE, /* its value may be known when compiling */
    LOCAL_ARGUMENT,       /* a type, or a template's value parameter */
    LOCAL_PACK,           /* or a template's template parameter */
};

struct local {
    enum local_kind kind;
    const struct token *name, *scope_end;
    bool is_used;
};

struct surroundings {
    ARRAY(struct local) used;       /* declared outside the lambda, and named in it */
    const struct token *class_name; /* if the function is a member */
    bool has_this;
};

/* `outermost` is the outermost bracket around the lambda that is no namespace's. Returns false if
 * the lambda is not in the body of a function that runs on the host. */
bool find_surroundings(struct arena *arena, const struct token *outermost, struct range lambda,
                       struct surroundings *surroundings);

#endif
