/* Checks a device against recorded answers. The model only says how closely they must agree:
 *
 *  - An exact result has the same bits, and a NaN is any NaN.
 *  - A bounded result is within twice the manual's bound, since the two may err in opposite ways.
 *  - An open result is free. Those that are the same anyway are counted.
 *
 * The tests may have changed since the recording. A new form has no answers. A form that is gone,
 * or of whose results the model now calls a different number exact, is out of date: it is named,
 * and only too many of those are a failure.
 */
#include "testsuite/instructions/answers/answers.h"
#include "testsuite/instructions/answers/questions.h"
#include "testsuite/instructions/numbers.h"
#include "testsuite/instructions/runner.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PERCENT_OUT_OF_DATE = 10 };

struct recorded_result {
    uint64_t number, element, bits;
};

struct recorded_form {
    const char *name;
    struct answer_digest digest;
    ARRAY(struct recorded_result) results;
};

struct recording {
    struct operand_lists lists;
    ARRAY(struct recorded_form) forms;
};

struct agreement {
    uint32_t wrong, out_of_date;
    uint32_t results[ANSWER_KIND_COUNT], identical[ANSWER_KIND_COUNT];
};

/* Reading */

/* Reads a number that follows the separator. After a failure, `*at` is NULL. */
static uint64_t read_number(char **at, char separator, int base)
{
    if (!*at || **at != separator) {
        *at = NULL;
        return 0;
    }
    char *start = *at + 1;
    uint64_t number = strtoull(start, at, base);
    if (*at == start)
        *at = NULL;
    return number;
}

static bool read_operands(struct arena *arena, struct recording *recording, char *name)
{
    char *at = name + strcspn(name, " ");
    uint64_t *list = ARENA_NEW_ARRAY(arena, uint64_t, LISTED_OPERANDS);
    *table_slot_string(arena, &recording->lists.table, arena_substring(arena, name, at - name)) =
        list;
    for (int i = 0; i < LISTED_OPERANDS; i++)
        list[i] = read_number(&at, ' ', 16);
    return at && !*at;
}

static bool read_line(struct arena *arena, struct recording *recording, char *line)
{
    char *at = strchr(line + (*line == ' '), ' ');
    if (strncmp(line, "operands ", 9) == 0)
        return read_operands(arena, recording, at + 1);
    if (strncmp(line, "form ", 5) == 0) {
        struct recorded_form *form = ARRAY_APPEND(arena, &recording->forms);
        form->digest.count = read_number(&at, ' ', 10);
        form->digest.hash = read_number(&at, ' ', 16);
        form->name = at && *at == ' ' ? arena_string(arena, at + 1) : NULL;
        return form->name;
    }
    if (*line != ' ' || recording->forms.count == 0)
        return strncmp(line, "device ", 7) == 0;
    struct recorded_result *result = ARRAY_APPEND(arena, &ARRAY_LAST(&recording->forms).results);
    result->number = read_number(&at, ' ', 10);
    result->element = read_number(&at, '.', 10);
    result->bits = read_number(&at, ' ', 16);
    return at && strncmp(at, " of", 3) == 0;
}

static struct recording read_recording(struct arena *arena, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    struct recording recording = {0};
    char line[32 * LISTED_OPERANDS];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        line[strcspn(line, "\n")] = '\0';
        if (number == 1 ? strcmp(line, ANSWERS_HEADING) != 0 : !read_line(arena, &recording, line))
            errx(EXIT_FAILURE, "%s:%d: this is not a line of '" ANSWERS_HEADING "'", path, number);
    }
    fclose(file);
    return recording;
}

/* Comparing */

static bool check_result(struct agreement *agreement, const struct form *form,
                         const struct row *rows, const uint64_t *results,
                         const struct recorded_result *recorded)
{
    int number = (int)recorded->number, element = (int)recorded->element;
    struct expected expected = form_expect(form, rows, number, element);
    uint64_t bits = type_element(form->result, results[number], element);
    enum answer_kind kind = answer_kind_of(form->result, &expected);
    agreement->results[kind]++;
    agreement->identical[kind] += bits == recorded->bits;

    expected.bits = recorded->bits;
    expected.ulps *= 2;
    expected.absolute_error *= 2;
    expected.relative_error *= 2;
    if (is_allowed(form->result, &expected, bits))
        return true;
    form_report(form, "", &rows[number], bits, recorded->bits);
    return false;
}

