/* Rebuilds a routine's steps, and takes out of it all that can be computed ahead.
 *
 * A register that is written once, before it is read, is replaced by what is written to it. That
 * shows which values depend only on the launch, the block's index or the thread's index. The first
 * and the last are computed once for a launch, and the second in a single row once for a block.
 * Sums of the two are kept apart for as long as possible:
 *
 *     (ctaid.y * 8 + tid.y) * width + ctaid.x * 32 + tid.x
 *         =>  (tid.y * width + tid.x) + (ctaid.y * 8 * width + ctaid.x * 32)
 *
 * This is one addition where there were four, and as an index it needs not even that (see
 * addresses.c). Other variables are read at most once in a node, and written only at its end.
 */
#include "runtime/executor/decode/steps.h"

/* Each takes a whole register for the whole launch. */
enum { MOST_THREAD_VALUES_AHEAD = 512 };

static enum variance variance_of(const struct step *step)
{
    if (opcode_infos[step->opcode].traits != PURE)
        return VARIES_FREELY;
    enum variance variance = SAME_FOR_LAUNCH;
    for (u32 i = 0; i < SOURCE_COUNT; i++)
        variance |= step->sources[i] ? step->sources[i]->variance : 0;
    return variance;
}

static struct decoded_value *place_step(struct decoder *decoder, const struct step *step,
                                        enum width width)
{
    enum variance variance = variance_of(step);
    if (variance == VARIES_BY_THREAD && decoder->thread_values_ahead >= MOST_THREAD_VALUES_AHEAD)
        variance = VARIES_FREELY;
    if (variance < VARIES_BY_BOTH)
        return step_add_ahead(decoder, *step, width, variance);
    struct decoded_value *result = step_add(decoder, *step, width);
    if (result)
        result->variance = variance;
    return result;
}

static struct decoded_value *place_binary(enum opcode opcode, struct decoded_value *a,
                                          struct decoded_value *b)
{
    return place_step(a->decoder, &(struct step){.opcode = opcode, .sources = {a, b}},
                      opcode_infos[opcode].result);
}

/* ---- Sums of a thread's part and a block's ---- */

struct sum {
    struct decoded_value *thread, *block;
};

