/* Atomic replacement: write a temporary file in the same folder, and then rename it. */
#include "support/file.h"

#include "support/arena.h"
#include "support/prefix.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_write_all(FILE *stream, const void *bytes, size_t size)
{
    if (!stream)
        return false;
    bool is_written = fwrite(bytes, 1, size, stream) == size;
    return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && is_written;
}

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool file_is_stream(const char *path)
{
    struct stat status;
    return is_standard_output(path) || strcmp(path, "/dev/stderr") == 0 ||
           starts_with(path, "/dev/fd/") || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool file_is_empty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0 &&
           access(path, W_OK) == 0;
}

/* If `mode` is executable, each read permission of the file gains its execute permission. */
static bool fill_empty(const char *path, const void *bytes, size_t size, mode_t mode)
{
    struct stat status;
    if (file_write_all(fopen(path, "wbe"), bytes, size) && stat(path, &status) == 0) {
        mode_t wanted = status.st_mode | (status.st_mode >> 2 & mode & 0111);
        if (wanted == status.st_mode || chmod(path, wanted) == 0)
            return true;
    }
    int error = errno;
    if (truncate(path, 0) == 0)
        errno = error;
    return false;
}

bool file_replace(const char *path, const void *bytes, size_t size, mode_t mode)
{
    if (file_is_stream(path))
        return file_write_all(is_standard_output(path) ? stdout : fopen(path, "abe"), bytes, size);
    if (file_is_empty(path))
        return fill_empty(path, bytes, size, mode);

    struct arena arena = {0};
    const char *sibling;
    int descriptor, attempt = 0;
    do {
        sibling = arena_format(&arena, "%s.%d.partial", path, attempt++);
        descriptor = open(sibling, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (descriptor < 0 && errno == EEXIST);

    bool is_replaced = descriptor >= 0 && file_write_all(fdopen(descriptor, "wb"), bytes, size) &&
                       rename(sibling, path) == 0;
    int error = errno;
    if (!is_replaced && descriptor >= 0)
        unlink(sibling);
    arena_release(&arena);
    errno = error;
    return is_replaced;
}
