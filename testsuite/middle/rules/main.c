/* Tests the simplify pass by translation validation: it builds many small functions, and compares
 * what each computes before the pass and after it.
 *
 *     rules FILE [EFFORT]
 *
 * FILE is in the notation of shapes.txt. The time taken grows in proportion to EFFORT, which is 1
 * by default. The result's range and known bits are checked against the same evaluations.
 */
#include "middle/analysis/values/ranges.h"
#include "middle/ir/text.h"
#include "middle/ir/verify.h"
#include "middle/passes/passes.h"
#include "testsuite/middle/rules/inputs.h"
#include "testsuite/middle/rules/patterns.h"

#include <err.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/* What one line may take, at an effort of 1. */
enum {
    LINE_SHAPES = 10000,
    LINE_INPUTS = 1 << 17, /* shared among its shapes */

    /* In a line of few shapes, so many of those that change may have EXHAUSTION_INPUTS. */
    FEW_SHAPES = 250,
    LINE_EXHAUSTIONS = 32,
};

/* Enough for every value of an i8, and for every value of two i8s and an i1. */
enum { FEWEST_INPUTS = 1 << 8, EXHAUSTION_INPUTS = 1 << 17 };

struct rule_test {
    struct pattern_classes classes;
    uint32_t effort;
    uint64_t random;
    struct arena shape_arena, scratch;
    bool is_tried[IR_OPCODE_COUNT];
};

struct line_tally {
    uint64_t changed, exhaustive, results;
    uint32_t exhaustions_left;
};

/* Names the shape if the pass crashes, or never ends because two rules undo each other. */
static const char *volatile current_shape = "";

static void report_signal(int number)
{
    static const char opening[] = "FAIL: a crash or an endless loop, on: ";
    bool is_written = write(STDERR_FILENO, opening, sizeof opening - 1) > 0 &&
                      write(STDERR_FILENO, current_shape, strlen(current_shape)) > 0 &&
                      write(STDERR_FILENO, "\n", 1) > 0;
    _exit(is_written ? 128 + number : 2);
}

/* The limit is short, because rules that undo each other also fill memory. */
static bool simplify_in_time(struct ir_function *function, struct arena *scratch)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 500000}, NULL);
    bool is_changed = pass_simplify(function, scratch);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    return is_changed;
}

/* Returns what is wrong with the analysis of a value that can have these bits, or NULL. */
static const char *check_analysis(enum ir_type type, uint64_t bits, struct value_range range,
                                  uint64_t possible_bits)
{
    int64_t number = ir_sign_extend(type, bits);
    if (ir_type_is_integer(type) && (number < range.low || number > range.high))
        return "the result is outside range_of";
    return bits & ~possible_bits ? "the result is outside range_possible_bits" : NULL;
}

static void print_inputs(const struct input_plan *plan, const struct evaluation_inputs *inputs)
{
    for (uint32_t i = 0; i < plan->function->signature->parameter_count; i++)
        printf("  %s = %#" PRIx64 "\n", plan->function->parameters[i]->name, inputs->parameters[i]);
    for (int special = 0; special < IR_SPECIAL_COUNT; special++) {
        if (plan->specials >> special & 1)
            printf("  %s = %" PRIu64 "\n", ir_special_names[special], inputs->specials[special]);
    }
}

/* `after` is NULL if the pass changed nothing. */
static bool compare_results(struct rule_test *test, const struct input_plan *plan,
                            const struct ir_function *after, struct line_tally *tally)
{
    const struct ir_function *before = plan->function;
    const struct ir_value *result = ir_operand(before->last_block->last, 0);
    struct value_range range = range_of(result);
    uint64_t possible_bits = range_possible_bits(result);
    struct evaluator original = evaluator_create(&test->shape_arena, before);
    struct evaluator simplified = after ? evaluator_create(&test->shape_arena, after) : original;

    struct evaluation_inputs inputs = {0};
    for (uint32_t i = 0; i < plan->count; i++) {
        inputs_choose(plan, i, &test->random, &inputs);
        struct evaluated expected = evaluate(&original, &inputs);
        if (expected.is_poison)
            continue;
        tally->results++;
        struct evaluated actual = after ? evaluate(&simplified, &inputs) : expected;
        const char *complaint = check_analysis(result->type, expected.bits, range, possible_bits);
        if (!complaint && actual.is_poison)
            complaint = "the result becomes poison";
        else if (!complaint && !evaluation_agrees(result->type, expected.bits, actual.bits))
            complaint = "the result changes";
        if (complaint) {
            printf("FAIL: %s: %s\n", current_shape, complaint);
            print_inputs(plan, &inputs);
            printf("  before: %#" PRIx64 "\n  after: %#" PRIx64 "\n", expected.bits, actual.bits);
            return false;
        }
    }
    return true;
}

