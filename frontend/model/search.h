/* Looking for a node in the typed tree. */
#ifndef FRONTEND_MODEL_SEARCH_H
#define FRONTEND_MODEL_SEARCH_H

#include "frontend/model/tree.h"

struct search {
    bool (*matches)(const struct expression *node, void *context);
    void *context;
};

/* The first node that matches, outermost first, or NULL. Either tree may be NULL. Neither goes into
 * the functions that are called. */
const struct expression *expression_search(const struct expression *node, struct search search);
const struct expression *statement_search(const struct statement *statement, struct search search);

#endif
