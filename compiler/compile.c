/* Runs the phases where nothing of the caller's can disturb them, and they nothing of the caller's:
 * on a thread of their own, with their own memory, which is all released whatever happens.
 */
#include "compiler/compile.h"

#include "compiler/phases.h"
#include "support/isolate.h"

enum { ERROR_LIMIT = 25 };

struct compile_call {
    const struct compile_request *request;
    struct compile_result result;
    bool has_finished;
};

static void keep_code(struct compile_result *result, const struct compilation *compilation)
{
    struct words names = {0};
    ARRAY_FOR_EACH(symbol, &compilation->named_symbols)
        ARRAY_PUSH(&result->arena, &names, arena_string(&result->arena, (*symbol)->name));
    result->lowered_names = names.items;
    result->ptx = arena_substring(&result->arena, compilation->ptx.bytes, compilation->ptx.size);
}

static void run_phases(void *argument)
{
    struct compile_call *call = argument;
    const struct compile_request *request = call->request;
    struct arena arena = {0};
    struct source_set sources = {.arena = &arena};
    struct text log;
    struct diagnostics diagnostics = {
        .stream = text_open(&log),
        .program = request->program,
        .hide_warnings = request->hides_warnings,
        .warnings_are_errors = request->warnings_are_errors,
        .error_limit = ERROR_LIMIT,
    };
    struct compilation compilation = {request->input, request->options, &sources, &diagnostics,
                                      .client = call};
    bool has_succeeded = compilation_run(&compilation);

    struct compile_result *result = &call->result;
    text_close(&result->arena, &log, diagnostics.stream);
    result->status = has_succeeded ? COMPILE_SUCCEEDED : COMPILE_FAILED;
    result->log = log.bytes;
    if (has_succeeded)
        keep_code(result, &compilation);
    arena_release(compilation.arena);
    arena_release(&arena);
}

static void try_phases(void *argument)
{
    struct compile_call *call = argument;
    call->has_finished = arena_try(run_phases, call);
}

struct compile_result compile(const struct compile_request *request)
{
    struct compile_call call = {request, .has_finished = false};
    if (!isolate_call_on_stack(COMPILER_STACK_SIZE, try_phases, &call) || !call.has_finished)
        return (struct compile_result){COMPILE_OUT_OF_MEMORY, .log = ""};
    return call.result;
}

void compile_result_release(struct compile_result *result)
{
    arena_release(&result->arena);
    *result = (struct compile_result){0};
}
