/* What ptxrun makes of the observers' journal (see runtime/observers/observers.h).
 *
 * The report is held as the JSON that --report writes, which docs/checking.md describes. The page
 * is that and the source files, with a script to draw them.
 */
#ifndef COMMANDS_PTXRUN_REPORT_REPORT_H
#define COMMANDS_PTXRUN_REPORT_REPORT_H

#include "commands/ptxrun/ptxrun.h"
#include "runtime/observers/observers.h"

#include <jansson.h>

enum { REPORT_VERSION = 1 };

struct report {
    json_t *kernels, *findings, *traces; /* arrays */
    json_t *sources;                     /* from each file's name to its lines */
    size_t processes;                    /* that started the executor */
    size_t allowed;                      /* findings that the user intends */
    bool has_checked_kernel;
};

static inline json_int_t number_in(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

/* Returns "" if there is none. */
static inline const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline json_int_t count_in(const json_t *object, enum profile_counter counter)
{
    return number_in(object, counter_names[counter]);
}

/* ---- collect.c ---- */

/* Adds up the records of all processes. */
struct report report_collect(FILE *journal);
void report_release(struct report *report);

/* ---- advice.c ---- */

/* Gives each line of a kernel its "waste" and any "advice", and the kernel its "worst" line. */
void advise_on_kernel(json_t *kernel);

/* ---- text.c ---- */

void print_profile(FILE *stream, const struct report *report);

/* Returns the number of errors. */
size_t print_summary(FILE *stream, const struct report *report);

/* ---- write.c ---- */

/* Writes JSON or HTML, as the name of the request's report says. */
void report_write(struct run_request *request, const struct report *report, FILE *stream);

#endif
