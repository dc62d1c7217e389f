/* Finds the meaning of a lanewise step. */
#include "runtime/executor/native/flow/flow.h"

/* LLVM turns a division by a constant into a multiplication, and a scalar has a divider. */
static const char *meaning_of_division(const struct flow_step *step)
{
    const struct flow_value *a = step->sources[0], *b = step->sources[1];
    bool is_signed = step->operation->opcode == OP_DIV_S32;
    if (b->origin == ORIGIN_CONSTANT && b->bits - 1 < INT32_MAX)
        return is_signed ? "(sdiv a b)" : "(udiv a b)";
    if (a->shape.spread == SPREAD_VARYING || a->shape.stride || !shape_is_scalar(b->shape))
        return NULL;
    return is_signed ? "q = (sdiv a (select (ule (add b 1) 1) 1 b))"
                       "(select (eq b 0) -1 (select (eq b -1) (sub 0 a) q))"
                     : "(or (udiv a (umax b 1)) (sext:i32 (eq b 0)))";
}

const char *flow_meaning_of(const struct flow_step *step)
{
    static const char *const meanings[OPCODE_COUNT] = {
#define MEANING(id, text) [OP_##id] = (text),
#include "runtime/executor/native/flow/meanings.def"
#undef MEANING
    };
    enum opcode opcode = step->operation->opcode;
    if (step->operation->rounding != ROUND_NEAREST)
        return NULL;
    if (opcode == OP_DIV_U32 || opcode == OP_DIV_S32)
        return meaning_of_division(step) ?: meanings[opcode];
    return meanings[opcode];
}
