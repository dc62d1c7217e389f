/* What kernels print. As on a GPU, it is held until the host waits. A GPU's buffer would then lose
 * lines, and ours is written out whenever it fills. */
#include "runtime/driver/driver.h"

#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char held[1 << 20];
static size_t held_size;

static void write_out(const char *text, size_t size)
{
    if (size == 0)
        return;
    fwrite(text, 1, size, stdout);
    fflush(stdout);
}

static void write_held(void)
{
    write_out(held, held_size);
    held_size = 0;
}

void output_hold(const char *text, size_t size)
{
    pthread_mutex_lock(&lock);
    if (size > sizeof held - held_size)
        write_held();
    if (size > sizeof held) {
        write_out(text, size);
    } else {
        memcpy(held + held_size, text, size);
        held_size += size;
    }
    pthread_mutex_unlock(&lock);
}

void output_flush(const struct timespec *deadline)
{
    if (deadline ? pthread_mutex_timedlock(&lock, deadline) : pthread_mutex_lock(&lock))
        return;
    write_held();
    pthread_mutex_unlock(&lock);
}
