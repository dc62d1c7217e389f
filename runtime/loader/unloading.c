/* A library's destructors run at dlclose and at exit, and are not told which. At dlclose they must
 * wait for the device and free everything. At exit they must not: other threads may still use it.
 *
 * An exit handler that belongs to no library tells the two apart, since exit runs it before the
 * destructors and dlclose does not run it at all (Itanium C++ ABI, "DSO Object Destruction API").
 * Only a handler that was registered before main comes too late, which is why a watch is set twice.
 */
#include "runtime/loader/loader.h"

#include <dlfcn.h>
#include <link.h>

int __cxa_atexit(void (*handler)(void *), void *argument, void *library);
void __cxa_finalize(void *library);

static void note_exit(void *watch)
{
    ((struct exit_watch *)watch)->has_fired = true;
}

/* The only way to withdraw a handler is to have it run. */
static void withdraw(struct exit_watch *watch)
{
    __cxa_finalize(watch);
    watch->has_fired = false;
}

static bool is_in_program(const void *address)
{
    struct link_map *file;
    return !dladdr1(address, &(Dl_info){0}, (void **)&file, RTLD_DL_LINKMAP) || !*file->l_name;
}

void exit_watch_set(struct exit_watch *watch, const void *address)
{
    if (watch->has_fired || watch->times_set >= 2)
        return;
    if (watch->times_set++)
        withdraw(watch);
    else if (is_in_program(address))
        watch->has_fired = true;
    if (!watch->has_fired)
        __cxa_atexit(note_exit, watch, watch);
}

bool exit_watch_end(struct exit_watch *watch, const void *address)
{
    if (!watch->times_set)
        return !is_in_program(address);
    if (watch->has_fired)
        return false;
    withdraw(watch);
    return true;
}
