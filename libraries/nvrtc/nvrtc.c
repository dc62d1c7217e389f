/* NVRTC's API. Programs share nothing, so any number of threads may each work on their own. */
#include "libraries/nvrtc/program.h"

#include <stdatomic.h>
#include <string.h>

/* A text that lasts as long as its program. */
struct kept_text {
    struct kept_text *next;
    char text[];
};

struct _nvrtcProgram { // NOLINT(bugprone-reserved-identifier): NVIDIA's name
    struct preprocess_input input;
    struct arena arena; /* has the source and the headers; the expressions' array is malloc's */
    struct kept_text *texts;
    const char **lowered_names; /* one for each expression, once a compilation has succeeded */
    bool is_compiled;           /* or has failed to be */
    int (*callback)(void *, void *);
    void *payload;
    struct rtc_results results;
};

static nvrtcResult check(nvrtcProgram program, bool has_valid_input)
{
    return !program          ? NVRTC_ERROR_INVALID_PROGRAM
           : has_valid_input ? NVRTC_SUCCESS
                             : NVRTC_ERROR_INVALID_INPUT;
}

/* The library */

const char *nvrtcGetErrorString(nvrtcResult result)
{
    static const char *const names[] = {
#define PTXCC_NVRTC_RESULT(name) "NVRTC_" #name,
#include "runtime/include/ptxcc/nvrtc_results.def"
    };
    return (size_t)result < COUNT_OF(names) ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor)
{
    if (!major || !minor)
        return NVRTC_ERROR_INVALID_INPUT;
    *major = NVCC_MAJOR;
    *minor = NVCC_MINOR;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count)
{
    if (!count)
        return NVRTC_ERROR_INVALID_INPUT;
    for (*count = 0; target_listed(*count);)
        ++*count;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures)
{
    if (!architectures)
        return NVRTC_ERROR_INVALID_INPUT;
    for (size_t i = 0; target_listed(i); i++)
        architectures[i] = (int)target_listed(i);
    return NVRTC_SUCCESS;
}

/* Making a program */

struct creation {
    nvrtcProgram program;
    const char *source, *name, *const *headers, *const *header_names;
    int header_count;
};

static struct named_text copy_file(struct arena *arena, const char *name, const char *text)
{
    return (struct named_text){arena_string(arena, name), arena_string(arena, text), strlen(text)};
}

static void copy_files(void *argument)
{
    const struct creation *creation = argument;
    struct arena *arena = &creation->program->arena;
    struct preprocess_input *input = &creation->program->input;
    input->source = copy_file(arena, creation->name, creation->source);
    for (int i = 0; i < creation->header_count; i++)
        ARRAY_PUSH(arena, &input->headers,
                   copy_file(arena, creation->header_names[i], creation->headers[i]));
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int header_count, const char *const *headers,
                               const char *const *header_names)
{
    if (!program)
        return NVRTC_ERROR_INVALID_PROGRAM;
    bool is_valid = source && header_count >= 0;
    for (int i = 0; is_valid && i < header_count; i++)
        is_valid = headers && header_names && headers[i] && header_names[i];
    if (!is_valid)
        return NVRTC_ERROR_INVALID_INPUT;

    nvrtcProgram made = calloc(1, sizeof *made);
    struct creation creation = {made,    source,       name && *name ? name : "default_program",
                                headers, header_names, header_count};
    if (!made || !arena_try(copy_files, &creation)) {
        free(made);
        return NVRTC_ERROR_OUT_OF_MEMORY;
    }
    *program = made;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *handle)
{
    nvrtcProgram program = handle ? *handle : NULL;
    if (!program)
        return NVRTC_ERROR_INVALID_PROGRAM;
    for (struct kept_text *text = program->texts, *next; text; text = next) {
        next = text->next;
        free(text);
    }
    free(program->input.expressions.items);
    free(program->lowered_names);
    arena_release(&program->results.arena);
    arena_release(&program->arena);
    free(program);
    *handle = NULL;
    return NVRTC_SUCCESS;
}

/* Returns NULL if there is no memory. */
static const char *keep(nvrtcProgram program, const char *text)
{
    size_t size = strlen(text) + 1;
    struct kept_text *kept = malloc(sizeof *kept + size);
    if (!kept)
        return NULL;
    kept->next = program->texts;
    program->texts = kept;
    return memcpy(kept->text, text, size);
}

/* Returns the number of expressions if this is not among them. */
static uint32_t find_expression(nvrtcProgram program, const char *expression)
{
    const struct words *expressions = &program->input.expressions;
    uint32_t index = 0;
    while (index < expressions->count && strcmp(expressions->items[index], expression) != 0)
        index++;
    return index;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression)
{
    nvrtcResult error = check(program, expression);
    if (error)
        return error;
    if (program->is_compiled)
        return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    struct words *expressions = &program->input.expressions;
    if (find_expression(program, expression) < expressions->count)
        return NVRTC_SUCCESS;

    const char **items = reallocarray(expressions->items, expressions->count + 1, sizeof *items);
    if (items)
        expressions->items = items;
    if (!items || !(items[expressions->count] = keep(program, expression)))
        return NVRTC_ERROR_OUT_OF_MEMORY;
    expressions->capacity = ++expressions->count;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload)
{
    nvrtcResult error = check(program, callback);
    if (!error) {
        program->callback = callback;
        program->payload = payload;
    }
    return error;
}

