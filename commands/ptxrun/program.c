/* Runs a program with our libcuda.so.1 and libcudart.so.13 in place of NVIDIA's. We put their
 * folder first on the loader's path and become the program, so its status and signals are ours. */
#include "commands/ptxrun/ptxrun.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void offer_libraries(struct arena *arena)
{
    const char *folder = arena_format(arena, "%s/lib", toolkit_folder(arena));
    if (access(arena_format(arena, "%s/libcuda.so.1", folder), R_OK) != 0)
        fail("cannot read '%s/libcuda.so.1': %s", folder, strerror(errno));
    if (strpbrk(folder, ":;"))
        fail("the loader cannot search '%s', whose name holds ':' or ';'", folder);

    const char *others = getenv("LD_LIBRARY_PATH");
    setenv("LD_LIBRARY_PATH",
           others && *others ? arena_format(arena, "%s:%s", folder, others) : folder, true);
    setenv("PTXCC_DEVICE", "cpu", true);
}

static bool is_runnable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode) && access(path, X_OK) == 0;
}

/* Looks where the shell would, and then in the current folder. Sets errno on failure. */
static const char *find_program(struct arena *arena, const char *name)
{
    char *folders = strchr(name, '/') ? NULL : arena_string(arena, getenv("PATH") ?: "");
    for (const char *folder; (folder = strsep(&folders, ":"));) {
        const char *path = arena_format(arena, "%s/%s", *folder ? folder : ".", name);
        if (is_runnable(path))
            return path;
    }
    if (!is_runnable(name))
        return NULL;
    return strchr(name, '/') ? name : arena_format(arena, "./%s", name);
}

void run_program(struct request *request)
{
    const char *name = request->words.items[0];
    offer_libraries(&request->arena);
    const char *path = find_program(&request->arena, name);
    if (path) {
        ARRAY_PUSH(&request->arena, &request->words, NULL);
        execvp(path, request->words.items);
    }
    int reason = errno;
    fprintf(stderr, "ptxrun: error: cannot run '%s': %s\n", name, strerror(reason));
    exit(reason == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}
