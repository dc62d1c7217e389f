/* The code generator's main program. Its standard input is a job: see ../job.h.
 *
 * It compiles in a child, so that it can still answer if LLVM crashes. The result also goes to the
 * user's cache, even if the program that asked for it has ended by then.
 */
#include "runtime/executor/native/codegen/job.h"
#include "runtime/executor/native/codegen/program/program.h"
#include "support/cache.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static enum job_state compile(struct job_header *job)
{
    struct cache cache;
    bool has_cache = cache_open(&cache);
    if (!llvm_open())
        return JOB_LACKS_LLVM;

    const char *object;
    size_t size = job->room;
    const char *error = llvm_compile(job_text(job), job->text_size, &object)
                            ?: link_image(object, job_result(job), &size);
    if (error) {
        snprintf(job_result(job), job->room, "%s", error);
        return JOB_FAILED;
    }
    job->result_size = size;
    if (has_cache)
        cache_write(&cache, (struct cache_key){JOB_CACHE_KIND, job_text(job), job->text_size},
                    job_result(job), size);
    return JOB_DONE;
}

/* Nobody who waits for the program's output or for its terminal should wait for us. */
static void detach(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    setsid();
    closefrom(0);
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        open("/dev/null", O_RDWR);
}

int main(void)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0)
        return EXIT_FAILURE;
    struct job_header *job =
        mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0);
    if (job == MAP_FAILED)
        return EXIT_FAILURE;
    detach();

    pid_t child = fork();
    if (child == 0) {
        alarm(JOB_MOST_SECONDS);
        job->state = compile(job);
        _exit(EXIT_SUCCESS);
    }
    if (child > 0)
        waitpid(child, NULL, 0);
    if (job->state == JOB_RUNNING) {
        snprintf(job_result(job), job->room, "LLVM crashed, or took too long");
        job->state = JOB_FAILED;
    }
    _exit(EXIT_SUCCESS);
}
