/* "Parallel Synchronization and Communication Instructions", and shfl. Threads may have to wait at
 * these, so each ends a block. */
#include "runtime/executor/translate/translate.h"

static struct decoded_value *active_lanes(struct translator *translator)
{
    return op_append(translator->decoder, (struct micro_op){.opcode = OP_ACTIVE_MASK}, WIDTH_32);
}

/* The forms from before Volta have no .sync, and their members are the lanes that are active. */
static struct decoded_value *read_members(struct translator *translator, u32 index)
{
    return modifier_take(translator, "sync") ? operand_read(translator, index, PTX_B32)
                                             : active_lanes(translator);
}

static struct micro_op collective_op(enum collective_kind kind, struct decoded_value *value,
                                     struct decoded_value *members)
{
    struct micro_op op = {.opcode = OP_COLLECTIVE, .sources = {value, members}};
    op.detail.collective.kind = kind;
    return op;
}

static struct decoded_value *synchronize(struct translator *translator, struct micro_op op)
{
    return translator_end_block(translator, op, WIDTH_32, translator_new_block(translator));
}

void translate_barrier(struct translator *translator)
{
    if (modifier_take(translator, "warp")) {
        synchronize(translator, collective_op(COLLECTIVE_SYNC, NULL, read_members(translator, 0)));
        return;
    }
    if (modifier_take(translator, "cluster"))
        translator_refuse(translator, "barriers of clusters");
    modifier_take(translator, "cta");
    modifier_take(translator, "aligned");
    struct micro_op op = {.opcode = OP_BARRIER};
    enum barrier_kind kind = modifier_take_one(translator, "sync arrive red");
    bool reduces = barrier_reduces(kind);
    op.detail.barrier =
        reduces ? BARRIER_COUNT + modifier_take_one(translator, "popc and or") : (int)kind;

    op.sources[0] = operand_read(translator, reduces, PTX_U32);
    bool is_counted = kind == BARRIER_ARRIVE || operand_exists(translator, reduces ? 3 : 1);
    if (is_counted)
        op.sources[1] = operand_read(translator, reduces + 1, PTX_U32);
    if (reduces)
        op.sources[2] = operand_read(translator, 2 + is_counted, PTX_PRED);
    struct decoded_value *result = synchronize(translator, op);
    if (op.detail.barrier == BARRIER_COUNT)
        operand_write_result(translator, modifier_take_type(translator, TYPE_SET(U32)), result);
    else if (reduces)
        operand_write_result(translator, modifier_take_type(translator, TYPE_SET(PRED)),
                             build_not(build_is_zero(result)));
}

/* One host thread runs a block, so only a wider scope needs the host's full fence. */
void translate_fence(struct translator *translator)
{
    if (modifier_take(translator, "proxy")) {
        modifier_take_one(translator, "alias async");
        modifier_take_any(translator, "global shared::cta");
        return;
    }
    modifier_take(translator, "mbarrier_init");
    bool is_total = opcode_of(translator) == PTX_MEMBAR ||
                    modifier_take_any(translator, "sc acq_rel acquire release") == 0;
    bool is_within_block = modifier_take_one(translator, opcode_of(translator) == PTX_MEMBAR
                                                             ? "cta gl sys"
                                                             : "cta cluster gpu sys") == 0;
    translator_add_effect(
        translator,
        (struct micro_op){.opcode = OP_FENCE, .detail.bits = is_total && !is_within_block}, 0);
}

/* The lane to read is worked out as in the manual. It usually depends on nothing but the lane, and
 * so is computed once for the launch. */
