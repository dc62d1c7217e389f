/* The IR's text. Whatever parses and verifies must print, and compile. */
#include "middle/ir/text.h"
#include "testsuite/fuzz/fuzz.h"

void try_input(struct trial *trial)
{
    struct ir_module *module = ir_parse(trial->text, "input", &trial->sources, &trial->diagnostics);
    if (!module)
        return;
    ir_print(module, true, trial->diagnostics.stream);
    try_module(trial, module);
}
