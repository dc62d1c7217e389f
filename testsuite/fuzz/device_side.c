/* CUDA, through the whole compiler. */
#include "frontend/frontend.h"
#include "testsuite/fuzz/fuzz.h"

void try_input(struct trial *trial)
{
    struct frontend *frontend = open_text(trial, trial->text, trial->size);
    if (frontend)
        frontend_check(frontend);
    if (!frontend || trial->diagnostics.error_count > 0)
        return;
    struct ir_module *module = frontend_lower(frontend);
    if (trial->diagnostics.error_count == 0)
        try_module(trial, module);
}
