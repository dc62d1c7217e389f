/* Shapes: expressions in prefix notation, from which functions are built. See shapes.txt. */
#ifndef TESTSUITE_MIDDLE_RULES_SHAPES_H
#define TESTSUITE_MIDDLE_RULES_SHAPES_H

#include "middle/ir/ir.h"

enum { SHAPE_MOST_VARIABLES = 8 };

/* Returns a function that computes the shape, in a module of its own. It has a parameter for each
 * variable. Exits if the text is not a shape. */
struct ir_function *shape_build(struct arena *arena, const char *text);

#endif
