/* The table of regions, and the memory of their shadows. */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_FREED_REGIONS = 1 << 16, HUGE_PAGE = 2 << 20, HISTORY_PLANES = 3 };

/* A large shadow is only reserved, so its pages cost nothing until they are touched. */
static void *allocate_shadow(size_t size)
{
    void *shadow = size < HUGE_PAGE ? calloc(1, size)
                                    : mmap(NULL, size, PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (!shadow || shadow == MAP_FAILED) {
        fprintf(stderr, "ptxrun: error: the checkers need %zu more bytes of memory\n", size);
        _Exit(EXIT_FAILURE);
    }
    if (size >= HUGE_PAGE)
        madvise(shadow, size, MADV_HUGEPAGE);
    return shadow;
}

static void free_shadow(void *shadow, size_t size)
{
    if (size < HUGE_PAGE)
        free(shadow);
    else if (shadow)
        munmap(shadow, size);
}

static u32 first_ending_after(const struct regions *regions, u64 address)
{
    u32 low = 0, high = regions->sorted.count;
    while (low < high) {
        u32 middle = low + (high - low) / 2;
        const struct region *region = regions->sorted.items[middle];
        if (region->address + region->size > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

struct region *region_near(const struct regions *regions, u64 address)
{
    u32 index = first_ending_after(regions, address);
    struct region *before = index > 0 ? regions->sorted.items[index - 1] : NULL;
    struct region *after = index < regions->sorted.count ? regions->sorted.items[index] : NULL;
    if (after && after->address <= address)
        return after;

    u64 past = before ? address - before->address - before->size : UINT64_MAX;
    u64 short_by = after ? after->address - address : UINT64_MAX;
    if (before && past < memory_gap(before->size) && (past <= short_by || past < before->size))
        return before;
    return after && short_by <= memory_gap(after->size) ? after : NULL;
}

struct region *region_live(const struct regions *regions, u64 address, u64 size)
{
    struct region *region = region_near(regions, address);
    return region_holds(region, address, size) && !region->is_freed ? region : NULL;
}

/* ---- Adding and freeing ---- */

/* A freed region is put on the retired list twice: first to free its shadows, and later to free the
 * region itself. */
static void unlist(struct regions *regions, struct region *region)
{
    regions->freed_count--;
    region->is_listed = false;
    if (region->is_swept) {
        region->next = regions->retired;
        regions->retired = region;
    }
}

static void forget_freed(struct regions *regions)
{
    u32 kept = 0;
    ARRAY_FOR_EACH(region, &regions->sorted) {
        if ((*region)->is_freed)
            unlist(regions, *region);
        else
            regions->sorted.items[kept++] = *region;
    }
    regions->sorted.count = kept;
}

struct region *region_add(struct session *session, u64 address, u64 size, enum region_kind kind,
                          char *bytes)
{
    struct regions *regions = &session->checker->regions;
    if (regions->freed_count >= MOST_FREED_REGIONS)
        forget_freed(regions);

    u32 first = first_ending_after(regions, address), end = first;
    for (; end < regions->sorted.count && regions->sorted.items[end]->address < address + size;
         end++) {
        region_free(session, regions->sorted.items[end]);
        unlist(regions, regions->sorted.items[end]);
    }

    struct region *region = allocate_shadow(sizeof *region);
    *region = (struct region){address, size, kind, bytes, .is_listed = true};
    region->defined_size = kind == REGION_DEVICE || kind == REGION_HEAP ? 0 : size;
    u32 later = regions->sorted.count - end;
    ARRAY_PUSH(&session->arena, &regions->sorted, NULL);
    memmove(&regions->sorted.items[first + 1], &regions->sorted.items[end], later * sizeof region);
    regions->sorted.items[first] = region;
    regions->sorted.count = first + 1 + later;
    return region;
}

void region_free(struct session *session, struct region *region)
{
    struct regions *regions = &session->checker->regions;
    if (region->is_freed)
        return;
    region->is_freed = true;
    regions->freed_count++;
    region->next = regions->retired;
    regions->retired = region;
}

static void free_histories(struct region *region)
{
    for (int shift = 0; shift < CELL_SHIFTS; shift++) {
        free_shadow(region->stamps[shift], history_size(region->size, shift));
        region->stamps[shift] = NULL;
    }
}

void regions_sweep(struct session *session)
{
    struct regions *regions = &session->checker->regions;
    while (regions->retired && session->checker->running_launches == 0) {
        struct region *region = regions->retired;
        regions->retired = region->next;
        footprints_forget(region);
        free_histories(region);
        free_shadow(region->defined, region->size);
        region->defined = NULL;
        region->is_swept = true;
        if (!region->is_listed)
            free(region);
    }
}

void regions_forget_histories(struct regions *regions)
{
    ARRAY_FOR_EACH(region, &regions->sorted)
        free_histories(*region);
}

/* ---- Shadows ---- */

/* The host's stores are not seen, but the system knows which pages have ever been touched. */
void region_note_host_writes(struct region *region, u32 launch)
{
    enum { PAGES_AT_ONCE = 4096 };
    if (!region->is_host_visible || region->last_launch == launch || !region_defined_bytes(region))
        return;
    region->last_launch = launch;
    u64 page = page_size(), end = region->address + region->size;
    unsigned char is_resident[PAGES_AT_ONCE];
    for (u64 at = (region->address + region->defined_size) / page * page, index = PAGES_AT_ONCE;
         at < end; at += page) {
        if (index == PAGES_AT_ONCE) {
            index = 0;
            if (mincore((void *)at,
                        end - at < PAGES_AT_ONCE * page ? end - at : PAGES_AT_ONCE * page,
                        is_resident) != 0)
                memset(is_resident, true, sizeof is_resident);
        }
        u64 first = at > region->address ? at : region->address,
            last = at + page < end ? at + page : end;
        if (!(is_resident[index++] & 1))
            continue;
        if (first - region->address <= region->defined_size)
            region->defined_size = last - region->address;
        else
            memset(region->defined + (first - region->address), true, last - first);
    }
}

u8 *region_defined_bytes(struct region *region)
{
    if (region->defined) {
        u8 *rest = region->defined + region->defined_size;
        const u8 *hole = memchr(rest, 0, region->size - region->defined_size);
        region->defined_size = hole ? (u64)(hole - region->defined) : region->size;
    }
    if (region->defined_size == region->size)
        return NULL;
    if (!region->defined)
        region->defined = allocate_shadow(region->size);
    return region->defined;
}

/* A row of cells may be read from any lane's, so there are spare ones at both ends. They also keep
 * the planes from sharing a set of the cache. */
static u64 cell_count(u64 size, u32 shift)
{
    return round_up(size >> shift, 8) + 3 * WARP_SIZE + 8;
}

size_t history_size(u64 size, u32 shift)
{
    return HISTORY_PLANES * cell_count(size, shift) * sizeof(u64) + 64;
}

struct history history_in(void *stamps, u64 size, u32 shift)
{
    u64 *first = (u64 *)round_up((u64)stamps, 64) + WARP_SIZE;
    u64 cells = cell_count(size, shift);
    return (struct history){first, first + cells, first + 2 * cells, .shift = shift};
}

/* Stamps from earlier launches mean nothing, so room that was made for finer cells serves too. */
struct history region_history(struct region *region, u32 shift)
{
    u32 finest = 0;
    while (finest < shift && !region->stamps[finest])
        finest++;
    region_lasting_history(region, finest);
    return history_in(region->stamps[finest], region->size, shift);
}

struct history region_lasting_history(struct region *region, u32 shift)
{
    if (!region->stamps[shift])
        region->stamps[shift] = allocate_shadow(history_size(region->size, shift));
    return history_in(region->stamps[shift], region->size, shift);
}

/* ---- Messages ---- */

const char *describe_offset(struct arena *arena, u64 address, u64 size, u64 start, u64 end)
{
    s64 offset = (s64)(address - start);
    const char *place = offset < 0             ? ", before the start"
                        : address >= end       ? ", past the end"
                        : address + size > end ? " runs past the end"
                                               : "";
    return arena_format(arena, "at offset %" PRId64 "%s of", offset, place);
}

void note_region(struct finding *finding, const struct region *region)
{
    bool is_heap = region->kind == REGION_HEAP;
    if (region->is_freed && (is_heap || region->release.caller.count))
        finding_note(finding, region->release, is_heap ? "it was freed here" : "it was freed");
    if (is_heap || region->allocation.caller.count)
        finding_note(finding, region->allocation,
                     is_heap ? "it was allocated here" : "it was allocated");
}
