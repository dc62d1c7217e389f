/* Spares the race check for shared memory where a block only does what another has done.
 *
 * After a barrier, all earlier accesses are ordered. So whether an interval has a race depends only
 * on the accesses within it, and most kernels make the same ones in every block, and on every
 * iteration. A worker keeps a tree of the sequences, called routes, that it has checked and found
 * clean. While a block follows one, its accesses are not even stamped. If it turns off, the stamps
 * are made then. */
#include "runtime/observers/check/check.h"

#include <string.h>

enum { MOST_WAYPOINTS = 2048, LONGEST_ROUTE = 512 };

struct turning {
    const struct waypoint *from; /* NULL at the start of an interval */
    u32 site, first_warp;
    u64 first_address;
    struct lanes lanes;
};

/* A gang's access, as the end of a route. */
struct waypoint {
    struct turning turning;
    struct waypoint *likely; /* where the last block went from here */
    u32 length, variable;
    warp_addresses addresses[GANG_WARPS];
};

static void turn_to(struct turning *turning, const struct site *site, const struct gang *gang)
{
    memset(turning, 0, sizeof *turning);
    turning->from = check_of(gang->block)->route.position;
    turning->site = site->index;
    turning->first_warp = gang->first_warp;
    turning->first_address = gang->block->worker->extent.first;
    turning->lanes = gang->active;
}

/* Of two from one waypoint. */
static bool is_same_way(const struct turning *a, const struct turning *b)
{
    return a->site == b->site && a->first_warp == b->first_warp &&
           a->first_address == b->first_address &&
           memcmp(a->lanes.of, b->lanes.of, sizeof a->lanes.of) == 0;
}

/* An index that depends on nothing but the thread is the same in every block. */
static bool has_same_addresses(const struct waypoint *waypoint, const struct site *site,
                               struct gang *gang)
{
    if (site->operation.detail.access.index_range >= VARYING_INDEX_RANGES)
        return true;
    warp_addresses *addresses = site_addresses(site, gang);
    u64 differences = 0;
    FOR_EACH_BIT(warp, gang->full_warps)
        differences |=
            memcmp(addresses[warp], waypoint->addresses[warp], sizeof(warp_addresses)) != 0;
    FOR_EACH_BIT(warp, gang->warps & ~gang->full_warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp])
            differences |= addresses[warp][lane] ^ waypoint->addresses[warp][lane];
    }
    return differences == 0;
}

static void stamp_up_to(struct block *block, const struct waypoint *waypoint)
{
    struct worker_watch *watch = watch_of(block);
    if (waypoint == check_of(block)->route.stamped)
        return;
    stamp_up_to(block, waypoint->turning.from);

    /* The values that were stored are long gone from their registers. */

    struct span span = check_of(block)->variables[waypoint->variable];
    span.bytes = race_unwanted_bytes(block);

    const struct site *site = watch->launch->plan->sites.items[waypoint->turning.site];
    struct gang *gang = &block->gangs[waypoint->turning.first_warp / block->grid->code->gang_warps];
    for (u32 warp = 0; warp < GANG_WARPS; warp++) {
        u32 lanes = waypoint->turning.lanes.of[warp];
        if (lanes)
            race_check(&(struct warp_request){site, gang, warp, lanes, &span,
                                              waypoint->addresses[warp], false});
    }
}

static void catch_up(struct block *block)
{
    struct route *route = &check_of(block)->route;
    stamp_up_to(block, route->position);
    route->stamped = route->position;
}

void route_leave(struct block *block)
{
    catch_up(block);
    check_of(block)->route.is_left = true;
}

bool route_follow(const struct site *site, struct gang *gang)
{
    struct route *route = &check_of(gang->block)->route;
    if (route->is_left)
        return false;
    struct turning turning;
    turn_to(&turning, site, gang);
    struct waypoint *next = route->position ? route->position->likely : NULL;
    if (!next || !is_same_way(&next->turning, &turning))
        next = table_find(&watch_of(gang->block)->check->waypoints, &turning, sizeof turning);
    if (route->position)
        route->position->likely = next;
    if (next && !has_same_addresses(next, site, gang)) {
        route_leave(gang->block);
        return false;
    }
    if (next)
        route->position = next;
    else
        catch_up(gang->block);
    return next;
}

void route_extend(const struct site *site, struct gang *gang, const struct span *span,
                  bool is_clean)
{
    struct worker_watch *watch = watch_of(gang->block);
    struct route *route = &check_of(gang->block)->route;
    u32 length = route->position ? route->position->length + 1 : 1;
    route->is_left |=
        !is_clean || length > LONGEST_ROUTE || watch->check->waypoints.count == MOST_WAYPOINTS;
    if (route->is_left)
        return;

    struct waypoint *next = ARENA_NEW(&watch->arena, struct waypoint);
    turn_to(&next->turning, site, gang);
    next->length = length;
    next->variable = (u32)(span - check_of(gang->block)->variables);
    memcpy(next->addresses, site_addresses(site, gang), sizeof next->addresses);
    *table_slot(&watch->arena, &watch->check->waypoints, &next->turning, sizeof next->turning) =
        next;
    route->position = route->stamped = next;
}
