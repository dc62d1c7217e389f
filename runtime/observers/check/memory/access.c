/* Checks each access before it is made: its alignment and its bounds. It then goes on to the
 * checkers of undefined values and of races.
 *
 * The executor's index range gives the lowest and highest address of up to eight warps. Usually
 * both lie in one span, and often nothing more needs to be known. Otherwise each lane is looked
 * at. */
#include "runtime/observers/check/races/rows.h"

#include <inttypes.h>

const char *access_noun(const struct site *site)
{
    return !site->facts.writes ? "read" : site->facts.reads ? "atomic" : "write";
}

/* ---- Bounds and alignment ---- */

static const char *explain_wild_address(u64 address)
{
    return address < GRANULE_SIZE                  ? "a null pointer"
           : address - SHARED_WINDOW < WINDOW_SIZE ? "in no shared variable"
           : address - LOCAL_WINDOW < WINDOW_SIZE  ? "in no local variable"
           : address - PARENT_WINDOW < WINDOW_SIZE ? IN_PARENT_WINDOW
                                                   : "in no allocation (is it a host pointer?)";
}

static void report_address(struct thread thread, const struct site *site, enum kind kind,
                           u64 address, const struct span *span)
{
    struct worker_watch *watch = watch_of(thread.gang->block);
    u32 size = site->operation.detail.access.whole_size;
    struct finding *finding = finding_count(thread, kind, SEVERITY_ERROR, site, NULL);
    if (!finding)
        return;

    const char *action = arena_format(&watch->arena, "%u-byte %s", size, access_noun(site));
    if (!span) {
        finding->message = arena_format(
            &watch->arena, "%s at %#" PRIx64 ", which is %s", action, address,
            kind == KIND_MISALIGNED ? "not a multiple of its size" : explain_wild_address(address));
        return;
    }
    finding->subject = span_name(watch, span);
    finding->message = arena_format(
        &watch->arena, "%s %s %s (%" PRIu64 " bytes)%s", action,
        describe_offset(&watch->arena, address, size, span->start, span->end), finding->subject,
        span->end - span->start,
        kind == KIND_USE_AFTER_FREE ? ", which has been freed"
        : kind == KIND_MISALIGNED
            ? arena_format(&watch->arena, ", which needs an address that is a multiple of %u", size)
            : "");
    if (span->region)
        note_region(finding, span->region);
}

/* The variables of recursive functions, and what alloca gives, lie on a stack beyond the others. */
bool is_on_stack(const struct block *block, u64 address, u64 size)
{
    const struct code *code = block->grid->code;
    u64 offset = address - LOCAL_WINDOW;
    return code->has_dynamic_stack && offset >= code->local_size - LOCAL_MARGIN &&
           offset < block->local_size && offset + size <= block->local_size;
}

/* Returns the lane's span, or NULL if there is none to check further. */
static struct span *check_address(struct thread thread, const struct site *site, u64 address)
{
    const struct memory_access *access = &site->operation.detail.access;
    struct block *block = thread.gang->block;
    u64 first = address - access->skew;
    bool is_aligned = first % access->whole_size == 0;
    struct span nearest,
        *span = is_aligned ? span_find(site, block, first, access->whole_size) : NULL;
    if (span || (is_aligned && first - PARAMETER_WINDOW < WINDOW_SIZE))
        return span;
    if (is_aligned && is_on_stack(block, first, access->whole_size))
        return &check_of(block)->stack;

    bool is_near = span_find_nearest(site, block, first, &nearest);
    bool is_freed = is_near && region_holds(nearest.region, first, 1) && nearest.region->is_freed;
    enum kind kind = is_freed     ? KIND_USE_AFTER_FREE
                     : is_aligned ? KIND_OUT_OF_BOUNDS
                                  : KIND_MISALIGNED;
    report_address(thread, site, kind, first, is_near ? &nearest : NULL);
    return NULL;
}

/* ---- Accesses ---- */

static bool may_race(const struct site *site, const struct span *span)
{
    return span->history.write && !(span->space == PTX_SHARED && site->facts.is_race_free);
}

