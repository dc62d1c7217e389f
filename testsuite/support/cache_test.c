/* The cache's store: what it finds, what it refuses, and what it evicts. */
#include "support/cache.h"
#include "testsuite/support/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static struct cache cache;
static struct arena arena;

static void open_cache(void)
{
    make_scratch();
    setenv("XDG_CACHE_HOME", scratch, true);
    setenv("PTXCC_CACHE_SIZE", "1", true);
    cr_assert(cache_open(&cache));
}

static void remove_cache(void)
{
    cache_close(&cache);
    remove_scratch();
    arena_release(&arena);
}

TestSuite(cache, .init = open_cache, .fini = remove_cache);

static struct cache_key key(const char *text)
{
    return (struct cache_key){"test", text, strlen(text)};
}

static const char *value_of(const char *text)
{
    return cache_read(&cache, key(text), &arena, &(size_t){0});
}

/* Returns the name of one of them, and adds up their sizes. */
static const char *list_entries(off_t *total)
{
    const char *name = NULL;
    DIR *folder = opendir(arena_format(&arena, "%s/ptxcc", scratch));
    struct stat status;
    for (const struct dirent *item; (item = readdir(folder));) {
        if (fstatat(cache.folder, item->d_name, &status, 0) == 0 && S_ISREG(status.st_mode)) {
            name = arena_string(&arena, item->d_name);
            *total += status.st_size;
        }
    }
    closedir(folder);
    return name;
}

Test(cache, finds_a_value_under_its_own_key_only)
{
    cr_assert(cache_write(&cache, key("one"), "first", 5));
    cr_assert(cache_write(&cache, key("one"), "second", 6));
    cr_assert_str_eq(value_of("one"), "second");
    cr_assert_null(value_of("two"));
}

Test(cache, misses_after_a_change_to_any_byte)
{
    off_t size = 0;
    cache_write(&cache, key("key"), "a value that is longer than one round of the hash", 49);
    int file = openat(cache.folder, list_entries(&size), O_RDWR);
    for (off_t place = 0; place < size; place++) {
        char byte;
        cr_assert_eq(pread(file, &byte, 1, place), 1);
        cr_assert_eq(pwrite(file, &(char){byte ^ 1}, 1, place), 1);
        cr_assert_null(value_of("key"));
        cr_assert_eq(cache_hold(&cache, key("key")), -1);
        cr_assert_eq(pwrite(file, &byte, 1, place), 1);
        cr_assert_not_null(value_of("key"));
    }
}

Test(cache, trusts_nothing_that_others_could_write)
{
    cache_write(&cache, key("key"), "value", 5);
    fchmodat(cache.folder, list_entries(&(off_t){0}), 0666, 0);
    cr_assert_null(value_of("key"));

    struct stat status;
    fchmod(cache.folder, 0777);
    cache_close(&cache);
    cr_assert(cache_open(&cache));
    fstat(cache.folder, &status);
    cr_assert_eq(status.st_mode & 0777, 0700);

    struct cache other;
    if (fchown(cache.folder, geteuid() + 1, -1) == 0) /* only root can give a folder away */
        cr_assert_not(cache_open(&other));
}

Test(cache, stays_within_its_size_and_leaves_other_files)
{
    static const char value[30000];
    close(openat(cache.folder, "notes.txt", O_CREAT | O_WRONLY, 0600));
    for (int i = 0; i < 200; i++) {
        off_t total = 0;
        cr_assert(cache_write(&cache, key(arena_format(&arena, "%d", i)), value, sizeof value));
        list_entries(&total);
        cr_assert_leq(total, 1 << 20);
    }
    cr_assert_eq(faccessat(cache.folder, "notes.txt", F_OK, 0), 0);
    cr_assert_not(cache_has_room(&cache, 1 << 20));
}

Test(cache, respects_a_limit_on_the_size_of_files)
{
    static const char value[30000];
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    bool is_written = cache_write(&cache, key("key"), value, sizeof value);
    setrlimit(RLIMIT_FSIZE, &before);
    cr_assert_not(is_written);
}
