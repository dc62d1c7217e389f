/* What looking a name up finds. */
#ifndef FRONTEND_MODEL_LOOKUP_H
#define FRONTEND_MODEL_LOOKUP_H

#include "frontend/model/entity.h"

enum lookup_filter { LOOKUP_ANY, LOOKUP_TYPES /* and namespaces and templates */ };

struct lookup {
    struct name *name;
    const struct token *position; /* later declarations are not seen; NULL sees all */
    enum lookup_filter filter;

    struct entity_list found;
    const struct failure *failure; /* of a declaration that might have been found */
    bool ignores_members;          /* for an operator */
    bool has_tried_adl;
    const struct record *unfinished; /* the class that `position` stands in the midst of */
    const struct record *found_in;   /* the class around the name, if it is a member of that */
};

enum resolved_kind {
    RESOLVED_ERROR,
    RESOLVED_NOTHING, /* the last part was not found, and that is not reported yet */
    RESOLVED_TYPE,
    RESOLVED_NAMESPACE,
    RESOLVED_TEMPLATE, /* of a class or an alias, with no arguments */
    RESOLVED_VALUE,
    RESOLVED_DEPENDENT, /* in a pattern: T::value */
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
