/* "Parallel Synchronization and Communication Instructions", and shfl. Threads may have to wait at
 * these, so each ends a node. */
#include "runtime/executor/translate/translate.h"

static struct decoded_value *active_lanes(struct translator *translator)
{
    return step_add(translator->decoder, (struct step){.opcode = OP_ACTIVE_MASK}, WIDTH_32);
}

/* The forms from before Volta have no .sync, and meet the lanes that happen to be there. */
static struct decoded_value *read_members(struct translator *translator, u32 index)
{
    return take(translator, "sync") ? read_operand(translator, index, PTX_B32)
                                    : active_lanes(translator);
}

static struct step meeting(enum collective_kind kind, struct decoded_value *value,
                           struct decoded_value *members)
{
    struct step step = {.opcode = OP_COLLECTIVE, .sources = {value, members}};
    step.detail.collective.kind = kind;
    return step;
}

static struct decoded_value *meet(struct translator *translator, struct step step)
{
    return end_node(translator, step, WIDTH_32, new_node(translator));
}

void translate_barrier(struct translator *translator)
{
    if (take(translator, "warp")) {
        meet(translator, meeting(COLLECTIVE_SYNC, NULL, read_members(translator, 0)));
        return;
    }
    if (take(translator, "cluster"))
        refuse(translator, "barriers of clusters");
    take(translator, "cta");
    take(translator, "aligned");
    struct step step = {.opcode = OP_BARRIER};
    enum barrier_kind kind = take_one(translator, "sync arrive red");
    bool reduces = kind >= BARRIER_COUNT;
    step.detail.barrier = reduces ? BARRIER_COUNT + take_one(translator, "popc and or") : (int)kind;

    step.sources[0] = read_operand(translator, reduces, PTX_U32);
    bool is_counted = kind == BARRIER_ARRIVE || has_operand(translator, reduces ? 3 : 1);
    if (is_counted)
        step.sources[1] = read_operand(translator, reduces + 1, PTX_U32);
    if (reduces)
        step.sources[2] = read_operand(translator, 2 + is_counted, PTX_PRED);
    struct decoded_value *result = meet(translator, step);
    if (step.detail.barrier == BARRIER_COUNT)
        write_result(translator, take_type(translator, TYPE_SET(U32)), result);
    else if (reduces)
        write_result(translator, take_type(translator, TYPE_SET(PRED)), negation(is_zero(result)));
}

/* One host thread runs a block, so only a wider scope needs the host's full fence. */
void translate_fence(struct translator *translator)
{
    if (take(translator, "proxy")) {
        take_one(translator, "alias async");
        take_any(translator, "global shared::cta");
        return;
    }
    take(translator, "mbarrier_init");
    bool is_total = opcode_of(translator) == PTX_MEMBAR ||
                    take_any(translator, "sc acq_rel acquire release") == 0;
    bool is_within_block =
        take_one(translator,
                 opcode_of(translator) == PTX_MEMBAR ? "cta gl sys" : "cta cluster gpu sys") == 0;
    add_effect(translator,
               (struct step){.opcode = OP_FENCE, .detail.bits = is_total && !is_within_block}, 0);
}

/* The lane to read is worked out as in the manual. It usually depends on nothing but the lane, and
 * so is computed once for the launch. */
