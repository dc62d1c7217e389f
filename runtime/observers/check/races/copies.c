/* Asynchronous copies. One may write at any moment from its start until it is awaited, so any
 * access to its words meanwhile is a race, even by its own thread.
 *
 * It is stamped as a write twice: as it starts, which must follow earlier accesses, and as its
 * thread waits for it, which later ones must follow. An mbarrier gives that second order itself.
 */
#include "runtime/observers/check/races/rows.h"

#include <inttypes.h>
#include <string.h>

static void report(const struct warp_request *request, u32 lane, const struct site *copy)
{
    struct worker_watch *watch = watch_of(request->gang->block);
    struct finding *finding = finding_count((struct thread){request->gang, request->warp, lane},
                                            KIND_RACE, SEVERITY_ERROR, request->site, copy);
    if (!finding)
        return;
    finding->subject = span_name(watch, request->span);
    finding->message = arena_format(
        &watch->arena,
        "%s at offset %" PRIu64 " of %s, which the asynchronous copy at %s:%u may still be writing",
        access_noun(request->site), request->addresses[lane] - request->span->start,
        finding->subject, copy->where.file->path, copy->where.line);
    finding_note(finding, (struct event){.where = copy->where},
                 "commit this copy and wait for it, as with __pipeline_wait_prior(); a "
                 "__syncthreads() does not wait, and belongs after that");
}

/* race_check stores the value of a write. An asynchronous copy must not complete yet, so that goes
 * to scratch memory. */
static void stamp(struct warp_request request)
{
    struct span span = *request.span;
    span.bytes = race_scratch_bytes(request.gang->block);
    request.span = &span;
    race_check(&request);
}

void copies_begin_block(struct block *block)
{
    struct block_check *check = check_of(block);
    size_t size = (block->shared_size / sizeof(u32) + 1) * sizeof *check->copies;
    if (!block->grid->code->copies_async)
        return;
    check->copies = check->copies ? memset(check->copies, 0, size)
                                  : arena_allocate(&watch_of(block)->arena, size);
}

bool copies_check(const struct warp_request *request)
{
    const struct memory_access *access = &request->site->operation.detail.access;
    bool is_clean = true;
    FOR_EACH_BIT(lane, request->lanes) {
        const struct site **copy =
            &check_of(request->gang->block)->copies[(u32)request->addresses[lane] / sizeof(u32)];
        const struct site *pending = copy[0] ?: copy[access->size > sizeof(u32)];
        if (pending)
            report(request, lane, pending);
        is_clean &= !pending;
        if (access->is_async)
            *copy = request->site;
    }
    if (access->is_async)
        stamp(*request);
    else if (is_clean)
        race_check(request);
    return false; /* so that no clean trace is recorded, since a hit would skip this check */
}

/* `store` is a site's own operation. */
void copies_landed(struct block *block, const struct operation *store, u32 warp, u32 lanes,
                   u32 waited, const u32 *offsets)
{
    const struct site *site = (const struct site *)store;
    u32 gang_warps = block->grid->code->gang_warps;
    u64 addresses[WARP_SIZE] = {0};
    struct warp_request request = {site, &block->gangs[warp / gang_warps], warp % gang_warps,
                                   .addresses = addresses};
    FOR_EACH_BIT(lane, lanes) {
        check_of(block)->copies[offsets[lane] / sizeof(u32)] = NULL;
        addresses[lane] = SHARED_WINDOW + offsets[lane];
    }
    for (; waited; waited &= ~request.lanes) {
        request.span = span_find(site, block, addresses[__builtin_ctz(waited)], sizeof(u32));
        request.lanes =
            (request.span ? waited & rows_lanes_within(&request) : 0) | (waited & -waited);
        if (request.span && request.span->history.write)
            stamp(request);
    }
}
