/* Uniformity and stride analysis: finds the values that are the same in all lanes of a unit, or
 * that have a constant stride from lane to lane. These stay in scalar registers, and an access
 * through one needs no gather.
 *
 *     threadIdx.x                     base 0, 32, 64...    stride 1
 *     i = first + threadIdx.x         base first + ...     stride 1
 *     &x[i]                                                stride 4
 *     threadIdx.x / 32                                     stride 0
 *
 * In every rule, the result's base is the operation applied to its operands' bases. This is an
 * optimistic data-flow analysis: all values start as unknown, and only ever become more general. */
#include "runtime/executor/native/flow/flow.h"

enum { LARGEST_STRIDE = 1 << 16, ALL_BITS = 64 };

static const struct lane_shape VARYING = {.kind = SHAPE_VARYING};

static u32 least(u32 a, u32 b)
{
    return a < b ? a : b;
}

static u32 zeros_of(u64 bits)
{
    return bits ? (u32)__builtin_ctzll(bits) : ALL_BITS;
}

static struct lane_shape join(struct lane_shape a, struct lane_shape b)
{
    if (a.kind == SHAPE_UNKNOWN || b.kind == SHAPE_UNKNOWN)
        return a.kind == SHAPE_UNKNOWN ? b : a;
    if (a.kind == SHAPE_VARYING || b.kind == SHAPE_VARYING || a.stride != b.stride)
        return VARYING;
    return (struct lane_shape){a.kind > b.kind ? a.kind : b.kind, a.stride,
                               least(a.zeros, b.zeros)};
}

/* The bits of a value that hold lane * stride; or 0 if adding that to the base may carry. */
static u64 lane_bits(const struct flow *flow, struct lane_shape shape)
{
    u64 stride = (u64)shape.stride, end = stride * flow->segment_lanes;
    bool is_aligned = shape.stride > 0 && !(stride & (stride - 1)) && shape.zeros >= zeros_of(end);
    return is_aligned ? end - stride : 0;
}

/* ---- Special registers ---- */

static struct lane_shape shape_of_axis(const struct flow *flow, u32 axis)
{
    u32 row = axis == 1 ? flow->block[0] : flow->block[0] * flow->block[1];
    u32 lanes = flow->lanes, segment = flow->segment_lanes;
    if (flow->block[axis] == 1)
        return (struct lane_shape){SHAPE_UNIFORM, 0, ALL_BITS};
    if (axis > 0)
        return row % segment
                   ? VARYING
                   : (struct lane_shape){.kind = row % lanes ? SHAPE_SEGMENTED : SHAPE_UNIFORM};
    if (flow->block[0] % segment && flow->block[0] != flow->threads)
        return VARYING;
    if (flow->block[0] == segment)
        return (struct lane_shape){SHAPE_UNIFORM, 1, ALL_BITS};
    return (struct lane_shape){segment == lanes ? SHAPE_UNIFORM : SHAPE_SEGMENTED, 1,
                               zeros_of(segment)};
}

static struct lane_shape shape_of_special(const struct flow *flow, enum special special)
{
    if (special_is_thread_index(special))
        return shape_of_axis(flow, special - SPECIAL_THREAD_X);
    if (special != SPECIAL_LANE)
        return (struct lane_shape){.kind = SHAPE_UNIFORM};
    return (struct lane_shape){flow_segments(flow) > 1 ? SHAPE_SEGMENTED : SHAPE_UNIFORM, 1,
                               zeros_of(flow->segment_lanes)};
}

/* ---- Arithmetic ---- */

static s64 signed_bits(const struct flow_value *constant)
{
    return constant->width == WIDTH_32 ? (s32)constant->bits : (s64)constant->bits;
}

static struct lane_shape sum_of(struct lane_shape a, struct lane_shape b, s64 sign)
{
    return (struct lane_shape){a.kind, a.stride + sign * b.stride, least(a.zeros, b.zeros)};
}

static struct lane_shape scaled(struct lane_shape shape, s64 factor)
{
    if (shape.stride && (factor > LARGEST_STRIDE || factor < -LARGEST_STRIDE))
        return VARYING;
    return (struct lane_shape){shape.kind, shape.stride * factor,
                               least(shape.zeros + zeros_of((u64)factor), ALL_BITS)};
}

static struct lane_shape product_of(const struct flow_value *a, const struct flow_value *b)
{
    if (a->origin == ORIGIN_CONSTANT || b->origin == ORIGIN_CONSTANT)
        return a->origin == ORIGIN_CONSTANT ? scaled(b->shape, signed_bits(a))
                                            : scaled(a->shape, signed_bits(b));
    return a->shape.stride || b->shape.stride
               ? VARYING
               : (struct lane_shape){SHAPE_UNIFORM, 0,
                                     least(a->shape.zeros + b->shape.zeros, ALL_BITS)};
}

