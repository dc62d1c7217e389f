/* NVIDIA's driver: where it is, and whether it has a GPU that can run our code. */
#include "runtime/include/cuda.h"
#include "runtime/loader/loader.h"
#include "support/arena.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { OLDEST_CAPABILITY = 75 }; /* the oldest that ptxcc writes PTX for */

static const char *wanted_device(void)
{
    return getenv("PTXCC_DEVICE") ?: "";
}

bool loader_is_ours(void *driver)
{
    return dlsym(driver, "ptxccIsExecutor");
}

/* The executor's cuInit reports any value but cpu and gpu. */
bool loader_may_use_gpu(void)
{
    return !*wanted_device() || strcmp(wanted_device(), "gpu") == 0;
}

/* 75 for 7.5. If the driver does not say, the GPU gets its chance. */
static int capability_of(void *driver, CUdevice device)
{
    __typeof__(cuDeviceGetAttribute) *ask = dlsym(driver, "cuDeviceGetAttribute");
    int major, minor;
    if (!ask || ask(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device) ||
        ask(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))
        return OLDEST_CAPABILITY;
    return 10 * major + minor;
}

bool loader_accepts_gpu(void *driver)
{
    __typeof__(cuInit) *start = dlsym(driver, "cuInit");
    __typeof__(cuDeviceGetCount) *count_devices = dlsym(driver, "cuDeviceGetCount");
    int count = 0, newest = 0;
    if (!start || !count_devices || start(0) || count_devices(&count) || count == 0)
        return false;
    for (CUdevice device = 0; device < count; device++) {
        int capability = capability_of(driver, device);
        newest = capability > newest ? capability : newest;
    }
    if (newest >= OLDEST_CAPABILITY || *wanted_device())
        return true;
    fprintf(stderr,
            "ptxcc: warning: the GPU has compute capability %d.%d, and ptxcc's code needs %d.%d; "
            "running on the CPU instead (set PTXCC_DEVICE to cpu or gpu to choose)\n",
            newest / 10, newest % 10, OLDEST_CAPABILITY / 10, OLDEST_CAPABILITY % 10);
    return false;
}

static void *open_unless_ours(struct arena *arena, const char *folder)
{
    void *driver = dlopen(arena_format(arena, "%s/" DRIVER_FILE, folder), RTLD_NOW | RTLD_LOCAL);
    if (!driver || !loader_is_ours(driver))
        return driver;
    dlclose(driver);
    return NULL;
}

/* The program's own folders, those of LD_LIBRARY_PATH, and the system's. */
static void *search_path(struct arena *arena)
{
    void *program = dlopen(NULL, RTLD_LAZY), *driver = NULL;
    Dl_serinfo size;
    dlinfo(program, RTLD_DI_SERINFOSIZE, &size);
    Dl_serinfo *path = arena_allocate(arena, size.dls_size + sizeof size);
    *path = size;
    dlinfo(program, RTLD_DI_SERINFO, path);
    const Dl_serpath *folders = path->dls_serpath;
    for (unsigned i = 0; i < path->dls_cnt && !driver; i++)
        driver = open_unless_ours(arena, folders[i].dls_name);
    return driver;
}

/* The loader does not list the folders of ld.so.conf, where WSL and containers keep the driver. But
 * it finds the management library there, which comes with the driver and which we do not hide. */
static void *search_beside_companion(struct arena *arena)
{
    void *companion = dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!companion)
        return NULL;
    char folder[PATH_MAX];
    dlinfo(companion, RTLD_DI_ORIGIN, folder);
    dlclose(companion);
    return open_unless_ours(arena, folder);
}

void *loader_open_hidden_driver(void)
{
    struct arena arena = {0};
    void *driver = search_path(&arena) ?: search_beside_companion(&arena);
    arena_release(&arena);
    return driver;
}
