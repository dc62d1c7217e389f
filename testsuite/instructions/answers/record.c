/* Records a device's answers. It passes no verdict: a wrong model is what they are meant to find.
 */
#include "testsuite/instructions/answers/answers.h"
#include "testsuite/instructions/answers/questions.h"
#include "testsuite/instructions/numbers.h"
#include "testsuite/instructions/operands.h"
#include "testsuite/instructions/runner.h"

#include <inttypes.h>

/* The results that are spelt out. Those of the exact kind are only the unexpected ones, which is
 * where an unexpected result of any kind is counted. */
static const struct {
    const char *word;
    int most;
} samples[ANSWER_KIND_COUNT] = {
    [ANSWER_EXACT] = {"unexpected", 16},
    [ANSWER_NAN] = {"nan", 2},
    [ANSWER_BOUNDED] = {"bounded", 64},
    [ANSWER_OPEN] = {"open", 4},
};

static void list_operands(struct arena *arena, struct operand_lists *lists,
                          const struct operand_type *type, bool prints)
{
    void **slot = table_slot_string(arena, &lists->table, type->name);
    if (*slot)
        return;
    struct row rows[LISTED_OPERANDS];
    operands_fill(&(struct form){.source = {type}}, rows, LISTED_OPERANDS, &(uint64_t){0});
    uint64_t *list = *slot = ARENA_NEW_ARRAY(arena, uint64_t, LISTED_OPERANDS);
    for (int i = 0; i < LISTED_OPERANDS; i++)
        list[i] = rows[i].source[0];
    if (!prints)
        return;
    printf("operands %s", type->name);
    for (int i = 0; i < LISTED_OPERANDS; i++)
        printf(" %" PRIx64, list[i]);
    putchar('\n');
}

static void record_form(const struct form *form, const char *name, const struct row *rows,
                        int count, const uint64_t *results)
{
    static enum answer_kind kinds[2 * MOST_ROWS];
    int elements = form->result->elements, totals[ANSWER_KIND_COUNT] = {0};
    struct answer_digest digest = {0};
    for (int i = 0; i < count * elements; i++) {
        struct expected expected = form_expect(form, rows, i / elements, i % elements);
        uint64_t bits = type_element(form->result, results[i / elements], i % elements);
        kinds[i] = answer_kind_of(form->result, &expected);
        answer_digest_add(&digest, form->result, kinds[i], bits);
        if (!is_allowed(form->result, &expected, bits))
            kinds[i] = ANSWER_EXACT;
        else if (kinds[i] == ANSWER_EXACT)
            kinds[i] = ANSWER_KIND_COUNT;
        if (kinds[i] != ANSWER_KIND_COUNT)
            totals[kinds[i]]++;
    }
    printf("form %" PRIu32 " %08" PRIx32 " %s\n", digest.count, digest.hash, name);

    /* Each sample is spread evenly over the results of its kind. */
    int seen[ANSWER_KIND_COUNT] = {0};
    for (int i = 0; i < count * elements; i++) {
        enum answer_kind kind = kinds[i];
        if (kind == ANSWER_KIND_COUNT ||
            seen[kind]++ * samples[kind].most % totals[kind] >= samples[kind].most)
            continue;
        printf(" %s %d.%d %" PRIx64 " of", samples[kind].word, i / elements, i % elements,
               type_element(form->result, results[i / elements], i % elements));
        for (int source = 0; source < SOURCES && form->source[source]; source++)
            printf(" %" PRIx64, rows[i / elements].source[source]);
        putchar('\n');
    }
}

void answers_record(struct arena *arena, const struct forms *all, const struct forms *chosen,
                    bool with_head)
{
    struct instruction_trials trials = {0};
    ARRAY_FOR_EACH(form, chosen)
        ARRAY_PUSH(arena, &trials, (struct instruction_trial){form, .setting = PLAIN});
    struct instruction_runner runner = runner_open(&trials);

    if (with_head)
        printf(ANSWERS_HEADING "\ndevice %s\n", runner.device_name);
    struct operand_lists lists = {0};
    ARRAY_FOR_EACH(form, all) {
        for (int i = 0; i < SOURCES; i++) {
            if (form->source[i])
                list_operands(arena, &lists, form->source[i], with_head);
        }
    }

    static struct row rows[MOST_ROWS];
    static uint64_t results[MOST_ROWS];
    for (uint32_t i = 0; i < chosen->count; i++) {
        int count = questions_fill(&lists, &chosen->items[i], rows);
        runner_run(&runner, i, rows, count, results);
        record_form(&chosen->items[i], question_name(arena, &chosen->items[i]), rows, count,
                    results);
    }
    runner_close(&runner);
}
