/* Reads the journal. The program may be a script or mpirun, so several processes may have written
 * of one kernel or one fault. */
#include "commands/ptxrun/report/report.h"

#include <stdlib.h>
#include <string.h>

static void add_number(json_t *total, const char *key, json_int_t number)
{
    json_object_set_new(total, key, json_integer(number_in(total, key) + number));
}

static void add_counters(json_t *total, const json_t *part)
{
    for (int i = 0; i < COUNTER_COUNT; i++)
        add_number(total, counter_names[i], count_in(part, i));
}

static void add_finding(struct report *report, json_t *by_key, json_t *finding)
{
    json_t *known = json_object_get(by_key, text_in(finding, "key"));
    if (known) {
        add_number(known, "count", number_in(finding, "count"));
        return;
    }
    json_object_set(by_key, text_in(finding, "key"), finding);
    json_object_del(finding, "key");
    json_array_append(report->findings, finding);
}

static int compare_places(const json_t *a, const json_t *b)
{
    int order = strcmp(text_in(a, "file"), text_in(b, "file"));
    return order ? order : (int)(number_in(a, "line") - number_in(b, "line"));
}

/* Keeps the lines in order. */
static void add_line(json_t *lines, json_t *line)
{
    size_t low = 0, high = json_array_size(lines);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_places(json_array_get(lines, middle), line) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    json_t *known = json_array_get(lines, low), *sample = json_object_get(line, "sample");
    if (!known || compare_places(known, line) != 0) {
        json_array_insert(lines, low, line);
        return;
    }
    add_counters(known, line);
    if (number_in(sample, "waste") > number_in(json_object_get(known, "sample"), "waste"))
        json_object_set(known, "sample", sample);
}

static void add_kernel(struct report *report, json_t *by_name, const json_t *kernel)
{
    json_t *total = json_object_get(by_name, text_in(kernel, "name")), *line;
    if (!total) {
        total = json_pack("{sssssi}", "name", text_in(kernel, "name"), "source_name",
                          text_in(kernel, "source_name"), "launches", 0);
        add_counters(total, NULL);
        json_object_set_new(total, "lines", json_array());
        json_object_set_new(by_name, text_in(kernel, "name"), total);
        json_array_append(report->kernels, total);
    }
    add_number(total, "launches", number_in(kernel, "launches"));
    size_t index;
    json_array_foreach(json_object_get(kernel, "lines"), index, line) {
        add_counters(total, line);
        add_line(json_object_get(total, "lines"), line);
    }
}

/* A full disk, or a process that was killed, may leave half a line, which might have been anything.
 */
static void add_lost_record(struct report *report, json_t *by_key)
{
    static const char message[] = "part of the program's report could not be delivered";
    if (!json_object_get(by_key, message))
        fprintf(stderr, "ptxrun: error: %s\n", message);
    json_t *finding = json_pack("{sssssssssis[]}", "key", message, "kind", kind_names[KIND_FAULT],
                                "severity", "error", "message", message, "count", 1, "notes");
    add_finding(report, by_key, finding);
    json_decref(finding);
}
struct report report_collect(FILE *journal)
{
    struct report report = {json_array(), json_array(), json_array(), .sources = json_object()};
    json_t *allowed = json_object();
    json_t *findings_by_key = json_object(), *kernels_by_name = json_object(), *record;
    char *text = NULL;
    size_t size = 0, index;
    while (getline(&text, &size, journal) > 0) {
        json_t *entry = json_loads(text, 0, NULL);
        if (!entry)
            add_lost_record(&report, findings_by_key);
        else if ((record = json_object_get(entry, "allowed")))
            json_object_set(allowed, json_string_value(record), record);
        else if ((record = json_object_get(entry, "finding")))
            add_finding(&report, findings_by_key, record);
        else if ((record = json_object_get(entry, "kernel")))
            add_kernel(&report, kernels_by_name, record);
        else if ((record = json_object_get(entry, "trace")))
            json_array_append(report.traces, record);
        else if ((record = json_object_get(entry, "source")))
            json_object_set(report.sources, text_in(record, "file"),
                            json_object_get(record, "lines"));
        report.processes += json_object_get(entry, "process") != NULL;
        report.has_checked_kernel |= json_object_get(entry, "checked") != NULL;
        json_decref(entry);
    }
    free(text);
    report.allowed = json_object_size(allowed);
    json_decref(allowed);
    json_decref(findings_by_key);
    json_decref(kernels_by_name);
    json_array_foreach(report.kernels, index, record)
        advise_on_kernel(record);
    return report;
}

void report_release(struct report *report)
{
    json_decref(report->kernels);
    json_decref(report->findings);
    json_decref(report->traces);
    json_decref(report->sources);
}
