/* Each entry is one file, named for the hash of its key:
 *
 *     | value | key | trailer: the two sizes, and the value's checksum |
 *
 * A file appears by renaming and is never written again, so nobody needs a lock. A reader compares
 * the key and the checksum, so a damaged entry is a miss, and the next write replaces it.
 */
#include "support/cache.h"

#include "support/array.h"
#include "support/hash.h"
#include "support/prefix.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#define SUFFIX ".entry"
#define OLD_LAYOUT_PREFIX "1-" /* earlier releases kept a folder for each entry */

enum { DEFAULT_MEBIBYTES = 1024, UNUSED_LIFETIME = 7 * 24 * 60 * 60, NAME_SIZE = 96 };

struct trailer {
    uint64_t value_size, key_size, checksum;
};

/* ---- The folder ---- */

static uint64_t wanted_capacity(void)
{
    const char *text = secure_getenv("PTXCC_CACHE_SIZE") ?: "";
    char *end;
    uint64_t mebibytes = strtoull(text, &end, 10);
    return (end == text || *end || mebibytes > UINT32_MAX ? DEFAULT_MEBIBYTES : mebibytes) << 20;
}

/* Under sudo, HOME may be another user's, who could not use a folder that we made there. */
static const char *find_caches(struct arena *arena)
{
    const char *caches = secure_getenv("XDG_CACHE_HOME"), *home = secure_getenv("HOME");
    if (caches && *caches == '/')
        return caches;
    struct stat status;
    bool is_own = home && *home == '/' && stat(home, &status) == 0 && status.st_uid == geteuid();
    return is_own ? arena_format(arena, "%s/.cache", home) : NULL;
}

static int open_folder(void)
{
    struct arena arena = {0};
    const char *caches = find_caches(&arena);
    int folder = -1;
    if (caches) {
        const char *path = arena_format(&arena, "%s/ptxcc", caches);
        mkdir(caches, S_IRWXU);
        mkdir(path, S_IRWXU);
        folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    arena_release(&arena);
    return folder;
}

/* What is kept here becomes part of programs, so nobody else may be able to write it. */
static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

bool cache_open(struct cache *cache)
{
    cache->capacity = wanted_capacity();
    cache->folder = cache->capacity ? open_folder() : -1;
    if (cache->folder < 0)
        return false;
    struct stat status;
    if (fstat(cache->folder, &status) == 0 &&
        (is_private(&status) ||
         (status.st_uid == geteuid() && fchmod(cache->folder, S_IRWXU) == 0)))
        return true;
    cache_close(cache);
    return false;
}

void cache_close(struct cache *cache)
{
    close(cache->folder);
    cache->folder = -1;
}

/* ---- Reading ---- */

static uint64_t name_entry(struct cache_key key, char name[NAME_SIZE])
{
    uint64_t hash = hash_bytes(0, key.bytes, key.size);
    snprintf(name, NAME_SIZE, "%.32s-%016" PRIx64 SUFFIX, key.kind, hash);
    return hash;
}

static char *read_part(struct arena *arena, int file, size_t size, off_t offset)
{
    char *bytes = arena_allocate(arena, size + 2);
    return pread(file, bytes, size, offset) == (ssize_t)size ? bytes : NULL;
}

static bool has_key(int file, off_t file_size, struct cache_key key, struct trailer *trailer)
{
    off_t value_size = file_size - (off_t)(key.size + sizeof *trailer);
    struct arena arena = {0};
    const char *rest =
        value_size < 0 ? NULL : read_part(&arena, file, key.size + sizeof *trailer, value_size);
    if (rest)
        memcpy(trailer, rest + key.size, sizeof *trailer);
    bool matches = rest && trailer->value_size == (uint64_t)value_size &&
                   trailer->key_size == key.size && memcmp(rest, key.bytes, key.size) == 0;
    arena_release(&arena);
    return matches;
}

static int open_entry(const struct cache *cache, struct cache_key key, struct stat *status,
                      struct trailer *trailer)
{
    char name[NAME_SIZE];
    name_entry(key, name);
    int file = openat(cache->folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0 || (fstat(file, status) == 0 && is_private(status) &&
                     has_key(file, status->st_size, key, trailer)))
        return file;
    close(file);
    return -1;
}

static char *read_value(struct arena *arena, int file, const struct trailer *trailer)
{
    char *value = read_part(arena, file, trailer->value_size, 0);
    return value && hash_bytes(0, value, trailer->value_size) == trailer->checksum ? value : NULL;
}

/* Detects changes without reading the file. Each use sets its mtime to a minute ago, which sets its
 * ctime to now. Any other write changes that difference. So while the two are exactly a minute
 * apart, the checksum of a large value need not be computed again. */
enum { BACKDATE_SECONDS = 60, TOLERANCE_NANOSECONDS = 20 * 1000 * 1000 };

static void mark_used(int file)
{
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME_COARSE, &times[1]);
    times[1].tv_sec -= BACKDATE_SECONDS;
    futimens(file, times);
}

static bool is_untouched(const struct stat *status)
{
    double seconds = difftime(status->st_ctime, status->st_mtime) - BACKDATE_SECONDS;
    double nanoseconds =
        seconds * 1e9 + (double)(status->st_ctim.tv_nsec - status->st_mtim.tv_nsec);
    return nanoseconds >= 0 && nanoseconds < TOLERANCE_NANOSECONDS;
}

