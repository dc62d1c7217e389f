/* Division by a power of two is multiplication by its reciprocal, which is exact and far quicker.
 *
 *     %y = fdiv f32 %x, 4.0      =>      %y = fmul f32 %x, 0.25
 */
#include "middle/passes/passes.h"

#include <math.h>

static bool has_exact_reciprocal(const struct ir_value *constant)
{
    int exponent;
    double number = ir_float_value(constant);
    return fabs(frexp(number, &exponent)) == 0.5 &&
           (constant->type == IR_F32 ? isnormal((float)(1 / number)) : isnormal(1 / number));
}

bool pass_reciprocal(struct ir_function *function, struct arena *scratch)
{
    (void)scratch;
    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (!ir_is_with_constant(value, IR_FDIV) || !has_exact_reciprocal(ir_operand(value, 1)))
            continue;
        struct ir_builder builder = ir_builder_before(value);
        struct ir_value *factor =
            ir_float_constant(function, value->type, 1 / ir_float_value(ir_operand(value, 1)));
        ir_replace(value, ir_build_binary(&builder, IR_FMUL, ir_operand(value, 0), factor));
        changed = true;
    }
    return changed;
}
