/* ptxrun's start, and what its two ways of running share. */
#include "commands/ptxrun/ptxrun.h"
#include "support/diagnostics.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *format, ...)
{
    struct diagnostics diagnostics = {.stream = stderr, .program = "ptxrun"};
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(&diagnostics, SEVERITY_ERROR, (struct location){0}, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

const char *toolkit_folder(struct arena *arena)
{
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        fail("cannot find where ptxrun is installed: %s", strerror(errno));
    const char *folder = arena_format(arena, "%s/lib/ptxcc", dirname(dirname(self)));
    free(self);
    return folder;
}

int main(int count, char **arguments)
{
    struct run_request request = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
    read_options(&request, count, arguments);
    setenv("PTXCC_DEVICE", "cpu", true);
    if (request.checks || request.profiles || request.traces)
        watch(&request);
    if (!request.is_ptx)
        run_program(&request);
    run_kernel(&request);
    arena_release(&request.arena);
    if (fflush(stdout) != 0)
        fail("cannot write the output: %s", strerror(errno));
    if (ferror(stdout))
        fail("cannot write the kernel's output");
    return EXIT_SUCCESS;
}