/* Compiling */

static bool is_cancelled(nvrtcProgram program)
{
    return program->callback && program->callback(program->payload, NULL) == 1;
}

/* The caller may still hold the names from an earlier compilation. */
static nvrtcResult keep_lowered_names(nvrtcProgram program)
{
    uint32_t count = program->input.expressions.count;
    const char **names = calloc(count + 1, sizeof *names), **earlier = program->lowered_names;
    for (uint32_t i = 0; names && i < count; i++) {
        const char *name = program->results.lowered_names[i];
        names[i] = earlier && strcmp(earlier[i], name) == 0 ? earlier[i] : keep(program, name);
        if (!names[i]) {
            free(names);
            names = NULL;
        }
    }
    if (!names)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    free(earlier);
    program->lowered_names = names;
    return NVRTC_SUCCESS;
}

static nvrtcResult drop_results(nvrtcProgram program, nvrtcResult status)
{
    arena_release(&program->results.arena);
    program->results = (struct rtc_results){0};
    return status;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char *const *options)
{
    nvrtcResult status = check(program, option_count >= 0);
    if (status)
        return status;
    drop_results(program, status);
    if (option_count > 0 && !options)
        return NVRTC_ERROR_INVALID_OPTION;
    if (is_cancelled(program))
        return NVRTC_ERROR_CANCELLED;

    program->results = rtc_build(&program->input, option_count, options);
    status = program->results.status;
    program->is_compiled |= program->results.ptx.bytes || status == NVRTC_ERROR_COMPILATION;
    if (is_cancelled(program))
        return drop_results(program, NVRTC_ERROR_CANCELLED);
    if (program->results.ptx.bytes && keep_lowered_names(program) != NVRTC_SUCCESS)
        return drop_results(program, NVRTC_ERROR_OUT_OF_MEMORY);
    return status;
}

/* The results */

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name)
{
    nvrtcResult error = check(program, expression && name);
    if (error)
        return error;
    if (!program->lowered_names)
        return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const char *found = program->lowered_names[find_expression(program, expression)];
    if (!found)
        return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *name = found;
    return NVRTC_SUCCESS;
}

enum output { OUTPUT_LOG, OUTPUT_PTX, OUTPUT_CUBIN, OUTPUT_UNSUPPORTED };

/* The size of a text counts its NUL here. */
static struct text output_of(nvrtcProgram program, enum output output)
{
    const struct rtc_results *results = &program->results;
    if (output >= OUTPUT_CUBIN)
        return output == OUTPUT_CUBIN ? results->cubin : (struct text){0};
    struct text text = output == OUTPUT_LOG ? results->log : results->ptx;
    return (struct text){text.bytes ? text.bytes : "", text.size + 1};
}

static nvrtcResult get_size(nvrtcProgram program, enum output output, size_t *size)
{
    nvrtcResult error = check(program, size);
    if (!error)
        *size = output_of(program, output).size;
    return error;
}

static nvrtcResult get_bytes(nvrtcProgram program, enum output output, char *bytes)
{
    nvrtcResult error = check(program, bytes);
    struct text text = error ? (struct text){0} : output_of(program, output);
    if (text.bytes)
        memcpy(bytes, text.bytes, text.size);
    return error;
}

#define GETTERS(name, output)                                                                      \
    nvrtcResult nvrtcGet##name##Size(nvrtcProgram program, size_t *size)                           \
    {                                                                                              \
        return get_size(program, output, size);                                                    \
    }                                                                                              \
    nvrtcResult nvrtcGet##name(nvrtcProgram program, char *bytes)                                  \
    {                                                                                              \
        return get_bytes(program, output, bytes);                                                  \
    }
GETTERS(ProgramLog, OUTPUT_LOG)
GETTERS(PTX, OUTPUT_PTX)
GETTERS(CUBIN, OUTPUT_CUBIN)
GETTERS(LTOIR, OUTPUT_UNSUPPORTED)
GETTERS(OptiXIR, OUTPUT_UNSUPPORTED)

/* Precompiled headers */

enum { PCH_PAGE_SIZE = 4096 };

/* The API makes this a setting of the whole process. */
static atomic_size_t pch_heap_size = 256 << 20;

nvrtcResult nvrtcGetPCHHeapSize(size_t *size)
{
    if (!size)
        return NVRTC_ERROR_INVALID_INPUT;
    *size = pch_heap_size;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetPCHHeapSize(size_t size)
{
    pch_heap_size = (size + PCH_PAGE_SIZE - 1) / PCH_PAGE_SIZE * PCH_PAGE_SIZE;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size)
{
    return get_size(program, OUTPUT_UNSUPPORTED, size);
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program)
{
    return check(program, true) ?: program->results.pch_status ?: NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED;
}