/* Returns true unless the race check needed its slow path. */
static bool check_request(struct warp_request *request, bool is_defined, bool races)
{
    request->is_row = rows_are_consecutive(request->addresses, request->lanes,
                                           request->site->operation.detail.access.whole_size);
    if (!is_defined)
        values_access(request);
    if (footprint_is_wanted(request->span, watch_of(request->gang->block)))
        footprint_add_request(request);
    if (races && request->span->space == PTX_SHARED &&
        request->gang->block->grid->code->copies_async)
        return copies_check(request);
    return !races || race_check(request);
}

/* Takes the lanes span by span. */
static void check_lanes(const struct site *site, struct gang *gang)
{
    FOR_EACH_BIT(warp, gang->warps) {
        struct warp_request request = {site, gang, warp,
                                       .addresses = site_addresses(site, gang)[warp]};
        for (u32 left = gang->active.of[warp]; left; left &= ~request.lanes) {
            u32 lane = __builtin_ctz(left);
            struct span *span = request.span =
                check_address((struct thread){gang, warp, lane}, site, request.addresses[lane]);
            request.lanes = span ? left & rows_lanes_within(&request) : 1U << lane;
            if (span && span->space == PTX_SHARED && may_race(site, span))
                clean_trace_leave(gang->block);
            if (span)
                check_request(&request, false, may_race(site, span));
        }
    }
}

static struct span *span_of_all(const struct site *site, const struct operation *access,
                                struct gang *gang)
{
    const struct address_range *extent = &gang->block->worker->extent;
    watch_of(gang->block)->launch->plan->measure(access, gang);
    return extent->size ? span_find(site, gang->block, extent->first, extent->size) : NULL;
}

/* Returns false unless one span holds all the addresses, and they are aligned. */
static bool check_together(const struct site *site, struct gang *gang)
{
    struct span *span = span_of_all(site, &site->operation, gang);
    if (!span && !site->operation.detail.access.computes_range) {
        /* its shared index range may cover inactive lanes */
        struct operation afresh = site->operation;
        afresh.detail.access.index_range = SPARE_INDEX_RANGE;
        afresh.detail.access.computes_range = true;
        span = span_of_all(site, &afresh, gang);
    }
    if (!span)
        return false;

    struct address_range extent = gang->block->worker->extent;
    struct worker_watch *watch = watch_of(gang->block);
    bool is_defined = values_are_defined(span, extent.first, extent.first + extent.size);
    bool is_shared = span->space == PTX_SHARED, is_clean = true;
    bool races = may_race(site, span) && !(is_shared && clean_trace_follow(site, gang));
    if (is_defined && !races && !footprint_is_wanted(span, watch))
        return true;
    warp_addresses *addresses = site_addresses(site, gang);
    FOR_EACH_BIT(warp, gang->warps)
        is_clean &= check_request(&(struct warp_request){site, gang, warp, gang->active.of[warp],
                                                         span, .addresses = addresses[warp]},
                                  is_defined, races);
    if (races && is_shared)
        clean_trace_extend(site, gang, span, is_clean);
    return true;
}

/* The histories must show atomics in the order in which they were made, and a release must be
 * logged before its flag can be seen. So the check and the access are made under one lock. */
static void check_strong_access(const struct site *site, struct gang *gang, bool stores_undefined)
{
    struct launch_check *launch = watch_of(gang->block)->launch->check;
    const struct span *recent = &watch_of(gang->block)->check->recent[site->index].global;
    bool takes_lock = site->operation.detail.access.space != PTX_SHARED &&
                      (!recent->region || recent->history.write);
    if (takes_lock)
        order_lock_atomics(&launch->order, watch_of(gang->block));
    if (stores_undefined || !check_together(site, gang))
        check_lanes(site, gang);
    order_before_access(site, gang);
    site->operation.run(&site->operation, gang);
    order_after_access(site, gang);
    if (takes_lock)
        order_unlock_atomics(&launch->order, watch_of(gang->block));
    if (site->facts.observes && !site->facts.is_volatile_data)
        check_of(gang->block)->polling_warps |= gang->warps << gang->first_warp;
}

void check_access(const struct site *site, struct gang *gang)
{
    bool stores_undefined = gang->is_watched && values_begin_access(site, gang);
    if (site->facts.writes && site->operation.detail.access.space != PTX_LOCAL)
        skipped_note_store(site, gang);
    if (site->facts.is_strong) {
        check_strong_access(site, gang, stores_undefined);
        return;
    }
    if (stores_undefined || !check_together(site, gang))
        check_lanes(site, gang);
    site->operation.run(&site->operation, gang);
}
