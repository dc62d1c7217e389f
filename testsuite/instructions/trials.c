/* Each trial gets operands of its own, and every result is compared with the model's. */
#include "testsuite/instructions/trials.h"

#include "testsuite/instructions/images.h"
#include "testsuite/instructions/numbers.h"
#include "testsuite/instructions/operands.h"
#include "testsuite/instructions/runner.h"

#include <inttypes.h>

enum { CONSTANTS = 6, MOST_TRIALS = 3 + CONSTANTS };

static void plan_form(struct arena *arena, const struct form *form, bool is_quick,
                      struct instruction_trials *all, uint64_t *random)
{
    struct instruction_trial trials[MOST_TRIALS];
    int count = 0, sources = 0;
    trials[count++] = (struct instruction_trial){form, .setting = PLAIN};
    if (!(form->family->traits & (NO_GUARD | WHOLE_WARP)))
        trials[count++] = (struct instruction_trial){form, .setting = SKIPPED_BY_GUARD};
    if (!(form->family->traits & WHOLE_WARP))
        trials[count++] = (struct instruction_trial){form, .setting = SKIPPED_BY_BRANCH};
    while (sources < SOURCES && form->source[sources])
        sources++;
    for (int i = 0; i < CONSTANTS && i < 2 * sources; i++) {
        int source = sources - 1 - i % sources;
        trials[count++] = (struct instruction_trial){form, WITH_CONSTANT, source,
                                                     operand_choose(form->source[source], random)};
    }
    int chosen = count > 1 ? 1 + (int)(all->count / 2 % (count - 1)) : 0;
    for (int i = 0; i < count; i++) {
        if (!is_quick || i == 0 || i == chosen)
            ARRAY_PUSH(arena, all, trials[i]);
    }
}

struct instruction_trials trials_plan(struct arena *arena, const struct forms *forms, bool is_quick)
{
    struct instruction_trials trials = {0};
    uint64_t random = 0;
    ARRAY_FOR_EACH(form, forms)
        plan_form(arena, form, is_quick, &trials, &random);
    return trials;
}

static bool check_row(const struct instruction_trial *trial, const struct row *rows, int number,
                      uint64_t result)
{
    static const char *const settings[] = {"", " under a guard", " in a branch",
                                           " with a constant"};
    const struct operand_type *type = trial->form->result;
    bool skips = (trial->setting == SKIPPED_BY_GUARD || trial->setting == SKIPPED_BY_BRANCH) &&
                 number % SKIPPING_PERIOD == 0;
    for (int element = 0; element < type->elements; element++) {
        struct expected expected = skips ? exactly(type_element(type, UNTOUCHED, element))
                                         : form_expect(trial->form, rows, number, element);
        uint64_t bits = type_element(type, result, element);
        if (!is_allowed(type, &expected, bits)) {
            form_report(trial->form, settings[trial->setting], &rows[number], bits,
                        type_element(type, expected.bits, 0));
            return false;
        }
    }
    return true;
}

/* Returns how many rows it filled. */
static int fill_rows(const struct instruction_trial *trial, struct row *rows, uint64_t *random)
{
    const struct form *form = trial->form;
    int count = trial->setting != PLAIN                ? BLOCK_THREADS
                : form->source[1] && !uses_image(form) ? MOST_ROWS
                                                       : MOST_ROWS / 4;
    operands_fill(form, rows, count, random);
    for (int i = 0; trial->setting == WITH_CONSTANT && i < count; i++)
        rows[i].source[trial->constant_source] = trial->constant;
    return count;
}

bool trials_try(const struct instruction_trials *trials)
{
    static struct row rows[MOST_ROWS];
    static uint64_t results[MOST_ROWS];
    struct instruction_runner runner = runner_open(trials);
    uint64_t random = 0, result_count = 0;
    uint32_t failures = 0;
    for (uint32_t i = 0; i < trials->count; i++) {
        int count = fill_rows(&trials->items[i], rows, &random), number = 0;
        runner_run(&runner, i, rows, count, results);
        while (number < count && check_row(&trials->items[i], rows, number, results[number]))
            number++;
        failures += number < count;
        result_count += count;
    }
    runner_close(&runner);
    bool passes = failures == 0 && trials->count > 0;
    printf("%s: %u trials, %" PRIu64 " results, %u trials wrong\n", passes ? "PASS" : "FAIL",
           trials->count, result_count, failures);
    return passes;
}
