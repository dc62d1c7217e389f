/* Where the program called the API. Recording a call costs only a walk up the stack. If it is ever
 * reported, binutils' addr2line, which comes with the host compiler, finds its function and line.
 */
#include "runtime/observers/check/check.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct frame {
    bool is_api;          /* the outermost such frame is the one that the program called */
    const char *function; /* or NULL */
    struct location where;
};

void caller_record(struct caller *caller)
{
    caller->count = backtrace(caller->frames, CALLER_DEPTH);
}

/* The static runtime, and the overloads in the headers, are in the program itself. */
static bool is_api_name(const char *function)
{
    static const char *const families[] = {"cudaMalloc", "cudaMemcpy", "cudaMemset", "cudaFree",
                                           "cudaHost"};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const char *found = strstr(function, families[i]);
        if (found && (found == function || found[-1] == ' ') &&
            found < function + strcspn(function, "("))
            return true;
    }
    return false;
}

/* There are two lines for each function, from the innermost that was inlined here. */
static void read_frame(struct session *session, FILE *answer, struct frame *frame)
{
    char *function = NULL, *place = NULL;
    size_t function_size = 0, place_size = 0;
    while (!frame->function && getline(&function, &function_size, answer) > 0 &&
           getline(&place, &place_size, answer) > 0) {
        function[strcspn(function, "\n")] = '\0';
        frame->is_api = is_api_name(function);
        if (frame->is_api || function[0] == '?')
            continue;
        frame->function = arena_string(&session->arena, function);
        char *colon = strrchr(place, ':');
        u32 line = colon ? (u32)strtoul(colon + 1, NULL, 10) : 0;
        if (line > 0) {
            *colon = '\0';
            frame->where = (struct location){source_file(&session->sources, place), line, 0};
        }
    }
    free(function);
    free(place);
}

static void ask_addr2line(struct session *session, const char *object, uintptr_t offset,
                          struct frame *frame)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    char *arguments[] = {"addr2line",
                         "--functions",
                         "--inlines",
                         "--demangle",
                         "--exe",
                         (char *)object,
                         arena_format(&session->arena, "%#zx", offset),
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    bool is_running = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    FILE *answer = fdopen(ends[0], "r");
    read_frame(session, answer, frame);
    fclose(answer);
    if (is_running)
        waitpid(child, NULL, 0);
}

static const struct frame *frame_at(struct session *session, void *address)
{
    void **known = pointer_table_slot(&session->arena, &session->checker->frames, address);
    if (*known)
        return *known;
    struct frame *frame = *known = ARENA_NEW(&session->arena, struct frame);

    Dl_info information;
    struct link_map *object;
    if (!dladdr1(address, &information, (void **)&object, RTLD_DL_LINKMAP))
        return frame;
    const char *path =
        *object->l_name ? object->l_name : arena_format(&session->arena, "/proc/%d/exe", getpid());
    if (strstr(path, "/libcuda"))
        frame->is_api = information.dli_sname != NULL;
    else if (!strstr(path, "/libc.so"))
        ask_addr2line(session, path, (uintptr_t)address - object->l_addr - 1, frame);
    return frame;
}

struct location caller_locate(struct session *session, const struct caller *caller,
                              const char **function)
{
    static const struct frame nowhere;
    const struct frame *outer = &nowhere, *found = NULL;
    for (int i = caller->count - 1; i >= 0 && !found; i--) {
        const struct frame *frame = frame_at(session, caller->frames[i]);
        found = frame->is_api ? outer : NULL;
        outer = frame->function ? frame : outer;
    }

    /* An API function that ends by calling another leaves no frame of its own. */
    found = found ? found : outer;
    *function = found->function;
    return found->where;
}
