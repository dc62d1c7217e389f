/* Takes a module on to PTX. No pass may crash on valid IR, or make it invalid. */
#include "backend/backend.h"
#include "middle/pipeline.h"
#include "testsuite/fuzz/fuzz.h"

#include <stdlib.h>

void try_module(struct trial *trial, struct ir_module *module)
{
    struct pipeline_options passes = {.optimise = true, .fmad = true, .verify_each = true};
    if (!pipeline_run(module, &passes, &trial->diagnostics))
        abort();
    backend_write_ptx(module, &(struct backend_options){.target = {75}}, &trial->diagnostics,
                      trial->diagnostics.stream);
}
