/* What the host does to memory: it allocates, copies, fills and frees, or forgets to. */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <string.h>

static enum region_kind kind_of(const struct allocation *allocation)
{
    if (allocation->is_private)
        return allocation->flags == ALLOCATION_OF_PARAMETERS ? REGION_PARAMETERS : REGION_VARIABLE;
    return allocation->kind == MEMORY_DEVICE ? REGION_DEVICE : REGION_HOST_VISIBLE;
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
        region_free(session, region);
        regions_sweep(session);
    }
    pthread_mutex_unlock(&session->lock);
}

static struct region *live_region(struct session *session, u64 address, u64 size)
{
    struct region *region = region_near(&session->checker->regions, address);
    return region_holds(region, address, size) && !region->is_freed ? region : NULL;
}

/* Undefined bytes may be copied, and make no defined byte undefined again. */
static void define(struct region *target, u64 offset, struct region *source, u64 from, size_t size)
{
    const u8 *source_bytes = source ? region_defined_bytes(source) : NULL;
    size_t certain = size;
    if (source_bytes && from + size > source->defined_size)
        certain = source->defined_size > from ? source->defined_size - from : 0;

    /* A kernel that is running goes by the bytes. */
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

void host_wrote(struct observer *observer, u64 to, u64 from, size_t size)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    struct region *target = live_region(session, to, size),
                  *source = live_region(session, from, size);
    if (target)
        define(target, to - target->address, source, source ? from - source->address : 0, size);
    pthread_mutex_unlock(&session->lock);
}

static void show_at(struct session *session, struct finding *finding, const struct caller *caller)
{
    const char *function;
    finding->where = caller_locate(session, caller, &function);
    if (function && !finding->where.file)
        finding->message = arena_format(&session->arena, "%s, in '%s'", finding->message, function);
    finding->subject = finding->where.file ? "" : finding->message;
    if (session->kinds >> finding->kind & 1)
        finding_show(session, finding);
}

void host_refused(struct observer *observer, enum refusal refusal, u64 address, size_t size)
{
    static const char *const deeds[] = {[REFUSED_READ] = "copy reads",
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
            arena, "a %s %zu bytes %s %s of %" PRIu64 " bytes", deeds[refusal], size,
            describe_offset(arena, address, 0, region->address, region->address + region->size),
            is_freed ? "a freed allocation" : "an allocation", region->size);
    else
        finding.message =
            arena_format(arena, "a %s %zu bytes at %#" PRIx64 ", which is not device memory",
                         deeds[refusal], size, address);

    if (is_freed || refusal == REFUSED_FREE)
        finding.kind = KIND_USE_AFTER_FREE;
    if (region)
        note_region(&finding, region);
    show_at(session, &finding, &caller);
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
