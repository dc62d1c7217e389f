/* Finds the meaning of a lanewise op. */
#include "runtime/executor/native/flow/flow.h"

/* LLVM turns a division by a constant into a multiplication, and a scalar has a divider. */
static const char *meaning_of_division(const struct flow_op *op)
{
    const struct flow_value *a = op->sources[0], *b = op->sources[1];
    bool is_signed = op->operation->opcode == OP_DIV_S32;
    if (b->origin == ORIGIN_CONSTANT && b->bits - 1 < INT32_MAX)
        return is_signed ? "(sdiv a b)" : "(udiv a b)";
    if (a->shape.kind == SHAPE_VARYING || a->shape.stride || !shape_is_scalar(b->shape))
        return NULL;
    return is_signed ? "q = (sdiv a (select (ule (add b 1) 1) 1 b))"
                       "(select (eq b 0) -1 (select (eq b -1) (sub 0 a) q))"
                     : "(or (udiv a (umax b 1)) (sext:i32 (eq b 0)))";
}

/* Only AVX-512 can say in an instruction how to round. NVIDIA's expf and round need that. */
static const char *meaning_with_rounding(const struct flow *flow, enum opcode opcode)
{
    static const char *const meanings[OPCODE_COUNT] = {
        [OP_ADD_F32] = "(exact.add a b)",   [OP_ADD_F64] = "(exact.add a b)",
        [OP_SUB_F32] = "(exact.sub a b)",   [OP_SUB_F64] = "(exact.sub a b)",
        [OP_MUL_F32] = "(exact.mul a b)",   [OP_MUL_F64] = "(exact.mul a b)",
        [OP_FMA_F32] = "(exact.fma a b c)", [OP_FMA_F64] = "(exact.fma a b c)",
    };
    return flow->vector_lanes == 16 ? meanings[opcode] : NULL;
}

const char *flow_meaning_of(const struct flow *flow, const struct flow_op *op)
{
    static const char *const meanings[OPCODE_COUNT] = {
#define MEANING(id, text) [OP_##id] = (text),
#include "runtime/executor/native/flow/meanings.def"
#undef MEANING
    };
    enum opcode opcode = op->operation->opcode;
    if (op->operation->rounding != ROUND_NEAREST)
        return meaning_with_rounding(flow, opcode);
    if (opcode == OP_DIV_U32 || opcode == OP_DIV_S32)
        return meaning_of_division(op) ?: meanings[opcode];
    return meanings[opcode];
}
