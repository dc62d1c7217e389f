/* Copy propagation, reassociation and hoisting.
 *
 * A register that is written once, before it is read, is replaced by what is written to it. That
 * shows which values depend only on the launch, the block's index or the thread's index. The first
 * and the last kind are computed once for a launch, and the second once for a thread block, in a
 * single row. Sums are reassociated to keep the thread's part and the block's apart:
 *
 *     (ctaid.y * 8 + tid.y) * width + ctaid.x * 32 + tid.x
 *         =>  (tid.y * width + tid.x) + (ctaid.y * 8 * width + ctaid.x * 32)
 *
 * This is one addition where there were four, and as an index it needs not even that (see
 * addresses.c). Other variables are read at most once in a basic block, and written only at its
 * end. */
#include "runtime/executor/decode/ops.h"

/* Each takes a whole register for the whole launch. */
enum { MOST_HOISTED_THREAD_VALUES = 512 };

static enum variance variance_of(const struct micro_op *op)
{
    if (opcode_infos[op->opcode].traits != PURE)
        return VARIES_FREELY;
    enum variance variance = SAME_FOR_LAUNCH;
    for (u32 i = 0; i < SOURCE_COUNT; i++)
        variance |= op->sources[i] ? op->sources[i]->variance : 0;
    return variance;
}

static struct decoded_value *place_op(struct decoder *decoder, const struct micro_op *op,
                                      enum width width)
{
    enum variance variance = variance_of(op);
    if (variance == VARIES_BY_THREAD &&
        decoder->hoisted_thread_values >= MOST_HOISTED_THREAD_VALUES)
        variance = VARIES_FREELY;
    if (variance_allows_hoisting(variance))
        return op_hoist(decoder, *op, width, variance);
    struct decoded_value *result = op_append(decoder, *op, width);
    if (result)
        result->variance = variance;
    return result;
}

static struct decoded_value *place_binary(enum opcode opcode, struct decoded_value *a,
                                          struct decoded_value *b)
{
    return place_op(a->decoder, &(struct micro_op){.opcode = opcode, .sources = {a, b}},
                    opcode_infos[opcode].result);
}

/* ---- Sums of a thread's part and a block's ---- */

struct sum {
    struct decoded_value *thread, *block;
};

static bool is_sum(struct decoded_value *value, struct sum *sum)
{
    struct decoded_value *zero = build_constant(value->decoder, value->width, 0);
    if (variance_allows_hoisting(value->variance)) {
        *sum = value_is_uniform(value) ? (struct sum){zero, value} : (struct sum){value, zero};
        return true;
    }
    const struct micro_op *op = value->definition;
    *sum = (struct sum){op->sources[0], op->sources[1]};
    return op->opcode == FOR_WIDTH(ADD_, value) && sum->thread->variance == VARIES_BY_THREAD &&
           value_is_uniform(sum->block);
}

static bool equals(const struct decoded_value *value, u64 bits)
{
    u64 actual;
    return value_is_constant(value, &actual) && actual == bits;
}

static struct decoded_value *simplify_addition(enum opcode opcode, struct decoded_value *a,
                                               struct decoded_value *b)
{
    enum opcode add = FOR_WIDTH(ADD_, a);
    if (equals(b, 0))
        return a;
    if (opcode == add && equals(a, 0))
        return b;
    struct sum x, y;
    if ((a->variance | b->variance) == VARIES_BY_BOTH && is_sum(a, &x) && is_sum(b, &y))
        return place_binary(add, simplify_addition(opcode, x.thread, y.thread),
                            simplify_addition(opcode, x.block, y.block));
    return place_binary(opcode, a, b);
}

/* A multiplication or a left shift. */
static struct decoded_value *simplify_scaling(enum opcode opcode, struct decoded_value *a,
                                              struct decoded_value *b)
{
    bool multiplies = opcode == FOR_WIDTH(MUL_, a);
    if (multiplies && a->variance < b->variance)
        return simplify_scaling(opcode, b, a);
    if (equals(b, multiplies ? 1 : 0))
        return a;
    struct sum x;
    if (a->variance == VARIES_BY_BOTH && b->variance == SAME_FOR_LAUNCH && is_sum(a, &x))
        return place_binary(FOR_WIDTH(ADD_, a), place_binary(opcode, x.thread, b),
                            place_binary(opcode, x.block, b));
    return place_binary(opcode, a, b);
}

/* Compares a sum with a uniform limit, without adding. Returns NULL for any other comparison. */
static struct decoded_value *compare_with_bound(const struct micro_op *op)
{
    bool is_swapped = value_is_uniform(op->sources[0]);
    struct decoded_value *limit = op->sources[!is_swapped];
    struct sum sum;
    if (variance_of(op) != VARIES_BY_BOTH || !value_is_uniform(limit) ||
        !is_sum(op->sources[is_swapped], &sum))
        return NULL;
    struct micro_op bound = {
        .opcode = OP_BOUND,
        .detail.bound = {.bias = op->opcode == OP_LESS_S32 ? 0 : UINT32_C(1) << 31,
                         .includes_limit = is_swapped,
                         .is_inverted = op->detail.is_inverted != is_swapped},
        .sources = {[INDEX] = sum.thread, [SHIFT] = sum.block, [OPERAND] = limit},
    };
    return op_append(limit->decoder, bound, WIDTH_PREDICATE);
}

