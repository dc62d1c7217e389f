/* An interrupted or failed compilation must leave nothing behind. So all work is done in one
 * temporary folder, and a result leaves it only when it is whole.
 *
 * A signal handler could not safely remove that folder. Instead the main thread does nothing but
 * wait for signals, while another compiles; whichever is first to end the process cleans up.
 */
#include "commands/ptxcc/system/workspace.h"

#include "compiler/phases.h"
#include "support/file.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CRASH_STACK_SIZE = 64 << 10, CRASH_SIGNAL = SIGUSR1 };

static const struct location nowhere;

struct job {
    int (*work)(void *);
    void *argument;
};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static struct workspace *running; /* for exit handlers, which take no argument */

static void clean_up(void)
{
    struct workspace *workspace = running;
    pthread_mutex_lock(&workspace->lock);
    ARRAY_FOR_EACH(child, &workspace->children) {
        kill(*child, SIGTERM);
        waitpid(*child, NULL, 0);
    }
    /* A child's own child may still be about to make a file there. */
    for (int tries = 0; workspace->folder && tries < 3 && access(workspace->folder, F_OK) == 0;
         tries++)
        nftw(workspace->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void hand_crash_to_main_thread(int number)
{
    (void)number;
    kill(getpid(), CRASH_SIGNAL);
    for (;;)
        pause();
}

static void *run_job(void *argument)
{
    char crash_stack[CRASH_STACK_SIZE];
    sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, NULL);
    struct sigaction action = {.sa_handler = hand_crash_to_main_thread, .sa_flags = SA_ONSTACK};
    const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &action, NULL);

    const struct job *job = argument;
    exit(job->work(job->argument));
}

static void unblock_signals(void)
{
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
}

void workspace_run(struct workspace *workspace, int (*work)(void *), void *argument)
{
    /* Running out of memory exits, even while the lock is held. */
    workspace->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    running = workspace;
    atexit(clean_up);
    at_quick_exit(clean_up);
    signal(SIGCHLD, SIG_DFL);

    sigset_t awaited;
    sigemptyset(&awaited);
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ, CRASH_SIGNAL};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction action;
        sigaction(endings[i], NULL, &action);
        if (action.sa_handler != SIG_IGN || endings[i] == CRASH_SIGNAL)
            sigaddset(&awaited, endings[i]);
    }
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);

    struct job job = {work, argument};
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK_SIZE);
    int error = pthread_create(&thread, &attributes, run_job, &job);
    if (error) {
        diagnose_error(workspace->diagnostics, nowhere,
                       "out of memory: cannot start a thread with a stack of %d MiB: %s",
                       COMPILER_STACK_SIZE >> 20, strerror(error));
        exit(EXIT_FAILURE);
    }

    int number;
    sigwait(&awaited, &number);
    if (number == CRASH_SIGNAL) {
        dprintf(STDERR_FILENO,
                "ptxcc: internal error: the compiler crashed; this is its own bug\n");
        number = SIGABRT;
    }
    clean_up();
    signal(number, SIG_DFL);
    unblock_signals();
    raise(number);
    _exit(EXIT_FAILURE);
}

void workspace_execute(struct workspace *workspace, struct words command)
{
    clean_up();
    unblock_signals();
    ARRAY_PUSH(workspace->arena, &command, NULL);
    execv(command.items[0], (char **)command.items);
    diagnose_error(workspace->diagnostics, nowhere, "cannot run '%s': %s", command.items[0],
                   strerror(errno));
    _exit(EXIT_FAILURE);
}

const char *workspace_path(struct workspace *workspace, const char *name)
{
    if (!workspace->folder) {
        const char *parent = getenv("TMPDIR");
        parent = parent && *parent ? parent : "/tmp";
        char *pattern = arena_format(workspace->arena, "%s/ptxcc-XXXXXX", parent);
        pthread_mutex_lock(&workspace->lock);
        workspace->folder = mkdtemp(pattern);
        pthread_mutex_unlock(&workspace->lock);
        if (!workspace->folder) {
            diagnose_error(workspace->diagnostics, nowhere,
                           "cannot make a temporary folder in '%s': %s", parent, strerror(errno));
            exit(EXIT_FAILURE);
        }
    }
    return arena_format(workspace->arena, "%s/%s", workspace->folder, name);
}

char *workspace_read(struct workspace *workspace, const char *path, size_t *size)
{
    char *text = source_read(workspace->arena, workspace->is_dry_run ? "/dev/null" : path, size);
    if (!text)
        diagnose_error(workspace->diagnostics, nowhere, "cannot read '%s': %s", path,
                       strerror(errno));
    return text;
}

bool workspace_write(struct workspace *workspace, const char *path, const void *bytes, size_t size)
{
    if (workspace->is_dry_run || file_write_all(fopen(path, "wbe"), bytes, size))
        return true;
    diagnose_error(workspace->diagnostics, nowhere, "cannot write '%s': %s", path, strerror(errno));
    return false;
}

bool workspace_publish(struct workspace *workspace, const char *temporary, const char *destination)
{
    bool is_stream = file_is_stream(destination);
    bool is_kept = is_stream || file_is_empty(destination);
    if (workspace->is_dry_run || (!is_kept && rename(temporary, destination) == 0))
        return true;

    /* A file cannot be renamed onto another file system. The lock keeps a signal from ending us
     * with a copy half made, but must not wait on a pipe. */
    size_t size;
    struct stat status;
    const char *bytes =
        is_kept || errno == EXDEV ? source_read(workspace->arena, temporary, &size) : NULL;
    if (!bytes || stat(temporary, &status) != 0)
        return false;
    if (!is_stream)
        pthread_mutex_lock(&workspace->lock);
    bool is_copied = file_replace(destination, bytes, size, status.st_mode);
    if (!is_stream)
        pthread_mutex_unlock(&workspace->lock);
    return is_copied;
}
