/* Checks each access before it is made: its alignment, its bounds, and whether it reads bytes that
 * were never written.
 *
 * The executor's survey gives the lowest and highest address of up to eight warps. Usually both lie
 * in one span, and often nothing more needs to be known. Otherwise each lane is looked at.
 */
#include "runtime/observers/check/races/rows.h"

#include <inttypes.h>
#include <string.h>

/* No member is aligned to more than this, so padding is always shorter. */
enum { LARGEST_ALIGNMENT = 16, LONGEST_SCAN = 4096 };

const char *access_noun(const struct site *site)
{
    return !site->facts.writes ? "read" : site->facts.reads ? "atomic" : "write";
}

/* ---- Bounds and alignment ---- */

static const char *explain_stray(u64 address)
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

    const char *deed = arena_format(&watch->arena, "%u-byte %s", size, access_noun(site));
    if (!span) {
        finding->message = arena_format(
            &watch->arena, "%s at %#" PRIx64 ", which is %s", deed, address,
            kind == KIND_MISALIGNED ? "not a multiple of its size" : explain_stray(address));
        return;
    }
    finding->subject = span_name(watch, span);
    finding->message = arena_format(
        &watch->arena, "%s %s %s (%" PRIu64 " bytes)%s", deed,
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
static bool is_unplaced(const struct block *block, u64 address, u64 size)
{
    const struct code *code = block->grid->code;
    u64 offset = address - LOCAL_WINDOW;
    return address - PARAMETER_WINDOW < WINDOW_SIZE ||
           (code->has_dynamic_stack && offset >= code->local_size - LOCAL_MARGIN &&
            offset < block->local_size && offset + size <= block->local_size);
}

/* Returns the lane's span, or NULL if there is none to check further. */
static struct span *check_address(struct thread thread, const struct site *site, u64 address)
{
    const struct access *access = &site->operation.detail.access;
    struct block *block = thread.gang->block;
    u64 first = address - access->skew;
    bool is_aligned = first % access->whole_size == 0;
    struct span nearest,
        *span = is_aligned ? span_find(site, block, first, access->whole_size) : NULL;
    if (span || (is_aligned && is_unplaced(block, first, access->whole_size)))
        return span;

    bool is_near = span_find_nearest(site, block, first, &nearest);
    bool is_freed = is_near && region_holds(nearest.region, first, 1) && nearest.region->is_freed;
    enum kind kind = is_freed     ? KIND_USE_AFTER_FREE
                     : is_aligned ? KIND_OUT_OF_BOUNDS
                                  : KIND_MISALIGNED;
    report_address(thread, site, kind, first, is_near ? &nearest : NULL);
    return NULL;
}

/* ---- Undefined bytes ---- */

static bool is_any_defined(const struct span *span, u64 address, u64 size)
{
    return address < span->defined_until ||
           memchr(span->defined + (address - span->zero), true, size);
}

/* Whether the lanes read neighbouring scalars, as they do of an array that holds no structures. */
static bool reads_scalars(const struct request *request, u32 lane)
{
    const struct access *access = &request->site->operation.detail.access;
    u32 other = lane ^ 1;
    u64 step = request->addresses[lane] - request->addresses[other];
    return access->size == access->whole_size &&
           request->gang->active.of[request->warp] >> other & 1 &&
           (step == access->size || -step == access->size);
}

/* Structures that a warp copies a word at a time show as several gaps between defined lanes. */
static bool has_several_gaps(const struct request *request)
{
    u32 size = request->site->operation.detail.access.size, undefined = 0;
    FOR_EACH_BIT(lane, request->lanes)
        undefined |= (u32)!is_any_defined(request->span, request->addresses[lane], size) << lane;
    return __builtin_popcount(undefined & ~(undefined << 1)) > 1;
}

/* Padding is only ever copied, and closely follows a member. */
static bool may_be_padding(const struct request *request, u32 lane)
{
    u64 address = request->addresses[lane], before = address - request->span->start;
    before = before < LARGEST_ALIGNMENT ? before : LARGEST_ALIGNMENT - 1;
    return request->site->facts.only_copies && before > 0 &&
           is_any_defined(request->span, address - before, before) &&
           (!reads_scalars(request, lane) || has_several_gaps(request));
}

static void report_undefined(const struct request *request, u32 lane)
{
    const struct site *site = request->site;
    const struct span *span = request->span;
    struct worker_watch *watch = watch_of(request->gang->block);
    struct finding *finding = finding_count((struct thread){request->gang, request->warp, lane},
                                            KIND_UNINITIALIZED, SEVERITY_ERROR, site, NULL);
    if (!finding)
        return;
    finding->subject = span_name(watch, span);
    finding->message = arena_format(
        &watch->arena, "%u-byte %s at offset %" PRIu64 " of %s, where nothing has been written",
        site->operation.detail.access.size, access_noun(site),
        request->addresses[lane] - span->start, finding->subject);
    if (span->region)
        note_region(finding, span->region);
}

/* A value of which only some bytes are defined is let pass: it may hold a member and padding. */
static inline __attribute__((always_inline)) void track_sized(const struct request *request,
                                                              size_t size)
{
    const struct span *span = request->span;
    const struct access_facts *facts = &request->site->facts;
    u8 *defined = span->defined;
    u64 zero = span->zero;
    FOR_EACH_BIT(lane, facts->needs_value ? request->lanes : 0) {
        u64 address = request->addresses[lane], flags = 0;
        memcpy(&flags, defined + (address - zero), size);
        if (!flags && address >= span->defined_until && !may_be_padding(request, lane))
            report_undefined(request, lane);
    }
    FOR_EACH_BIT(lane, facts->writes ? request->lanes : 0)
        memset(defined + (request->addresses[lane] - zero), true, size);
}

static void track_definedness(const struct request *request)
{
    switch (request->site->operation.detail.access.size) {
    case 1:
        track_sized(request, 1);
        break;
    case 2:
        track_sized(request, 2);
        break;
    case 4:
        track_sized(request, 4);
        break;
    default:
        track_sized(request, 8);
        break;
    }
}

/* Returns the address of the first undefined byte, or `end`. */
static u64 find_undefined(const struct span *span, u64 first, u64 end)
{
    const u8 *hole = memchr(span->defined + (first - span->zero), false, end - first);
    return hole ? span->zero + (u64)(hole - span->defined) : end;
}

/* It may say no of a long range that is. */
static bool is_all_defined(struct span *span, u64 first, u64 end)
{
    if (!span->defined || end <= span->defined_until)
        return true;
    if (span->defined[span->defined_until - span->zero])
        span->defined_until =
            find_undefined(span, span->defined_until,
                           end + LONGEST_SCAN < span->end ? end + LONGEST_SCAN : span->end);
    return end <= span->defined_until ||
           (end - first <= LONGEST_SCAN && find_undefined(span, first, end) == end);
}

/* ---- Accesses ---- */

static bool may_race(const struct site *site, const struct span *span)
{
    return span->history.write && !(span->space == PTX_SHARED && site->facts.is_unopposed);
}

static void define(const struct request *request)
{
    struct span *span = request->span;
    const struct access_facts *facts = &request->site->facts;
    const struct access *access = &request->site->operation.detail.access;
    u64 first = request->addresses[0] - access->skew, size = access->whole_size * WARP_SIZE;
    if (!request->is_row || request->lanes != ALL_LANES ||
        (facts->needs_value && !is_all_defined(span, first, first + size)))
        track_definedness(request);
    else if (facts->writes)
        memset(span->defined + (first - span->zero), true, size);
}

/* Returns true unless it had to look closely for races. */
static bool check_request(struct request *request, bool is_defined, bool races)
{
    request->is_row = rows_are_consecutive(request->addresses, request->lanes,
                                           request->site->operation.detail.access.whole_size);
    if (!is_defined)
        define(request);
    return !races || race_check(request);
}

/* Takes the lanes span by span. */
static void check_lanes(const struct site *site, struct gang *gang)
{
    FOR_EACH_BIT(warp, gang->warps) {
        struct request request = {site, gang, warp, .addresses = site_addresses(site, gang)[warp]};
        for (u32 left = gang->active.of[warp]; left; left &= ~request.lanes) {
            u32 lane = __builtin_ctz(left);
            struct span *span = request.span =
                check_address((struct thread){gang, warp, lane}, site, request.addresses[lane]);
            request.lanes = span ? left & rows_lanes_within(&request) : 1U << lane;
            if (span && span->space == PTX_SHARED && may_race(site, span))
                route_leave(gang->block);
            if (span && (span->history.write || span->defined))
                check_request(&request, !span->defined, may_race(site, span));
        }
    }
}

static struct span *span_of_all(const struct site *site, const struct operation *access,
                                struct gang *gang)
{
    const struct extent *extent = &gang->block->worker->extent;
    watch_of(gang->block)->launch->plan->measure(access, gang);
    return extent->size ? span_find(site, gang->block, extent->first, extent->size) : NULL;
}

/* Returns false unless one span holds all the addresses, and they are aligned. */
static bool check_together(const struct site *site, struct gang *gang)
{
    struct span *span = span_of_all(site, &site->operation, gang);
    if (!span && !site->operation.detail.access.takes_survey) {
        struct operation afresh = site->operation; /* its survey may cover lanes that are idle */
        afresh.detail.access.survey = SPARE_SURVEY;
        afresh.detail.access.takes_survey = true;
        span = span_of_all(site, &afresh, gang);
    }
    if (!span)
        return false;

    struct extent extent = gang->block->worker->extent;
    bool is_defined = is_all_defined(span, extent.first, extent.first + extent.size);
    bool is_shared = span->space == PTX_SHARED, is_clean = true;
    bool races = may_race(site, span) && !(is_shared && route_follow(site, gang));
    if (is_defined && !races)
        return true;
    warp_addresses *addresses = site_addresses(site, gang);
    FOR_EACH_BIT(warp, gang->warps)
        is_clean &= check_request(&(struct request){site, gang, warp, gang->active.of[warp], span,
                                                    .addresses = addresses[warp]},
                                  is_defined, races);
    if (races && is_shared)
        route_extend(site, gang, span, is_clean);
    return true;
}

/* The histories must show atomics in the order in which they were made, and a release must be known
 * before its flag can be seen. Blocks on other host threads are kept out for so long. */
static void check_strong_access(const struct site *site, struct gang *gang)
{
    struct launch_check *launch = watch_of(gang->block)->launch->check;
    const struct span *recent = &watch_of(gang->block)->check->recent[site->index].global;
    bool takes_turn = site->operation.detail.access.space != PTX_SHARED &&
                      (!recent->region || recent->history.write);
    if (takes_turn)
        order_take_turn(&launch->order, watch_of(gang->block));
    if (!check_together(site, gang))
        check_lanes(site, gang);
    order_before_access(site, gang);
    site->operation.run(&site->operation, gang);
    order_after_access(site, gang);
    if (takes_turn)
        order_end_turn(&launch->order, watch_of(gang->block));
    if (site->facts.observes && !site->facts.is_volatile_data)
        check_of(gang->block)->polling_warps |= gang->warps << gang->first_warp;
}

void check_access(const struct site *site, struct gang *gang)
{
    if (site->facts.is_strong) {
        check_strong_access(site, gang);
        return;
    }
    if (!check_together(site, gang))
        check_lanes(site, gang);
    site->operation.run(&site->operation, gang);
}
