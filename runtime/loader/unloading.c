/* A library's destructors run at dlclose and at exit, and are not told which. At dlclose they must
 * wait for the device and free everything. At exit they must not: other threads may still use it.
 *
 * An exit handler that belongs to no library tells the two apart, since exit runs it before the
 * destructors and dlclose does not run it at all (Itanium C++ ABI, "DSO Object Destruction API").
 * Only a handler that was registered before main comes too late, which is why a watch is set twice.
 */
#include "runtime/loader/loader.h"

#include <link.h>
#include <stdint.h>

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

/* The program is listed first. */
static int search_first(struct dl_phdr_info *file, size_t size, void *address)
{
    (void)size;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++) {
        if (part->p_type == PT_LOAD &&
            (uintptr_t)address - file->dlpi_addr - part->p_vaddr < part->p_memsz)
            return 1;
    }
    return -1;
}

/* dladdr would wait for any dlopen to end, and that may be waiting for a lock of ours. */
bool loader_is_in_program(const void *address)
{
    return dl_iterate_phdr(search_first, (void *)address) > 0;
}

void exit_watch_set(struct exit_watch *watch, const void *address)
{
    if (watch->has_fired || watch->times_set >= 2)
        return;
    if (watch->times_set++)
        withdraw(watch);
    else if (loader_is_in_program(address))
        watch->has_fired = true;
    if (!watch->has_fired)
        __cxa_atexit(note_exit, watch, watch);
}

bool exit_watch_end(struct exit_watch *watch, const void *address)
{
    if (!watch->times_set)
        return !loader_is_in_program(address);
    if (watch->has_fired)
        return false;
    withdraw(watch);
    return true;
}
