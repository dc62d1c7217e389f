/* Where the program called the API. Recording a call costs only a walk up the stack. If it is ever
 * reported, addr2line finds its function and line. */
#include "runtime/observers/check/check.h"
#include "support/prefix.h"

#include <ctype.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

/* A kernel's stub is named after it, and is known by what it calls. */
enum role { ROLE_PROGRAM, ROLE_API, ROLE_CALLED_BY_STUB };

/* One function at a return address, and through `outer` those that it was inlined into. */
struct frame {
    enum role role;
    const char *function;
    struct location where;
    struct frame *outer;
};

void caller_record(struct caller *caller)
{
    caller->count = backtrace(caller->frames, CALLER_DEPTH);
}

/* The first frame becomes the faulting instruction's, as if it were to be returned to. */
void caller_record_fault(struct caller *caller, const void *signal_context)
{
    const mcontext_t *machine = &((const ucontext_t *)signal_context)->uc_mcontext;
#ifdef __x86_64__
    char *instruction = (char *)machine->gregs[REG_RIP];
#else
    char *instruction = (char *)machine->pc;
#endif
    caller_record(caller);
    int outer = 0;
    while (outer < caller->count && caller->frames[outer++] != instruction)
        continue;
    memmove(caller->frames + 1, caller->frames + outer,
            (size_t)(caller->count - outer) * sizeof(void *));
    caller->frames[0] = instruction + 1;
    caller->count += 1 - outer;
}

struct code_address caller_code(struct arena *arena, const void *address)
{
    Dl_info information;
    struct link_map *object;
    if (!dladdr1(address, &information, (void **)&object, RTLD_DL_LINKMAP))
        return (struct code_address){0};
    return (struct code_address){*object->l_name ? object->l_name
                                                 : arena_format(arena, "/proc/%d/exe", getpid()),
                                 (uintptr_t)address - object->l_addr};
}

struct tool tool_start(char *const *arguments)
{
    struct tool tool = {0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return tool;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&tool.process, arguments[0], &actions, NULL, arguments, environ) == 0)
        tool.output = fdopen(ends[0], "r");
    else
        close(ends[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return tool;
}

void tool_finish(struct tool tool)
{
    if (!tool.output)
        return;
    fclose(tool.output);
    waitpid(tool.process, NULL, 0);
}

static bool is_api_name(const char *name)
{
    return starts_with(name, "cuda") && isupper((unsigned char)name[strlen("cuda")]);
}

/* The static runtime, and the overloads in the headers, are in the program itself. We recognise
 * them by their files, since addr2line misnames inlined functions. Without line information we go
 * by name: a user's function named like the API's has C++ parameters, and is seldom a template. */
static enum role role_of(const char *function, const char *place, bool has_line)
{
    const char *name = function + strcspn(function, "<(");
    while (name > function && name[-1] != ' ')
        name--;
    if (strstr(place, "/ptxcc/host_stubs.h") || strstr(place, ".stub.c:") ||
        starts_with(name, "__ptxcc_launch") || strstr(name, "__device_stub"))
        return ROLE_CALLED_BY_STUB;
    bool is_api = has_line ? strstr(place, "/cuda_runtime.h:") || strstr(place, "/include/ptxcc/")
                           : is_api_name(name) && (!strchr(function, '(') || name > function);
    return is_api || starts_with(name, "__cuda") ? ROLE_API : ROLE_PROGRAM;
}

/* There are two lines for each function, from the innermost that was inlined here. */
static void read_frames(struct session *session, FILE *answer, struct frame **link)
{
    char *function = NULL, *place = NULL;
    size_t function_size = 0, place_size = 0;
    while (getline(&function, &function_size, answer) > 0 &&
           getline(&place, &place_size, answer) > 0) {
        function[strcspn(function, "\n")] = '\0';
        if (function[0] == '?')
            continue;
        char *colon = strrchr(place, ':');
        u32 line = colon ? (u32)strtoul(colon + 1, NULL, 10) : 0;
        struct frame *frame = *link = ARENA_NEW(&session->arena, struct frame);
        frame->role = role_of(function, place, line > 0);
        frame->function = arena_string(&session->arena, function);
        if (line > 0) {
            *colon = '\0';
            frame->where = (struct location){source_file(&session->sources, place), line, 0};
        }
        link = &frame->outer;
    }
    free(function);
    free(place);
}

/* Returns NULL where there is nothing of the API's or of the program's. */
static const struct frame *frame_at(struct session *session, void *address)
{
    struct arena *arena = &session->arena;
    struct frame *head = pointer_table_find(&session->checker->frames, address);
    if (head)
        return head->outer;
    head = *pointer_table_slot(arena, &session->checker->frames, address) =
        ARENA_NEW(arena, struct frame);

    Dl_info symbol;
    struct code_address code = caller_code(arena, (char *)address - 1);
    if (code.path && strstr(code.path, "/libcuda")) {
        if (dladdr((char *)address - 1, &symbol) && symbol.dli_sname)
            head->outer = arena_copy(
                arena, &(struct frame){ROLE_API, .function = arena_string(arena, symbol.dli_sname)},
                sizeof *head);
    } else if (code.path && !strstr(code.path, "/libc.so")) {
        struct tool tool = tool_start((char *[]){"addr2line", "--functions", "--inlines",
                                                 "--demangle", "--exe", (char *)code.path,
                                                 arena_format(arena, "%#zx", code.offset), NULL});
        if (tool.output)
            read_frames(session, tool.output, &head->outer);
        tool_finish(tool);
    }
    return head->outer;
}

/* It is the first function outside the outermost of the API's, or after a fault the innermost of
 * all. Those of the standard library and of CCCL are passed over, if there is another. */
struct location caller_locate(struct session *session, const struct caller *caller,
                              const char **function)
{
    const struct frame *found = NULL;
    bool is_stub = false;
    for (int i = 0; i < caller->count; i++) {
        for (const struct frame *frame = frame_at(session, caller->frames[i]); frame;
             frame = frame->outer) {
            found = frame->role != ROLE_PROGRAM || is_stub                           ? NULL
                    : !found || (is_library_code(found->where) && frame->where.file) ? frame
                                                                                     : found;
            is_stub = frame->role == ROLE_CALLED_BY_STUB;
        }
    }
    *function = found ? found->function : NULL;
    return found ? found->where : (struct location){0};
}

int caller_find_api(struct session *session, const struct caller *caller, const char **name)
{
    for (int i = caller->count - 1; i >= 0; i--) {
        const struct frame *frame = frame_at(session, caller->frames[i]);
        if (frame && !frame->outer && frame->role == ROLE_API && is_api_name(frame->function) &&
            !strchr(frame->function, '(')) {
            *name = frame->function;
            return i;
        }
    }
    return -1;
}