static bool try_shape(struct rule_test *test, const char *shape, uint32_t input_limit,
                      struct line_tally *tally)
{
    arena_clear(&test->shape_arena);
    arena_clear(&test->scratch);
    current_shape = shape;
    struct ir_function *before = shape_build(&test->shape_arena, shape);
    struct ir_function *after = shape_build(&test->shape_arena, shape);
    IR_FOR_EACH_INSTRUCTION(value, before)
        test->is_tried[value->opcode] = true;

    bool is_changed = simplify_in_time(after, &test->scratch);
    const char *complaint = ir_find_fault(after).complaint;
    if (complaint)
        printf("FAIL: %s: the IR is not valid: %s\n", shape, complaint);

    struct input_plan plan = inputs_plan(before, input_limit);
    if (is_changed && !plan.is_exhaustive && tally->exhaustions_left > 0 &&
        inputs_plan(before, EXHAUSTION_INPUTS).is_exhaustive) {
        plan = inputs_plan(before, EXHAUSTION_INPUTS);
        tally->exhaustions_left--;
    }
    tally->changed += is_changed;
    tally->exhaustive += is_changed && plan.is_exhaustive;
    if (!complaint && compare_results(test, &plan, is_changed ? after : NULL, tally))
        return true;
    ir_print(after->module, false, stdout);
    return false;
}

/* Stops at the first shape that fails, since the rest are likely to fail for the same reason. */
static bool try_line(struct rule_test *test, const char *line)
{
    struct arena arena = {0};
    bool is_complete, passes = true;
    test->random = test->effort; /* so that editing one line does not change what others try */
    struct words shapes = pattern_expand(&arena, &test->classes, line, LINE_SHAPES * test->effort,
                                         &test->random, &is_complete);
    uint32_t share = (uint64_t)LINE_INPUTS * test->effort / shapes.count;
    share = share < FEWEST_INPUTS ? FEWEST_INPUTS : share;

    struct line_tally tally = {0};
    if (shapes.count <= FEW_SHAPES * test->effort)
        tally.exhaustions_left = LINE_EXHAUSTIONS * test->effort;
    for (uint32_t i = 0; passes && i < shapes.count; i++)
        passes = try_shape(test, shapes.items[i], share, &tally);
    printf("%7u %-7s %7" PRIu64 " %10" PRIu64 " %9" PRIu64 "  %s\n", shapes.count,
           is_complete ? "all" : "sampled", tally.changed, tally.exhaustive, tally.results, line);
    if (passes && tally.results == 0)
        printf("FAIL: %s: every result is poison, so nothing was compared\n", line);
    current_shape = "";
    arena_release(&arena);
    return passes && tally.results > 0;
}

int main(int count, char **arguments)
{
    struct rule_test test = {.effort = count == 3 ? strtoul(arguments[2], NULL, 10) : 1};
    if (count < 2 || count > 3 || test.effort == 0)
        errx(2, "usage: rules FILE [EFFORT]");
    FILE *file = fopen(arguments[1], "r");
    if (!file)
        err(2, "%s", arguments[1]);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    signal(SIGVTALRM, report_signal);
    signal(SIGABRT, report_signal);
    signal(SIGSEGV, report_signal);

    struct arena arena = {0};
    uint32_t failures = 0;
    puts(" shapes         changed exhaustive   results");
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "#\n")] = '\0';
        if (strchr(line, '='))
            pattern_define(&arena, &test.classes, line);
        else if (*line)
            failures += !try_line(&test, line);
    }
    for (int opcode = 0; opcode < IR_OPCODE_COUNT; opcode++) {
        if (ir_opcodes[opcode].traits & IR_PURE && !test.is_tried[opcode])
            printf("untried: %s\n", ir_opcodes[opcode].text);
    }
    printf("%s: %u lines wrong\n", failures ? "FAIL" : "PASS", failures);

    fclose(file);
    arena_release(&arena);
    arena_release(&test.shape_arena);
    arena_release(&test.scratch);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
