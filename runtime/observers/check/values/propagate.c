/* What an operation makes of undefined bits (Seward and Nethercote, "Using Valgrind to detect
 * undefined value errors with bit-precision", 2005).
 *
 * Correct code packs defined and undefined bits in one register, as bit-fields and padding do, and
 * later takes them apart. So the operations that do that are followed exactly. Any other makes all
 * of its result undefined.
 */
#include "runtime/executor/decode/ops.h"
#include "runtime/observers/check/check.h"

enum { MOST_SOURCES = 3 };

/* One lane of an operation. */
struct operands {
    u64 values[MOST_SOURCES];
    struct shadow shadows[GUARD];
    u64 all; /* the bits of the result */
};

static u64 value_in(struct thread thread, struct register_place place, enum width width)
{
    return width == WIDTH_64   ? longs_of(thread.gang, place, thread.warp)[thread.lane]
           : width == WIDTH_32 ? words_of(thread.gang, place, thread.warp)[thread.lane]
                               : *words_of(thread.gang, place, thread.warp) >> thread.lane & 1;
}

static bool is_select(enum opcode opcode)
{
    return opcode == OP_SELECT_32 || opcode == OP_SELECT_64 || opcode == OP_SELECT_PREDICATE;
}

/* Values are read only for the rules that need them, whose sources all have the second's width. */
static struct operands read_operands(const struct operation *operation, struct thread thread)
{
    enum width width = opcode_infos[operation->opcode].second_source;
    struct operands operands = {.all = bits_of_width(operation->result_width)};
    for (u32 i = 0; i < GUARD; i++)
        operands.shadows[i] = values_get(thread, operation->source[i]);
    for (u32 i = 0; width && i < MOST_SOURCES; i++)
        operands.values[i] =
            value_in(thread, operation->source[i],
                     i == 2 && is_select(operation->opcode) ? WIDTH_PREDICATE : width);
    return operands;
}

/* ---- Operations that only move bits ---- */

/* How many of the first sources are data. The rest say where their bits go. */
static u32 moved_sources(enum opcode opcode)
{
    switch (opcode) {
    case OP_MOVE_32:
    case OP_MOVE_64:
    case OP_SHL_32:
    case OP_SHL_64:
    case OP_SHR_U32:
    case OP_SHR_U64:
    case OP_SHR_S32:
    case OP_SHR_S64:
    case OP_EXTRACT_U32:
    case OP_EXTRACT_U64:
    case OP_EXTRACT_S32:
    case OP_EXTRACT_S64:
    case OP_REVERSE_BITS:
    case OP_FROM_U8:
    case OP_FROM_S8:
    case OP_FROM_U16:
    case OP_FROM_S16:
    case OP_FROM_U32:
    case OP_FROM_S32:
    case OP_LOW_WORD:
    case OP_HIGH_WORD:
        return 1;
    case OP_JOIN_WORDS:
    case OP_FUNNEL_LEFT:
    case OP_FUNNEL_RIGHT:
    case OP_PERMUTE_BYTES:
        return 2;
    default:
        return 0;
    }
}

/* Runs the operation's own handler on a gang of one warp, with shadows in the place of its data. */
static void move_shadows(const struct operation *operation, struct gang *gang, u32 warp, u32 lanes,
                         u64 moved[WARP_SIZE])
{
    _Alignas(64) u64 rows[MOST_SOURCES + 1][WARP_SIZE] = {{0}};
    struct gang alone = {(char *)rows, .warps = 1, .full_warps = 1};
    struct operation on_shadows = *operation;
    for (u32 i = 0; i < MOST_SOURCES; i++) {
        struct register_place place = operation->source[i];
        on_shadows.source[i] = (struct register_place){i * WIDTH_64, 0};
        FOR_EACH_BIT(lane, lanes) {
            u64 bits = i < moved_sources(operation->opcode)
                           ? values_get((struct thread){gang, warp, lane}, place).bits
                           : words_of(gang, place, warp)[lane];
            if (place.stride == WIDTH_64)
                rows[i][lane] = bits;
            else
                words_of(&alone, on_shadows.source[i], 0)[lane] = (u32)bits;
        }
    }
    on_shadows.result = (struct register_place){MOST_SOURCES * WIDTH_64, 0};
    operation->run(&on_shadows, &alone);
    FOR_EACH_BIT(lane, lanes)
        moved[lane] =
            value_in((struct thread){&alone, 0, lane}, on_shadows.result, operation->result_width);
}

