/* PTX, through the reader, the linker and the decoder. Nothing is run. */
#include "runtime/executor/executor.h"
#include "testsuite/fuzz/fuzz.h"

void try_input(struct trial *trial)
{
    static struct device *device;
    FILE *nowhere = trial->diagnostics.stream;
    device = device ? device : device_create(&(struct device_options){.messages = nowhere});

    struct program *program;
    if (program_link(device, &(struct ptx_text){"input", trial->text, .size = trial->size}, 1,
                     nowhere, &program) != EXECUTOR_SUCCESS)
        return;
    struct launch launch = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
    for (size_t i = 0; (launch.kernel = program_kernel(program, i)); i++)
        device_check_launch(device, &launch);
    program_destroy(program);
}
