/* A kernel's calls of malloc and free, and those that the device runtime refuses. */
#include "runtime/observers/check/check.h"

/* The site that the user would blame for the call. */
static const struct site *site_of(const struct thread *thread)
{
    const struct block *block = thread->gang->block;
    return users_site(block, thread_number(*thread), watch_of(block)->check->serving);
}

void check_call_refused(const struct thread *thread, const char *message)
{
    struct finding *finding =
        finding_count(*thread, KIND_FAULT, SEVERITY_ERROR, site_of(thread), NULL);
    if (finding)
        finding->message = arena_string(&watch_of(thread->gang->block)->arena, message);
}

void check_call_allocated(const struct thread *thread, u64 address, size_t size)
{
    struct block *block = thread->gang->block;
    struct session *session = watch_of(block)->launch->session;
    pthread_mutex_lock(&session->lock);
    struct region *region = region_add(session, address, size ? size : 1, REGION_HEAP,
                                       memory_translate(block->memory, address, address));
    region->allocation.where = site_of(thread)->where;
    region->can_leak = true;
    pthread_mutex_unlock(&session->lock);
}

static void report_free(const struct thread *thread, const struct region *region, bool is_second)
{
    struct finding *finding =
        finding_count(*thread, KIND_USE_AFTER_FREE, SEVERITY_ERROR, site_of(thread), NULL);
    if (finding)
        finding->message = is_second ? "an allocation from malloc is freed twice"
                                     : "an address is freed that malloc did not return";
    if (finding && region)
        note_region(finding, region);
}

void check_call_frees(const struct thread *thread, u64 address)
{
    struct session *session = watch_of(thread->gang->block)->launch->session;
    pthread_mutex_lock(&session->lock);
    struct region *region = region_near(&session->checker->regions, address);
    bool is_from_malloc = region && region->address == address && region->kind == REGION_HEAP;
    if (is_from_malloc && !region->is_freed) {
        region->release.where = site_of(thread)->where;
        region_free(session, region);
    } else {
        report_free(thread, region, is_from_malloc);
    }
    pthread_mutex_unlock(&session->lock);
}