void translate_shuffle(struct translator *translator)
{
    enum { UP, DOWN, BUTTERFLY, INDEXED };
    int mode = take_one(translator, "up down bfly idx");
    enum ptx_type type = take_type(translator, TYPE_SET(B32));
    struct decoded_value *lane = special_value(translator->decoder, SPECIAL_LANE);
    struct decoded_value *b =
        with_constant(OP_AND_32, read_operand(translator, 2, type), WARP_SIZE - 1);
    struct decoded_value *c = read_operand(translator, 3, type);
    struct decoded_value *segment = with_constant(OP_AND_32, element_of(c, 8, 1), WARP_SIZE - 1);
    struct decoded_value *bound =
        ternary(OP_MERGE_32, lane, with_constant(OP_AND_32, c, WARP_SIZE - 1), segment);

    struct decoded_value *source = mode == UP          ? subtract(lane, b)
                                   : mode == DOWN      ? add(lane, b)
                                   : mode == BUTTERFLY ? binary(OP_XOR_32, lane, b)
                                                       : ternary(OP_MERGE_32, lane, b, segment);
    struct decoded_value *is_outside =
        mode == UP ? binary(OP_LESS_S32, source, bound) : binary(OP_LESS_S32, bound, source);
    struct step step =
        meeting(COLLECTIVE_SHUFFLE, read_operand(translator, 1, type), read_members(translator, 4));
    step.sources[2] = choose(is_outside, lane, source);
    struct decoded_value *result = meet(translator, step);
    write_results(translator, type, result, negation(is_outside));
}

static struct decoded_value *ballot(struct translator *translator, struct decoded_value *vote,
                                    struct decoded_value *members)
{
    return meet(translator, meeting(COLLECTIVE_BALLOT, one_if(vote), members));
}

void translate_vote(struct translator *translator)
{
    enum { BALLOT, ANY, ALL, UNANIMOUS };
    int mode = take_one(translator, "ballot any all uni");
    enum ptx_type type = take_type(translator, mode == BALLOT ? TYPE_SET(B32) : TYPE_SET(PRED));
    struct decoded_value *vote = read_operand(translator, 1, PTX_PRED);
    struct decoded_value *members = read_members(translator, 2);
    struct decoded_value *result = ballot(translator, mode == ALL ? negation(vote) : vote, members);
    if (mode != BALLOT)
        result = mode == ANY ? negation(is_zero(result)) : is_zero(result);
    if (mode == UNANIMOUS)
        result =
            binary(OP_OR_PREDICATE, result, is_zero(ballot(translator, negation(vote), members)));
    write_result(translator, type, result);
}

/* Values of 64 bits match if both their words do. */
void translate_match(struct translator *translator)
{
    enum collective_kind kind =
        take_one(translator, "any all") ? COLLECTIVE_MATCH_ALL : COLLECTIVE_MATCH_ANY;
    enum ptx_type type = take_type(translator, WIDE_BITS);
    struct decoded_value *a = read_operand(translator, 1, type),
                         *members = read_members(translator, 2);
    struct decoded_value *result = meet(translator, meeting(kind, element_of(a, 32, 0), members));
    if (type == PTX_B64)
        result = binary(OP_AND_32, result,
                        meet(translator, meeting(kind, element_of(a, 32, 1), members)));
    write_results(translator, PTX_B32, result, negation(is_zero(result)));
}

void translate_reduce(struct translator *translator)
{
    enum update update = take_one(translator, "add min max and or xor");
    enum ptx_type type =
        take_type(translator, update < UPDATE_AND ? TYPES_OF_32_BITS : TYPE_SET(B32));
    struct step step =
        meeting(COLLECTIVE_REDUCE, read_operand(translator, 1, type), read_members(translator, 2));
    step.detail.collective.update = update;
    step.detail.collective.is_signed = is_signed(type);
    write_result(translator, type, meet(translator, step));
}

/* The lowest lane is the leader. */
void translate_elect(struct translator *translator)
{
    struct decoded_value *lane = special_value(translator->decoder, SPECIAL_LANE);
    struct step step = meeting(COLLECTIVE_REDUCE, lane, read_members(translator, 1));
    step.detail.collective.update = UPDATE_MIN;
    struct decoded_value *leader = meet(translator, step);
    write_results(translator, PTX_U32, leader, binary(OP_EQUAL_32, leader, lane));
}

void translate_active_mask(struct translator *translator)
{
    write_result(translator, take_type(translator, TYPE_SET(B32)), active_lanes(translator));
}
