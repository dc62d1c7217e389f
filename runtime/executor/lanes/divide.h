/* Most divisions are of small numbers, such as a thread's index, which have a quicker way. */
#ifndef RUNTIME_EXECUTOR_LANES_DIVIDE_H
#define RUNTIME_EXECUTOR_LANES_DIVIDE_H

#include "runtime/executor/lanes/arithmetic.h"

static void run_division(const struct operation *operation, struct gang *gang)
{
    vector bits = {0};
    FOR_EACH_BIT(warp, gang->warps) {
        const u32 *as = words_of(gang, operation->source[0], warp);
        const u32 *bs = words_of(gang, operation->source[1], warp);
        FOR_EACH_VECTOR(lane)
            bits |= *(const vector *)&as[lane] | *(const vector *)&bs[lane];
    }
    if (vector_sign_bits((bits & -SMALL_OPERAND_LIMIT) != 0) == 0)
        run_DIV_SMALL(operation, gang);
    else if (operation->opcode == OP_DIV_S32)
        run_DIV_S32(operation, gang);
    else
        run_DIV_U32(operation, gang);
}

#endif