/* ---- The rest ---- */

static struct shadow copied(const struct operands *operands, u64 bits)
{
    const struct shadow *first = operands->shadows;
    while (!first->bits && first < operands->shadows + GUARD - 1)
        first++;
    return (struct shadow){bits & operands->all, first->cause};
}

static struct shadow computed(const struct operands *operands, u64 bits)
{
    struct shadow result = copied(operands, bits);
    result.cause.may_be_padding = false;
    return result;
}

/* Whether a comparison of two integers depends on their undefined bits. `sign` is their sign bit,
 * or 0. */
static bool may_be_either_way(const struct operands *operands, u64 sign)
{
    u64 a = operands->values[0] ^ sign, b = operands->values[1] ^ sign;
    u64 x = operands->shadows[0].bits, y = operands->shadows[1].bits;
    return ((a & ~x) < (b | y)) != ((a | x) < (b & ~y));
}

static struct shadow selected(const struct operands *operands)
{
    const struct shadow *shadows = operands->shadows;
    if (!shadows[2].bits)
        return shadows[!operands->values[2]];
    struct shadow result = {(operands->values[0] ^ operands->values[1]) | shadows[0].bits |
                                shadows[1].bits,
                            shadows[2].cause};
    result.cause.may_be_padding = false;
    return result;
}

static struct shadow result_of(enum opcode opcode, const struct operands *operands)
{
    u64 a = operands->values[0], b = operands->values[1], c = operands->values[2];
    u64 x = operands->shadows[0].bits, y = operands->shadows[1].bits, z = operands->shadows[2].bits;
    u64 product = (!a && !x) || (!b && !y) ? 0 : x | y;
    if (is_select(opcode))
        return selected(operands);
    switch (opcode) {
    case OP_MOVE_PREDICATE:
        return operands->shadows[0];
    case OP_AND_32:
    case OP_AND_64:
    case OP_AND_PREDICATE:
        return copied(operands, (x & (y | b)) | (y & a));
    case OP_OR_32:
    case OP_OR_64:
    case OP_OR_PREDICATE:
        return copied(operands, (x & (y | ~b)) | (y & ~a));
    case OP_MERGE_32:
    case OP_MERGE_64:
        return copied(operands, (x & c) | (y & ~c) | z);
    case OP_XOR_32:
    case OP_XOR_64:
    case OP_XOR_PREDICATE:
        return computed(operands, x | y);
    /* Carries go upwards only. */
    case OP_ADD_32:
    case OP_ADD_64:
    case OP_SUB_32:
    case OP_SUB_64:
        return computed(operands, x | y | -(x | y));
    case OP_MUL_32:
    case OP_MUL_64:
    case OP_MUL_WIDE_U32:
    case OP_MUL_WIDE_S32:
    case OP_MAD_32:
        return computed(operands, product | z | -(product | z));
    case OP_EQUAL_32:
    case OP_EQUAL_64:
        return computed(operands, !((a ^ b) & ~(x | y)));
    case OP_LESS_U32:
    case OP_LESS_U64:
        return computed(operands, may_be_either_way(operands, 0));
    case OP_LESS_S32:
    case OP_LESS_S64:
        return computed(operands, may_be_either_way(
                                      operands, UINT64_C(1) << (opcode == OP_LESS_S32 ? 31 : 63)));
    /* The rest of a narrow value's lane means nothing. */
    case OP_F32_FROM_F16:
    case OP_FLUSH_F16:
        return computed(operands, (u16)x ? UINT64_MAX : 0);
    case OP_F32_FROM_E4M3:
        return computed(operands, (u8)x ? UINT64_MAX : 0);
    default:
        return computed(operands, UINT64_MAX);
    }
}

void values_propagate(const struct operation *operation, struct gang *gang, u32 warp, u32 lanes,
                      struct shadow results[WARP_SIZE])
{
    u32 data_count = moved_sources(operation->opcode);
    u64 moved[WARP_SIZE];
    if (data_count > 0)
        move_shadows(operation, gang, warp, lanes, moved);
    FOR_EACH_BIT(lane, lanes) {
        struct operands operands = read_operands(operation, (struct thread){gang, warp, lane});
        bool only_moves = data_count > 0 && !operands.shadows[2].bits &&
                          (data_count == 2 || !operands.shadows[1].bits);
        results[lane] =
            only_moves ? copied(&operands, moved[lane]) : result_of(operation->opcode, &operands);
    }
}
