/* Uninitialised variables: reads that no write comes before. This is reaching definitions, for one
 * variable at a time. The function must be numbered. A search that takes too long answers no. */
#ifndef MIDDLE_ANALYSIS_UNSET_H
#define MIDDLE_ANALYSIS_UNSET_H

#include "middle/ir/ir.h"

struct unset_finder;

struct unset_finder *unset_finder_create(const struct ir_function *function, struct arena *arena);

enum unset_paths {
    UNSET_ON_SOME_PATH,  /* a path from the entry comes to the load with no write on it */
    UNSET_ON_EVERY_PATH, /* every path does, the first time that it comes there */
};

/* The first of one variable's `loads` that finds it uninitialised, or NULL. */
struct ir_value *unset_first_read(struct unset_finder *finder, const struct ir_value_list *writes,
                                  const struct ir_value_list *loads, enum unset_paths paths);

/* Whether a slot is a named variable in the user's code, and whether a load is a real read of its
 * value. */
bool unset_matters_for(const struct ir_value *slot);
bool unset_matters_at(const struct ir_value *load);

#endif
