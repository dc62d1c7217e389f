/* The operands that forms are tried on. */
#ifndef TESTSUITE_INSTRUCTIONS_OPERANDS_H
#define TESTSUITE_INSTRUCTIONS_OPERANDS_H

#include "testsuite/instructions/forms.h"

/* Edges and random values. `state` is any number, and is advanced. */
uint64_t operand_choose(const struct operand_type *type, uint64_t *state);

/* The rows begin with each edge of the first source beside each of the second, as far as there is
 * room. All else is chosen. */
void operands_fill(const struct form *form, struct row *rows, int count, uint64_t *state);

#endif
