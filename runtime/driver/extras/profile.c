/* Counts each kernel's launches and instructions, for ptxrun --profile.
 *
 * The counts are kept in the shape of the report's "kernels". The program under ptxrun may be a
 * script or mpirun, so each process adds its counts to the report, under a lock, as it ends.
 */
#include "runtime/driver/extras/extras.h"
#include "runtime/driver/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { REPORT_VERSION = 1 };

enum { LAUNCHES, THREAD_INSTRUCTIONS, WARP_INSTRUCTIONS, COUNTER_COUNT };
static const char *const counters[COUNTER_COUNT] = {"launches", "thread_instructions",
                                                    "warp_instructions"};

/* From each kernel's name to its entry, in the order of their first launches. */
static json_t *kernels;

static json_int_t count_of(const json_t *entry, int counter)
{
    return json_integer_value(json_object_get(entry, counters[counter]));
}

static void add_counts(json_t *entries, const char *name, const json_int_t counts[COUNTER_COUNT])
{
    if (!json_object_get(entries, name))
        json_object_set_new(entries, name, json_pack("{ss}", "name", name));
    json_t *entry = json_object_get(entries, name);
    for (int i = 0; i < COUNTER_COUNT; i++)
        json_object_set_new(entry, counters[i], json_integer(count_of(entry, i) + counts[i]));
}

static void add_entry(json_t *entries, const json_t *entry)
{
    json_int_t counts[COUNTER_COUNT];
    for (int i = 0; i < COUNTER_COUNT; i++)
        counts[i] = count_of(entry, i);
    add_counts(entries, json_string_value(json_object_get(entry, "name")), counts);
}

bool profile_start(void)
{
    if (getenv(PROFILE_VARIABLE))
        kernels = json_object();
    return kernels;
}

void profile_add(const char *kernel, const struct launch_counts *counts)
{
    const json_int_t added[] = {1, counts->thread_instructions, counts->warp_instructions};
    add_counts(kernels, kernel, added);
}

static bool write_report(int file, json_t *entries)
{
    json_t *list = json_array(), *entry;
    const char *name;
    json_object_foreach(entries, name, entry) json_array_append(list, entry);
    json_t *report = json_pack("{siso}", "version", REPORT_VERSION, "kernels", list);
    bool is_written = ftruncate(file, 0) == 0 && json_dumpfd(report, file, JSON_INDENT(2)) == 0 &&
                      write(file, "\n", 1) == 1;
    json_decref(report);
    return is_written;
}

/* Appending makes each write go to the start once the file is truncated. */
static int open_report(const char *path)
{
    return open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

bool profile_create_report(const char *path)
{
    int file = open_report(path);
    return file >= 0 && write_report(file, NULL) & (close(file) == 0);
}

static bool add_to_report(const char *path)
{
    int file = open_report(path);
    if (file < 0)
        return false;
    flock(file, LOCK_EX);
    json_t *earlier = json_loadfd(file, 0, NULL), *all = json_object(), *entry;
    size_t index;
    const char *name;
    json_array_foreach(json_object_get(earlier, "kernels"), index, entry) add_entry(all, entry);
    json_object_foreach(kernels, name, entry) add_entry(all, entry);

    bool is_written = write_report(file, all);
    json_decref(earlier);
    json_decref(all);
    return close(file) == 0 && is_written;
}

static void print_table(void)
{
    fprintf(stderr, "%10s %20s %18s  %s\n", "launches", "thread instructions", "warp instructions",
            "kernel");
    const char *name;
    json_t *entry;
    json_object_foreach(kernels, name, entry)
        fprintf(stderr, "%10lld %20lld %18lld  %s\n", count_of(entry, LAUNCHES),
                count_of(entry, THREAD_INSTRUCTIONS), count_of(entry, WARP_INSTRUCTIONS), name);
}

void profile_finish(void)
{
    const char *path = getenv(REPORT_VARIABLE);
    if (!json_object_size(kernels))
        return;
    fflush(stdout);
    if (!path)
        print_table();
    else if (!add_to_report(path))
        driver_complain("cannot write '%s': %s", path, strerror(errno));
}
