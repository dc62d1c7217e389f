/* /proc/self/cgroup names the process's group in each hierarchy (cgroups(7)):
 *
 *     0::/user.slice/job          version 2, at /sys/fs/cgroup
 *     4:cpu,cpuacct:/docker/1f    version 1, at /sys/fs/cgroup/cpu
 *
 * A limit on any ancestor holds too. In a container the mount's root is often the group itself, and
 * the folders between do not exist.
 */
#include "support/container.h"

#include "support/source.h"

#include <stdlib.h>
#include <string.h>

typedef uint64_t limit_reader(struct arena *arena, const char *folder, bool is_unified);

/* Reads "max" and "-1" as no limit. */
static uint64_t number_in(const char *text)
{
    return text && *text >= '0' && *text <= '9' ? strtoull(text, NULL, 10) : UINT64_MAX;
}

static const char *read_setting(struct arena *arena, const char *folder, const char *name)
{
    return source_read(arena, arena_format(arena, "%s/%s", folder, name), NULL);
}

static uint64_t read_memory(struct arena *arena, const char *folder, bool is_unified)
{
    return number_in(
        read_setting(arena, folder, is_unified ? "memory.max" : "memory.limit_in_bytes"));
}

static uint64_t read_processors(struct arena *arena, const char *folder, bool is_unified)
{
    const char *text = read_setting(arena, folder, is_unified ? "cpu.max" : "cpu.cfs_quota_us");
    uint64_t quota = number_in(text);
    if (quota == UINT64_MAX)
        return quota;
    uint64_t period = number_in(is_unified ? text + strspn(text, "0123456789") + 1
                                           : read_setting(arena, folder, "cpu.cfs_period_us"));
    return period && period != UINT64_MAX ? (quota + period - 1) / period : UINT64_MAX;
}

static uint64_t least_limit(const char *root, const char *controller, limit_reader *read_limit)
{
    struct arena arena = {0};
    uint64_t least = UINT64_MAX;
    char *rest = source_read(&arena, arena_format(&arena, "%s/proc/self/cgroup", root), NULL);
    for (char *group; (group = strsep(&rest, "\n"));) {
        strsep(&group, ":");
        const char *names = strsep(&group, ":");
        if (!group || (*names && !strstr(arena_format(&arena, ",%s,", names),
                                         arena_format(&arena, ",%s,", controller))))
            continue;
        for (char *end = strcmp(group, "/") == 0 ? group : strchr(group, '\0'); end;
             end = strrchr(group, '/')) {
            *end = '\0';
            const char *folder = arena_format(&arena, "%s/sys/fs/cgroup/%s%s", root,
                                              *names ? controller : "", group);
            uint64_t limit = read_limit(&arena, folder, !*names);
            least = limit < least ? limit : least;
        }
    }
    arena_release(&arena);
    return least;
}

uint64_t container_memory(const char *root)
{
    return least_limit(root, "memory", read_memory);
}

uint64_t container_processors(const char *root)
{
    return least_limit(root, "cpu", read_processors);
}
