/* A process has one device, however many copies of the executor it holds: one in the program, one
 * in each library that was linked with the static runtime, and the executor's libcuda.so.1.
 *
 * Symbols cannot introduce them to each other, since a program exports none, and RTLD_LOCAL or a
 * version script hides a library's. So each copy has an ELF note that points to it, and the loader
 * lists the notes of everything that is loaded. The first copy that is needed is marked as chosen.
 */
#include "runtime/loader/loader.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

/* A copy that can never be unloaded is better, since using it keeps no library from closing. */
enum rank { RANK_NONE, RANK_IN_PROGRAM, RANK_FULL, RANK_CHOSEN };

struct election {
    struct executor_copy *own;
    enum rank least; /* that another copy needs */

    struct executor_copy *winner;
    enum rank rank;
    const char *file; /* the winner's */
    char *kept_file;  /* a copy of that name, if the winner could be unloaded under us */
};

static void *lender; /* the library whose copy this one's callers use */

static struct executor_copy *find_in_notes(const char *next, size_t size)
{
    for (const char *end = next + size; next + sizeof(ElfW(Nhdr)) <= end;) {
        const ElfW(Nhdr) *note = (const void *)next;
        const char *name = next + sizeof *note, *contents = name + (note->n_namesz + 3) / 4 * 4;
        if (note->n_namesz == sizeof EXECUTOR_NOTE_NAME && note->n_type == EXECUTOR_NOTE_TYPE &&
            strcmp(name, EXECUTOR_NOTE_NAME) == 0)
            return (struct executor_copy *)((uintptr_t)contents + *(const int32_t *)contents);
        next = contents + (note->n_descsz + 3) / 4 * 4;
    }
    return NULL;
}

static int consider(struct dl_phdr_info *file, size_t size, void *argument)
{
    (void)size;
    struct election *election = argument;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++) {
        struct executor_copy *copy =
            part->p_type == PT_NOTE && part->p_align <= 4
                ? find_in_notes((const char *)(file->dlpi_addr + part->p_vaddr), part->p_memsz)
                : NULL;
        enum rank rank = !copy               ? RANK_NONE
                         : copy->is_chosen   ? RANK_CHOSEN
                         : copy->has_extras  ? RANK_FULL
                         : !*file->dlpi_name ? RANK_IN_PROGRAM
                                             : RANK_NONE;
        if (rank >= election->least && rank > election->rank) {
            election->winner = copy;
            election->rank = rank;
            election->file = file->dlpi_name;
        }
    }
    return 0;
}

/* The loader holds its lock around a callback, and that is the one lock that all copies share. So
 * the whole election is held within the first. */
static int hold_election(struct dl_phdr_info *first, size_t size, void *argument)
{
    (void)first, (void)size;
    struct election *election = argument;
    dl_iterate_phdr(consider, election);
    if (election->winner && election->winner != election->own && *election->file)
        election->kept_file = strdup(election->file);
    election->winner = election->winner ?: election->own;
    if (election->winner)
        election->winner->is_chosen = true;
    return 1;
}

static struct executor_copy *elect(struct executor_copy *own, enum rank least, char **file)
{
    struct election election = {own, .least = least};
    dl_iterate_phdr(hold_election, &election);
    if (file)
        *file = election.kept_file;
    else
        free(election.kept_file);
    return election.winner;
}

/* The winner's library may be closed before we have opened it. Then there is a new election. */
static const struct executor_copy *borrow(struct executor_copy *own, enum rank least)
{
    for (;;) {
        char *file;
        struct executor_copy *winner = elect(own, least, &file);
        if (!file)
            return winner;
        lender = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
        free(file);
        if (elect(NULL, RANK_CHOSEN, NULL) == winner)
            return winner;
        loader_release_executor();
    }
}

const struct executor_copy *loader_find_executor(void)
{
    return borrow(NULL, RANK_CHOSEN);
}

const struct executor_copy *loader_choose_executor(struct executor_copy *own)
{
    return borrow(own, RANK_IN_PROGRAM);
}

bool loader_claim_executor(struct executor_copy *own)
{
    return elect(own, RANK_CHOSEN, NULL) == own;
}

void loader_release_executor(void)
{
    if (lender)
        dlclose(lender);
    lender = NULL;
}

bool loader_is_static_program(void)
{
    const ElfW(Phdr) *parts = (const void *)getauxval(AT_PHDR);
    for (size_t i = 0; i < getauxval(AT_PHNUM); i++) {
        if (parts[i].p_type == PT_INTERP)
            return false;
    }
    return true;
}
