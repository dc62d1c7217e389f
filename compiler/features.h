/* The answers to __has_builtin, __has_attribute and the other feature tests. */
#ifndef COMPILER_FEATURES_H
#define COMPILER_FEATURES_H

#include "compiler/options.h"

/* Fills in the setup's feature tests. `host` may be NULL. */
void features_set_up(struct arena *arena, const struct host_environment *host,
                     struct preprocess_setup *setup);

#endif
