/* Small data-flow analyses of each value: whether it is a float, whether it flows into an address,
 * which pointer it is derived from, and whether the bits of a NaN in it can be observed.
 *
 * Single precision yields only one NaN on a GPU. Making NaNs canonical after every operation would
 * triple the work, so a result stays *raw* until it is stored, or otherwise used as bits. */
#include "runtime/executor/native/flow/flow.h"

#include <string.h>

struct float_use {
    bool yields, takes, is_canonical;
};

#define IS_FLOAT(type) _Generic((type)0, f32 : true, f64 : true, default : false)

static struct float_use float_use_of(enum opcode opcode)
{
    static const struct {
        bool yields, takes;
        const char *meaning;
    } uses[OPCODE_COUNT] = {
#define UNARY(id, result, a, meaning) [OP_##id] = {IS_FLOAT(result), IS_FLOAT(a), #meaning},
#define BINARY(id, result, a, b, meaning) UNARY(id, result, a, meaning)
#define TERNARY(id, result, a, b, c, meaning) UNARY(id, result, a, meaning)
#define COMPARE(id, type, meaning) UNARY(id, u32, type, meaning)
#define SELECT(id, type)
#define LOGIC(id, meaning)
#include "runtime/executor/lanes/lanewise.def"
    };
    return (struct float_use){uses[opcode].yields, uses[opcode].takes,
                              uses[opcode].meaning && strstr(uses[opcode].meaning, "canonical(")};
}

static bool mark(bool *flag, bool is_set)
{
    bool is_new = is_set && !*flag;
    *flag |= is_set;
    return is_new;
}

static bool is_select(const struct flow_op *op)
{
    return op->operation->opcode == OP_SELECT_32 || op->operation->opcode == OP_SELECT_64;
}

/* ---- NaNs ---- */

static bool has_constant(const struct flow_op *op, u64 bits)
{
    return op->sources[1]->origin == ORIGIN_CONSTANT && op->sources[1]->bits == bits;
}

/* Whether a NaN that goes in comes out as a NaN, with bits that depend on its own. */
static bool passes_nans(const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    return opcode == OP_SELECT_32 || opcode == OP_FLUSH_F32 || opcode == OP_RECTIFY_F32 ||
           (opcode == OP_XOR_32 && has_constant(op, UINT32_C(1) << 31)) ||
           (opcode == OP_AND_32 && has_constant(op, INT32_MAX));
}

bool flow_sees_nans(const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    if (passes_nans(op))
        return op->result->needs_bits;
    return !float_use_of(opcode).takes || opcode == OP_F64_FROM_F32 || opcode == OP_ODD_F32;
}

static bool may_be_in_raw_phi(const struct flow_value *value)
{
    return value->is_raw ||
           (value->origin == ORIGIN_CONSTANT && (value->bits & INT32_MAX) <= 0x7f800000);
}

static void find_raw_values(struct flow *flow)
{
    ARRAY_FOR_EACH(each, &flow->values) {
        struct flow_value *value = *each;
        value->is_raw = value->origin == ORIGIN_PHI
                            ? value->is_float && value->width == WIDTH_32
                            : (value->origin == ORIGIN_OP || value->origin == ORIGIN_BLOCK) &&
                                  float_use_of(value->op->operation->opcode).is_canonical;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_FOR_EACH(each, &flow->values) {
            struct flow_value *phi = *each;
            for (u32 i = 0;
                 phi->origin == ORIGIN_PHI && phi->is_raw && i < phi->block->incoming.count; i++) {
                phi->is_raw =
                    may_be_in_raw_phi(phi->block->incoming.items[i]->values[phi->position]);
                has_changed |= !phi->is_raw;
            }
        }
    }
}

/* ---- Propagating flags ---- */

static bool propagate_types(struct flow_value *value, struct flow_value *input)
{
    bool has_changed = mark(&input->is_float, value->is_float && input->origin != ORIGIN_CONSTANT);
    return mark(&value->is_float, input->is_float) || has_changed;
}

static bool analyze_types(struct flow_value *value)
{
    bool has_changed = false;
    if (value->origin == ORIGIN_PHI) {
        ARRAY_FOR_EACH(edge, &value->block->incoming)
            has_changed |= propagate_types(value, (*edge)->values[value->position]);
    } else if (value->op && is_select(value->op)) {
        for (u32 i = 0; i < 2; i++)
            has_changed |= propagate_types(value, value->op->sources[i]);
    }
    return has_changed;
}

static bool propagate_backwards(const struct flow_value *value, struct flow_value *input,
                                bool needs_bits)
{
    bool has_changed = mark(&input->feeds_address, value->feeds_address);
    return mark(&input->needs_bits, needs_bits) || has_changed;
}

static bool analyze_inputs(struct flow_value *value)
{
    bool has_changed = false;
    if (value->origin == ORIGIN_PHI) {
        ARRAY_FOR_EACH(edge, &value->block->incoming)
            has_changed |= propagate_backwards(value, (*edge)->values[value->position],
                                               value->needs_bits && !value->is_raw);
    } else if (value->op && flow_is_lanewise(value->op)) {
        FOR_EACH_OPERAND(source, value->op)
            has_changed |= propagate_backwards(value, *source, flow_sees_nans(value->op));
    }
    return has_changed;
}

