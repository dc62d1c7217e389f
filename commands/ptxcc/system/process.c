/* Programs are started directly, never through a shell, so any character is safe in any path. */
#include "commands/ptxcc/system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct location nowhere;

void process_show(const char *prefix, const struct words *command)
{
    fprintf(stderr, "#$ %s", prefix);
    ARRAY_FOR_EACH(word, command) {
        const char *quote = **word && !strpbrk(*word, " \t\n\"'`$\\!*?#&|;<>()[]{}~") ? "" : "\"";
        fprintf(stderr, "%s%s", word == command->items ? "" : " ", quote);
        for (const char *byte = *word; *byte; byte++)
            fprintf(stderr, "%s%c", strchr("\"`$\\", *byte) ? "\\" : "", *byte);
        fputs(quote, stderr);
    }
    fputc('\n', stderr);
}

static bool is_overridden(const char *variable, const struct words *settings)
{
    ARRAY_FOR_EACH(setting, settings) {
        size_t length = strcspn(*setting, "=");
        if (strncmp(variable, *setting, length) == 0 && variable[length] == '=')
            return true;
    }
    return false;
}

/* The child's own temporary files go in our folder, so that they too are sure to be removed. */
static char **child_environment(struct workspace *workspace, const struct process *process)
{
    struct words settings = {0}, variables = {0};
    WORDS_ADD(workspace->arena, &settings,
              arena_format(workspace->arena, "TMPDIR=%s", workspace_path(workspace, "")));
    words_extend(workspace->arena, &settings, &process->settings);
    ARRAY_FOR_EACH(setting, &settings) {
        if (strchr(*setting, '='))
            WORDS_ADD(workspace->arena, &variables, *setting);
    }
    for (char **variable = environ; *variable; variable++) {
        if (!is_overridden(*variable, &settings))
            WORDS_ADD(workspace->arena, &variables, *variable);
    }
    ARRAY_PUSH(workspace->arena, &variables, NULL);
    return (char **)variables.items;
}

void process_start(struct workspace *workspace, struct process *process)
{
    if (workspace->is_verbose)
        process_show("", &process->command);
    if (workspace->is_dry_run)
        return;

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (process->input_path)
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, process->input_path, O_RDONLY, 0);
    const char *paths[] = {[STDOUT_FILENO] = process->output_path, process->error_path};
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (paths[descriptor])
            posix_spawn_file_actions_addopen(&files, descriptor, paths[descriptor],
                                             O_WRONLY | O_CREAT | O_TRUNC, 0666);
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    struct words words = process->command;
    ARRAY_PUSH(workspace->arena, &words, NULL);
    char **environment = child_environment(workspace, process);
    pid_t id;
    pthread_mutex_lock(&workspace->lock);
    int error =
        posix_spawnp(&id, words.items[0], &files, &attributes, (char **)words.items, environment);
    if (!error)
        ARRAY_PUSH(workspace->arena, &workspace->children, process->id = id);
    pthread_mutex_unlock(&workspace->lock);

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error)
        diagnose_error(workspace->diagnostics, nowhere, "cannot run '%s': %s", words.items[0],
                       strerror(error));
}

bool process_finish(struct workspace *workspace, struct process *process)
{
    if (!process->id)
        return workspace->is_dry_run;

    /* WNOWAIT keeps its id in use until it is off the list, so that the clean-up cannot signal
     * another process that has reused the id. */
    siginfo_t end = {0};
    while (waitid(P_PID, (id_t)process->id, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR)
        continue;
    pthread_mutex_lock(&workspace->lock);
    ARRAY_FOR_EACH(child, &workspace->children) {
        if (*child == process->id)
            *child = ARRAY_POP(&workspace->children);
    }
    waitpid(process->id, NULL, 0);
    pthread_mutex_unlock(&workspace->lock);
    process->id = 0;

    if (end.si_code != CLD_EXITED && end.si_status != SIGINT)
        diagnose_error(workspace->diagnostics, nowhere, "'%s' was killed: %s",
                       process->command.items[0], strsignal(end.si_status));
    return end.si_code == CLD_EXITED && end.si_status == 0;
}

bool process_run(struct workspace *workspace, struct words command)
{
    struct process process = {.command = command};
    process_start(workspace, &process);
    return process_finish(workspace, &process);
}

const char *process_find(struct arena *arena, const char *name)
{
    bool is_path = strchr(name, '/');
    const char *search_path = getenv("PATH");
    char *rest = arena_string(arena, is_path ? "." : search_path ? search_path : "/usr/bin:/bin");
    for (const char *folder; (folder = strtok_r(NULL, ":", &rest));) {
        const char *path = is_path ? name : arena_format(arena, "%s/%s", folder, name);
        if (access(path, X_OK) == 0)
            return realpath(path, arena_allocate(arena, PATH_MAX));
    }
    return NULL;
}
