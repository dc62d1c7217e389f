/* Preprocessed CUDA, through the whole compiler. */
#include "frontend/frontend.h"
#include "testsuite/fuzz/fuzz.h"

void try_input(struct trial *trial)
{
    struct frontend *frontend = frontend_open(trial->text, trial->size, &trial->sources,
                                              &trial->diagnostics, (struct frontend_options){0});
    if (frontend)
        frontend_check(frontend);
    if (!frontend || trial->diagnostics.error_count > 0)
        return;
    struct ir_module *module = frontend_lower(frontend);
    if (trial->diagnostics.error_count == 0)
        try_module(trial, module);
}
