/* Takes a text to the front end, and a module on to PTX. No pass may crash on valid IR, or make it
 * invalid. */
#include "backend/backend.h"
#include "frontend/frontend.h"
#include "frontend/preprocess/preprocess.h"
#include "middle/pipeline.h"
#include "testsuite/fuzz/fuzz.h"

#include <stdlib.h>

struct frontend *open_text(struct trial *trial, const char *text, size_t size)
{
    struct preprocess_input input = {.source = {"input", text, size}};
    struct preprocess_setup setup = {.reads_no_files = true, .step_limit = FUZZ_STEP_LIMIT};
    struct token_list tokens;
    token_list_begin(&tokens, &trial->arena);
    return preprocess(&input, &setup, &tokens, &trial->sources, &trial->diagnostics).is_valid
               ? frontend_open(&tokens, &trial->diagnostics, (struct frontend_options){0})
               : NULL;
}

void try_module(struct trial *trial, struct ir_module *module)
{
    struct pipeline_options passes = {.optimise = true, .fmad = true, .verify_each = true};
    if (!pipeline_run(module, &passes, &trial->diagnostics))
        abort();
    backend_write_ptx(module, &(struct backend_options){.target = {75}}, &trial->diagnostics,
                      trial->diagnostics.stream);
}
