/* Regions: the allocations of global memory, with their shadow memory. A freed one is remembered
 * until its addresses are reused, which the executor delays as long as it can. */
#ifndef RUNTIME_OBSERVERS_CHECK_REGIONS_H
#define RUNTIME_OBSERVERS_CHECK_REGIONS_H

#include "runtime/observers/check/findings.h"

#include <unistd.h>

/* The access history: for each cell of 2^shift bytes, the stamps of its last weak write and of two
 * other accesses. */
struct history {
    u64 *write, *latest, *farthest;
    u32 shift;

    /* Where all accesses are vectors of 2^vector_shift cells, the first elements' cells come first,
     * and then the second's, so that a warp's are consecutive. */
    u32 vector_shift;
    u64 vector_count;
};

static inline u64 history_cell(const struct history *history, u64 offset)
{
    u64 cell = offset >> history->shift, element = cell & ((1U << history->vector_shift) - 1);
    return (cell >> history->vector_shift) + element * history->vector_count;
}

enum { CELL_SHIFTS = 4 };

enum region_kind {
    REGION_DEVICE,
    REGION_HOST_VISIBLE,
    REGION_VARIABLE,
    REGION_PARAMETERS,
    REGION_HEAP
};

struct region {
    u64 address, size;
    enum region_kind kind;
    char *bytes;
    bool can_leak, is_host_visible;
    atomic_bool is_freed;
    struct event allocation, release;

    /* All before `defined_size` is defined. Beyond it, `defined` has a byte for each byte. */
    u64 defined_size;
    u8 *defined;
    u32 last_launch;                  /* for which the host's writes were looked for */
    struct mark **marks;              /* a list for each chunk, or NULL: see streams/streams.h */
    bool may_be_awaited, was_guarded; /* see streams/guard.c */
    void *stamps[CELL_SHIFTS]; /* room for a history in cells of each size, once one is wanted */

    /* The settings of the last launch tree that accessed it. */
    struct {
        u64 start_time;
        u32 shift;
        bool has_strong_writes;
    } tree;

    bool is_listed, is_swept;
    struct region *next; /* among the retired */
};

struct regions {
    ARRAY(struct region *) sorted;
    u32 freed_count;
    /* No longer needed, but a running launch may still use them or their shadows. */
    struct region *retired;
};

/* All expect the session's lock to be held. */

struct region *region_add(struct session *session, u64 address, u64 size, enum region_kind kind,
                          char *bytes);
void region_free(struct session *session, struct region *region);

/* Returns the region that holds an address or, failing that, is nearest to it; NULL if none is
 * near enough to have been meant. */
struct region *region_near(const struct regions *regions, u64 address);

/* Returns NULL unless one that has not been freed holds all the bytes. */
struct region *region_live(const struct regions *regions, u64 address, u64 size);

/* Takes each page of managed or pinned memory that anyone has touched to be defined. */
void region_note_host_writes(struct region *region, u32 launch);

static inline u64 page_size(void)
{
    return (u64)getpagesize();
}

static inline bool region_holds(const struct region *region, u64 address, u64 size)
{
    return region && address - region->address < region->size &&
           size <= region->size - (address - region->address);
}

/* These make the shadows when they are first wanted. The first returns NULL if all is defined. */
u8 *region_defined_bytes(struct region *region);
struct history region_history(struct region *region, u32 shift);

/* Unlike region_history, it keeps cells of different sizes apart, so that earlier stamps stay
 * valid. */
struct history region_lasting_history(struct region *region, u32 shift);
struct history history_in(void *stamps, u64 size, u32 shift);
size_t history_size(u64 size, u32 shift);

/* Gives back what freed regions hold, unless a launch is running. */
void regions_sweep(struct session *session);
void regions_forget_histories(struct regions *regions);

/* "8 bytes past the end of", "4 bytes before" or "at offset 12 of", for `size` bytes. */
const char *describe_offset(struct arena *arena, u64 address, u64 size, u64 start, u64 end);
void note_region(struct finding *finding, const struct region *region);

/* ---- host.c: the driver's events. These take the lock. ---- */

void host_allocated(struct observer *observer, const struct allocation *allocation);
void host_freed(struct observer *observer, u64 address);
void host_wrote(struct observer *observer, struct submission *by, u64 to, u64 from, size_t size);
void host_refused(struct observer *observer, enum refusal refusal, u64 address, size_t size);

/* With the lock held. */
void host_report_leaks(struct session *session);

#endif
