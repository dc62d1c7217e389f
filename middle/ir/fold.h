/* What each pure instruction computes. */
#ifndef MIDDLE_IR_FOLD_H
#define MIDDLE_IR_FOLD_H

#include "middle/ir/ir.h"

/* Computes an instruction's result from its operands' bits, which are zero-extended, as the result
 * is. Returns false if the instruction is not pure, if only the GPU knows the answer, or if there
 * is none: a division by zero, or a float that does not fit its integer. */
bool ir_evaluate(const struct ir_value *instruction, const uint64_t *operand_bits,
                 uint64_t *result);

/* The same for the optimiser, which must also leave alone what the GPU may do in its own way:
 * subnormal numbers, which -ftz flushes, and the bits of a NaN. */
bool ir_fold(const struct ir_value *instruction, const uint64_t *operand_bits, uint64_t *result);

#endif
