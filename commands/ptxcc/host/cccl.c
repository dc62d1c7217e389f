/* CCCL is compiled from the user's own copy of its headers. The host compiler's search path may
 * hold more copies, and a header that the chosen one lacks would silently be taken from those.
 * We cannot take folders off that path, so we look afterwards at where each header came from.
 */
#include "commands/ptxcc/host/cccl.h"

#include "commands/ptxcc/host/compiler.h"
#include "support/prefix.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct library {
    const char *name, *package;
    const char *folder, *key_file; /* a file that every version has in that folder */
} libraries[] = {
    {"Thrust", "libthrust-dev", "thrust/", "version.h"},
    {"CUB", "libcub-dev", "cub/", "version.cuh"},
    {"libcu++", "libcu++-dev", "cuda/", "std/type_traits"},
};

#define OTHER_COPY "name the include folder of another copy of CCCL with -I"

const char *cccl_folder(struct driver *driver)
{
    return arena_format(&driver->arena, "%s/cccl", driver->toolkit);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static const char *key_file_in(struct driver *driver, const char *root,
                               const struct library *library)
{
    return arena_format(&driver->arena, "%s/%s%s", root, library->folder, library->key_file);
}

/* One library's headers, as far as they have been seen. */
struct copy {
    const struct library *library;
    const char *root;   /* the include folder of the first */
    struct table tried; /* the other folders that were looked at */
};

/* The include folder that `path` is the library's header in, if that folder is new; or NULL. */
static const char *find_new_root(struct driver *driver, struct copy *copy, const char *path)
{
    for (const char *at = path; (at = strstr(at + 1, copy->library->folder));) {
        if (at[-1] != '/')
            continue;
        void **was_tried = table_slot(&driver->arena, &copy->tried, path, at - path);
        if (*was_tried)
            continue;
        const char *root = *was_tried = arena_substring(&driver->arena, path, at - path - 1);
        if (access(key_file_in(driver, root, copy->library), F_OK) == 0)
            return root;
    }
    return NULL;
}

static bool is_unwanted_toolkit(struct driver *driver, const struct library *library,
                                const char *root)
{
    bool is_chosen = is_same_file(key_file_in(driver, root, library),
                                  key_file_in(driver, cccl_folder(driver), library));
    ARRAY_FOR_EACH(flag, &driver->options.preprocessor_flags)
        is_chosen |= is_same_file(root, *flag + (starts_with(*flag, "-I") ? 2 : 0));
    return !is_chosen && host_is_toolkit_folder(driver, root);
}

static bool check_library(struct driver *driver, const struct library *library)
{
    struct copy copy = {.library = library};
    ARRAY_FOR_EACH(file, &driver->sources.files) {
        const char *path = (*file)->path, *root = *path ? find_new_root(driver, &copy, path) : NULL;
        if (root && copy.root &&
            !is_same_file(key_file_in(driver, root, library),
                          key_file_in(driver, copy.root, library))) {
            driver_error(driver,
                         "the %s in '%s' has no header <%s>, and the one in '%s' belongs to "
                         "another version",
                         library->name, copy.root, path + strlen(root) + 1, root);
            return false;
        }
        if (root && is_unwanted_toolkit(driver, library, root)) {
            driver_error(
                driver,
                "%s was found only in NVIDIA's toolkit, in '%s'; install %s, or " OTHER_COPY,
                library->name, root, library->package);
            return false;
        }
        copy.root = copy.root ? copy.root : root;
        (*file)->is_cccl |= copy.root && starts_with(path, copy.root) &&
                            starts_with(path + strlen(copy.root), "/") &&
                            starts_with(path + strlen(copy.root) + 1, library->folder);
    }
    return true;
}

bool cccl_check_copies(struct driver *driver)
{
    for (size_t i = 0; i < COUNT_OF(libraries) && !driver->has_bad_cccl; i++)
        driver->has_bad_cccl = !check_library(driver, &libraries[i]);
    return !driver->has_bad_cccl;
}

bool cccl_is_used(const struct driver *driver)
{
    ARRAY_FOR_EACH(file, &driver->sources.files) {
        if ((*file)->is_cccl)
            return true;
    }
    return false;
}

void cccl_explain_missing(struct driver *driver, const char *header)
{
    for (const struct library *library = libraries; library < libraries + COUNT_OF(libraries);
         library++) {
        if (!starts_with(header, library->folder))
            continue;
        if (access(key_file_in(driver, cccl_folder(driver), library), F_OK) == 0)
            driver_error(driver, "this version of %s has no such header; " OTHER_COPY,
                         library->name);
        else
            driver_error(driver, "%s is not installed; install %s, or " OTHER_COPY, library->name,
                         library->package);
    }
}