static bool is_sum(struct decoded_value *value, struct sum *sum)
{
    struct decoded_value *zero = build_constant(value->decoder, value->width, 0);
    if (value->variance < VARIES_BY_BOTH) {
        *sum = value_is_uniform(value) ? (struct sum){zero, value} : (struct sum){value, zero};
        return true;
    }
    const struct step *step = value->definition;
    *sum = (struct sum){step->sources[0], step->sources[1]};
    return step->opcode == FOR_WIDTH(ADD_, value) && sum->thread->variance == VARIES_BY_THREAD &&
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
static struct decoded_value *compare_with_bound(const struct step *step)
{
    bool is_swapped = value_is_uniform(step->sources[0]);
    struct decoded_value *limit = step->sources[!is_swapped];
    struct sum sum;
    if (variance_of(step) != VARIES_BY_BOTH || !value_is_uniform(limit) ||
        !is_sum(step->sources[is_swapped], &sum))
        return NULL;
    struct step bound = {
        .opcode = OP_BOUND,
        .detail.bound = {.bias = step->opcode == OP_LESS_S32 ? 0 : UINT32_C(1) << 31,
                         .includes_limit = is_swapped,
                         .is_inverted = step->detail.is_inverted != is_swapped},
        .sources = {[INDEX] = sum.thread, [SHIFT] = sum.block, [OPERAND] = limit},
    };
    return step_add(limit->decoder, bound, WIDTH_PREDICATE);
}

/* ---- Steps that change nothing ---- */

/* Returns what a unary operation yields without running, or NULL. Loads extend with zeros. */
static struct decoded_value *already_done(enum opcode opcode, struct decoded_value *a)
{
    const struct step *step = a->definition;
    u32 loaded = step->opcode == OP_LOAD ? step->detail.access.size : 0;
    switch (opcode) {
    case OP_FROM_U8:
        return step->opcode == opcode || loaded == 1 ? a : NULL;
    case OP_FROM_U16:
        return step->opcode == opcode || step->opcode == OP_FROM_U8 || loaded == 1 || loaded == 2
                   ? a
                   : NULL;
    case OP_FROM_S8:
    case OP_FROM_S16:
    case OP_FLUSH_F32:
        return step->opcode == opcode ? a : NULL;
    case OP_LOW_WORD:
        return step->opcode == OP_FROM_U32 || step->opcode == OP_FROM_S32 ||
                       step->opcode == OP_JOIN_WORDS
                   ? step->sources[0]
                   : NULL;
    case OP_HIGH_WORD:
        return step->opcode == OP_JOIN_WORDS ? step->sources[1] : NULL;
    default:
        return NULL;
    }
}

static struct decoded_value *simplify_step(struct decoder *decoder, struct step *step,
                                           enum width width)
{
    struct decoded_value *a = step->sources[0], *b = step->sources[1], *c = step->sources[2];
    switch (step->opcode) {
    case OP_ADD_32:
    case OP_ADD_64:
    case OP_SUB_32:
    case OP_SUB_64:
        return simplify_addition(step->opcode, a, b);
    case OP_MUL_32:
    case OP_MUL_64:
    case OP_SHL_32:
    case OP_SHL_64:
        return simplify_scaling(step->opcode, a, b);
    case OP_MAD_32:
        if ((a->variance | b->variance) < VARIES_BY_BOTH || variance_of(step) != VARIES_FREELY ||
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
    if (step_is_access(step))
        decode_split_address(step);
    struct decoded_value *done = step->opcode == OP_LESS_S32 || step->opcode == OP_LESS_U32
                                     ? compare_with_bound(step)
                                 : a && !b ? already_done(step->opcode, a)
                                           : NULL;
    return done ? done : place_step(decoder, step, width);
}

struct decoded_value *build_simplified(enum opcode opcode, struct decoded_value *a,
                                       struct decoded_value *b)
{
    return simplify_step(a->decoder, &(struct step){.opcode = opcode, .sources = {a, b}},
                         opcode_infos[opcode].result);
}

/* ---- Variables ---- */

/* Makes a temporary of each variable that has one write, which all its reads follow. Its `end`
 * counts the writes. */
static void promote_variables(const struct routine *routine)
{
    ARRAY_FOR_EACH(node, &routine->nodes) {
        ARRAY_FOR_EACH(step, &(*node)->steps) {
            if ((*step)->result)
                (*step)->result->end++;
        }
    }
    ARRAY_FOR_EACH(value, &routine->entry->live)
        (*value)->end = 0;
    ARRAY_FOR_EACH(value, &routine->crossing) {
        (*value)->is_variable &= (*value)->end != 1;
        (*value)->node = NULL;
    }
}

/* A variable's replacement holds only within the node that it names. */
static struct decoded_value *current_value(struct decoder *decoder, struct decoded_value *value)
{
    if (value->is_variable && value->node != decoder->node) {
        value->replacement = variable_read(value);
        value->node = decoder->node;
        value->is_written = false;
    }
    return value->replacement ? value->replacement : value;
}

static void simplify_node(struct decoder *decoder, struct node *node)
{
    struct steps old = node->steps;
    struct values written = {0};
    node->steps = (struct steps){0};
    decoder->node = node;
    ARRAY_FOR_EACH(each, &old) {
        struct step *step = *each;
        struct decoded_value *result = step->result;
        decoder->instruction = step->instruction;
        FOR_EACH_SOURCE(source, step)
        *source = current_value(decoder, *source);
        for (u32 i = 0; step == ARRAY_LAST(&old) && i < written.count; i++)
            variable_write(written.items[i], written.items[i]->replacement);

        struct decoded_value *value =
            step_is_move(step) ? step->sources[0]
                               : simplify_step(decoder, step, result ? result->width : 0);
        if (!result)
            continue;
        result->replacement = value;
        if (result->is_variable && !(result->node == node && result->is_written))
            ARRAY_PUSH(&decoder->arena, &written, result);
        result->node = node;
        result->is_written = true;
    }
}

void decode_simplify_routine(struct decoder *decoder, struct routine *routine)
{
    promote_variables(routine);
    ARRAY_FOR_EACH(node, &routine->nodes)
        simplify_node(decoder, *node);
}
