/* The limits of control groups, read from made-up trees of /proc and /sys. */
#include "support/arena.h"
#include "support/container.h"
#include "support/file.h"
#include "testsuite/support/scratch.h"

#include <string.h>

TestSuite(container, .init = make_scratch, .fini = remove_scratch);

static void put(const char *name, const char *text)
{
    struct arena arena = {0};
    char *path = arena_format(&arena, "%s/%s", scratch, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    cr_assert(file_replace(path, text, strlen(text), 0600));
    arena_release(&arena);
}

Test(container, has_no_limit_without_groups)
{
    cr_assert_eq(container_memory(scratch), UINT64_MAX);
    put("proc/self/cgroup", "0::/\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    put("sys/fs/cgroup/cpu.max", "max 100000\n");
    cr_assert_eq(container_memory(scratch), UINT64_MAX);
    cr_assert_eq(container_processors(scratch), UINT64_MAX);
}

Test(container, takes_the_least_of_its_ancestors)
{
    put("proc/self/cgroup", "0::/pod/job\n");
    put("sys/fs/cgroup/pod/job/memory.max", "900\n");
    put("sys/fs/cgroup/pod/memory.max", "500\n");
    put("sys/fs/cgroup/other/memory.max", "100\n");
    put("sys/fs/cgroup/cpu.max", "250000 100000\n");
    cr_assert_eq(container_memory(scratch), 500);
    cr_assert_eq(container_processors(scratch), 3);
}

Test(container, reads_version_one_where_only_its_own_group_is_mounted)
{
    put("proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/docker/1f\n3:memory:/docker/1f\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    cr_assert_eq(container_memory(scratch), 700);
    cr_assert_eq(container_processors(scratch), 1);
}
