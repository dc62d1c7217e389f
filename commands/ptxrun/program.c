/* Runs a program with our libcuda.so.1 and libcudart.so.13 in place of NVIDIA's. We put their
 * folders first on the loader's path and become the program, so its status and signals are ours. */
#include "commands/ptxrun/ptxrun.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void offer_libraries(struct arena *arena)
{
    const char *folder = arena_format(arena, "%s/lib", toolkit_folder(arena));
    const char *driver = arena_format(arena, "%s/executor/libcuda.so.1", folder);
    if (access(driver, R_OK) != 0)
        fail("cannot read '%s': %s", driver, strerror(errno));
    if (strpbrk(folder, ":;"))
        fail("the loader cannot search '%s', whose name holds ':' or ';'", folder);

    const char *ours = arena_format(arena, "%s/executor:%s", folder, folder);
    const char *others = getenv("LD_LIBRARY_PATH");
    setenv("LD_LIBRARY_PATH", others && *others ? arena_format(arena, "%s:%s", ours, others) : ours,
           true);
}

void run_program(struct run_request *request)
{
    const char *name = request->words.items[0];
    if (ends_with(name, ".cu"))
        fail("'%s' is a source; build it with ptxcc, and name the program", name);
    offer_libraries(&request->arena);

    /* It is sought where the shell would look, and then in the current folder. */
    ARRAY_PUSH(&request->arena, &request->words, NULL);
    execvp(name, request->words.items);
    execv(name, request->words.items);
    int reason = errno;
    fprintf(stderr, "ptxrun: error: cannot run '%s': %s\n", name, strerror(reason));
    exit(reason == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}