static void note_out_of_date(struct agreement *agreement, const struct recorded_form *recorded)
{
    printf("out of date: %s\n", recorded->name);
    agreement->out_of_date++;
}

static bool check_form(struct agreement *agreement, const struct form *form, const struct row *rows,
                       int count, const uint64_t *results, const struct recorded_form *recorded)
{
    const struct operand_type *type = form->result;
    bool agrees = true;
    ARRAY_FOR_EACH(result, &recorded->results) {
        if (result->number >= (uint64_t)count || result->element >= (uint64_t)type->elements) {
            printf("FAIL: %s has no row %" PRIu64 ".%" PRIu64 "\n", recorded->name, result->number,
                   result->element);
            return false;
        }
        agrees &= check_result(agreement, form, rows, results, result);
    }

    struct answer_digest digest = {0};
    for (int number = 0; number < count; number++) {
        for (int element = 0; element < type->elements; element++) {
            struct expected expected = form_expect(form, rows, number, element);
            answer_digest_add(&digest, type, answer_kind_of(type, &expected),
                              type_element(type, results[number], element));
        }
    }
    if (digest.count != recorded->digest.count) {
        note_out_of_date(agreement, recorded);
    } else if (digest.hash != recorded->digest.hash) {
        printf("FAIL: %s: its exact results are not those recorded\n", recorded->name);
        return false;
    }
    return agrees;
}

static bool conclude(const struct agreement *agreement, uint32_t recorded, uint32_t unrecorded)
{
    printf("The very same bits: %u of %u NaNs, %u of %u bounded results, %u of %u open ones\n",
           agreement->identical[ANSWER_NAN], agreement->results[ANSWER_NAN],
           agreement->identical[ANSWER_BOUNDED], agreement->results[ANSWER_BOUNDED],
           agreement->identical[ANSWER_OPEN], agreement->results[ANSWER_OPEN]);
    bool passes =
        agreement->wrong == 0 && 100 * agreement->out_of_date < MOST_PERCENT_OUT_OF_DATE * recorded;
    printf("%s: %u forms recorded, %u different, %u out of date; %u forms have no answers\n",
           passes ? "PASS" : "FAIL", recorded, agreement->wrong, agreement->out_of_date,
           unrecorded);
    return passes;
}

bool answers_check(struct arena *arena, const struct forms *all, const char *path)
{
    struct recording recording = read_recording(arena, path);
    struct table forms_by_name = {0};
    ARRAY_FOR_EACH(form, all)
        *table_slot_string(arena, &forms_by_name, question_name(arena, form)) = form;

    struct agreement agreement = {0};
    struct instruction_trials trials = {0};
    ARRAY(const struct recorded_form *) answers = {0}; /* to each trial */
    ARRAY_FOR_EACH(recorded, &recording.forms) {
        const struct form *form = table_find_string(&forms_by_name, recorded->name);
        if (form) {
            ARRAY_PUSH(arena, &trials, (struct instruction_trial){form, .setting = PLAIN});
            ARRAY_PUSH(arena, &answers, recorded);
        } else {
            note_out_of_date(&agreement, recorded);
        }
    }

    static struct row rows[MOST_ROWS];
    static uint64_t results[MOST_ROWS];
    struct instruction_runner runner = runner_open(&trials);
    for (uint32_t i = 0; i < answers.count; i++) {
        const struct form *form = trials.items[i].form;
        int count = questions_fill(&recording.lists, form, rows);
        if (count == 0) {
            note_out_of_date(&agreement, answers.items[i]);
            continue;
        }
        runner_run(&runner, i, rows, count, results);
        agreement.wrong += !check_form(&agreement, form, rows, count, results, answers.items[i]);
    }
    runner_close(&runner);
    ARRAY_FOR_EACH(recorded, &recording.forms)
        table_remove(&forms_by_name, recorded->name, strlen(recorded->name));
    return conclude(&agreement, recording.forms.count, forms_by_name.count);
}
