/* The local names that are in scope at some tokens, found without parsing the code around them. */
#ifndef FRONTEND_OUTLINE_LOCALS_H
#define FRONTEND_OUTLINE_LOCALS_H

#include "frontend/outline/outline.h"

enum local_kind {
    LOCAL_VARIABLE,
    LOCAL_CONST_VARIABLE, /* its value may be known when compiling */
    LOCAL_ARGUMENT,       /* an alias, or a template's type or non-type parameter */
    LOCAL_PACK,           /* or a template template parameter */
    LOCAL_DEFINITION,     /* a class, an enumeration or one of its values */
    LOCAL_OUTER,          /* stands for something outside the function, as `using a::b;` does */
};

struct local {
    enum local_kind kind;
    struct name *name;
    const struct token *token; /* from which it is visible */
    struct range scope;        /* the whole block, statement or function */
    bool is_guess;             /* its statement could be an expression too, as `a && b(c);` is */
};

/* A block, or the body of a `for`, `if` and so on. `head` begins the names that the body may not
 * declare again: a function's parameters, or the parentheses after the keyword. */
struct block_outline {
    const struct token *head;
    struct range body; /* with its braces, if it has any */
    bool has_value;    /* it is GNU's `({ ... })` */
};

struct block_declaration {
    struct outline outline;
    struct range scope;
};

/* The local declarations around some tokens, called the focus. Only blocks that overlap the focus
 * are read, but each of those is read to its end. */
struct surroundings {
    ARRAY(struct local) locals;
    ARRAY(struct block_declaration) declarations; /* with using-directives and namespace aliases */

    /* The rest describes what encloses the whole focus. */
    ARRAY(struct block_outline) blocks; /* outermost first */
    struct outline function;            /* the innermost; it has no tokens if there is none */
    const struct token *class_name;     /* of the class whose body defines that function */
    bool hides_this;                    /* a lambda, perhaps the focus, does not capture `this` */
    bool is_incomplete;                 /* some block around it could not be read */
};

/* `declaration` is at namespace or class scope, and contains `focus`. */
struct surroundings outline_surroundings(const struct outliner *outliner,
                                         const struct outline *declaration, struct range focus);

/* The locals that are declared in the blocks inside an expression. */
struct surroundings outline_expression_locals(const struct outliner *outliner, struct range tokens);

/* The local that the name means at this token; NULL if none. */
const struct local *surroundings_find(const struct surroundings *surroundings,
                                      const struct name *name, const struct token *use);

#endif