/* An extension to 64 bits keeps the stride, unless the 32-bit value overflows between lanes. */
static struct lane_shape extended(const struct flow *flow, const struct flow_op *op)
{
    struct lane_shape shape = op->sources[0]->shape;
    if (!shape.stride || lane_bits(flow, shape))
        return shape;
    op->result->is_assumed = true;
    return flow->assumptions & ASSUMES_NO_OVERFLOW && op->result->feeds_address && shape.stride > 0
               ? shape
               : VARYING;
}

static struct lane_shape wide_product_of(const struct flow *flow, const struct flow_op *op)
{
    const struct flow_value *b = op->sources[1];
    if (b->origin != ORIGIN_CONSTANT || b->bits > LARGEST_STRIDE)
        return op->sources[0]->shape.stride || b->shape.stride ? VARYING
                                                               : product_of(op->sources[0], b);
    struct lane_shape wide = extended(flow, op);
    return wide.kind == SHAPE_VARYING ? wide : scaled(wide, (s64)b->bits);
}

static struct lane_shape conjunction_of(const struct flow *flow, const struct flow_value *a,
                                        const struct flow_value *b)
{
    u64 bits = lane_bits(flow, a->shape);
    struct lane_shape shape = a->shape;
    shape.zeros = shape.zeros > b->shape.zeros ? shape.zeros : b->shape.zeros;
    if (!a->shape.stride && !b->shape.stride)
        return shape;
    if (!bits || b->origin != ORIGIN_CONSTANT || (b->bits & bits && ~b->bits & bits))
        return VARYING;
    shape.stride = b->bits & bits ? shape.stride : 0;
    return shape;
}

/* Or and exclusive or are additions where the operands have no bits in common. */
static struct lane_shape disjunction_of(const struct flow *flow, const struct flow_value *a,
                                        const struct flow_value *b)
{
    if (!a->shape.stride && b->shape.stride)
        return disjunction_of(flow, b, a);
    u64 bits = lane_bits(flow, a->shape);
    u64 others = b->origin == ORIGIN_CONSTANT ? b->bits
                 : b->shape.zeros < ALL_BITS  ? UINT64_MAX << b->shape.zeros
                                              : 0;
    return b->shape.stride || (a->shape.stride && (!bits || bits & others))
               ? VARYING
               : sum_of(a->shape, b->shape, 1);
}

/* The shape of a division by a multiple of 2^count. `is_power` says that the divisor is exactly
 * 2^count. */
static struct lane_shape quotient_of(const struct flow *flow, struct lane_shape a, u32 count,
                                     bool is_power)
{
    u64 bits = lane_bits(flow, a);
    u32 zeros = is_power && a.zeros > count && count < 32 ? least(a.zeros, 32) - count : 0;
    if (!a.stride || (bits && count < 32 && bits >> count == 0))
        return (struct lane_shape){a.kind, 0, zeros};
    return bits && is_power && count <= zeros_of(bits)
               ? (struct lane_shape){a.kind, a.stride >> count, zeros}
               : VARYING;
}

/* A comparison is uniform in each segment if the bound is aligned as the segments are. */
static struct lane_shape order_of(const struct flow *flow, const struct flow_op *op)
{
    struct lane_shape a = op->sources[0]->shape, b = op->sources[1]->shape;
    const struct flow_value *first = op->sources[0];
    u64 end = 0;
    if (!b.stride && lane_bits(flow, a))
        end = b.zeros < 32 ? UINT64_C(1) << b.zeros : 0;
    else if (first->origin == ORIGIN_CONSTANT && lane_bits(flow, b))
        end = first->bits + 1;
    else
        return a.stride || b.stride ? VARYING : (struct lane_shape){.kind = SHAPE_UNIFORM};
    return end % ((u64)(a.stride | b.stride) * flow->segment_lanes)
               ? VARYING
               : (struct lane_shape){.kind = SHAPE_UNIFORM};
}

static bool has_strides(const struct flow_op *op)
{
    for (u32 i = 0; i < SOURCE_COUNT; i++) {
        if (op->sources[i]->shape.stride)
            return true;
    }
    return false;
}

