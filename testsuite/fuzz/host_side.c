/* Preprocessed CUDA, through the scanner and the host rewrite. */
#include "frontend/host/rewrite.h"
#include "testsuite/fuzz/fuzz.h"

void try_input(struct trial *trial)
{
    struct host_rewrite_options options = {.refuses_device_calls = true};
    host_rewrite(trial->text, trial->size, options, &trial->sources, &trial->diagnostics,
                 trial->diagnostics.stream);
}