/* ---- Redundant ops ---- */

/* Returns the result of a unary op that is redundant, such as a second zero extension; else NULL.
 * Loads extend with zeros. */
static struct decoded_value *already_done(enum opcode opcode, struct decoded_value *a)
{
    const struct micro_op *op = a->definition;
    u32 loaded = op->opcode == OP_LOAD ? op->detail.access.size : 0;
    switch (opcode) {
    case OP_FROM_U8:
        return op->opcode == opcode || loaded == 1 ? a : NULL;
    case OP_FROM_U16:
        return op->opcode == opcode || op->opcode == OP_FROM_U8 || loaded == 1 || loaded == 2
                   ? a
                   : NULL;
    case OP_FROM_S8:
    case OP_FROM_S16:
    case OP_FLUSH_F32:
        return op->opcode == opcode ? a : NULL;
    case OP_LOW_WORD:
        return op->opcode == OP_FROM_U32 || op->opcode == OP_FROM_S32 || op->opcode == OP_JOIN_WORDS
                   ? op->sources[0]
                   : NULL;
    case OP_HIGH_WORD:
        return op->opcode == OP_JOIN_WORDS ? op->sources[1] : NULL;
    default:
        return NULL;
    }
}

static struct decoded_value *simplify_op(struct decoder *decoder, struct micro_op *op,
                                         enum width width)
{
    struct decoded_value *a = op->sources[0], *b = op->sources[1], *c = op->sources[2];
    switch (op->opcode) {
    case OP_ADD_32:
    case OP_ADD_64:
    case OP_SUB_32:
    case OP_SUB_64:
        return simplify_addition(op->opcode, a, b);
    case OP_MUL_32:
    case OP_MUL_64:
    case OP_SHL_32:
    case OP_SHL_64:
        return simplify_scaling(op->opcode, a, b);
    case OP_MAD_32:
        if ((a->variance | b->variance) < VARIES_BY_BOTH || variance_of(op) != VARIES_FREELY ||
            value_is_uniform(c))
            return simplify_addition(OP_ADD_32, simplify_scaling(OP_MUL_32, a, b), c);
        break;
    case OP_JOIN_WORDS:
        if (a->definition->opcode == OP_LOW_WORD && b->definition->opcode == OP_HIGH_WORD &&
            a->definition->sources[0] == b->definition->sources[0])
            return a->definition->sources[0];
        break;
    default:
        break;
    }
    if (op_is_access(op))
        decode_split_address(op);
    struct decoded_value *done = op->opcode == OP_LESS_S32 || op->opcode == OP_LESS_U32
                                     ? compare_with_bound(op)
                                 : a && !b ? already_done(op->opcode, a)
                                           : NULL;
    return done ? done : place_op(decoder, op, width);
}

struct decoded_value *build_simplified(enum opcode opcode, struct decoded_value *a,
                                       struct decoded_value *b)
{
    return simplify_op(a->decoder, &(struct micro_op){.opcode = opcode, .sources = {a, b}},
                       opcode_infos[opcode].result);
}

/* ---- Variables ---- */

/* Makes a temporary of each variable that has one write, which all its reads follow. Its `end`
 * counts the writes. */
static void promote_variables(const struct decoded_function *function)
{
    ARRAY_FOR_EACH(block, &function->blocks) {
        ARRAY_FOR_EACH(op, &(*block)->ops) {
            if ((*op)->result)
                (*op)->result->end++;
        }
    }
    ARRAY_FOR_EACH(value, &function->entry->live)
        (*value)->end = 0;
    ARRAY_FOR_EACH(value, &function->crossing) {
        (*value)->is_variable &= (*value)->end != 1;
        (*value)->block = NULL;
    }
}

/* A variable's replacement holds only within the block that it names. */
static struct decoded_value *current_value(struct decoder *decoder, struct decoded_value *value)
{
    if (value->is_variable && value->block != decoder->block) {
        value->replacement = variable_read(value);
        value->block = decoder->block;
        value->is_written = false;
    }
    return value->replacement ? value->replacement : value;
}

static void simplify_block(struct decoder *decoder, struct decoded_block *block)
{
    struct micro_ops old = block->ops;
    struct decoded_values written = {0};
    block->ops = (struct micro_ops){0};
    decoder->block = block;
    ARRAY_FOR_EACH(each, &old) {
        struct micro_op *op = *each;
        struct decoded_value *result = op->result;
        decoder->instruction = op->instruction;
        FOR_EACH_SOURCE(source, op)
        *source = current_value(decoder, *source);
        for (u32 i = 0; op == ARRAY_LAST(&old) && i < written.count; i++)
            variable_write(written.items[i], written.items[i]->replacement);

        struct decoded_value *value =
            op_is_move(op) ? op->sources[0] : simplify_op(decoder, op, result ? result->width : 0);
        if (!result)
            continue;
        result->replacement = value;
        if (result->is_variable && !(result->block == block && result->is_written))
            ARRAY_PUSH(&decoder->arena, &written, result);
        result->block = block;
        result->is_written = true;
    }
}

void decode_simplify_function(struct decoder *decoder, struct decoded_function *function)
{
    promote_variables(function);
    ARRAY_FOR_EACH(block, &function->blocks)
        simplify_block(decoder, *block);
}
