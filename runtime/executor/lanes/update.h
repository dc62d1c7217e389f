/* What atom, red and redux compute ("Parallel Synchronization and Communication Instructions"). */
#ifndef RUNTIME_EXECUTOR_LANES_UPDATE_H
#define RUNTIME_EXECUTOR_LANES_UPDATE_H

#include "runtime/executor/lanes/semantics.h"

static inline u32 updated_half(enum update update, enum ptx_type type, u32 old, u32 operand)
{
    f32 a = type == PTX_F16 ? widen_f16(old) : f32_of_bits(old << 16);
    f32 b = type == PTX_F16 ? widen_f16(operand) : f32_of_bits(operand << 16);
    struct narrowing narrowing = narrowing_to(type, ROUND_NEAREST, false);
    return narrow(update == UPDATE_ADD   ? a + b
                  : update == UPDATE_MIN ? lesser_f32(a, b)
                                         : -lesser_f32(-a, -b),
                  &narrowing);
}

INLINE bool is_less(enum ptx_type type, u64 a, u64 b)
{
    return type == PTX_S32 ? (s32)a < (s32)b : type == PTX_S64 ? (s64)a < (s64)b : a < b;
}

/* "Phase Completion of the mbarrier object" */
static inline u64 completed_if_due(u64 object)
{
    if (object & MBARRIER_LARGEST_COUNT || object >> MBARRIER_TRANSACTIONS)
        return object;
    u64 expected = object >> MBARRIER_EXPECTED & MBARRIER_LARGEST_COUNT;
    return (object ^ UINT64_C(1) << MBARRIER_PHASE) | expected << MBARRIER_PENDING;
}

/* Values have zeros above their type's bits, but the result need not. In global memory,
 * atom.add.f32 `flushes` subnormals. */
INLINE u64 updated(enum update update, enum ptx_type type, u64 old, u64 b, u64 c, bool flushes)
{
    if (type == PTX_F32) {
        f32 x = f32_of_bits((u32)old), y = f32_of_bits((u32)b);
        return bits_of_f32(
            canonical(flushes ? flush_subnormal(flush_subnormal(x) + flush_subnormal(y)) : x + y));
    }
    if (type == PTX_F64)
        return bits_of_f64(f64_of_bits(old) + f64_of_bits(b));
    if (type == PTX_F16 || type == PTX_BF16)
        return updated_half(update, type, (u32)old, (u32)b);

    switch (update) {
    case UPDATE_ADD:
        return old + b;
    case UPDATE_MIN:
        return is_less(type, b, old) ? b : old;
    case UPDATE_MAX:
        return is_less(type, old, b) ? b : old;
    case UPDATE_AND:
        return old & b;
    case UPDATE_OR:
        return old | b;
    case UPDATE_XOR:
        return old ^ b;
    case UPDATE_INCREMENT:
        return old >= b ? 0 : old + 1;
    case UPDATE_DECREMENT:
        return old == 0 || old > b ? b : old - 1;
    case UPDATE_EXCHANGE:
        return b;
    case UPDATE_COMPARE_EXCHANGE:
        return old == b ? c : old;
    case UPDATE_MBARRIER:
        return completed_if_due(old + b);
    }
    return old;
}

#endif
