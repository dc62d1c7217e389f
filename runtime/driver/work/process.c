/* What the system knows of the process that we run in. */
#include "runtime/driver/work/work.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#ifdef __SANITIZE_THREAD__
enum { SANITISER_THREADS = 1 };
#else
enum { SANITISER_THREADS = 0 };
#endif

/* See proc_pid_stat(5). The second field is a name in parentheses, which may hold anything. */
unsigned process_thread_count(void)
{
    enum { NAME_FIELD = 2, THREADS_FIELD = 20 };
    char text[512];
    int file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';

    const char *next = strrchr(text, ')');
    for (int field = NAME_FIELD; next && field < THREADS_FIELD; field++)
        next = strchr(next + 1, ' ');
    return next ? (unsigned)strtoul(next, NULL, 10) - SANITISER_THREADS : 0;
}
