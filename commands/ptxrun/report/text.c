/* The report on a terminal: a table for each kernel, and a count of the findings. */
#include "commands/ptxrun/report/report.h"

#include <string.h>

enum { MOST_LINES = 30, SOURCE_WIDTH = 60 };

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void print_count(FILE *stream, int width, json_int_t count)
{
    if (count)
        fprintf(stream, " %*" JSON_INTEGER_FORMAT, width, count);
    else
        fprintf(stream, " %*s", width, "");
}

static void print_ratio(FILE *stream, int width, json_int_t part, json_int_t whole)
{
    if (whole)
        fprintf(stream, " %*.1f", width, (double)part / (double)whole);
    else
        fprintf(stream, " %*s", width, "");
}

static void print_counters(FILE *stream, const json_t *counts)
{
    print_count(stream, 12, count_in(counts, WARP_INSTRUCTIONS));
    print_ratio(stream, 6, count_in(counts, THREAD_INSTRUCTIONS),
                count_in(counts, WARP_INSTRUCTIONS));
    print_count(stream, 9, count_in(counts, DIVERGENT_BRANCHES));
    print_ratio(stream, 7, count_in(counts, GLOBAL_LOAD_SECTORS),
                count_in(counts, GLOBAL_LOAD_REQUESTS));
    print_ratio(stream, 7, count_in(counts, GLOBAL_STORE_SECTORS),
                count_in(counts, GLOBAL_STORE_REQUESTS));
    print_count(stream, 9, count_in(counts, SHARED_BANK_CONFLICTS));
    print_count(stream, 9, count_in(counts, ATOMICS));
}

/* Cuts the text between characters, and shows no control character. */
static void print_source(FILE *stream, const struct report *report, const json_t *line)
{
    const json_t *lines = json_object_get(report->sources, text_in(line, "file"));
    const char *text = json_string_value(json_array_get(lines, number_in(line, "line") - 1));
    text = text ? text + strspn(text, " \t") : "";
    for (int shown = 0; *text && (shown < SOURCE_WIDTH || (*text & 0xc0) == 0x80); text++, shown++)
        fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
    fputs(*text ? "...\n" : "\n", stream);
}

static json_int_t weight_of(const json_t *line)
{
    return count_in(line, WARP_INSTRUCTIONS) + number_in(line, "waste");
}

static bool is_among_heaviest(const json_t *lines, size_t own)
{
    json_int_t weight = weight_of(json_array_get(lines, own));
    size_t index, heavier = 0;
    const json_t *other;
    json_array_foreach(lines, index, other) {
        heavier += weight_of(other) > weight || (weight_of(other) == weight && index < own);
        if (heavier == MOST_LINES)
            return false;
    }
    return true;
}

static void print_kernel(FILE *stream, const struct report *report, const json_t *kernel)
{
    const json_t *lines = json_object_get(kernel, "lines"),
                 *worst = json_object_get(kernel, "worst"), *line;
    json_int_t launches = number_in(kernel, "launches");
    fprintf(stream,
            "\nkernel '%s': %" JSON_INTEGER_FORMAT " launch%s, %" JSON_INTEGER_FORMAT
            " thread instructions\n",
            text_in(kernel, "source_name"), launches, launches == 1 ? "" : "es",
            count_in(kernel, THREAD_INSTRUCTIONS));
    fputs("              warp active divergent sectors sectors      bank\n"
          " line instructions  lanes  branches  a load a store conflicts   atomics\n",
          stream);

    const char *file = "";
    size_t index;
    json_array_foreach(lines, index, line) {
        if (!is_among_heaviest(lines, index))
            continue;
        if (strcmp(file, text_in(line, "file")) != 0)
            fprintf(stream, "%s\n", base_name(file = text_in(line, "file")));
        fprintf(stream, "%5" JSON_INTEGER_FORMAT, number_in(line, "line"));
        print_counters(stream, line);
        fputs(" | ", stream);
        print_source(stream, report, line);
    }
    fputs("  all", stream);
    print_counters(stream, kernel);
    if (json_array_size(lines) > MOST_LINES)
        fprintf(stream, " | with %zu lighter lines, which --report shows\n",
                json_array_size(lines) - MOST_LINES);
    else
        fputs(" |\n", stream);
    if (worst)
        fprintf(stream, "%s:%" JSON_INTEGER_FORMAT ": note: this is the line to look at. %s\n",
                text_in(worst, "file"), number_in(worst, "line"), text_in(worst, "advice"));
}

void print_profile(FILE *stream, const struct report *report)
{
    size_t index;
    const json_t *kernel;
    json_array_foreach(report->kernels, index, kernel)
        print_kernel(stream, report, kernel);
}

size_t print_summary(FILE *stream, const struct report *report)
{
    size_t index, errors = 0, all = json_array_size(report->findings);
    const json_t *finding;
    json_array_foreach(report->findings, index, finding)
        errors += strcmp(text_in(finding, "severity"), "error") == 0;
    if (all > 0)
        fprintf(stream, "ptxrun: %zu error%s and %zu warning%s\n", errors, errors == 1 ? "" : "s",
                all - errors, all - errors == 1 ? "" : "s");
    if (report->allowed > 0)
        fprintf(stream, "ptxrun: %zu finding%s allowed by comments or suppressions\n",
                report->allowed, report->allowed == 1 ? "" : "s");
    return errors;
}