/* Of the result's kind, the caller uses only whether it is varying. */
static struct lane_shape apply_rule(const struct flow *flow, const struct flow_op *op)
{
    const struct flow_value *a = op->sources[0], *b = op->sources[1], *c = op->sources[2];
    bool has_constant = b->origin == ORIGIN_CONSTANT;
    switch (op->operation->opcode) {
    case OP_ADD_32:
    case OP_ADD_64:
        return sum_of(a->shape, b->shape, 1);
    case OP_SUB_32:
    case OP_SUB_64:
        return sum_of(a->shape, b->shape, -1);
    case OP_MUL_32:
    case OP_MUL_64:
        return product_of(a, b);
    case OP_MAD_32:
        return sum_of(product_of(a, b), c->shape, 1);
    case OP_MUL_WIDE_S32:
    case OP_MUL_WIDE_U32:
        return wide_product_of(flow, op);
    case OP_FROM_S32:
    case OP_FROM_U32:
        return extended(flow, op);
    case OP_LOW_WORD:
        return a->shape;
    case OP_SHL_32:
    case OP_SHL_64:
        if (has_constant && b->bits < 31)
            return scaled(a->shape, INT64_C(1) << b->bits);
        break;
    case OP_SHR_U32:
    case OP_SHR_S32:
    case OP_SHR_U64:
    case OP_SHR_S64:
        if (has_constant)
            return quotient_of(flow, a->shape, (u32)b->bits, true);
        break;
    case OP_DIV_U32:
        if (has_constant && b->bits)
            return quotient_of(flow, a->shape, zeros_of(b->bits), !(b->bits & (b->bits - 1)));
        break;
    case OP_AND_32:
    case OP_AND_64:
        return conjunction_of(flow, a, b);
    case OP_OR_32:
    case OP_OR_64:
    case OP_XOR_32:
    case OP_XOR_64:
        return disjunction_of(flow, a, b);
    case OP_LESS_S32:
    case OP_LESS_U32:
        return order_of(flow, op);
    case OP_SELECT_32:
    case OP_SELECT_64:
        return join(a->shape, b->shape);
    default:
        break;
    }
    return has_strides(op) ? VARYING : (struct lane_shape){.kind = SHAPE_UNIFORM};
}

/* ---- Ops ---- */

static enum shape_kind most_general_kind(const struct flow_op *op, u32 count)
{
    enum shape_kind widest = SHAPE_UNIFORM;
    for (u32 i = 0; i < count; i++) {
        enum shape_kind kind = op->sources[i]->shape.kind;
        if (kind == SHAPE_UNKNOWN)
            return kind;
        widest = kind > widest ? kind : widest;
    }
    return widest;
}

static struct lane_shape shape_of_arithmetic(const struct flow *flow, const struct flow_op *op)
{
    const struct flow_value *result = op->result;
    enum shape_kind kind = most_general_kind(op, SOURCE_COUNT);
    if (kind == SHAPE_UNKNOWN || kind == SHAPE_VARYING)
        return (struct lane_shape){.kind = kind};
    struct lane_shape shape = apply_rule(flow, op);
    if (shape.kind == SHAPE_VARYING || shape.stride > LARGEST_STRIDE ||
        shape.stride < -LARGEST_STRIDE ||
        (kind == SHAPE_SEGMENTED && (result->is_float || result->width == WIDTH_PREDICATE)) ||
        (result->origin == ORIGIN_OP && !flow_meaning_of(flow, op)))
        return VARYING;
    shape.kind = kind;
    return shape;
}

static struct lane_shape shape_of_load(const struct flow_op *op)
{
    struct lane_shape index = op->sources[INDEX]->shape;
    enum address_region region = op->access.region;
    return index.stride || region == REGION_LOCAL || region == REGION_GLOBAL_OR_LOCAL ||
                   op->operation->detail.access.is_half
               ? VARYING
               : (struct lane_shape){.kind = index.kind};
}

static struct lane_shape shape_of(const struct flow *flow, const struct flow_value *value)
{
    if (value->origin == ORIGIN_CONSTANT)
        return (struct lane_shape){SHAPE_UNIFORM, 0, zeros_of(value->bits)};
    if (flow->lanes == 1)
        return (struct lane_shape){.kind = SHAPE_UNIFORM};
    if (value->is_blended)
        return VARYING;
    if (value->origin == ORIGIN_PHI) {
        struct lane_shape shape = value->block == flow->entry ? flow->zero->shape : value->shape;
        ARRAY_FOR_EACH(edge, &value->block->incoming)
            shape = join(shape, (*edge)->values[value->position]->shape);
        return shape;
    }
    const struct flow_op *op = value->op;
    switch (op->operation->opcode) {
    case OP_SPECIAL:
        return shape_of_special(flow, op->operation->detail.special);
    case OP_CONSTANT:
    case OP_PARAMETER:
    case OP_ACTIVE_MASK:
        return (struct lane_shape){.kind = SHAPE_UNIFORM};
    case OP_LOAD:
        return shape_of_load(op);
    case OP_COLLECTIVE:
        return flow_is_simple_ballot(flow, op) ? (struct lane_shape){.kind = SHAPE_UNIFORM}
                                               : VARYING;
    default:
        return flow_is_lanewise(op) ? shape_of_arithmetic(flow, op) : VARYING;
    }
}

bool flow_refine_shapes(struct flow *flow)
{
    bool has_changed = false;
    ARRAY_FOR_EACH(each, &flow->values) {
        struct lane_shape old = (*each)->shape, new = join(old, shape_of(flow, *each));
        has_changed |= new.kind != old.kind || new.zeros != old.zeros;
        (*each)->shape = new;
    }
    return has_changed;
}
