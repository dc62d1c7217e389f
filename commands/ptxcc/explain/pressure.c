/* The register pressure at each source line: the highest at any instruction that came from it. */
#include "middle/analysis/pressure.h"
#include "commands/ptxcc/explain/explain.h"
#include "middle/analysis/cost.h"
#include "middle/ir/edit.h"

static void print_function(struct ir_function *function, FILE *stream)
{
    struct arena scratch = {0};
    ir_renumber(function);
    const struct pressure *pressure =
        pressure_compute(function, loops_compute(function, &scratch), &scratch);
    IR_FOR_EACH_INSTRUCTION(value, function) {
        struct location location = value->location;
        uint32_t point = pressure_interval(pressure, value).start;
        if (location.file && !location.file->is_system && !cost_is_absorbed(value))
            fprintf(stream, "%s:%u\t%d\n", location.file->path, location.line,
                    pressure_in(pressure, (struct live_interval){point, point + 1}));
    }
    arena_release(&scratch);
}

void explain_note_pressure(struct explanation *explanation, struct ir_module *module)
{
    FILE *stream = text_open(&explanation->pressure);
    ARRAY_FOR_EACH(function, &module->functions) {
        if ((*function)->entry)
            print_function(*function, stream);
    }
    text_close(&explanation->driver->arena, &explanation->pressure, stream);
}
