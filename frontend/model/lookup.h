/* The inputs and the results of name lookup. */
#ifndef FRONTEND_MODEL_LOOKUP_H
#define FRONTEND_MODEL_LOOKUP_H

#include "frontend/model/entity.h"

enum lookup_filter { LOOKUP_ANY, LOOKUP_TYPES /* and namespaces and templates */ };

struct lookup {
    struct name *name;
    const struct token *position; /* later declarations are not seen; NULL sees all */
    enum lookup_filter filter;

    struct entity_list found;
    const struct failure *failure; /* the error in a declaration that might have matched */
    bool ignores_members;          /* for an operator */
    bool has_tried_adl;
    /* The class whose body holds `position`: its later members are not visible. */
    const struct record *unfinished;
    const struct record *found_in; /* the enclosing class that has the name as a member, if any */
};

enum resolved_kind {
    RESOLVED_ERROR,
    RESOLVED_NOTHING, /* the last part was not found, and that is not reported yet */
    RESOLVED_TYPE,
    RESOLVED_NAMESPACE,
    RESOLVED_TEMPLATE, /* of a class or an alias, with no arguments */
    RESOLVED_VALUE,
    RESOLVED_DEPENDENT, /* a dependent name in a pattern: T::value */
};

struct resolved_name {
    enum resolved_kind kind;
    const struct token *token, *end; /* of its last part */
    struct scope *qualifier;
    struct lookup lookup;
    const struct type *type;
    const struct written_arguments *arguments; /* of a function template */
    struct range conversion;                   /* the type after `operator` */
    const struct failure *failure;
};

#endif
