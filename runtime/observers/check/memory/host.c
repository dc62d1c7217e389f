/* What the host does to memory: it allocates, copies, fills and frees, or forgets to. */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

static enum region_kind kind_of(const struct allocation *allocation)
{
    if (allocation->is_private)
        return allocation->flags == ALLOCATION_OF_PARAMETERS ? REGION_PARAMETERS : REGION_VARIABLE;
    return allocation->kind == MEMORY_DEVICE ? REGION_DEVICE : REGION_HOST_VISIBLE;
}

/* In a huge page, a neighbour's first touch would hide that this memory has had none. */
static void expect_host_writes(struct region *region)
{
    u64 start = region->address & -page_size();
    region->defined_size = 0;
    madvise((void *)start, region->address + region->size - start, MADV_NOHUGEPAGE);
}

void host_allocated(struct observer *observer, const struct allocation *allocation)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    struct region *region = region_add(session, allocation->address, allocation->size,
                                       kind_of(allocation), allocation->host);
    if (!allocation->is_private)
        caller_record(&region->allocation.caller);
    region->can_leak = !allocation->is_private && allocation->kind != MEMORY_REGISTERED;
    region->is_host_visible = allocation->kind != MEMORY_DEVICE;
    if (region->is_host_visible)
        guard_add(session, region, allocation->kind != MEMORY_REGISTERED);
    if (region->is_host_visible && region->can_leak)
        expect_host_writes(region);
    pthread_mutex_unlock(&session->lock);
}

void host_freed(struct observer *observer, u64 address)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    struct region *region = region_near(&session->checker->regions, address);
    if (region && region->address == address) {
        if (region->kind != REGION_VARIABLE && region->kind != REGION_PARAMETERS)
            caller_record(&region->release.caller);
        if (region->is_host_visible)
            guard_remove(session, region);
        region_free(session, region);
        regions_sweep(session);
    }
    pthread_mutex_unlock(&session->lock);
}

/* Copying undefined bytes is no error, and never makes a defined byte undefined again. */
static void define(struct region *target, u64 offset, struct region *source, u64 from, size_t size)
{
    const u8 *source_bytes = source ? region_defined_bytes(source) : NULL;
    size_t certain = size;
    if (source_bytes && from + size > source->defined_size)
        certain = source->defined_size > from ? source->defined_size - from : 0;

    /* A kernel that is running looks at the shadow bytes, not at `defined_size`. */
    if (target->defined && offset + certain > target->defined_size)
        memset(target->defined + offset, true, certain);
    if (offset <= target->defined_size && offset + certain > target->defined_size)
        target->defined_size = offset + certain;
    if (offset + size <= target->defined_size)
        return;
    u8 *bytes = region_defined_bytes(target);
    if (bytes)
        memset(bytes + offset, true, certain);
    for (size_t i = certain; bytes && i < size; i++)
        bytes[offset + i] |= source_bytes[from + i];
}

/* Returns how many bytes were never written, or 0 if they may all be padding. Padding is shorter
 * than the largest alignment. And if several structures are copied, padding at the end would also
 * appear earlier. */
static u64 count_unwritten(struct region *source, u64 from, u64 size, u64 *first)
{
    enum { ONE_STRUCTURE = 32 };
    const u8 *defined = region_defined_bytes(source);
    u64 end = from + size, count = 0, gaps = 0;
    bool is_padding = true;
    for (u64 at = from > source->defined_size ? from : source->defined_size; defined && at < end;) {
        const u8 *gap = memchr(defined + at, false, end - at);
        if (!gap)
            break;
        u64 start = (u64)(gap - defined);
        const u8 *next = memchr(gap, true, end - start);
        at = next ? (u64)(next - defined) : end;
        *first = gaps++ == 0 ? start : *first;
        count += at - start;
        is_padding &= at - start < LARGEST_ALIGNMENT && start > from &&
                      (next || gaps > 1 || size <= ONE_STRUCTURE);
    }
    return is_padding ? 0 : count;
}

static void warn_of_unwritten(struct session *session, const struct submission *copy,
                              struct region *source, u64 from, size_t size)
{
    u64 first = 0, count = count_unwritten(source, from, size, &first);
    if (count == 0)
        return;
    char message[160];
    snprintf(message, sizeof message,
             "a copy to the host of %zu bytes takes %" PRIu64
             " that nothing has written, from offset %" PRIu64,
             size, count, first);
    struct finding finding = {KIND_UNINITIALIZED, SEVERITY_WARNING, .message = message, .count = 1};
    note_region(&finding, source);
    finding_show_at(session, &finding, &copy->caller);
}

