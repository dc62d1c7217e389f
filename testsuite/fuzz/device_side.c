/* Preprocessed CUDA, through the whole front end. */
#include "frontend/frontend.h"
#include "testsuite/fuzz/fuzz.h"

void try_input(struct trial *trial)
{
    struct frontend *frontend = frontend_open(trial->text, trial->size, &trial->sources,
                                              &trial->diagnostics, (struct frontend_options){0});
    if (frontend)
        frontend_check(frontend);
    if (frontend && trial->diagnostics.error_count == 0)
        frontend_lower(frontend);
}
