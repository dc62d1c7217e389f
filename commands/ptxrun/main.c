/* ptxrun's start, and what its two ways of running share. */
#include "commands/ptxrun/ptxrun.h"
#include "runtime/driver/extras/extras.h"
#include "runtime/driver/settings.h"
#include "support/diagnostics.h"

#include <errno.h>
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

void begin_report(const struct request *request)
{
    if (!request->report)
        return;

    /* The program may change its folder before it adds to the report. */
    char *path = profile_create_report(request->report) ? realpath(request->report, NULL) : NULL;
    if (!path)
        fail("cannot write '%s': %s", request->report, strerror(errno));
    setenv(REPORT_VARIABLE, path, true);
    free(path);
}

int main(int count, char **arguments)
{
    struct request request = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
    read_options(&request, count, arguments);
    if (request.profiles) {
        setenv(PROFILE_VARIABLE, "1", true);
        unsetenv(REPORT_VARIABLE);
    }
    if (!request.is_ptx)
        run_program(&request);
    run_kernel(&request);
    arena_release(&request.arena);
    if (fflush(stdout) != 0)
        fail("cannot write the output: %s", strerror(errno));
    return EXIT_SUCCESS;
}
