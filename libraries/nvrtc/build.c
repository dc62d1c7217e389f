/* One compilation, in three steps that may each run out of memory: prepare the request, compile,
 * and gather the results.
 *
 * We make no machine code. The "cubin" for a real architecture is a fat binary that holds the PTX,
 * which a driver takes wherever it takes a cubin.
 */
#include "compiler/fatbin.h"
#include "libraries/nvrtc/program.h"
#include "support/file.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

struct build {
    const struct preprocess_input *input;
    int option_count;
    const char *const *words;

    struct arena arena; /* for what is prepared */
    struct rtc_options options;
    struct compile_request request;
    struct text early_log;

    struct compile_result compiled;
    uint64_t microseconds;
    struct rtc_results results;
};

static void prepare(void *argument)
{
    struct build *build = argument;
    struct diagnostics diagnostics = {.stream = text_open(&build->early_log), .program = "nvrtc"};
    if (!rtc_options_parse(&build->options, build->option_count, build->words, &build->arena,
                           &diagnostics))
        build->results.status = NVRTC_ERROR_INVALID_OPTION;
    else if (!rtc_make_request(&build->request, build->input, &build->options, &build->arena,
                               &diagnostics))
        build->results.status = NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
    text_close(&build->arena, &build->early_log, diagnostics.stream);
}

/* The log */

/* Jitify learns which headers to supply by compiling, and reading NVIDIA's message about the first
 * that is missing. So a line `file:3:10: error: cannot find the header 'a.h'` is given in that form
 * as well. */
static void restate_missing_header(FILE *log, const char *line, size_t length)
{
    static const char message[] = ": error: cannot find the header '";
    const char *found = memmem(line, length, message, sizeof message - 1);
    const char *column = found ? memrchr(line, ':', found - line) : NULL;
    const char *number = column ? memrchr(line, ':', column - line) : NULL;
    if (!number)
        return;
    const char *name = found + sizeof message - 1;
    fprintf(log, "%.*s(%.*s): catastrophic error: cannot open source file \"%.*s\"\n",
            (int)(number - line), line, (int)(column - number - 1), number + 1,
            (int)strcspn(name, "'\n"), name);
}

/* As in `   12 | text`, and the caret's line below that. */
static bool quotes_source(const char *line)
{
    return line[strspn(line, " 0123456789")] == '|';
}

static void copy_log(FILE *log, const char *text, bool is_brief)
{
    size_t length;
    for (const char *line = text; *line; line += length) {
        length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (!quotes_source(line))
            restate_missing_header(log, line, length);
        if (!is_brief || !quotes_source(line))
            fwrite(line, 1, length, log);
    }
}

/* Timings. The compiler is one call, so there is one phase. */

static uint64_t now_in_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void report_unwritten(struct build *build, FILE *log, const char *path, nvrtcResult status)
{
    fprintf(log, "nvrtc: error: cannot write '%s': %m\n", path);
    build->results.status = build->results.status ?: status;
}

static void write_time(struct build *build, FILE *log, const char *path)
{
    static const char heading[] = "File name, phase name, metric, unit\n";
    const char *row = arena_format(&build->results.arena, "%s%s, ptxcc, %" PRIu64 ", ms\n", heading,
                                   build->input->source.name, (build->microseconds + 999) / 1000);
    if (strcmp(path, "-") == 0) {
        fputs(row, log);
        return;
    }
    FILE *file = fopen(path, "ae");
    row += file && ftell(file) > 0 ? strlen(heading) : 0;
    if (!file_write_all(file, row, strlen(row)))
        report_unwritten(build, log, path, NVRTC_ERROR_TIME_FILE_WRITE_FAILED);
}

/* In Chrome's Trace Event Format. */
static void write_time_trace(struct build *build, FILE *log, const char *stem)
{
    struct arena *arena = &build->results.arena;
    const char *dot = strrchr(stem, '.');
    const char *path =
        dot && strcmp(dot, ".json") == 0 ? stem : arena_format(arena, "%s.json", stem);
    const char *trace = arena_format(arena,
                                     "{\"traceEvents\": [{\"name\": \"ptxcc\", \"ph\": \"X\", "
                                     "\"pid\": 1, \"tid\": 1, \"ts\": 0, \"dur\": %" PRIu64 "}]}\n",
                                     build->microseconds);
    if (!file_write_all(fopen(path, "we"), trace, strlen(trace)))
        report_unwritten(build, log, path, NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED);
}

/* The results */

static void gather_code(struct build *build)
{
    struct rtc_results *results = &build->results;
    struct arena *arena = &results->arena;
    results->ptx =
        (struct text){arena_string(arena, build->compiled.ptx), strlen(build->compiled.ptx)};
    struct ptx_image image = {build->options.target, results->ptx, build->options.jit_flags};
    if (build->options.is_real)
        results->cubin = fatbin_pack(arena, &(struct ptx_images){&image, 1, 1});
    uint32_t count = build->input->expressions.count;
    results->lowered_names = ARENA_NEW_ARRAY(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++)
        results->lowered_names[i] = arena_string(arena, build->compiled.lowered_names[i]);
    if (build->options.values[RTC_CREATE_PCH])
        results->pch_status = NVRTC_ERROR_PCH_CREATE;
}

static void gather(void *argument)
{
    struct build *build = argument;
    const char *const *values = build->options.values;
    FILE *log = text_open(&build->results.log);
    fputs(build->early_log.bytes, log);
    if (build->compiled.log) {
        copy_log(log, build->compiled.log, rtc_options_flag(&build->options, RTC_BRIEF, false));
        if (values[RTC_TIME])
            write_time(build, log, values[RTC_TIME]);
        if (values[RTC_TIME_TRACE])
            write_time_trace(build, log, values[RTC_TIME_TRACE]);
    }
    text_close(&build->results.arena, &build->results.log, log);
    if (build->compiled.ptx)
        gather_code(build);
}

struct rtc_results rtc_build(const struct preprocess_input *input, int option_count,
                             const char *const *options)
{
    static const struct rtc_results out_of_memory = {.status = NVRTC_ERROR_OUT_OF_MEMORY};
    struct build build = {.input = input, .option_count = option_count, .words = options};
    if (!arena_try(prepare, &build))
        return out_of_memory;

    if (build.results.status == NVRTC_SUCCESS) {
        uint64_t start = now_in_microseconds();
        build.compiled = compile(&build.request);
        build.microseconds = now_in_microseconds() - start;
        if (build.compiled.status == COMPILE_FAILED)
            build.results.status = NVRTC_ERROR_COMPILATION;
    }
    bool is_whole = build.compiled.status != COMPILE_OUT_OF_MEMORY && arena_try(gather, &build);
    compile_result_release(&build.compiled);
    arena_release(&build.arena);
    return is_whole ? build.results : out_of_memory;
}
