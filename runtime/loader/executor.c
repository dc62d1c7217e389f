/* The executor's driver is executor/libcuda.so.1, from the folder of the calling library, wherever
 * that now is. */
#include "runtime/loader/loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* dlopen's own $ORIGIN would be a sanitizer's folder, in a program that has one. */
const struct executor_copy *loader_open_executor(void)
{
    static const char rest[] = "/executor/" DRIVER_FILE;
    char path[PATH_MAX + sizeof rest];
    void *library;
    dladdr1(rest, &(Dl_info){0}, &library, RTLD_DL_LINKMAP);
    dlinfo(library, RTLD_DI_ORIGIN, path);
    memcpy(strchr(path, '\0'), rest, sizeof rest);

    if (dlopen(path, RTLD_NOW | RTLD_LOCAL))
        return loader_choose_executor(NULL);
    fprintf(stderr, "ptxcc: error: cannot load the executor: %s\n", dlerror());
    return NULL;
}
