/* With an observer, ptxrun stays behind while the program runs as its child. So there is a report
 * and a verdict however the program ends, and however many processes it starts. */
#include "commands/ptxrun/report/report.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* We pass these on, unless a terminal sent them, which tells the child too. */
static const int endings[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};

static int wait_for(pid_t child, const sigset_t *signals)
{
    int status;
    while (waitpid(child, &status, WNOHANG) != child) {
        siginfo_t information;
        int number = sigwaitinfo(signals, &information);
        if (number > 0 && number != SIGCHLD && information.si_code != SI_KERNEL)
            kill(child, number);
    }
    return status;
}

/* An earlier report is replaced only once the new one is made. */
static void publish(struct run_request *request, const struct report *report)
{
    char *text;
    size_t size;
    FILE *memory = open_memstream(&text, &size);
    if (memory)
        report_write(request, report, memory);
    if (!memory || ferror(memory) || fclose(memory) != 0)
        fail("out of memory");
    signal(SIGXFSZ, SIG_IGN);
    if (!file_replace(request->report, text, size, 0666))
        fail("cannot write '%s': %s", request->report, strerror(errno));
    free(text);
}

static _Noreturn void conclude(struct run_request *request, FILE *journal, int status)
{
    rewind(journal);
    struct report report = report_collect(journal);
    bool has_started = report.processes > 0;
    print_profile(stderr, &report);
    size_t errors = print_summary(stderr, &report);
    if (!has_started && status == 0)
        fputs(
            "ptxrun: warning: nothing was observed, since the program never started the executor\n",
            stderr);
    if (has_started && request->checks && !report.has_checked_kernel)
        fputs("ptxrun: warning: no kernel was checked, since none ran\n", stderr);
    if (request->report && (has_started || status == 0))
        publish(request, &report);
    report_release(&report);

    if (WIFSIGNALED(status)) {
        sigset_t fatal;
        sigemptyset(&fatal);
        sigaddset(&fatal, WTERMSIG(status));
        prctl(PR_SET_DUMPABLE, 0);
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
        sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    }
    exit(WEXITSTATUS(status) ? WEXITSTATUS(status)
         : errors || status  ? EXIT_FAILURE
                             : EXIT_SUCCESS);
}

static void check_report_path(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *folder = slash ? arena_substring(arena, path, slash - path + 1) : ".";
    if (access(path, W_OK) != 0 && (errno != ENOENT || access(folder, W_OK) != 0))
        fail("cannot write '%s': %s", path, strerror(errno));
}

/* The journal has no name, so it leaves nothing behind. The program inherits a descriptor for it,
 * well above those that a script may name. */
static FILE *create_journal(struct arena *arena)
{
    enum { LOWEST_DESCRIPTOR = 64 };
    struct stat file;
    FILE *journal = tmpfile();
    int descriptor = journal ? fcntl(fileno(journal), F_DUPFD, LOWEST_DESCRIPTOR) : -1;
    if (descriptor < 0 || fcntl(descriptor, F_SETFL, O_APPEND) != 0 ||
        fstat(descriptor, &file) != 0)
        fail("cannot make a temporary file: %s", strerror(errno));
    setenv(JOURNAL_VARIABLE,
           arena_format(arena, JOURNAL_FORMAT, getpid(), descriptor, (uintmax_t)file.st_dev,
                        (uintmax_t)file.st_ino),
           true);
    return journal;
}

void watch(struct run_request *request)
{
    if (request->report)
        check_report_path(&request->arena, request->report);

    /* A ptxrun that started this one may have set these. */
    if (!request->checks)
        unsetenv(CHECK_VARIABLE);
    if (!request->suppressions)
        unsetenv(SUPPRESSIONS_VARIABLE);
    if (!request->profiles)
        unsetenv(PROFILE_VARIABLE);
    if (!request->traces)
        unsetenv(TRACE_VARIABLE);

    FILE *journal = create_journal(&request->arena);

    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        sigaddset(&signals, endings[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &before);
    pid_t child = fork();
    if (child < 0)
        fail("cannot start a process: %s", strerror(errno));
    if (child > 0)
        conclude(request, journal, wait_for(child, &signals));
    fclose(journal);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
