/* Collects the stages, and writes the page: page/page.html, with its style and scripts put in the
 * places of the lines that name them, and with each text in an element of its own. */
#include "commands/ptxcc/explain/explain.h"

#include "frontend/tokens/expansions.h"
#include "middle/ir/text.h"

#include <string.h>

static void note_source(struct explanation *explanation, struct source_file *file)
{
    if (!file || file->is_system)
        return;
    ARRAY_FOR_EACH(known, &explanation->sources) {
        if (*known == file)
            return;
    }
    ARRAY_PUSH(&explanation->driver->arena, &explanation->sources, file);
}

static void note_sources(struct explanation *explanation, const struct ir_module *module)
{
    if (explanation->input->language == LANGUAGE_CUDA)
        note_source(explanation,
                    source_file(&explanation->driver->sources, explanation->input->path));
    ARRAY_FOR_EACH(function, &module->functions) {
        IR_FOR_EACH_INSTRUCTION(instruction, *function)
            note_source(explanation, instruction->location.file);
    }
}

static void note_stage(void *observer, const char *name, const char *summary,
                       struct ir_module *module)
{
    struct explanation *explanation = observer;
    struct arena *arena = &explanation->driver->arena;
    struct stage stage = {.name = name, .summary = summary};
    FILE *stream = text_open(&stage.ir);
    ir_print(module, true, stream);
    text_close(arena, &stage.ir, stream);

    if (explanation->stages.count == 0)
        note_sources(explanation, module);
    if (explanation->stages.count > 0 && strcmp(stage.ir.bytes, explanation->last_ir.bytes) == 0) {
        stage.ir = (struct text){0};
    } else {
        explanation->last_ir = stage.ir;
        graphs_add(explanation, &stage, module);
    }
    ARRAY_PUSH(arena, &explanation->stages, stage);
}

static void note_front_end(struct explanation *explanation, const struct frontend *frontend)
{
    FILE *stream = text_open(&explanation->macros);
    macro_uses_print(frontend_tokens(frontend), stream);
    text_close(&explanation->driver->arena, &explanation->macros, stream);
    stream = text_open(&explanation->tree);
    frontend_print_ast(frontend, stream);
    text_close(&explanation->driver->arena, &explanation->tree, stream);
}

void explain_begin_passes(struct explanation *explanation, struct compilation *compilation)
{
    struct diagnostics *diagnostics = &explanation->driver->diagnostics;
    struct pipeline_options *options = &compilation->options.passes;
    if (compilation->frontend)
        note_front_end(explanation, compilation->frontend);
    note_stage(explanation, "lowering",
               "Turns the tree into IR, in which each variable is a slot on the stack.",
               compilation->module);
    options->observe = note_stage;
    options->observer = explanation;
    options->remarks = options->remarks ? options->remarks : ".*";
    explanation->messages = diagnostics->stream;
    diagnostics->stream = text_open(&explanation->remarks);
}

void explain_end_passes(struct explanation *explanation, bool have_run)
{
    struct diagnostics *diagnostics = &explanation->driver->diagnostics;
    if (!explanation->messages)
        return;
    text_close(&explanation->driver->arena, &explanation->remarks, diagnostics->stream);
    diagnostics->stream = explanation->messages;
    explanation->messages = NULL;
    if (!have_run)
        fputs(explanation->remarks.bytes, diagnostics->stream);
}

/* Serves for an element's text and for an attribute's value. */
static void write_escaped(FILE *page, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"\r", *text))
            fprintf(page, "&#%d;", *text);
        else
            fputc(*text, page);
    }
}

static void write_attribute(FILE *page, const char *name, const char *value)
{
    fprintf(page, " data-%s=\"", name);
    write_escaped(page, value);
    fputc('"', page);
}

static void write_text(FILE *page, const char *kind, const char *text)
{
    fprintf(page, "<div class=\"%s\">", kind);
    write_escaped(page, text ? text : "");
    fputs("</div>\n", page);
}

static void write_source(FILE *page, struct source_file *file)
{
    fputs("<div class=\"source\"", page);
    write_attribute(page, "path", file->path);
    fputc('>', page);
    const char *text;
    for (uint32_t line = 1; (text = source_line(file, line)); line++) {
        write_escaped(page, text);
        fputc('\n', page);
    }
    fputs("</div>\n", page);
}

static void write_stage(FILE *page, const struct stage *stage)
{
    fputs("<div class=\"stage\"", page);
    write_attribute(page, "name", stage->name);
    write_attribute(page, "summary", stage->summary);
    fputs(" data-graphs=\"", page);
    ARRAY_FOR_EACH(number, &stage->graphs)
        fprintf(page, "%u ", *number);
    fputs("\">", page);
    write_escaped(page, stage->ir.bytes ? stage->ir.bytes : "");
    fputs("</div>\n", page);
}

static void write_content(struct explanation *explanation, struct text ptx, FILE *page)
{
    write_text(page, "title", explanation->input->path);
    ARRAY_FOR_EACH(file, &explanation->sources)
        write_source(page, *file);
    write_text(page, "macros", explanation->macros.bytes);
    write_text(page, "tree", explanation->tree.bytes);
    ARRAY_FOR_EACH(stage, &explanation->stages)
        write_stage(page, stage);
    write_text(page, "remarks", explanation->remarks.bytes);
    write_text(page, "pressure", explanation->pressure.bytes);
    write_text(page, "ptx", ptx.bytes);
    const char *drawings = graphs_draw(explanation);
    if (drawings)
        write_text(page, "drawings", drawings);
}

static char *read_part(struct driver *driver, const char *name)
{
    return workspace_read(&driver->workspace,
                          arena_format(&driver->arena, "%s/explain/%s", driver->toolkit, name),
                          NULL);
}

static bool write_part(struct driver *driver, FILE *page, const char *element, const char *name)
{
    const char *text = read_part(driver, name);
    if (text)
        fprintf(page, "<%s>\n%s</%s>\n", element, text, element);
    return text;
}

static bool write_line(struct explanation *explanation, struct text ptx, FILE *page,
                       const char *line)
{
    char name[32];
    if (sscanf(line, " <link rel=\"stylesheet\" href=\"%31[^\"]", name) == 1)
        return write_part(explanation->driver, page, "style", name);
    if (sscanf(line, " <script src=\"%31[^\"]", name) == 1)
        return write_part(explanation->driver, page, "script", name);
    if (strstr(line, "<!-- content -->"))
        write_content(explanation, ptx, page);
    else
        fprintf(page, "%s\n", line);
    return true;
}

bool explain_publish(struct explanation *explanation, struct text ptx)
{
    struct driver *driver = explanation->driver;
    char *rest = read_part(driver, "page.html");
    if (!rest)
        return false;
    struct text text;
    FILE *page = text_open(&text);
    bool is_whole = true;
    for (const char *line; is_whole && (line = strtok_r(NULL, "\n", &rest));)
        is_whole = write_line(explanation, ptx, page, line);
    text_close(&driver->arena, &text, page);
    return is_whole && driver_publish_text(driver, text, driver_output(driver, explanation->input));
}