static void seed_flags(struct flow_op *op)
{
    struct float_use use = float_use_of(op->operation->opcode);
    if (op->result)
        op->result->is_float |= use.yields;
    FOR_EACH_OPERAND(source, op) {
        (*source)->is_float |= use.takes && (*source)->origin != ORIGIN_CONSTANT;
        (*source)->needs_bits |= !flow_is_lanewise(op);
    }
    op->sources[INDEX]->feeds_address |= flow_is_access(op);
}

static void iterate_to_fixed_point(struct flow *flow, bool (*analyze)(struct flow_value *))
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (u32 i = flow->values.count; i-- > 0;)
            has_changed |= analyze(flow->values.items[i]);
    }
}

/* ---- Roots ---- */

static enum root join_roots(enum root a, enum root b)
{
    if (!root_is_pointer(a) || !root_is_pointer(b) || a == b)
        return a > b ? a : b;
    return root_is_global(a) && root_is_global(b) ? ROOT_GLOBAL : ROOT_UNKNOWN;
}

static enum root root_of_constant(const struct global_memory *memory, u64 bits)
{
    switch ((bits + WINDOW_SIZE / 2) & -WINDOW_SIZE) {
    case LOCAL_WINDOW:
        return ROOT_LOCAL;
    case SHARED_WINDOW:
        return ROOT_SHARED;
    case PARAMETER_WINDOW:
        return ROOT_PARAMETER_SPACE;
    default:
        return memory_is_ours(memory, bits) ? ROOT_VARIABLE : ROOT_NUMBER;
    }
}

/* No thread's local memory can be reached through a parameter, whatever it holds. */
static enum root root_of_op(const struct flow_op *op, const struct block *block)
{
    const struct operation *operation = op->operation;
    const struct flow_value *b = op->sources[1];
    enum root root = ROOT_UNSEEN;
    switch (operation->opcode) {
    case OP_CONSTANT:
        return root_of_constant(block->memory, operation->detail.bits);
    case OP_PARAMETER:
        return operation->result_width == WIDTH_64 &&
                       *longs_of(block->gangs, operation->result, 0) >= WINDOW_SIZE
                   ? ROOT_PARAMETER + (u32)operation->detail.access.offset
                   : ROOT_NUMBER;
    case OP_SPECIAL:
    case OP_FROM_U32:
    case OP_FROM_S32:
    case OP_MUL_WIDE_U32:
    case OP_MUL_WIDE_S32:
    case OP_MUL_64:
        return ROOT_NUMBER;
    case OP_SHL_64:
        return b->origin == ORIGIN_CONSTANT && b->bits < 16 ? ROOT_NUMBER : ROOT_UNKNOWN;
    case OP_JOIN_WORDS:
        return b->root;
    default:
        for (u32 i = 0; i < SOURCE_COUNT; i++) {
            if (op->sources[i]->width != WIDTH_PREDICATE)
                root = join_roots(root, op->sources[i]->root);
        }
        return flow_is_lanewise(op) ? root : ROOT_UNKNOWN;
    }
}

static void find_roots(struct flow *flow, const struct block *block)
{
    flow->zero->root = ROOT_NUMBER;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_FOR_EACH(each, &flow->values) {
            struct flow_value *value = *each;
            enum root root = value->root;
            if (value->op)
                root = join_roots(root, root_of_op(value->op, block));
            for (u32 i = 0; value->origin == ORIGIN_PHI && i < value->block->incoming.count; i++)
                root = join_roots(root,
                                  value->block->incoming.items[i]->values[value->position]->root);
            has_changed |= root != value->root;
            value->root = root;
        }
    }
}

static void find_region(struct flow_op *op, const struct block *block)
{
    const struct memory_access *access = &op->operation->detail.access;
    const struct flow_value *index = op->sources[INDEX];
    enum root root =
        join_roots(op->sources[BASE]->root, root_of_constant(block->memory, (u64)access->offset));
    if (access->index_kind == INDEX_64 && access->scale == 1)
        root = join_roots(root, index->root);
    bool is_generic = access->space == PTX_GENERIC;
    if (access->space == PTX_SHARED || (is_generic && root == ROOT_SHARED))
        op->access = (struct flow_access){REGION_SHARED, .root = ROOT_SHARED};
    else if (access->space == PTX_LOCAL || (is_generic && root == ROOT_LOCAL))
        op->access = (struct flow_access){REGION_LOCAL, .root = ROOT_LOCAL};
    else if (is_generic && root == ROOT_UNKNOWN && block->local_size > 0)
        op->access = (struct flow_access){REGION_GLOBAL_OR_LOCAL, .root = root};
    else
        op->access = (struct flow_access){REGION_GLOBAL, .root = root};
}

void flow_analyze_uses(struct flow *flow, const struct block *block)
{
    ARRAY_FOR_EACH(op, &flow->ops) {
        if ((*op)->result || !flow_is_lanewise(*op))
            seed_flags(*op);
    }
    iterate_to_fixed_point(flow, analyze_types);
    find_raw_values(flow);
    iterate_to_fixed_point(flow, analyze_inputs);
    find_roots(flow, block);
    ARRAY_FOR_EACH(op, &flow->ops) {
        if (flow_is_access(*op))
            find_region(*op, block);
    }
}
