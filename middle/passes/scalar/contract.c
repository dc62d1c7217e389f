/* Floating-point contraction: fuse a multiplication into the addition that uses it.
 *
 *     %p = fmul f32 %a, %x
 *     %r = fadd f32 %p, %y      =>      %r = fma f32 %a, %x, %y
 *
 * An fma rounds once instead of twice, so the result may change; --fmad=false skips this pass. A
 * product stays if anything but a sum needs it, or if it was computed outside the sum's loop. In a
 * difference something must be negated, so it is fused only where that is free: ptxas does the
 * rest.
 */
#include "middle/analysis/loops.h"
#include "middle/passes/passes.h"

enum { MOST_SUMS = 16 };

static bool negates_freely(const struct ir_value *value)
{
    return ir_is_constant(value) || value->opcode == IR_FNEG;
}

static struct ir_value *negated(struct ir_builder *builder, struct ir_value *value)
{
    if (value->opcode == IR_FNEG)
        return ir_operand(value, 0);
    return ir_constant(builder->function, value->type,
                       value->bits ^ UINT64_C(1) << (ir_type_bits(value->type) - 1));
}

static bool can_fuse(const struct loops *loops, const struct ir_use *use)
{
    const struct ir_value *sum = use->user, *product = use->value;
    if ((sum->opcode != IR_FADD && sum->opcode != IR_FSUB) ||
        loop_of(loops, sum->block) != loop_of(loops, product->block))
        return false;
    if (sum->opcode == IR_FADD)
        return ir_operand(sum, 0) != ir_operand(sum, 1);
    return use == sum->operands
               ? negates_freely(ir_operand(sum, 1))
               : negates_freely(ir_operand(product, 0)) || negates_freely(ir_operand(product, 1));
}

static bool would_vanish(const struct loops *loops, const struct ir_value *product)
{
    uint32_t sums = 0;
    if (product->opcode != IR_FMUL)
        return false;
    IR_FOR_EACH_USE(use, product) {
        if (++sums > MOST_SUMS || !can_fuse(loops, use))
            return false;
    }
    return true;
}

static void fuse(struct ir_value *sum, uint32_t side)
{
    struct ir_builder builder = ir_builder_before(sum);
    struct ir_value *product = ir_operand(sum, side), *addend = ir_operand(sum, 1 - side);
    struct ir_value *factors[] = {ir_operand(product, 0), ir_operand(product, 1)};
    if (sum->opcode == IR_FSUB) {
        struct ir_value **negative = side == 0 ? &addend : &factors[negates_freely(factors[1])];
        *negative = negated(&builder, *negative);
    }
    ir_replace(sum, ir_build_fma(&builder, factors[0], factors[1], addend));
    if (!product->uses)
        ir_remove(product);
}

bool pass_contract(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_compute(function, scratch);
    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(sum, function) {
        for (uint32_t i = 0; (sum->opcode == IR_FADD || sum->opcode == IR_FSUB) && i < 2; i++) {
            if (would_vanish(loops, ir_operand(sum, i))) {
                fuse(sum, i);
                changed = true;
                break;
            }
        }
    }
    return changed;
}