char *cache_read(const struct cache *cache, struct cache_key key, struct arena *arena, size_t *size)
{
    struct stat status;
    struct trailer trailer;
    int file = open_entry(cache, key, &status, &trailer);
    if (file < 0)
        return NULL;
    char *value = read_value(arena, file, &trailer);
    if (value)
        mark_used(file);
    close(file);
    *size = value ? trailer.value_size : 0;
    return value;
}

int cache_hold(const struct cache *cache, struct cache_key key)
{
    struct stat status;
    struct trailer trailer;
    int file = open_entry(cache, key, &status, &trailer);
    if (file < 0)
        return -1;
    struct arena arena = {0};
    bool is_intact = is_untouched(&status) || read_value(&arena, file, &trailer);
    arena_release(&arena);
    if (!is_intact) {
        close(file);
        return -1;
    }
    mark_used(file);
    return file;
}

/* ---- Eviction ---- */

struct entry_file {
    const char *name;
    uint64_t size;
    struct timespec last_use;
};

static int most_recent_first(const void *left, const void *right)
{
    struct timespec a = ((const struct entry_file *)left)->last_use;
    struct timespec b = ((const struct entry_file *)right)->last_use;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec ? 1 : -1) : (int)(b.tv_nsec - a.tv_nsec);
}

static void remove_old_layout(struct arena *arena, int folder, const char *name)
{
    static const char *const files[] = {"headers", "macros.h", "text.ii", "ptxcc-implicit.h",
                                        "ptxcc-implicit.h.gch"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlinkat(folder, arena_format(arena, "%s/%s", name, files[i]), 0);
    unlinkat(folder, name, AT_REMOVEDIR);
}

/* LRU eviction: keeps the most recently used entries that fit in `room`. A partial file that a
 * killed writer left counts as an entry. */
static void evict(int folder, uint64_t room)
{
    DIR *listing = fdopendir(openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!listing)
        return;
    struct arena arena = {0};
    ARRAY(struct entry_file) files = {0};
    time_t oldest_kept = time(NULL) - UNUSED_LIFETIME;
    for (const struct dirent *item; (item = readdir(listing));) {
        const char *name = item->d_name;
        struct stat status;
        if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        uint64_t size = (uint64_t)status.st_size, on_disk = (uint64_t)status.st_blocks * S_BLKSIZE;
        if (strstr(name, SUFFIX))
            ARRAY_PUSH(&arena, &files,
                       (struct entry_file){arena_string(&arena, name),
                                           size > on_disk ? size : on_disk, status.st_ctim});
        else if (S_ISDIR(status.st_mode) && status.st_mtime < oldest_kept &&
                 starts_with(name, OLD_LAYOUT_PREFIX))
            remove_old_layout(&arena, folder, name);
    }
    closedir(listing);

    if (files.count > 0)
        qsort(files.items, files.count, sizeof *files.items, most_recent_first);
    uint64_t total = 0;
    ARRAY_FOR_EACH(file, &files) {
        total += file->size;
        if (total > room || file->last_use.tv_sec < oldest_kept)
            unlinkat(folder, file->name, 0);
    }
    arena_release(&arena);
}

/* ---- Writing ---- */

/* Eviction reads the whole folder, so only some writes do it: about once each time that 1/1024 of
 * the capacity has been written. It leaves 16/1024 free for the writes in between. */
enum { CAPACITY_PARTS = 1024, RESERVED_PARTS = 16, DISK_BLOCK = 4096 };

static uint64_t usable_capacity(const struct cache *cache)
{
    return cache->capacity / CAPACITY_PARTS * (CAPACITY_PARTS - RESERVED_PARTS);
}

/* A write beyond RLIMIT_FSIZE would kill the process. */
bool cache_has_room(const struct cache *cache, size_t size)
{
    struct rlimit limit;
    struct statvfs disk;
    return size < usable_capacity(cache) && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
           size < limit.rlim_cur && fstatvfs(cache->folder, &disk) == 0 &&
           (disk.f_blocks == 0 || size / disk.f_frsize < disk.f_bavail) &&
           faccessat(cache->folder, ".", W_OK, 0) == 0;
}

static bool write_part(int file, const void *bytes, size_t size)
{
    return write(file, bytes, size) == (ssize_t)size;
}

bool cache_write(const struct cache *cache, struct cache_key key, const void *value, size_t size)
{
    struct trailer trailer = {size, key.size, hash_bytes(0, value, size)};
    size_t file_size = size + key.size + sizeof trailer;
    if (!cache_has_room(cache, file_size))
        return false;

    char name[NAME_SIZE], partial[2 * NAME_SIZE];
    uint64_t hash = name_entry(key, name);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(partial, sizeof partial, "%s.%d.%ld.partial", name, gettid(), now.tv_nsec);
    int file =
        openat(cache->folder, partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    bool is_written = write_part(file, value, size) && write_part(file, key.bytes, key.size) &&
                      write_part(file, &trailer, sizeof trailer);
    is_written = close(file) == 0 && is_written &&
                 renameat(cache->folder, partial, cache->folder, name) == 0;
    if (!is_written)
        unlinkat(cache->folder, partial, 0);
    if (hash % (cache->capacity / CAPACITY_PARTS) < file_size + DISK_BLOCK)
        evict(cache->folder, usable_capacity(cache));
    return is_written;
}
