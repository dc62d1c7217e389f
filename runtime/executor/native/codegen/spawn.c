/* Starts the code generator, whose executable is part of this library. So a program needs no file
 * of ours beside it.
 *
 * The program must not notice: it may count its children, or handle SIGCHLD. So we make a child
 * that sends no signal when it ends, which starts the generator and leaves it to init.
 */
#include "runtime/executor/native/codegen/codegen.h"

#include "config.h"
#include "support/hash.h"
#include "support/prefix.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n generator_start:\n"
        " .incbin \"" CODE_GENERATOR "\"\n"
        " generator_end:\n .popsection");
extern const char generator_start[] __attribute__((visibility("hidden")));
extern const char generator_end[] __attribute__((visibility("hidden")));

/* The C library's clone, under the name that sanitizers do not take for a fork. */
int __clone(int (*run)(void *), void *stack, int flags, void *argument, ...);

enum { STACK_SIZE = 1 << 15, MOST_SETTINGS = 16 };

/* The children share our memory, and run on these stacks while this thread waits. */
struct spawning {
    int program, job;
    struct job_header *header;
    char *settings[MOST_SETTINGS + 1];
    _Alignas(16) char stacks[2][STACK_SIZE];
};

#define UNWATCHED __attribute__((no_sanitize("address", "thread")))

uint64_t codegen_identity(void)
{
    const char *library = getenv(JOB_LLVM_VARIABLE) ?: "";
    return hash_bytes(hash_bytes(0, generator_start, (size_t)(generator_end - generator_start)),
                      library, strlen(library));
}

/* Either file may have the number 0, if the program has closed its standard input. */
static UNWATCHED int become_generator(void *argument)
{
    struct spawning *spawning = argument;
    char *arguments[] = {"ptxcc-codegen", NULL};
    int program = (int)syscall(SYS_fcntl, spawning->program, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    syscall(SYS_dup3, spawning->job, STDIN_FILENO, 0);
    syscall(SYS_fcntl, STDIN_FILENO, F_SETFD, 0);
    fexecve(program, arguments, spawning->settings);
    spawning->header->state = JOB_NOT_STARTED;
    return EXIT_FAILURE;
}

static UNWATCHED int start_and_leave(void *argument)
{
    struct spawning *spawning = argument;
    return __clone(become_generator, spawning->stacks[1] + STACK_SIZE,
                   CLONE_VM | CLONE_VFORK | SIGCHLD, spawning) < 0;
}

/* The generator gets only these environment variables, and not LD_PRELOAD, for example. */
static void choose_settings(char **settings)
{
    static const char *const wanted[] = {"HOME=", "XDG_CACHE_HOME=", "PTXCC_CACHE_SIZE=",
                                         (JOB_LLVM_VARIABLE "="), "LD_LIBRARY_PATH="};
    size_t count = 0;
    for (char **setting = environ; setting && *setting && count < MOST_SETTINGS; setting++) {
        for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
            if (starts_with(*setting, wanted[i]))
                settings[count++] = *setting;
        }
    }
}

/* qemu-user makes only children that send SIGCHLD. */
static bool run_starter(struct spawning *spawning)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    char *stack = spawning->stacks[0] + STACK_SIZE;
    pid_t child = __clone(start_and_leave, stack, CLONE_VM | CLONE_VFORK, spawning);
    if (child < 0 && errno == EINVAL)
        child = __clone(start_and_leave, stack, CLONE_VM | CLONE_VFORK | SIGCHLD, spawning);
    int status = -1;
    if (child > 0)
        waitpid(child, &status, __WALL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status == 0;
}

bool codegen_spawn(int job_file, struct job_header *header)
{
    struct spawning *spawning = calloc(1, sizeof *spawning);
    int program = memfd_create("ptxcc-codegen", MFD_CLOEXEC);
    ssize_t size = generator_end - generator_start;
    bool has_started =
        spawning && program >= 0 && write(program, generator_start, (size_t)size) == size;
    if (has_started) {
        spawning->program = program;
        spawning->job = job_file;
        spawning->header = header;
        choose_settings(spawning->settings);
        has_started = run_starter(spawning);
    }
    if (program >= 0)
        close(program);
    free(spawning);
    return has_started;
}