void host_wrote(struct observer *observer, struct submission *by, u64 to, u64 from, size_t size)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    struct region *target = region_live(&session->checker->regions, to, size),
                  *source = region_live(&session->checker->regions, from, size);
    if (by)
        footprint_add_transfer(by, target, to, source, from, size);
    source = source && !source->is_host_visible ? source : NULL;
    if (by && source && (!target || target->is_host_visible) &&
        session_checks(session, KIND_UNINITIALIZED))
        warn_of_unwritten(session, by, source, from - source->address, size);
    if (target)
        define(target, to - target->address, target->is_host_visible ? NULL : source,
               source ? from - source->address : 0, size);
    pthread_mutex_unlock(&session->lock);
}

void host_refused(struct observer *observer, enum refusal refusal, u64 address, size_t size)
{
    static const char *const actions[] = {[REFUSED_READ] = "copy reads",
                                          [REFUSED_WRITE] = "copy writes",
                                          [REFUSED_FILL] = "fill writes"};
    struct session *session = session_of(observer);
    struct arena *arena = &session->arena;
    struct caller caller;
    caller_record(&caller);
    pthread_mutex_lock(&session->lock);
    const struct region *region = region_near(&session->checker->regions, address);
    struct finding finding = {KIND_OUT_OF_BOUNDS, SEVERITY_ERROR, .count = 1};
    bool is_freed = region_holds(region, address, 1) && region->is_freed;

    if (refusal == REFUSED_FREE && is_freed)
        finding.message =
            arena_format(arena, "an allocation of %" PRIu64 " bytes is freed twice", region->size);
    else if (refusal == REFUSED_FREE)
        finding.message = region && region->address == address
                              ? "memory is freed by the wrong function for its kind"
                              : "an address is freed that no allocation starts at";
    else if (region)
        finding.message = arena_format(
            arena, "a %s %zu bytes %s %s of %" PRIu64 " bytes", actions[refusal], size,
            describe_offset(arena, address, 0, region->address, region->address + region->size),
            is_freed ? "a freed allocation" : "an allocation", region->size);
    else
        finding.message =
            arena_format(arena, "a %s %zu bytes at %#" PRIx64 ", which is not device memory",
                         actions[refusal], size, address);

    if (is_freed || refusal == REFUSED_FREE)
        finding.kind = KIND_USE_AFTER_FREE;
    if (region)
        note_region(&finding, region);
    finding_show_at(session, &finding, &caller);
    failures_note_explained();
    pthread_mutex_unlock(&session->lock);
}

/* ---- Leaks ---- */

struct leak {
    struct location where;
    const char *function;
    u64 count, size;
};

/* There is one warning for each line that allocated, or without lines for each function. */
void host_report_leaks(struct session *session)
{
    struct arena *arena = &session->arena;
    struct table by_place = {0};
    ARRAY(struct leak *) leaks = {0};
    ARRAY_FOR_EACH(each, &session->checker->regions.sorted) {
        const struct region *region = *each;
        if (region->is_freed || !region->can_leak)
            continue;
        struct leak found = {.where = region->allocation.where};
        if (region->kind != REGION_HEAP)
            found.where = caller_locate(session, &region->allocation.caller, &found.function);
        const char *key = arena_format(arena, "%p %u %s", (void *)found.where.file,
                                       found.where.line, found.function ? found.function : "");
        struct leak **leak = (struct leak **)table_slot_string(arena, &by_place, key);
        if (!*leak) {
            *leak = arena_copy(arena, &found, sizeof found);
            ARRAY_PUSH(arena, &leaks, *leak);
        }
        (*leak)->count++;
        (*leak)->size += region->size;
    }

    ARRAY_FOR_EACH(each, &leaks) {
        const struct leak *leak = *each;
        const char *message = arena_format(
            arena, "%" PRIu64 " bytes in %" PRIu64 " allocation%s %s never freed", leak->size,
            leak->count, leak->count == 1 ? "" : "s",
            leak->function && !leak->where.file ? arena_format(arena, "by '%s' are", leak->function)
                                                : "are");
        finding_show(session,
                     &(struct finding){KIND_LEAK, SEVERITY_WARNING, leak->where, .subject = message,
                                       .message = message, .count = leak->count});
    }
}
