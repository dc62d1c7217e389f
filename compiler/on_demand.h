/* The parts of the implicit header that are left out until a program proves to need them. */
#ifndef COMPILER_ON_DEMAND_H
#define COMPILER_ON_DEMAND_H

#include "compiler/options.h"

/* A set of the device library's rare parts. */
typedef unsigned library_parts;
#define ALL_LIBRARY_PARTS (~0U)

/* Those to begin with. */
library_parts on_demand_first_parts(const struct frontend_options *language);

/* Adds the macros that leave out all others. */
void on_demand_keep_only(struct arena *arena, library_parts parts, struct macro_options *macros);

/* Those that the program may have named something of. */
library_parts on_demand_find_parts(const struct token_list *tokens);

/* Adds the C and C++ headers that nvcc includes unasked. */
void on_demand_add_standard_headers(struct arena *arena, struct preprocess_setup *setup);

#endif
