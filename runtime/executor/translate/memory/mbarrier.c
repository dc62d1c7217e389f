/* "mbarrier": a barrier in shared memory, at which arriving and waiting are separate steps.
 *
 * The object is one word of counts (see code.h). To arrive is an atomic that adds to them, and to
 * test is a load of the phase. So a thread that waits is one that spins, and the scheduler and the
 * checkers treat it as they treat any other.
 */
#include "runtime/executor/translate/memory/memory.h"

static const struct shape OBJECT = {PTX_B64, 1, sizeof(u64)};

static struct address read_object_address(struct translator *translator, u32 index)
{
    bool is_shared = modifier_take_any(translator, "shared shared::cta") >= 0;
    return operand_read_address(translator, index, is_shared ? PTX_SHARED : PTX_GENERIC);
}

/* One host thread runs a block, so no ordering needs a fence. */
static void take_ordering(struct translator *translator, const char *orderings)
{
    if (modifier_take_any(translator, orderings) >= 0)
        modifier_take_one(translator, "cta cluster");
}

static struct decoded_value *in_field(struct decoded_value *count, u32 start)
{
    return build_with_constant(OP_SHL_64, build_unary(OP_FROM_U32, count), start);
}

static struct decoded_value *read_field(struct translator *translator, u32 index, u32 start)
{
    return in_field(operand_read(translator, index, PTX_U32), start);
}

/* Returns the object as it was, which serves as the state that a thread later waits on. */
static struct decoded_value *add_to_counts(struct translator *translator, struct address object,
                                           struct decoded_value *change)
{
    struct micro_op op = access_element(OP_ATOMIC, object, OBJECT, 0);
    op.detail.access.update = UPDATE_MBARRIER;
    op.sources[OPERAND] = change;
    return translator_add_effect(translator, op, WIDTH_64);
}

static void initialize(struct translator *translator)
{
    struct micro_op store = access_element(OP_STORE, read_object_address(translator, 0), OBJECT, 0);
    store.sources[OPERAND] = build_add(read_field(translator, 1, MBARRIER_PENDING),
                                       read_field(translator, 1, MBARRIER_EXPECTED));
    translator_add_effect(translator, store, 0);
}

static void arrive(struct translator *translator, bool drops_out)
{
    take_ordering(translator, "release relaxed");
    bool expects = modifier_take(translator, "expect_tx");
    bool has_count =
        !expects && (modifier_take(translator, "noComplete") || operand_exists(translator, 2));
    struct decoded_value *count = has_count ? operand_read(translator, 2, PTX_U32)
                                            : build_constant(translator->decoder, WIDTH_32, 1);
    struct decoded_value *change = expects ? read_field(translator, 2, MBARRIER_TRANSACTIONS)
                                           : build_constant(translator->decoder, WIDTH_64, 0);
    change = build_subtract(change, in_field(count, MBARRIER_PENDING));
    if (drops_out)
        change = build_subtract(change, in_field(count, MBARRIER_EXPECTED));
    operand_write_result(translator, PTX_B64,
                         add_to_counts(translator, read_object_address(translator, 1), change));
}

static void count_transactions(struct translator *translator, bool are_complete)
{
    take_ordering(translator, "relaxed");
    struct decoded_value *count = read_field(translator, 1, MBARRIER_TRANSACTIONS);
    add_to_counts(translator, read_object_address(translator, 0),
                  are_complete ? build_subtract(build_constant_like(count, 0), count) : count);
}

/* try_wait may suspend its thread, but need not. */
static void test(struct translator *translator, bool may_suspend)
{
    take_ordering(translator, "acquire relaxed");
    if (may_suspend && operand_exists(translator, 3))
        operand_read(translator, 3, PTX_U32);
    struct decoded_value *awaited = modifier_take(translator, "parity")
                                        ? read_field(translator, 2, MBARRIER_PHASE)
                                        : operand_read(translator, 2, PTX_B64);
    struct address object = read_object_address(translator, 1);
    access_control_copies(translator, (struct copy_control){.action = COPIES_TEST}, &object);
    struct micro_op load = access_element(OP_LOAD, object, OBJECT, 0);
    load.detail.access.polls = true;
    struct decoded_value *changes =
        build_binary(OP_XOR_64, translator_add_effect(translator, load, WIDTH_64), awaited);
    operand_write_result(translator, PTX_PRED,
                         build_not(build_is_zero(build_with_constant(
                             OP_AND_64, changes, UINT64_C(1) << MBARRIER_PHASE))));
}

static void count_pending(struct translator *translator)
{
    struct decoded_value *state = operand_read(translator, 1, PTX_B64);
    operand_write_result(
        translator, PTX_U32,
        build_unary(OP_LOW_WORD, build_with_constant(OP_AND_64, state, MBARRIER_LARGEST_COUNT)));
}

void translate_mbarrier(struct translator *translator)
{
    enum { INIT, INVALIDATE, ARRIVE, DROP, EXPECT, COMPLETE, TEST, TRY, PENDING };
    int action =
        modifier_take_one(translator, "init inval arrive arrive_drop expect_tx complete_tx "
                                      "test_wait try_wait pending_count");
    modifier_take_type(translator, TYPE_SET(B64));
    if (action == INIT)
        initialize(translator);
    else if (action == INVALIDATE)
        read_object_address(translator, 0);
    else if (action == ARRIVE || action == DROP)
        arrive(translator, action == DROP);
    else if (action == EXPECT || action == COMPLETE)
        count_transactions(translator, action == COMPLETE);
    else if (action == TEST || action == TRY)
        test(translator, action == TRY);
    else
        count_pending(translator);
}

/* The arrival is counted at once, and the copies complete when a thread tests the barrier. Without
 * .noinc, the arrival is one that was not yet expected. */
void mbarrier_arrive_after_copies(struct translator *translator)
{
    modifier_take_one(translator, "arrive");
    modifier_take_type(translator, TYPE_SET(B64));
    u64 arrivals = modifier_take(translator, "noinc");
    struct address object = read_object_address(translator, 0);
    access_control_copies(translator, (struct copy_control){.action = COPIES_ATTACH}, &object);
    add_to_counts(translator, object,
                  build_constant(translator->decoder, WIDTH_64, -(arrivals << MBARRIER_PENDING)));
}
