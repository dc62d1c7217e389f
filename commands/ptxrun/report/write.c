/* Writes the report as JSON, or as one page. A line "<!-- include NAME -->" in page.html stands for
 * that file of the page's folder, and "<!-- report -->" for the data. */
#include "commands/ptxrun/report/report.h"
#include "support/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *read_part(struct arena *arena, const char *name)
{
    const char *path = arena_format(arena, "%s/report/%s", toolkit_folder(arena), name);
    char *text = source_read(arena, path, NULL);
    if (!text)
        fail("cannot read '%s': %s", path, strerror(errno));
    return text;
}

/* In JSON a '<' can only be in a string. Escaped, it cannot end the element that holds the data. */
static int write_escaped(const char *text, size_t size, void *stream)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(text[i], stream);
    }
    return 0;
}

static void write_page(struct arena *arena, const json_t *data, FILE *stream)
{
    char *rest = read_part(arena, "page.html"), name[32];
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        if (sscanf(line, " <!-- include %31s", name) == 1)
            fputs(read_part(arena, name), stream);
        else if (strstr(line, "<!-- report -->"))
            json_dump_callback(data, write_escaped, stream, JSON_COMPACT);
        else
            fprintf(stream, "%s\n", line);
    }
}

void report_write(struct run_request *request, const struct report *report, FILE *stream)
{
    json_t *data = json_pack("{sisO}", "version", REPORT_VERSION, "kernels", report->kernels);
    if (request->checks)
        json_object_set(data, "findings", report->findings);
    if (request->traces)
        json_object_set(data, "traces", report->traces);
    if (ends_with(request->report, ".html")) {
        json_object_set(data, "sources", report->sources);
        json_object_set_new(data, "program", json_text(request->words.items[0]));
        write_page(&request->arena, data, stream);
    } else {
        json_dumpf(data, stream, JSON_INDENT(2));
        fputc('\n', stream);
    }
    json_decref(data);
}