void translate_shuffle(struct translator *translator)
{
    enum { UP, DOWN, BUTTERFLY, INDEXED };
    int mode = modifier_take_one(translator, "up down bfly idx");
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(B32));
    struct decoded_value *lane = special_value(translator->decoder, SPECIAL_LANE);
    struct decoded_value *b =
        build_with_constant(OP_AND_32, operand_read(translator, 2, type), WARP_SIZE - 1);
    struct decoded_value *c = operand_read(translator, 3, type);
    struct decoded_value *segment =
        build_with_constant(OP_AND_32, build_extract(c, 8, 1), WARP_SIZE - 1);
    struct decoded_value *bound =
        build_ternary(OP_MERGE_32, lane, build_with_constant(OP_AND_32, c, WARP_SIZE - 1), segment);

    struct decoded_value *source = mode == UP     ? build_subtract(lane, b)
                                   : mode == DOWN ? build_add(lane, b)
                                   : mode == BUTTERFLY
                                       ? build_binary(OP_XOR_32, lane, b)
                                       : build_ternary(OP_MERGE_32, lane, b, segment);
    struct decoded_value *is_outside = mode == UP ? build_binary(OP_LESS_S32, source, bound)
                                                  : build_binary(OP_LESS_S32, bound, source);
    struct micro_op op = collective_op(COLLECTIVE_SHUFFLE, operand_read(translator, 1, type),
                                       read_members(translator, 4));
    op.sources[2] = build_select(is_outside, lane, source);
    struct decoded_value *result = synchronize(translator, op);
    operand_write_results(translator, type, result, build_not(is_outside));
}

static struct decoded_value *ballot(struct translator *translator, struct decoded_value *vote,
                                    struct decoded_value *members)
{
    return synchronize(translator, collective_op(COLLECTIVE_BALLOT, build_one_if(vote), members));
}

void translate_vote(struct translator *translator)
{
    enum { BALLOT, ANY, ALL, UNANIMOUS };
    int mode = modifier_take_one(translator, "ballot any all uni");
    enum ptx_type type =
        modifier_take_type(translator, mode == BALLOT ? TYPE_SET(B32) : TYPE_SET(PRED));
    struct decoded_value *vote = operand_read(translator, 1, PTX_PRED);
    struct decoded_value *members = read_members(translator, 2);
    struct decoded_value *result =
        ballot(translator, mode == ALL ? build_not(vote) : vote, members);
    if (mode != BALLOT)
        result = mode == ANY ? build_not(build_is_zero(result)) : build_is_zero(result);
    if (mode == UNANIMOUS)
        result = build_binary(OP_OR_PREDICATE, result,
                              build_is_zero(ballot(translator, build_not(vote), members)));
    operand_write_result(translator, type, result);
}

/* Values of 64 bits match if both their words do. */
void translate_match(struct translator *translator)
{
    enum collective_kind kind =
        modifier_take_one(translator, "any all") ? COLLECTIVE_MATCH_ALL : COLLECTIVE_MATCH_ANY;
    enum ptx_type type = modifier_take_type(translator, WIDE_BITS);
    struct decoded_value *a = operand_read(translator, 1, type),
                         *members = read_members(translator, 2);
    struct decoded_value *result =
        synchronize(translator, collective_op(kind, build_extract(a, 32, 0), members));
    if (type == PTX_B64)
        result = build_binary(
            OP_AND_32, result,
            synchronize(translator, collective_op(kind, build_extract(a, 32, 1), members)));
    operand_write_results(translator, PTX_B32, result, build_not(build_is_zero(result)));
}

void translate_reduce(struct translator *translator)
{
    enum update update = modifier_take_one(translator, "add min max and or xor");
    enum ptx_type type = modifier_take_type(
        translator, update_is_bitwise(update) ? TYPE_SET(B32) : TYPES_OF_32_BITS);
    struct micro_op op = collective_op(COLLECTIVE_REDUCE, operand_read(translator, 1, type),
                                       read_members(translator, 2));
    op.detail.collective.update = update;
    op.detail.collective.is_signed = is_signed(type);
    operand_write_result(translator, type, synchronize(translator, op));
}

/* The lowest lane is the leader. */
void translate_elect(struct translator *translator)
{
    struct decoded_value *lane = special_value(translator->decoder, SPECIAL_LANE);
    struct micro_op op = collective_op(COLLECTIVE_REDUCE, lane, read_members(translator, 1));
    op.detail.collective.update = UPDATE_MIN;
    struct decoded_value *leader = synchronize(translator, op);
    operand_write_results(translator, PTX_U32, leader, build_binary(OP_EQUAL_32, leader, lane));
}

void translate_active_mask(struct translator *translator)
{
    operand_write_result(translator, modifier_take_type(translator, TYPE_SET(B32)),
                         active_lanes(translator));
}
