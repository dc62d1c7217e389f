/* "mbarrier". Each thread has an object of its own, and the model follows the form's instructions.
 * The counts are a for the object, b for an arrival and c for transactions. */
#include "testsuite/instructions/models/model.h"

#include <string.h>

struct object {
    int phase, pending, expected, transactions;
};

static void change(struct object *object, int arrivals, int transactions)
{
    object->transactions += transactions;
    object->pending -= arrivals;
    if (object->pending == 0 && object->transactions == 0) {
        object->phase++;
        object->pending = object->expected;
    }
}

MODEL(follow)
{
    int a = (int)(row->source[0] % 4) + 1, b = (int)(row->source[1] % 2) + 1;
    int c = (int)(row->source[2] % 2) * 0xfffff;
    struct object object = {0, a, a, 0}, state = object;
    for (const char *at = strstr(form->text, "init"); (at = strchr(at + 1, ';'));) {
        char line[128] = {0};
        memcpy(line, at + 2, strcspn(at + 2, ";"));
        const struct form *step = &(struct form){.text = line};
        int count = strstr(line, "%word1") ? b : 1;
        if (has(step, "pending_count"))
            return exactly(state.pending);
        if (has(step, "test_wait") || has(step, "try_wait")) {
            if (has(step, "parity"))
                return exactly(object.phase % 2 != (strstr(line, "], 1") != NULL));
            return object.phase > state.phase + 1 ? UNSPECIFIED
                                                  : exactly(object.phase > state.phase);
        }
        if (has(step, "expect_tx") || has(step, "complete_tx"))
            change(&object, 0, has(step, "expect_tx") ? c : -c);
        if (has(step, "cp") && !has(step, "noinc"))
            object.pending++;
        if (has(step, "arrive") || has(step, "arrive_drop")) {
            object.expected -= has(step, "arrive_drop") ? count : 0;
            if (count + has(step, "noComplete") > object.pending || object.expected < 1)
                return UNSPECIFIED;
            state = strstr(line, "%long0") ? object : state;
            change(&object, count, 0);
        }
    }
    return UNSPECIFIED;
}

#define START                                                                                      \
    "and.b32 %word0, %a, 3; add.u32 %word0, %word0, 1; and.b32 %word1, %b, 1; "                    \
    "add.u32 %word1, %word1, 1; and.b32 %word2, %c, 1; mul.lo.u32 %word2, %word2, 0xfffff; "       \
    "cvta.shared.u64 %generic, %shared; mbarrier.init.shared.b64 [%shared], %word0; "
#define ARRIVE "mbarrier.arrive.shared.b64 %long0, [%shared]; "
#define TEST "mbarrier.test_wait.shared.b64 %d:pred, [%shared], %long0; "
#define PARITY "mbarrier.test_wait.parity.shared.b64 %d:pred, [%shared], <0,1>; "
#define END "mbarrier.inval.shared.b64 [%shared]"

const struct family mbarrier_families[] = {
    {START PARITY END, follow, 0},
    {START "mbarrier.<arrive,arrive_drop><,.release.cta,.release.cluster>.b64 %long0, [%generic]; "
           "mbarrier.<test_wait,try_wait.acquire.cta>.b64 %d:pred, [%generic], %long0; " END,
     follow, 0},
    {START "fence.mbarrier_init.release.cluster; "
           "mbarrier.arrive.shared::cta.b64 %long0, [%shared], %word1; "
           "mbarrier.try_wait.shared.b64 %d:pred, [%shared], %long0, 100; " END,
     follow, 0},
    {START "mbarrier.<arrive,arrive_drop>.shared.b64 _, [%shared], %word1; " ARRIVE TEST END,
     follow, 0},
    {START "mbarrier.arrive_drop.shared.b64 _, [%shared]; " ARRIVE ARRIVE ARRIVE PARITY END, follow,
     0},
    {START ARRIVE "mbarrier.<arrive,arrive_drop>.noComplete.shared.b64 %long0, [%shared], %word1; "
                  "mbarrier.pending_count.b64 %d:u32, %long0; " END,
     follow, 0},
    {START "mbarrier.arrive.expect_tx.shared.b64 %long0, [%shared], %word2; " TEST END, follow, 0},
    {START
     "mbarrier.<expect_tx,complete_tx>.relaxed.cta.shared.b64 [%shared], %word2; " ARRIVE TEST END,
     follow, 0},
    {START "mbarrier.expect_tx.shared.b64 [%shared], %word2; " ARRIVE
           "mbarrier.complete_tx.shared.b64 [%shared], %word2; " TEST END,
     follow, 0},
    {START "cp.async.mbarrier.arrive<,.noinc>.shared.b64 [%shared]; cp.async.wait_all; " PARITY END,
     follow, 0},
    {0},
};
